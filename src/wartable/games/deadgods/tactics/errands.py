"""Which models should leave the fight to score a relic. Each relic scored costs the model that takes it."""

from collections.abc import Iterator, Sequence
from math import dist, exp, inf, sqrt
from operator import attrgetter, itemgetter
from typing import Final

from msgspec import Struct, structs

from wartable.engine.lazy import cached_property
from wartable.games.deadgods.play import Play
from wartable.games.deadgods.state import BASE_RADIUS, RELICS_TO_WIN, Model, Relic
from wartable.games.deadgods.tactics.attrition import Band, band, chances_to_win
from wartable.games.deadgods.tactics.values import Value
from wartable.games.deadgods.travel import DOUBLE, EXTRA_MOVE, allowance
from wartable.games.deadgods.victory import verdict_on_leaving
from wartable.table import TOLERANCE, Point

CLAIMING: Final = 2.0  # the actions that a claim takes, on average
# The chance that a run is stopped, for each wound that the enemy could deal: a part that always applies,
# and a part that is shared among the models that the enemy could go for.
WAYLAID: Final = 0.04
SINGLED_OUT: Final = 0.15
HUNTING_RANGE: Final = 8.0  # an enemy further from a relic counts for less
# The attrition model is rough, so a run must add this much to an even chance of winning.
MARGIN: Final = 0.014
MARGIN_PER_ROUND: Final = 0.008
LONG_SHOT: Final = 0.9  # a run is weighed only if its odds are above this share of the fight's
SURE: Final = 0.97  # a side this likely to win the fight gets on with it
CARRIERS_ESCAPE: Final = 0.5  # the chance that the enemy scores the relics that it holds


class Errand(Struct, frozen=True, eq=False):
    model: Model
    relic: Relic | None  # None once the model has it
    rounds: float
    success: float


class Opposition(Struct, frozen=True):
    """What might be left to fight, and the score that it would have."""

    likelihood: float
    band: Band
    scored: int


class Site(Struct, frozen=True):
    """Where the run home would start."""

    relic: Relic | None
    at: Point
    from_home: float
    threat: float  # the hits that the enemy could deal there each round


class Errands:
    def __init__(self, play: Play, seat: int, values: dict[str, Value]) -> None:
        self.play, self.seat, self.values = play, seat, values
        self.own, self.enemies = play.on_table(seat), play.on_table(1 - seat)
        self._ranked = sorted([(values[model.id].combatant, model.id) for model in self.own], reverse=True)
        against = self.play.state.scored[1 - seat]
        everyone = band([values[enemy.id].combatant for enemy in self.enemies])
        self._opposition = [Opposition(1.0, everyone, against)]
        if any(enemy.relic for enemy in self.enemies):
            staying = band(values[enemy.id].combatant for enemy in self.enemies if not enemy.relic)
            self._opposition = [
                Opposition(1 - CARRIERS_ESCAPE, everyone, against),
                Opposition(CARRIERS_ESCAPE, staying, against + len(everyone) - len(staying)),
            ]

    def of(self, model: Model) -> Errand | None:
        """The run that a model should be making. Weighing teams is most of the work, so it comes last."""
        if model.relic:
            return next((errand for errand in self._under_way if errand.model is model), None)
        if self._as_it_stands >= SURE or not self.runs(model, above=LONG_SHOT * self._as_it_stands):
            return None
        return next((errand for errand in self._best_team if errand.model is model), None)

    @cached_property
    def _under_way(self) -> list[Errand]:
        carried = self.carried()
        for errand in tuple(carried):
            if not self._goes_on(errand, carried):
                carried.remove(errand)
        return carried

    @cached_property
    def _as_it_stands(self) -> float:
        return self._chance(self._under_way)

    @cached_property
    def _best_team(self) -> list[Errand]:
        carried, as_it_stands = self._under_way, self._as_it_stands
        best: list[Errand] = []
        most, openness = 0.0, _openness(as_it_stands)
        for team in self._teams(len(carried), LONG_SHOT * as_it_stands):
            doubt = MARGIN + MARGIN_PER_ROUND * sum([errand.rounds for errand in team])
            gain = self._chance(carried + team) - as_it_stands - doubt * openness
            if gain > most:
                best, most = team, gain
        return best

    @cached_property
    def _sites(self) -> list[Site]:
        play, seat = self.play, self.seat
        home, relics = play.home(seat), play.state.relics

        def nearest() -> list[tuple[Relic, float]]:
            # The rest are so far from home that a carrier would seldom get there.
            return sorted(((relic, home.away(relic.at)) for relic in relics), key=itemgetter(1))[
                :RELICS_TO_WIN
            ]

        return [self._site(relic, relic.at, away) for relic, away in play.remembered((home, relics), nearest)]

    def _site(self, relic: Relic | None, at: Point, from_home: float) -> Site:
        threat, values = 0.0, self.values
        for enemy in self.enemies:
            ranges = dist(at, (enemy.x, enemy.y)) / HUNTING_RANGE
            threat += values[enemy.id].combatant.attack / (ranges if ranges > 1 else 1.0)
        return Site(relic, at, from_home, threat)

    def runs(self, model: Model, above: float = -1.0) -> list[Errand]:
        """A carrier's run home, or else a run for each loose relic near home, if likelier than `above`."""
        play, value = self.play, self.values[model.id]
        move, vigour = value.form.fighter.profile.move, value.vigour
        if not move or not vigour.actions:
            return []
        at, saved, runs = (model.x, model.y), BASE_RADIUS + EXTRA_MOVE * model.momentum, []
        rounds_left = play.house.round_limit - play.state.round + 1
        risk = value.form.unsaved * (WAYLAID + SINGLED_OUT / len(self._ranked))
        for site in [self._site(None, at, play.home(model.seat).away(at))] if model.relic else self._sites:
            # A carrier moves at half speed.
            actions = 1 + 2 * (site.from_home - saved) / move if site.from_home > saved else 1.0
            if relic := site.relic:
                climb = DOUBLE * (relic.z - model.z) if relic.z > model.z else 0.0
                actions += CLAIMING + (dist(at, site.at) + climb) / move
            rounds = actions / vigour.actions
            success = (vigour.survives * exp(-risk * site.threat)) ** rounds if rounds <= rounds_left else 0.0
            if success > above:
                runs.append(Errand(model, relic, rounds, success))
        return runs

    def carried(self) -> list[Errand]:
        carriers = [model for model in self.own if model.relic]
        # One that cannot move may still be standing on its home edge.
        runs = [run for model in carriers for run in self.runs(model) or [Errand(model, None, inf, 0.0)]]
        return [structs.replace(run, success=1.0) if self._leaves_now(run.model) else run for run in runs]

    def fetches(self, above: float = -1.0) -> list[Errand]:
        """Every free model's runs, likeliest first."""
        runs = [run for model in self.own if not model.relic for run in self.runs(model, above)]
        return sorted(runs, key=attrgetter("success"), reverse=True)

    def _leaves_now(self, carrier: Model) -> bool:
        """Whether it has an action in hand that takes it off, so that nothing can stop it."""
        state = self.play.state
        return state.active == carrier.id and state.actions > 0 and a_move_from_home(self.play, carrier)

    def _goes_on(self, errand: Errand, carried: list[Errand]) -> bool:
        if outcome := verdict_on_leaving(self.play, errand.model):
            return outcome.winner == self.seat
        others = [other for other in carried if other is not errand]
        without = self._chance(others)
        enough = without - MARGIN * _openness(without)
        return self._chance(carried) >= (min(enough, SURE) if self._leaves_now(errand.model) else enough)

    def _teams(self, carrying: int, long_shot: float) -> Iterator[list[Errand]]:
        """Each model alone on its best run, then the best two and three on different relics."""
        wanted = RELICS_TO_WIN - self.play.state.scored[self.seat] - carrying
        fetches = self.fetches(above=long_shot)
        yield from ([errand] for errand in {e.model.id: e for e in reversed(fetches)}.values())
        team = share_out(fetches)
        yield from (team[:size] for size in range(2, min(wanted, len(team)) + 1))

    def _chance(self, running: Sequence[Errand]) -> float:
        """The chance of winning if these models run and the rest fight to the end."""
        away = [errand.model.id for errand in running]
        own = tuple([combatant for combatant, id in self._ranked if id not in away])
        arrivals = [1.0]  # the chance that exactly n runs succeed
        for errand in running:
            arrivals.append(0.0)
            for n in range(len(arrivals) - 1, -1, -1):
                fewer = arrivals[n - 1] if n else 0.0
                arrivals[n] = arrivals[n] * (1 - errand.success) + fewer * errand.success
        scored, total = self.play.state.scored[self.seat], 0.0
        for enemy in self._opposition:
            wins = chances_to_win(own, enemy.band, enemy.scored, self.play.house.survivor_always_wins)
            for relics, chance in enumerate(arrivals, scored):
                total += enemy.likelihood * chance * wins[min(relics, RELICS_TO_WIN)]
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
