"""Two one-minded opponents for `quick`. Each differs from it only in which models go for relics.

wartable simulate deadgods ashen-hand ashen-hand --bots quick,benchmarks.deadgods_opponents:Fighter
"""

from random import Random
from typing import ClassVar

from wartable.engine.decisions import Answer
from wartable.engine.view import View
from wartable.games.deadgods import tactics
from wartable.games.deadgods.play import Play
from wartable.games.deadgods.state import Model
from wartable.games.deadgods.tactics.errands import Errand
from wartable.games.deadgods.tactics.judge import Judge
from wartable.games.deadgods.victory import loses_by_leaving


def _share_out(fetches: list[Errand]) -> list[Errand]:
    """The first of `fetches` that give no model two relics, and no relic two models."""
    team: list[Errand] = []
    for errand in fetches:
        if not any(errand.model is other.model or errand.relic == other.relic for other in team):
            team.append(errand)
    return team


class _NeverRuns(Judge):
    def errand(self, model: Model) -> Errand | None:
        return None


class _AlwaysRuns(Judge):
    def errand(self, model: Model) -> Errand | None:
        fetches = sorted(self.errands.fetches(), key=lambda errand: errand.rounds)
        # A model with no relic of its own to fetch backs up the run that is nearest to it.
        runs = self.errands.carried() + _share_out(fetches) + fetches
        errand = next((errand for errand in runs if errand.model is model), None)
        return None if loses_by_leaving(self.play, model) else errand


class _Opponent:
    judging: ClassVar[type[Judge]]

    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def answer(self, view: View) -> Answer:
        assert isinstance(view.play, Play)
        return tactics.suggest(view.play, view.question, self._random, self.judging).answer


class Fighter(_Opponent):
    """Fights exactly as `quick` does, hunting carriers too, and never claims a relic."""

    judging = _NeverRuns


class Runner(_Opponent):
    """Sends every model for a relic from the first round, and attacks only when that costs it little.

    It spends Momentum, keeps to cover and stays near its Leader as `quick` does on a run.
    """

    judging = _AlwaysRuns
