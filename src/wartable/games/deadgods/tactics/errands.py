"""Which models should leave the fight to score a relic. Each relic scored costs the model that takes it."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import exp, inf, sqrt
from operator import attrgetter
from typing import TYPE_CHECKING, Final, NamedTuple

from wartable.games.deadgods.homes import Home
from wartable.games.deadgods.play import Play
from wartable.games.deadgods.state import BASE_RADIUS, RELICS_TO_WIN, Model, Relic
from wartable.games.deadgods.tactics.attrition import Band, band, fight
from wartable.games.deadgods.travel import DOUBLE, EXTRA_MOVE, allowance
from wartable.games.deadgods.victory import verdict_on_leaving
from wartable.table import TOLERANCE, Point, distance

if TYPE_CHECKING:
    from wartable.games.deadgods.tactics.judge import Judge

CLAIMING: Final = 2.0  # the actions that a claim takes, on average
# The chance that a run is stopped, for each wound that the enemy could deal: a part that always applies,
# and a part that is shared among the models that the enemy could go for.
WAYLAID: Final = 0.05
SINGLED_OUT: Final = 0.15
HUNTING_RANGE: Final = 8.0  # an enemy further from a relic counts for less
# The attrition model is rough, so a run must add this much to an even chance of winning.
MARGIN: Final = 0.02
MARGIN_PER_ROUND: Final = 0.008
LONG_SHOT: Final = 0.9  # a run is weighed only if its odds are above this share of the fight's
SURE: Final = 0.97  # a side this likely to win the fight gets on with it
CARRIERS_ESCAPE: Final = 0.5  # the chance that the enemy scores the relics that it holds


class Errand(NamedTuple):
    model: Model
    relic: Relic | None  # None once the model has it
    rounds: float
    success: float


class Opposition(NamedTuple):
    """What might be left to fight, and the score that it would have."""

    likelihood: float
    band: Band
    scored: int


class Errands:
    def __init__(self, judge: "Judge") -> None:
        self.judge, self.play = judge, judge.play
        self._away = _distances_to(judge.play.home(judge.seat))
        # The rest are so far from home that a carrier would seldom get there.
        self._relics = sorted(self.play.state.relics, key=lambda relic: self._away(relic.at))[:RELICS_TO_WIN]
        self._own = {model.id: judge.combatant(model) for model in judge.own}
        theirs = [(enemy, judge.combatant(enemy)) for enemy in judge.enemies]
        self._hunters = [(enemy.at, combatant.attack) for enemy, combatant in theirs]
        self._threats: dict[Point, float] = {}
        against, everyone = self.play.state.scored[1 - judge.seat], band(c for _, c in theirs)
        self._opposition = [Opposition(1.0, everyone, against)]
        if any(enemy.relic for enemy in judge.enemies):
            staying = band(combatant for enemy, combatant in theirs if not enemy.relic)
            self._opposition = [
                Opposition(1 - CARRIERS_ESCAPE, everyone, against),
                Opposition(CARRIERS_ESCAPE, staying, against + len(everyone) - len(staying)),
            ]

    def worth_running(self) -> list[Errand]:
        carried = self.carried()
        for errand in tuple(carried):
            if not self._goes_on(errand, carried):
                carried.remove(errand)
        as_it_stands = self._chance(carried)
        if as_it_stands >= SURE:
            return carried
        best, most = carried, 0.0
        for team in self._teams(len(carried), LONG_SHOT * as_it_stands):
            doubt = MARGIN + MARGIN_PER_ROUND * sum(errand.rounds for errand in team)
            gain = self._chance(carried + team) - as_it_stands - doubt * _openness(as_it_stands)
            if gain > most:
                best, most = carried + team, gain
        return best

    def runs(self, model: Model) -> list[Errand]:
        """A carrier's run home, or else a run for each of the loose relics nearest home."""
        play, vigour = self.play, self.judge.vigour(model)
        move, rounds_left = play.profile(model).move, play.house.round_limit - play.state.round + 1
        if not move or not vigour.actions:
            return []
        at, saved, runs = model.at, BASE_RADIUS + EXTRA_MOVE * model.momentum, []
        risk = self.judge.unsaved(model) * (WAYLAID + SINGLED_OUT / len(self.judge.own))
        for relic in (None,) if model.relic else self._relics:
            pick_up = relic.at if relic else at
            # A carrier moves at half speed.
            actions = 1 + 2 * max(self._away(pick_up) - saved, 0) / move
            if relic:
                actions += CLAIMING + (distance(at, pick_up) + DOUBLE * max(relic.z - model.z, 0)) / move
            rounds = actions / vigour.actions
            lasts = vigour.survives * exp(-risk * self._threat(pick_up))
            success = lasts**rounds if rounds <= rounds_left else 0.0
            runs.append(Errand(model, relic, rounds, success))
        return runs

    def carried(self) -> list[Errand]:
        carriers = (model for model in self.judge.own if model.relic)
        # One that cannot move may still be standing on its home edge.
        runs = [run for model in carriers for run in self.runs(model) or [Errand(model, None, inf, 0.0)]]
        return [run._replace(success=1.0) if self._leaves_now(run.model) else run for run in runs]

    def fetches(self) -> list[Errand]:
        """Every free model's runs, likeliest first."""
        runs = [run for model in self.judge.own if not model.relic for run in self.runs(model)]
        return sorted(runs, key=attrgetter("success"), reverse=True)

    def _leaves_now(self, carrier: Model) -> bool:
        """Whether it has an action in hand that takes it off, so that nothing can stop it."""
        state = self.play.state
        return state.active == carrier.id and state.actions > 0 and a_move_from_home(self.play, carrier)

    def _threat(self, at: Point) -> float:
        """The hits that the enemy could deal at a place each round."""
        if at not in self._threats:
            self._threats[at] = sum(
                [attack / max(distance(at, enemy) / HUNTING_RANGE, 1.0) for enemy, attack in self._hunters]
            )
        return self._threats[at]

    def _goes_on(self, errand: Errand, carried: list[Errand]) -> bool:
        if outcome := verdict_on_leaving(self.play, errand.model):
            return outcome.winner == self.judge.seat
        others = [other for other in carried if other is not errand]
        without = self._chance(others)
        enough = without - MARGIN * _openness(without)
        return self._chance(carried) >= (min(enough, SURE) if self._leaves_now(errand.model) else enough)

    def _teams(self, carrying: int, long_shot: float) -> Iterator[list[Errand]]:
        """Each model alone on its best run, then the best two and three on different relics."""
        wanted = RELICS_TO_WIN - self.play.state.scored[self.judge.seat] - carrying
        fetches = [errand for errand in self.fetches() if errand.success > long_shot]
        yield from ([errand] for errand in {e.model.id: e for e in reversed(fetches)}.values())
        team = share_out(fetches)
        yield from (team[:size] for size in range(2, min(wanted, len(team)) + 1))

    def _chance(self, running: Sequence[Errand]) -> float:
        """The chance of winning if these models run and the rest fight to the end."""
        away = {errand.model.id for errand in running}
        own = band(combatant for id, combatant in self._own.items() if id not in away)
        arrivals = [1.0]  # the chance that exactly n runs succeed
        for errand in running:
            pairs = zip([*arrivals, 0.0], [0.0, *arrivals], strict=True)
            arrivals = [same * (1 - errand.success) + fewer * errand.success for same, fewer in pairs]
        scored, total = self.play.state.scored[self.judge.seat], 0.0
        for likelihood, theirs, against in self._opposition:
            ending = fight(own, theirs)
            for more, chance in enumerate(arrivals):
                total += likelihood * chance * ending.chance_to_win(self.play.house, scored + more, against)
        return total


def a_move_from_home(play: Play, carrier: Model) -> bool:
    reach = allowance(play, carrier, boosted=carrier.momentum > 0) + BASE_RADIUS + TOLERANCE
    return play.home(carrier.seat).away(carrier.at) <= reach


def share_out(fetches: list[Errand]) -> list[Errand]:
    """The first of `fetches` that give no model two relics, and no relic two models."""
    team: list[Errand] = []
    busy: set[str] = set()
    taken: list[Relic | None] = []
    for errand in fetches:
        if errand.model.id not in busy and errand.relic not in taken:
            team.append(errand)
            busy.add(errand.model.id)
            taken.append(errand.relic)
    return team


def _openness(chance: float) -> float:
    """1 for an even game and 0 for a decided one, where any slim chance is better than none."""
    return 2 * sqrt(max(chance * (1 - chance), 0.0))


@lru_cache(maxsize=8)
def _distances_to(home: Home) -> Callable[[Point], float]:
    """Relics seldom move, so the same few distances are asked for all game."""
    return lru_cache(maxsize=64)(home.away)
