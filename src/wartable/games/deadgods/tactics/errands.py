"""Which models should leave the fight to score a relic. Each relic scored costs the model that takes it."""

from collections.abc import Sequence
from functools import cache
from math import inf
from operator import attrgetter
from typing import Final

import numpy as np
from msgspec import Struct, structs

from wartable.games.deadgods.homes import Home
from wartable.games.deadgods.play import Play
from wartable.games.deadgods.state import BASE_RADIUS, RELICS_TO_WIN, Model, Relic
from wartable.games.deadgods.tactics import runs
from wartable.games.deadgods.tactics.rows import Rows
from wartable.games.deadgods.tactics.runs import FIGHTS, NO_SITE, SURE, openness
from wartable.games.deadgods.travel import allowance
from wartable.games.deadgods.victory import verdict_on_leaving
from wartable.table import TOLERANCE
from wartable.table.kernels import Floats

WAYLAID: Final = 0.04  # the chance that a run is stopped, for each wound that the enemy could deal
MARGIN: Final = 0.014  # the attrition model is rough, so a run must add this much to an even chance

_relic_of: Final = attrgetter("relic")


class Errand(Struct, frozen=True, eq=False):
    model: Model
    relic: Relic | None  # None once the model has it
    rounds: float
    success: float


class Errands:
    def __init__(self, play: Play, seat: int, rows: tuple[Rows, Rows]) -> None:
        """`rows` are of the seat's models on the table, and of its enemies."""
        self.play, self.seat, self.rows, self.own = play, seat, rows, play.sides[seat]
        scored, house = play.state.scored, play.house
        self._score = (scored[seat], scored[1 - seat], house.survivor_always_wins)
        self._hazards = (house.round_limit - play.state.round + 1, WAYLAID)

    def of(self, model: Model) -> Errand | None:
        """The run that a model should be making."""
        if model.relic:
            return next((errand for errand in self._under_way() if errand.model is model), None)
        carrying = any(map(_relic_of, self.own))
        running = self._running(self._under_way()) if carrying else _all_fight(len(self.own))
        (own, enemies), (relics, sites) = self.rows, self._sites()
        site = runs.site_for(
            self.own.index(model), own, enemies, sites, running, self._score, self._hazards, MARGIN
        )
        return None if site == NO_SITE else self._run(model, relics[site])

    def carried(self) -> list[Errand]:
        # One that cannot move may still be standing on its home edge.
        found = [self._run(m, None) or Errand(m, None, inf, 0.0) for m in self.own if m.relic]
        return [structs.replace(run, success=1.0) if self._leaves_now(run.model) else run for run in found]

    def fetches(self) -> list[Errand]:
        """Every free model's runs, likeliest first."""
        found = (self._run(m, relic) for m in self.own if not m.relic for relic in self._sites()[0])
        return sorted(filter(None, found), key=attrgetter("success"), reverse=True)

    def _under_way(self) -> list[Errand]:
        carried = self.carried()
        for errand in tuple(carried):
            if not self._goes_on(errand, carried):
                carried.remove(errand)
        return carried

    def _sites(self) -> tuple[list[Relic], Floats]:
        play = self.play
        basis = (play.state.homes, play.state.relics)
        return play.recalled(("sites", self.seat), basis, lambda: _near(play.home(self.seat), basis[1]))

    def _run(self, model: Model, relic: Relic | None) -> Errand | None:
        start = relic or model
        site = (float(start.x), float(start.y), float(start.z), self.play.home(self.seat).away(start.at))
        rounds, success = runs.run(*self.rows, self.own.index(model), site, self._hazards)
        return None if success == FIGHTS else Errand(model, relic, rounds, success)

    def _leaves_now(self, carrier: Model) -> bool:
        """Whether it has an action in hand that takes it off, so that nothing can stop it."""
        state = self.play.state
        return state.active == carrier.id and state.actions > 0 and a_move_from_home(self.play, carrier)

    def _goes_on(self, errand: Errand, carried: list[Errand]) -> bool:
        if outcome := verdict_on_leaving(self.play, errand.model):
            return outcome.winner == self.seat
        without = self._chance([other for other in carried if other is not errand])
        enough = without - MARGIN * openness(without)
        return self._chance(carried) >= (min(enough, SURE) if self._leaves_now(errand.model) else enough)

    def _chance(self, errands: Sequence[Errand]) -> float:
        return runs.chance(*self.rows, self._running(errands), self._score)

    def _running(self, errands: Sequence[Errand]) -> Floats:
        running = [FIGHTS] * len(self.own)
        for errand in errands:
            running[self.own.index(errand.model)] = errand.success
        return np.array(running)


@cache
def _all_fight(models: int) -> Floats:
    return np.full(models, FIGHTS)


def a_move_from_home(play: Play, carrier: Model) -> bool:
    reach = allowance(play, carrier, boosted=carrier.momentum > 0) + BASE_RADIUS + TOLERANCE
    return play.home(carrier.seat).away(carrier.at) <= reach


def _near(home: Home, relics: Sequence[Relic]) -> tuple[list[Relic], Floats]:
    """The relics worth fetching, and their sites. From the rest, a carrier would seldom get home."""
    nearest = sorted(relics, key=lambda relic: home.away(relic.at))[:RELICS_TO_WIN]
    sites = [(relic.x, relic.y, relic.z, home.away(relic.at)) for relic in nearest]
    return nearest, np.array(sites, np.float64).reshape(-1, 4)
