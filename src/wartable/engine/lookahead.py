"""Short futures of one decision, in which the game's tactics play both sides."""

from collections import Counter
from collections.abc import Hashable, Iterable
from random import Random
from typing import Final

import msgspec

from wartable.engine.decisions import Answer
from wartable.engine.errors import IllegalAnswer
from wartable.engine.flow import Offer, Roll
from wartable.engine.foresight import Horizon
from wartable.engine.play import AnyPlay
from wartable.engine.question import Question
from wartable.engine.step import Input, Run

STRATA: Final = 6
BIG_POOL: Final = 4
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


class Lookahead:
    def __init__(self, origin: AnyPlay, run: Run, horizon: Horizon, random: Random) -> None:
        """Every future begins as `run` stands now. It must hold no secret."""
        self._game, self._origin, self._start, self._inputs = run.game, origin, run.start, run.inputs
        self._foresight, self._horizon = run.game.foresight(), horizon
        self._dice = SharedDice(random)
        # Futures often meet again, as most dice miss, and the tactics are the dear part of each.
        self._answers: dict[Hashable, Answer] = {}
        self._chances: dict[bytes, float] = {}
        self.rolled = False  # until it has, every future of an answer is the same

    def chance(self, given: Iterable[Answer], future: int) -> float:
        """That seat 0 wins, as judged at the horizon. `given` answers are used, in order, where they fit."""
        run, waiting = Run(self._game, self._origin, self._start, self._inputs), list(given)
        occasions: Counter[Hashable] = Counter()
        steps = 0
        while True:
            if isinstance(wanted := run.waits_for, Question):
                run.answer(*(_next_that_fits(wanted, waiting) or self._usual(run.play, wanted)), "proxy")
            elif wanted:
                occasions[key := (wanted.rule, wanted.piece, wanted.seat)] += 1
                faces = self._dice.faces(future, wanted, occasions[key])
                run.roll(Input(wanted.seat, wanted.rule, dice=faces, by="stream"))
                self.rolled = True
            else:
                state, steps = run.play.state, steps + 1
                if state.outcome or self._horizon(state, steps):
                    return self._judged(run.play)
                run = Run(self._game, self._origin, state)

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


def _next_that_fits(question: Question, answers: list[Answer]) -> tuple[Offer, Answer] | None:
    """Takes the first of `answers` off the list, if the question accepts it."""
    if not answers or answers[0].option not in question.offers:
        return None
    try:
        return question.accept(answers.pop(0))
    except IllegalAnswer:
        return None
