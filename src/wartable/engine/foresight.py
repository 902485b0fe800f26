"""What a game gives the search: answers worth weighing, how far to look, and what to measure there."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from functools import cached_property
from importlib.resources import files
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from wartable.engine.decisions import Suggestion
from wartable.engine.play import AnyPlay
from wartable.engine.question import Question

if TYPE_CHECKING:
    from wartable.engine.evaluation import Evaluation

P = TypeVar("P", bound=AnyPlay)

Measures = dict[str, float]
# Whether a look-ahead has gone far enough, from the state between two steps and how many it has finished.
Horizon = Callable[[Any, int], bool]


def this_step(state: object, steps: int) -> bool:
    return True


class Foresight(ABC, Generic[P]):
    package: str  # its data folder holds evaluation.json
    simulations: int  # the default budget for one decision
    margin = 0.003  # a smaller gain in an even chance may be only the evaluation's error

    @abstractmethod
    def alternatives(self, play: P, question: Question) -> Iterable[Suggestion]:
        """Legal answers that might beat the tactics' own, likeliest first. None if the decision is slight."""

    def horizon(self, play: P, question: Question) -> Horizon:
        return this_step

    @abstractmethod
    def measures(self, play: P) -> tuple[Measures, Measures] | None:
        """Of each side, between steps, or None during set-up. Every call gives the same names."""

    @abstractmethod
    def round(self, play: P) -> int:
        """0 during set-up."""

    def result(self, play: P) -> float:
        """What the evaluation is fitted to. A logistic of the final margin teaches more than who won."""
        return self.chance(play)

    def certainty(self, play: P) -> float:
        """What turns the log odds of `result` into those of winning."""
        return 1.0

    @cached_property
    def evaluation(self) -> "Evaluation":
        from wartable.engine.evaluation import Evaluation  # loads numpy

        return Evaluation.read((files(self.package) / "data" / "evaluation.json").read_bytes())

    def chance(self, play: P) -> float:
        """That seat 0 wins, with a draw as half."""
        if outcome := play.state.outcome:
            return 0.5 if outcome.winner is None else 1.0 - float(outcome.winner)
        if not (sides := self.measures(play)):
            return 0.5
        names = self.evaluation.measures
        return self.evaluation.chance(
            [[side[name] for name in names] for side in sides], self.certainty(play)
        )
