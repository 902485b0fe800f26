"""What a bot is given in place of the match."""

from collections.abc import Iterator
from math import inf
from random import Random
from typing import TYPE_CHECKING, Any

from wartable.dice import DiceStream
from wartable.engine import secrecy
from wartable.engine.decisions import Answer, Decision, Suggestion
from wartable.engine.errors import IllegalAnswer, Refusal
from wartable.engine.flow import ROLL_FOR_ME, Roll
from wartable.engine.game import load_game
from wartable.engine.history import Step
from wartable.engine.play import AnyPlay
from wartable.engine.question import Question
from wartable.engine.scene import Scene
from wartable.engine.schema import check_seed
from wartable.engine.state import BaseState
from wartable.engine.step import Input, Run

if TYPE_CHECKING:
    from wartable.engine.foresight import Foresight
    from wartable.engine.lookahead import Lookahead
    from wartable.engine.match import Match


class View:
    """One decision, as the seat being asked knows it. It stays true as play moves on.

    It holds no dice, and the opponent's secret answers in it are made up.
    """

    def __init__(self, origin: AnyPlay, steps: tuple[Step, ...], run: Run) -> None:
        self.seat = run.question.ask.seat
        if run.is_secret:
            run = secrecy.redrawn(origin, run, seed=0)
        self._origin, self._steps, self._run, self._inputs = origin, steps, run, run.inputs

    @property
    def decision(self) -> Decision:
        return self.question.decision

    @property
    def scene(self) -> Scene:
        return self._run.game.scene(secrecy.in_public(self._origin, self._current()).play, self.seat)

    def candidates(self) -> list[Answer]:
        """Legal answers worth considering. There is always one."""
        if self._is_roll():
            return [Answer(ROLL_FOR_ME)]
        return self._run.game.candidates(self.play, self.question)

    def check(self, answer: Answer) -> Refusal | None:
        """Why `answer` would be refused, or None if it is legal."""
        try:
            self.question.accept(answer)
        except IllegalAnswer as refused:
            return Refusal(refused.rule, refused.reason)
        return None

    def sample(self, seed: int) -> "Match":
        """A match at this decision, with dice of its own and the opponent's secrets drawn anew."""
        from wartable.engine.match import Match  # match.py builds views

        dice, manual = DiceStream.seeded(check_seed(seed)), self._is_roll()
        run = secrecy.redrawn(self._origin, self._current(), check_seed(seed))
        return Match(run.game, self._origin, dice, manual, self._steps, run.start, run.inputs)

    def suggest(self, random: Random) -> Suggestion:
        run = self._current()
        if isinstance(run.waits_for, Question):
            return run.game.suggest(run.play, run.waits_for, random)
        return Suggestion(Answer(ROLL_FOR_ME), "Roll your own dice, or let the referee roll.")

    @property
    def foresight(self) -> "Foresight[Any]":
        return self._run.game.foresight()

    def standing(self) -> float:
        """The seat's chance of winning as this step began, by the game's evaluation."""
        chance = self.foresight.chance(self._origin.at(self._run.start))
        return 1 - chance if self.seat else chance

    def alternatives(self) -> Iterator[Suggestion]:
        """Other answers that are worth a look-ahead. A secret choice has none."""
        if not (self._is_roll() or self._current().is_secret):
            found = self.foresight.alternatives(self.play, self.question)
            yield from (each for each in found if not self.check(each.answer))

    def lookahead(self, random: Random, deadline: float = inf) -> "Lookahead":
        from wartable.engine.lookahead import Lookahead  # loads numpy

        horizon = self.foresight.horizon(self.play, self.question)
        return Lookahead(self._origin, self._current(), horizon, random, deadline)

    @property
    def play(self) -> AnyPlay:
        return self._current().play

    @property
    def question(self) -> Question:
        return self._current().question

    def _is_roll(self) -> bool:
        return isinstance(self._current().waits_for, Roll)

    def _current(self) -> Run:
        """Shares the match's run until that moves on, and then makes its own."""
        if self._run.inputs is not self._inputs:
            self._run = Run(self._run.game, self._origin, self._run.start, self._inputs)
            self._inputs = self._run.inputs
        return self._run

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._run.game.id, self._origin.setup, self._steps, self._run.start, self._inputs)


def _unpickle(
    game_id: str, setup: object, steps: tuple[Step, ...], start: BaseState, inputs: tuple[Input, ...]
) -> View:
    game = load_game(game_id)
    origin = game.begin(setup)
    run = Run(game, origin, start, inputs)
    return View(origin, steps, run)
