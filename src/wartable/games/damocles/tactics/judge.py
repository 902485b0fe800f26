"""One side's reading of the battle: what each unit is worth, and whether to wait or attack."""

from typing import Final

from wartable.engine.lazy import cached_property
from wartable.games.damocles.play import Play
from wartable.games.damocles.scenarios.hooks import Assassination, objective
from wartable.games.damocles.sites import Site
from wartable.games.damocles.state import Unit
from wartable.games.damocles.tactics.troops import Troop
from wartable.games.damocles.terms import DEFENDER
from wartable.games.damocles.victory.objectives import SCORING_WOUNDS
from wartable.games.damocles.zones import away_from
from wartable.table import distance

DECISIVE: Final = 4.0  # the bounty on a unit whose loss decides the battle
GUARD_RANGE: Final = 10  # how near an enemy comes before a side that holds goes out to it
PATIENT_UNTIL: Final = 3
A_GENERAL: Final = 0.3  # the bounty that one adds
URGE: Final = 0.019


class Judge:
    def __init__(self, play: Play, seat: int) -> None:
        self.play, self.seat = play, seat
        # A unit is chosen and then moved, which is two decisions about the same table.
        self._troops: dict[str, Troop] = play.cached(("troops", seat), dict)

    def troop(self, unit: Unit) -> Troop:
        """A Character in a squad is a troop by itself."""
        if unit.id not in self._troops:
            self._troops[unit.id] = Troop(self.play, unit, self._bounty)
        return self._troops[unit.id]

    @cached_property
    def friends(self) -> list[Troop]:
        return [self.troop(unit) for unit in self.play.bases(self.seat)]

    @cached_property
    def enemies(self) -> list[Troop]:
        return [self.troop(unit) for unit in self.play.bases(1 - self.seat)]

    def nearest(self, troop: Troop) -> tuple[float, Troop | None]:
        """The closest troop of the other side, and about how far it is."""
        others = self.enemies if troop.unit.seat == self.seat else self.friends
        (x, y), least, closest = troop.at, float("inf"), None
        for other in others:
            dx, dy = other.at[0] - x, other.at[1] - y
            if (gap := (dx * dx + dy * dy) ** 0.5 - other.radius) < least:
                least, closest = gap, other
        return least - troop.radius, closest

    @cached_property
    def mark(self) -> Unit | None:
        """The unit that an assassination is after."""
        goals = self.play.state.goals
        return (
            self.play.unit(goals[0].target) if goals and isinstance(self.play.hook, Assassination) else None
        )

    @cached_property
    def prize(self) -> Site | None:
        return objective(self.play)

    @cached_property
    def _wanted(self) -> dict[str, float]:
        """The extra bounty on the targets of objectives."""
        wanted: dict[str, float] = {}
        for goal in self.play.state.goals:
            wanted[goal.target] = wanted.get(goal.target, 0.0) + 0.3 * goal.times
        return wanted

    def _bounty(self, unit: Unit) -> float:
        play, bounty = self.play, 1.0
        party, prize = play.party(unit), self.prize
        if play.carries(unit) or (self.mark and any(member is self.mark for member in party)):
            return DECISIVE if unit.seat != self.seat else DECISIVE / 2
        for member in party:
            bounty += A_GENERAL * play.recruit(member).general
            bounty += self._wanted.get(member.id, 0.0)
            if play.profile(member).is_character:
                times = play.terms.objectives
                bounty += 0.1 * max(times.get("disorganization", 1), times.get("cut-the-head", 1))
        if unit.seat != self.seat:
            bounty += 2 * bool(prize and unit.site == prize.id) + self._intrusion(unit)
        return bounty

    def _intrusion(self, enemy: Unit) -> float:
        """An enemy in our half denies us Land Domination, and in our zone it cuts our retreat."""
        play, times = self.play, self.play.terms.objectives
        if play.state.round < 4 or enemy.wounds < SCORING_WOUNDS:
            return 0.0
        home = away_from(play.zones[self.seat], enemy.at)
        over = home < away_from(play.zones[1 - self.seat], enemy.at)
        return 0.1 * times.get("land-domination", 1) * over + 0.2 * times.get("cut-retreat", 1) * (not home)

    @property
    def lead(self) -> int:
        """In VP, at the last count."""
        return self.play.state.vp[self.seat] - self.play.state.vp[1 - self.seat]

    @cached_property
    def holds(self) -> bool:
        """Whether time is on its side, so that the enemy must come to it."""
        play = self.play
        if self.mark:
            return self.seat == DEFENDER
        if self.lead < -1 or play.state.treasure:
            return False
        if play.terms.stand_firm and self.seat == DEFENDER:
            return True
        waiting = any(unit.where == "marching" for unit in play.army(self.seat))
        return waiting and _strength(self.friends) < 0.8 * _strength(self.enemies)

    @cached_property
    def intruders(self) -> list[Troop]:
        return [enemy for enemy in self.enemies if self.nearest(enemy)[0] <= GUARD_RANGE * self.play.scale]

    @cached_property
    def urge(self) -> float:
        """How much an inch of ground is worth, as a share of a unit. It grows, so no stand-off lasts."""
        late = max(0, self.play.state.round - PATIENT_UNTIL)
        pressed = self.lead < 0 or (self.play.terms.has_defender and self.seat != DEFENDER)
        return URGE * (1 + 0.25 * late) * (1.5 if pressed else 1.0) / self.play.scale


def apart(a: Troop, b: Troop) -> float:
    return distance(a.at, b.at) - a.radius - b.radius


def _strength(troops: list[Troop]) -> float:
    return sum(troop.worth / troop.bounty for troop in troops)
