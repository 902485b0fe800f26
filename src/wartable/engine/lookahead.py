"""Short futures of one decision, in which the game's tactics play both sides."""

import time
from collections import Counter
from collections.abc import Hashable, Iterable
from functools import cache
from math import inf
from random import Random
from typing import Final

import msgspec
from msgspec import Struct, field, structs

from wartable.dice import at_most, successes
from wartable.engine.decisions import Answer
from wartable.engine.errors import IllegalAnswer
from wartable.engine.flow import Offer, Roll
from wartable.engine.foresight import Horizon
from wartable.engine.play import AnyPlay
from wartable.engine.question import Question
from wartable.engine.step import Input, Run

STRATA: Final = 6
BIG_POOL: Final = 4
UNLIKELY: Final = 0.001  # a branch as thin as this forks no more
_GOLDEN: Final = (5**0.5 - 1) / 2
_encode: Final = msgspec.msgpack.Encoder().encode


class SharedDice:
    """Dice for numbered futures, arranged so that few futures tell two answers apart.

    A roll is known by its rule and piece, not by its place in the game, so a piece has the same luck after
    any answer. Over each six futures every die shows every face, and a big pool falls about evenly.
    """

    def __init__(self, random: Random) -> None:
        self._random = random
        self._draws: dict[Hashable, list[float]] = {}

    def faces(self, future: int, roll: Roll, occasion: int) -> tuple[int, ...]:
        block, place = divmod(future, STRATA)
        key = (block, roll.rule, roll.piece, roll.seat, occasion)
        if roll.count < BIG_POOL:
            draws = [self._draw((key, die))[place] for die in range(roll.count)]
        else:
            first = self._draw((key, 0))[place]
            draws = [(first + die * _GOLDEN) % 1 for die in range(roll.count)]
        return tuple([int(draw * roll.sides) + 1 for draw in draws])

    def _draw(self, key: Hashable) -> list[float]:
        if key not in self._draws:
            random = self._random
            self._draws[key] = [(n + random.random()) / STRATA for n in random.sample(range(STRATA), STRATA)]
        return self._draws[key]


class _Branch(Struct):
    """How far one line of play has come."""

    future: int
    given: list[Answer]
    occasions: Counter[Hashable] = field(default_factory=Counter)
    steps: int = 0
    decisions: int = 0
    likelihood: float = 1.0

    def forked(self, likelihood: float) -> "_Branch":
        given, occasions = self.given.copy(), self.occasions.copy()
        return structs.replace(
            self, given=given, occasions=occasions, likelihood=self.likelihood * likelihood
        )


class Lookahead:
    def __init__(
        self, origin: AnyPlay, run: Run, horizon: Horizon, random: Random, deadline: float = inf
    ) -> None:
        """Every future begins as `run` stands now. It must hold no secret.

        One that is under way at `deadline`, by `time.monotonic`, raises `TimeoutError`.
        """
        self._deadline = deadline
        self._game, self._origin, self._start, self._inputs = run.game, origin, run.start, run.inputs
        self._foresight, self._horizon = run.game.foresight(), horizon
        self._dice = SharedDice(random)
        # Futures often meet again, as most dice miss, and the tactics are the dear part of each.
        self._answers: dict[Hashable, Answer] = {}
        self._chances: dict[bytes, float] = {}
        self.rolled = False  # until it has, every future of an answer is the same

    def chance(self, given: Iterable[Answer], future: int) -> float:
        """That seat 0 wins, as judged at the horizon. `given` answers are used, in order, where they fit."""
        run = Run(self._game, self._origin, self._start, self._inputs)
        return self._follow(run, _Branch(future, list(given)), {})

    def _follow(self, run: Run, branch: _Branch, known: dict[Hashable, float]) -> float:
        """`known` holds the chances from points where branches meet again, as a miss and a save do."""
        while True:
            if time.monotonic() > self._deadline:
                raise TimeoutError
            if isinstance(wanted := run.waits_for, Question):
                branch.decisions += not wanted.ask.window
                if branch.likelihood < 1 and not wanted.ask.window:
                    key = (_encode(run.play.state), branch.decisions, len(branch.given), *wanted.offers)
                    if key not in known:
                        known[key] = self._follow(self._answered(run, wanted, branch), branch, known)
                    return known[key]
                self._answered(run, wanted, branch)
            elif wanted and wanted.at_most is not None and branch.likelihood > UNLIKELY:
                return self._over_outcomes(run, wanted, branch, known)
            elif wanted:
                branch.occasions[occasion := (wanted.rule, wanted.piece, wanted.seat)] += 1
                _roll(run, wanted, self._dice.faces(branch.future, wanted, branch.occasions[occasion]))
                self.rolled |= branch.likelihood > UNLIKELY
            else:
                branch.steps += 1
                if run.play.state.outcome or self._horizon(run.play.state, branch.steps):
                    return self._judged(run.play)
                run = Run(self._game, self._origin, run.play.state)

    def _over_outcomes(self, run: Run, roll: Roll, branch: _Branch, known: dict[Hashable, float]) -> float:
        total, start, inputs = 0.0, run.start, run.inputs
        for n, (faces, likelihood) in enumerate(_outcomes(roll.count, roll.sides, roll.at_most)):
            each = Run(self._game, self._origin, start, inputs) if n else run
            _roll(each, roll, faces)
            total += likelihood * self._follow(each, branch.forked(likelihood), known)
        return total

    def _answered(self, run: Run, question: Question, branch: _Branch) -> Run:
        run.answer(*(_next_that_fits(question, branch.given) or self._usual(run.play, question)), "proxy")
        return run

    def _usual(self, play: AnyPlay, question: Question) -> tuple[Offer, Answer]:
        ask = question.ask
        # What a window is about lives in a suspended rule, where the state does not show it.
        key = None if ask.window else (_encode(play.state), ask.rule, ask.piece, *question.offers)
        # A known answer may not fit, such as a move that was worked out for a better roll.
        if key in self._answers and (known := _next_that_fits(question, [self._answers[key]])):
            return known
        answer = self._game.suggest(play, question, Random(0)).answer
        if key:
            self._answers[key] = answer
        return question.accept(answer)

    def _judged(self, play: AnyPlay) -> float:
        if (key := _encode(play.state)) not in self._chances:
            self._chances[key] = self._foresight.chance(play)
        return self._chances[key]


def _roll(run: Run, roll: Roll, faces: tuple[int, ...]) -> None:
    run.roll(Input(roll.seat, roll.rule, dice=faces, by="stream"))


@cache
def _outcomes(count: int, sides: int, highest: int) -> list[tuple[tuple[int, ...], float]]:
    """Faces for each number of low dice, and its likelihood."""
    likelihoods = map(float, successes(count, at_most(highest, sides)))
    return [((1,) * n + (sides,) * (count - n), each) for n, each in enumerate(likelihoods) if each]


def _next_that_fits(question: Question, answers: list[Answer]) -> tuple[Offer, Answer] | None:
    """Takes the first of `answers` off the list, if the question accepts it."""
    if not answers or answers[0].option not in question.offers:
        return None
    try:
        return question.accept(answers.pop(0))
    except IllegalAnswer:
        return None
