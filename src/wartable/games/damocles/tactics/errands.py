"""Which units go after the scenario's own goals, and where."""

from collections.abc import Callable, Iterable
from typing import Final, NamedTuple

from wartable.games.damocles.positions import ROOM, barred_from, bulk
from wartable.games.damocles.scenarios.hooks import Profanation
from wartable.games.damocles.scenarios.treasure import Convoy, carrier
from wartable.games.damocles.sites import POSITIONS, Site
from wartable.games.damocles.tactics.judge import Judge, apart
from wartable.games.damocles.tactics.troops import Troop
from wartable.games.damocles.terms import DEFENDER
from wartable.games.damocles.victory.objectives import SCORING_WOUNDS
from wartable.games.damocles.victory.panic import FIRST_COUNT
from wartable.games.damocles.zones import away_from
from wartable.table import Point, distance

# How hard an errand pulls, against 1 for closing with the enemy.
USEFUL: Final = 2.0
URGENT: Final = 4.0
WINNING: Final = 12.0


class Errand(NamedTuple):
    goal: Point
    pull: float
    purpose: str  # it completes "It moves to …"
    site: Site | None = None


class Errands:
    """The most pressing goal is given its units first."""

    def __init__(self, judge: Judge) -> None:
        self.judge, self.play, self.seat = judge, judge.play, judge.seat
        self.of: dict[str, Errand] = {}
        self._treasure()
        self._escape()
        self._objective()
        self._named_positions()
        self._cut_retreat()
        self._home_field()

    def _send(
        self, errand: Errand, many: int = 1, able: Callable[[Troop], bool] = lambda _: True
    ) -> list[Troop]:
        """Sends those who can be there soonest."""
        site = errand.site

        def rounds(troop: Troop) -> float:
            if site and troop.unit.site == site.id:
                return 0.0
            return distance(troop.at, errand.goal) / troop.kit.move + 3 * bool(troop.foes)

        free = (t for t in self.judge.friends if t.unit.id not in self.of and t.kit.move and able(t))
        sent = sorted((t for t in free if not site or self._fits(t, site)), key=rounds)[:many]
        self.of |= {troop.unit.id: errand for troop in sent}
        return sent

    def _fits(self, troop: Troop, site: Site) -> bool:
        if troop.unit.site == site.id:
            return True
        roomy = bulk(self.play, troop.unit) <= ROOM * site.rooms[0]
        return roomy and not (troop.kit.is_artillery or barred_from(self.play.profile(troop.unit), site))

    def _treasure(self) -> None:
        play, treasure, bearer = self.play, self.play.state.treasure, carrier(self.play)
        if not treasure:
            for site in (site for site in play.state.sites if site.role == "hiding-place"):
                errand = Errand(site.at, URGENT, f"search {site}", site)
                self._send(errand, able=lambda t: play.profile(t.unit).is_group or play.skirmish)
        elif not bearer:
            self._send(Errand(treasure.at, WINNING, "pick up the treasure"), many=2)
        elif bearer.seat == self.seat and bearer.where == "table":
            self.of[play.host(bearer).id] = Errand(self._way_out(bearer.at), WINNING, "get the treasure away")

    def _way_out(self, at: Point) -> Point:
        table = self.play.table
        if not isinstance(self.play.hook, Convoy):
            return (at[0], self.play.zones[self.seat][0].centre[1])
        if self.seat == DEFENDER:
            return (table.right, at[1])
        return (at[0], 0.0 if at[1] < table.bottom / 2 else table.bottom)

    def _escape(self) -> None:
        """The target of an assassination wins by leaving the table."""
        mark, table = self.judge.mark, self.play.table
        if not mark or mark.seat != self.seat or mark.where != "table":
            return
        troop = self.judge.troop(self.play.host(mark))
        x, y = troop.at
        edges = ((0.0, y), (table.right, y), (x, 0.0), (x, table.bottom))
        goal = min(edges, key=lambda edge: distance(troop.at, edge))
        there = distance(troop.at, goal) - troop.radius
        hunted = any(distance(e.at, goal) - e.radius - e.kit.reach < there / 2 for e in self.judge.enemies)
        if there <= troop.kit.move + self.play.scale or not (hunted or troop.unit.site):
            self.of[troop.unit.id] = Errand(goal, WINNING, "escape by the table's edge")

    def _objective(self) -> None:
        if prize := self.judge.prize:
            decides = isinstance(self.play.hook, Profanation)
            errand = Errand(prize.at, URGENT, f"hold {prize}", prize)
            held = any(unit.seat == self.seat for unit in self.play.occupants(prize))
            self._send(errand, 1 if held else 3 if decides else 2)

    def _named_positions(self) -> None:
        for goal in self.play.state.goals:
            if (goal.seat, goal.objective) == (self.seat, "strategic-position"):
                site = self.play.site(goal.target)
                if site.kind in POSITIONS and not site.role:
                    self._send(Errand(site.at, USEFUL, f"hold {site}, for Strategic Position", site))

    def _is_due(self, troop: Troop, goal: Point) -> bool:
        """Whether it must set off now to be there when VP are counted."""
        left = FIRST_COUNT - self.play.state.round
        return troop.unit.wounds >= SCORING_WOUNDS and distance(troop.at, goal) >= (left - 1) * troop.kit.move

    def _cut_retreat(self) -> None:
        play, zone = self.play, self.play.zones[1 - self.seat]
        times = play.terms.objectives.get("cut-retreat", 1)
        early = times == 1 and play.state.round < FIRST_COUNT - 1
        if not (times and play.hook.counts_vp) or self.judge.mark or early:
            return

        def is_spare(troop: Troop) -> bool:
            if troop.kit.is_artillery or troop.bounty >= 1.3:
                return False
            return times > 1 or all(apart(troop, enemy) > troop.kit.reach for enemy in self.judge.enemies)

        raiders = (t for t in self.judge.friends if t.unit.id not in self.of and t.kit.move and is_spare(t))
        for troop in sorted(raiders, key=lambda t: away_from(zone, t.at) / t.kit.move + 3 * bool(t.foes)):
            box = min(zone, key=lambda box: box.away(troop.at))
            goal = (min(max(troop.at[0], box.left + 1), box.right - 1), box.centre[1])
            if self._is_due(troop, goal):
                inside = (s for s in self._vacant() if not away_from(zone, s.at) and self._fits(troop, s))
                site = min(inside, key=lambda site: distance(site.at, troop.at), default=None)
                if site or away_from(zone, troop.at):
                    purpose = "reach the enemy's zone, for Cut Retreat"
                    self.of[troop.unit.id] = Errand(site.at if site else goal, USEFUL, purpose, site)
                return

    def _vacant(self) -> Iterable[Site]:
        """The Positions that no enemy holds."""
        play = self.play
        positions = (site for site in play.state.sites if site.kind in POSITIONS)
        return (site for site in positions if all(unit.seat == self.seat for unit in play.occupants(site)))

    def _home_field(self) -> None:
        play = self.play
        if play.terms.objectives.get("home-field-advantage", 1) < 2 or play.state.round < FIRST_COUNT - 3:
            return
        theirs = len({enemy.unit.site for enemy in self.judge.enemies if enemy.unit.site})
        taken = {errand.site.id for errand in self.of.values() if errand.site and not errand.site.role}

        def away(site: Site) -> float:
            return min((distance(site.at, troop.at) for troop in self.judge.friends), default=0.0)

        for site in sorted((s for s in self._vacant() if s.id not in taken and not s.role), key=away):
            if len(taken) > theirs:
                break
            errand = Errand(site.at, USEFUL, f"hold {site}, for Home Field Advantage", site)
            if self._send(errand, able=lambda troop: troop.unit.wounds >= SCORING_WOUNDS):
                taken.add(site.id)
