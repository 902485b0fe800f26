"""The question that a match is waiting on."""

from random import Random
from typing import Final

import msgspec

from wartable.engine.decisions import Answer, Barred, Decision, Option
from wartable.engine.errors import IllegalAnswer, Refusal
from wartable.engine.flow import ROLL_FOR_ME, TYPED_DICE, Ask, Choice, Offer, Roll
from wartable.engine.lazy import cached_property
from wartable.engine.names import count, unknown
from wartable.engine.schema import explain

MAX_PATH_POINTS: Final = 64
MAX_COORDINATE: Final = 1000
_EMPTY: Final = ()
_FIELDS: Final = ("path", "pose", "dice", "facing", "shares", "models")


class Question:
    def __init__(self, ask: Ask) -> None:
        self.ask = ask
        self.offers: dict[str, Offer] = {}
        self._barred: list[Barred] = []
        for entry in ask.offers():
            if isinstance(entry, Offer):
                self.offers[entry.id] = entry
            else:
                self._barred.append(entry)

    @classmethod
    def for_dice(cls, roll: Roll) -> "Question":
        """A roll, put to someone who has real dice."""
        offers = (_TypedDice(roll), Choice(ROLL_FOR_ME, "Roll for me", roll.rule))
        prompt = f"{roll.purpose}: roll {roll.count}d{roll.sides}."
        return cls(Ask(roll.seat, roll.rule, lambda: prompt, lambda: offers, roll.piece))

    @cached_property
    def barred(self) -> tuple[Barred, ...]:
        return (*self._barred, *(entry for entry in self.ask.remote() if isinstance(entry, Barred)))

    @cached_property
    def decision(self) -> Decision:
        ask, options = self.ask, tuple(offer.describe() for offer in self.offers.values())
        return Decision(
            ask.seat,
            ask.rule,
            ask.prompt(),
            options,
            self.barred,
            ask.piece,
            ask.window,
            ask.setup,
            ask.stage,
        )

    def forced(self) -> Offer | None:
        if len(self.offers) != 1:
            return None
        (only,) = self.offers.values()
        return only if only.forced_alone else None

    def accept(self, answer: Answer) -> tuple[Offer, Answer]:
        """The offer that `answer` takes, and the answer in full. Raises `IllegalAnswer`."""
        answer = self.well_formed(answer)
        offer = self.offers.get(answer.option)
        if offer is None:
            barred = next((entry.refusal for entry in self.barred if entry.id == answer.option), None)
            raise IllegalAnswer(
                barred or Refusal(self.ask.rule, unknown(answer.option, self.offers, "option"))
            )
        full = offer.complete(answer)
        for field in _FIELDS if full != answer else ():
            if getattr(answer, field) not in (None, ()) and getattr(full, field) in (None, ()):
                raise self._malformed(f'The option "{offer.id}" takes no {field}.')
        if refusal := offer.check(full):
            raise IllegalAnswer(refusal)
        return offer, full

    def well_formed(self, answer: Answer) -> Answer:
        """Constructors check no types, and a bot may pass lists, numpy numbers or NaN."""
        if not isinstance(answer, Answer):
            raise self._malformed(f"An answer must be a wartable.Answer, not {type(answer).__name__}.")
        if _is_plain(answer):
            return answer
        try:
            answer = msgspec.convert(msgspec.to_builtins(answer, enc_hook=lambda v: v.tolist()), Answer)
        except msgspec.ValidationError as error:
            raise self._malformed(explain(error)) from None
        except (AttributeError, TypeError):
            raise self._malformed("An answer holds only text and numbers.") from None
        if len(answer.path) > MAX_PATH_POINTS:
            raise self._malformed(f"A path has at most {MAX_PATH_POINTS} points.")
        pose = msgspec.structs.astuple(answer.pose) if answer.pose else (answer.facing or 0,)
        stances = ((each.x, each.y, each.z, each.facing) for each in answer.models)
        if not all(
            abs(number) <= MAX_COORDINATE for point in (*answer.path, pose, *stances) for number in point
        ):
            raise self._malformed(f"Coordinates must be finite numbers no larger than {MAX_COORDINATE}.")
        return answer

    def _malformed(self, reason: str) -> IllegalAnswer:
        return IllegalAnswer(Refusal(self.ask.rule, reason))


def _is_plain(answer: Answer) -> bool:
    """Whether it is well formed as it stands, and holds at most a path."""
    if type(answer.option) is not str or answer.pose is not None or answer.facing is not None:
        return False
    # By identity, as a numpy array has no truth value. CPython has only one empty tuple.
    if not (answer.dice is _EMPTY and answer.shares is _EMPTY and answer.models is _EMPTY):
        return False
    if (path := answer.path) is _EMPTY:
        return True
    if type(path) is not tuple or len(path) > MAX_PATH_POINTS:
        return False
    for point in path:
        if type(point) is not tuple or len(point) != 2:
            return False
        x, y = point
        if not (type(x) is type(y) is float and abs(x) <= MAX_COORDINATE and abs(y) <= MAX_COORDINATE):
            return False
    return True


class _TypedDice(Offer):
    id = group = TYPED_DICE

    def __init__(self, roll: Roll) -> None:
        self.roll = roll

    def describe(self) -> Option:
        dice = (self.roll.sides,) * self.roll.count
        return Option(self.id, "Use my dice", self.roll.rule, "roll", ready=False, dice=dice)

    def complete(self, answer: Answer) -> Answer:
        return Answer(self.id, dice=answer.dice)

    def check(self, answer: Answer) -> Refusal | None:
        roll = self.roll
        if len(answer.dice) == roll.count and all(1 <= face <= roll.sides for face in answer.dice):
            return None
        return Refusal(roll.rule, f"This roll needs {count(roll.count, 'number')} from 1 to {roll.sides}.")

    def sample(self, random: Random) -> Answer:
        return Answer(ROLL_FOR_ME)  # a bot does not get to pick its own dice
