"""What the evaluation is told of each side: VP as they are, and the rest as shares of both armies."""

from math import ceil, exp, hypot, log
from typing import Final

from wartable.engine.foresight import Measures
from wartable.games.wh40k import actions, objectives, sight
from wartable.games.wh40k.ground.terrain import Site
from wartable.games.wh40k.missions import prospects
from wartable.games.wh40k.missions.tasks import foreseen
from wartable.games.wh40k.moves import middle
from wartable.games.wh40k.phases.charge import CHARGE_RANGE, chance_of
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import ROUNDS, Unit
from wartable.games.wh40k.tactics import ground
from wartable.games.wh40k.tactics.exchanges import BY_VIEW, BY_VIEW_LATER, left_of
from wartable.games.wh40k.tactics.worth import FURTHEST, melee_worth, shooting_by_gap

_BEFORE_SHOOTING: Final = ("round", "command", "movement", "shooting")
A_TURNS_PRIMARY: Final = 10
HOPELESS: Final = 0.2  # the share of a unit that attacks must promise before its bounty is looked up
SITE_RADIUS: Final = 5.0  # about how far from an objective's middle that of a unit on it may be


def rounds_ahead(play: Play) -> float:
    return ROUNDS - play.state.turn / 2 + 0.25


def measures(play: Play) -> tuple[Measures, Measures]:
    first, second = _Side(play, 0), _Side(play, 1)
    return first.measures(second), second.measures(first)


def _lesser(room: float, hoped: float) -> float:
    """A rounded minimum, as a side may or may not reach its cap."""
    return room * hoped / (hypot(room, hoped) or 1)


class _Harm:
    """What a side could cost each enemy unit, in points. A unit favours the targets that it hurts most."""

    def __init__(self, enemies: list[Unit]) -> None:
        self.to = dict.fromkeys((enemy.id for enemy in enemies), 0.0)

    def add(self, worths: dict[str, float]) -> None:
        if total := sum([worth**2 for worth in worths.values()]):
            for id, worth in worths.items():
                self.to[id] += worth**3 / total

    def total(self, left: dict[str, float]) -> float:
        """A unit cannot lose more than it has."""
        return sum([left[id] * (1 - exp(-harm / left[id])) for id, harm in self.to.items() if left[id]])


class _Side:
    def __init__(self, play: Play, seat: int) -> None:
        state, enemies = play.state, play.on_table(1 - seat)
        self.play, self.seat, self.units = play, seat, play.on_table(seat)
        self.is_playing = state.active == seat and state.stage not in ("turn", "round", "round-end")
        self.turns = ROUNDS - (state.turn + (seat == state.first)) // 2  # those that it has yet to begin
        self.left = {unit.id: left_of(play, unit) for unit in play.units(seat)}
        self.places = {unit.id: middle(play, unit) for unit in self.units}
        self.pulls = {site.id: self._pull(site) for site in play.layout.sites}
        self.foreseen = foreseen(play, seat)
        self.shots, self.charges, self.melees, self.guns, self.blades = (_Harm(enemies) for _ in range(5))
        for unit in self.units:
            if foes := play.survey.foes(unit):
                times = 1 if unit.has("fought") else 2
                self.melees.add({foe.id: times * melee_worth(play, unit, foe) for foe in foes})
            else:
                self._aim(unit, enemies)

    def _aim(self, unit: Unit, enemies: list[Unit]) -> None:
        play, phase = self.play, self.play.state.phase
        models, pace = play.models(unit), ground.pace(play, unit)
        eyes = play.survey.posed(unit, [models[len(models) // 2].body])
        shots, charges, guns, blades = ({enemy.id: 0.0 for enemy in enemies} for _ in range(4))
        for enemy in enemies:
            gap, by_gap = play.survey.gap(unit, enemy), shooting_by_gap(play, unit, enemy)
            if later := float(by_gap[min(max(ceil(gap + 1 - pace), 0), FURTHEST)]):
                (view,) = sight.glimpses(play, eyes, enemy)
                shots[enemy.id] = float(BY_VIEW[view] * by_gap[min(ceil(gap + 1), FURTHEST)])
                guns[enemy.id] = float(BY_VIEW_LATER[view] * later)
            if gap - pace < CHARGE_RANGE:
                blows = melee_worth(play, unit, enemy)
                charges[enemy.id] = blows * chance_of(gap)
                blades[enemy.id] = blows * chance_of(max(gap - pace, 2))
        self.guns.add(guns)
        self.blades.add(blades)
        if self.is_playing and not unit.has("advanced", "fell-back", "acted"):
            if phase in _BEFORE_SHOOTING and not unit.has("shot"):
                self.shots.add(shots)
            if phase in _BEFORE_SHOOTING or (phase == "charge" and not unit.has("picked")):
                self.charges.add(charges)

    def measures(self, other: "_Side") -> Measures:
        play, state, side = self.play, self.play.state, self.play.state.sides[self.seat]
        units, ahead, goes_on = play.units(self.seat), rounds_ahead(play), bool(self.turns)
        share = ahead / (100 + sum(self.left.values()) + sum(other.left.values()))
        is_next, is_early = goes_on and not self.is_playing, state.phase in ("command", "movement")
        is_about_to_score = self.is_playing and state.stage.startswith("command") and 1 < state.round < ROUNDS
        income = prospects.income(self.foreseen)
        guns, blades = self.guns.total(other.left) * share, self.blades.total(other.left) * share
        return {
            "turn": state.turn,
            "vp": side.vp,
            "primary to come": _lesser(income.room, A_TURNS_PRIMARY * (self.turns + self.is_playing / 3)),
            "due this turn": income.this_turn * (self.is_playing or other.is_playing),
            "due now": income.next_turn * is_about_to_score,
            "due next turn": income.next_turn * goes_on,
            "due soon": income.next_turn * is_next * (not is_early),
            "due in all": min(income.room, income.next_turn * self.turns),
            "due at the end": income.at_the_end / (1 + ahead),
            "tasks to come": self._tasks(),
            "kills to come": self._kills(other),
            "cards": len(side.hand) * (self.is_playing + 0.5 * goes_on),
            "turns left": self.turns,
            "yet to move": self.is_playing * is_early,
            "yet to shoot": self.is_playing * (state.phase in _BEFORE_SHOOTING),
            "cp": side.cp * min(ahead, 1),
            "strength": sum(self.left.values()) * share,
            "units": log(1 + len(units)) * ahead,
            "control": log(3 + sum(ground.control(play, unit) for unit in self.units)) * ahead,
            "in reserve": sum(self.left[unit.id] for unit in units if unit.place == "reserves") * share,
            "shocked": sum(self.left[unit.id] for unit in units if unit.shocked) * share,
            "shots to come": self.shots.total(other.left) * share,
            "charges to come": self.charges.total(other.left) * share,
            "melees": self.melees.total(other.left) * share,
            "guns": guns * goes_on,
            "guns at once": guns * is_next,
            "blades": blades * goes_on,
            "blades at once": blades * is_next,
            **self._ground(other, min(1, income.room / (1 + 8 * self.turns))),
        }

    def _tasks(self) -> float:
        """The VP of the actions that its units are placed to start."""
        play, best = self.play, dict[str, float]()
        for unit in self.units if self.is_playing and play.state.phase in _BEFORE_SHOOTING else ():
            if start := max(actions.starts(play, unit), key=actions.Start.worth, default=None):
                best[start.action.rule] = max(best.get(start.action.rule, 0), start.worth())
        return sum(best.values()) / prospects.POINTS_PER_VP

    def _kills(self, other: "_Side") -> float:
        """The VP of the units that it may yet destroy this turn. Most missions pay for only the first."""
        hopes = []
        for enemy in other.units if self.is_playing else ():
            harm = self.shots.to[enemy.id] + self.charges.to[enemy.id] + self.melees.to[enemy.id] / 2
            if (share := harm / (1 + other.left[enemy.id])) > HOPELESS:
                hopes.append(share**2 / (share**2 + 0.5) * prospects.bounty(self.play, self.seat, enemy))
        return sum(hope * 0.5**n for n, hope in enumerate(sorted(hopes, reverse=True)))

    def _ground(self, other: "_Side", room: float) -> Measures:
        """The VP a round of the objectives that it holds, should keep, and could come to."""
        play, held, kept, near, count = self.play, 0.0, 0.0, 0.0, 0.0
        for site in play.layout.sites:
            worth = room * prospects.holding_worth(play, self.seat, site)
            own, theirs = self.pulls[site.id], other.pulls[site.id]
            near += (1 + worth) * own / (own + theirs + 2)
            if self.foreseen.holders[site.id] == self.seat:
                lasting = self._lasting(site, other) + play.objective(site.id).secured
                chance = lasting / (lasting + theirs / 2 + 0.5)
                held, kept, count = held + worth, kept + worth * chance, count + chance
        goes_on = bool(self.turns)
        return {
            "objectives": held * goes_on,
            "safe objectives": kept * goes_on,
            "lasting objectives": kept * max(self.turns - 1, 0),
            "footholds": count * self.turns,
            "objectives in reach": near * goes_on,
            "objectives to come": near * max(self.turns - 1, 0),
        }

    def _pull(self, site: Site) -> float:
        """The control that it could bring, which counts for less with each move that it would take."""
        play, (x, y), total = self.play, site.at, 0.0
        for unit in self.units:
            at = self.places[unit.id]
            moves = max(hypot(at[0] - x, at[1] - y) - SITE_RADIUS, 0) / (ground.pace(play, unit) + 2)
            total += ground.control(play, unit) * 0.5 ** (moves * moves if moves < 2 else 2 * moves)
        return total

    def _lasting(self, site: Site, other: "_Side") -> float:
        """The control there that should outlive the enemy's next attacks."""
        total = 0.0
        for unit in self.units:
            if there := objectives.in_range(self.play, unit, site):
                harm = sum(each.to[unit.id] for each in (other.guns, other.blades, other.melees))
                share = len(there) / len(self.play.models(unit))
                total += share * ground.control(self.play, unit) * exp(-harm / (1 + self.left[unit.id]))
        return total
