"""The bot that looks ahead. One search serves every game, through its `Foresight`."""

import time
from contextlib import suppress
from itertools import islice
from math import inf, sqrt
from random import Random
from statistics import fmean
from typing import Final

from wartable.engine.decisions import Answer, Suggestion
from wartable.engine.lookahead import STRATA
from wartable.engine.view import View

RIVALS: Final = 6  # at the default effort
# To replace the tactics' answer, another must gain the game's margin and this many standard errors.
DOUBT: Final = 0.8
SETTLED: Final = 0.99  # a game this one-sided is left to the tactics


class Line:
    """An answer, and its seat's chance of winning in each future so far."""

    def __init__(self, suggestion: Suggestion, is_usual: bool = False) -> None:
        self.suggestion, self.is_usual = suggestion, is_usual
        self.chances: list[float] = []
        self.is_exact = False  # every future is the same, so one tells all

    def gain(self, usual: "Line") -> tuple[float, float]:
        """Over the tactics' answer in the same futures, with its standard error."""
        gains = [own - other for own, other in zip(self.chances, usual.chances, strict=False)]
        if len(gains) < 2:
            return sum(gains), 0.0 if self.is_exact else abs(sum(gains)) / 2
        mean = fmean(gains)
        return mean, sqrt(sum([(gain - mean) ** 2 for gain in gains]) / (len(gains) - 1) / len(gains))


class Search:
    """Plays each answer into the same futures, and drops the worse half of the rivals as it goes."""

    def __init__(self, view: View, random: Random, most: int = RIVALS) -> None:
        self._view, self._random = view, random
        self.usual = Line(view.suggest(random), is_usual=True)
        others = {each.answer: each for each in reversed(list(islice(view.alternatives(), most + 1)))}
        others.pop(self.usual.suggestion.answer, None)
        self.rivals = [Line(each) for each in reversed(others.values())][:most]

    def run(self, simulations: int, deadline: float = inf) -> list[Line]:
        """The lines, best first. It stops at `deadline`, by `time.monotonic`, with what it has."""
        if self.rivals:
            with suppress(TimeoutError):
                self._weigh(simulations, deadline)
        return sorted([self.usual, *self.rivals], key=lambda line: -self._merit(line))

    def _weigh(self, simulations: int, deadline: float) -> None:
        ahead, usual, rivals = self._view.lookahead(self._random, deadline), self.usual, self.rivals
        stage = min(STRATA, max(1, simulations // (2 * len(rivals) + 2)))
        future = 0
        while rivals and simulations > len(rivals):
            for line in (usual, *rivals):
                chance = ahead.chance([line.suggestion.answer], future)
                line.chances.append(1 - chance if self._view.seat else chance)
                line.is_exact = not ahead.rolled
            simulations, future = simulations - len(rivals) - 1, future + 1
            if not ahead.rolled:
                return
            if future % stage == 0:
                rivals = self._survivors(rivals)

    def _merit(self, line: Line, doubt: float = DOUBT) -> float:
        if line.is_usual:
            return 0.0
        if not line.chances:
            return -inf
        (gain, error), chance = line.gain(self.usual), fmean(self.usual.chances)
        return gain - doubt * error - self._view.foresight.margin * 4 * chance * (1 - chance)

    def _survivors(self, rivals: list[Line]) -> list[Line]:
        if not 1 - SETTLED < fmean(self.usual.chances) < SETTLED:
            return []
        hopeful = [line for line in rivals if self._merit(line, doubt=-1) > 0]
        hopeful.sort(key=lambda line: -self._merit(line, doubt=0))
        kept = hopeful[: (len(rivals) + 1) // 2]
        return [] if len(kept) == 1 and self._merit(kept[0], doubt=3) > 0 else kept


class SearchBot:
    """Its budget for a decision is `effort` times the game's own count of simulations.

    With `seconds` it also stops at that time, and then its answers no longer repeat.
    """

    def __init__(self, seed: int, effort: float = 1.0, seconds: float = inf) -> None:
        self._random, self._effort, self._seconds = Random(seed), effort, seconds

    def answer(self, view: View) -> Answer:
        return self.lines(view)[0].suggestion.answer

    def lines(self, view: View) -> list[Line]:
        deadline = time.monotonic() + self._seconds
        simulations = round(self._effort * view.foresight.simulations)
        rivals = min(round(RIVALS * sqrt(self._effort)), max(simulations - 1, 0))
        return Search(view, self._random, rivals).run(simulations, deadline)
