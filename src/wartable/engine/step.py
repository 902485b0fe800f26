"""One step of a match: the state at its start, and the inputs since.

A generator cannot be copied, so forks, undo, saving and narration all run a step again from its start.
"""

from collections.abc import Iterable
from operator import attrgetter
from typing import Final, Literal

from msgspec import Struct

from wartable.engine import rulings
from wartable.engine.decisions import Answer
from wartable.engine.errors import IllegalAnswer, Refusal
from wartable.engine.events import Event, Frame
from wartable.engine.flow import TYPED_DICE, Ask, Offer, Roll
from wartable.engine.game import AnyGame
from wartable.engine.play import AnyPlay
from wartable.engine.question import Question
from wartable.engine.scene import Change, Scene
from wartable.engine.state import BaseState, Outcome, Ruling

# Who gave an input: the seat itself, something acting for it, or the dice stream.
Source = Literal["seat", "proxy", "stream"]

_ruling_of: Final = attrgetter("ruling")


class Input(Struct, frozen=True, omit_defaults=True):
    """An answer, a roll, a table ruling or a concession, with a note of what it answered."""

    seat: int
    rule: str
    answer: Answer | None = None
    dice: tuple[int, ...] = ()
    ruling: Ruling | None = None
    by: Source = "seat"
    secret: bool = False  # kept from the other seat until it was revealed
    concedes: bool = False


class Mismatch(Exception):
    """A logged input does not fit what the rules now ask."""


def _seen(game: AnyGame, play: AnyPlay) -> tuple[BaseState, Scene]:
    """A copy of the state, and its scene for a spectator."""
    for known in reversed(tuple(play.scenes)):
        if known[0] == play.state and play.caching:
            return known
    found = (play.state.copy(), game.scene(play, None))
    play.scenes.append(found)
    return found


class Run:
    """A step in progress. `waits_for` is None once it has ended."""

    def __init__(
        self,
        game: AnyGame,
        origin: AnyPlay,
        start: BaseState,
        inputs: Iterable[Input] = (),
        *,
        narrate: bool = False,
    ) -> None:
        self.game, self.start = game, start
        self.play: AnyPlay = origin.at(start.copy())
        self.inputs: tuple[Input, ...] = ()
        self.waits_for: Question | Roll | None = None
        self.is_secret = False  # it waits on a secret choice, so those before it are not yet revealed
        self._asks_in_secret = start.is_secret()
        self._told: list[Frame] = []
        if narrate:
            self._shown, self._scene = _seen(game, self.play)
            self.play.narrator = self._narrate
        logged = tuple(inputs)
        if logged and (ruling := logged[0].ruling):
            # Nothing is under way yet, so the ruling is a step of its own and need not wait.
            self._check(ruling)
            self.inputs, logged = logged[:1], logged[1:]
            rulings.make(game.rulings, self.play, ruling, between_steps=True)
            self._end()
        elif not start.outcome:
            self._flow = game.step(self.play)
            self._resume(None)
        for entry in logged:
            self.feed(entry)

    @property
    def frames(self) -> tuple[Frame, ...]:
        """What a narrated step has shown so far."""
        if self.waits_for is None:
            return tuple(self._told)
        change = self._unshown()[2]
        return (*self._told, Frame(None, change)) if change != Change() else tuple(self._told)

    @property
    def question(self) -> Question:
        """Raises `IllegalAnswer` once the game is over."""
        if isinstance(wanted := self.waits_for, Question):
            return wanted
        if wanted is None:
            raise IllegalAnswer(Refusal(self.play.state.outcome.rule, "The game is over."))
        return Question.for_dice(wanted)

    def feed(self, entry: Input) -> None:
        """Takes a logged input, or raises `Mismatch`."""
        pending = self.waits_for
        try:
            if pending and entry.concedes and entry.seat in (0, 1):
                self.concede(entry.seat)
            elif pending and entry.ruling:
                self.rule(entry)
            elif isinstance(pending, Roll) and (entry.seat, entry.rule) == (pending.seat, pending.rule):
                self.question.accept(Answer(TYPED_DICE, dice=entry.dice))
                self.roll(entry)
            elif isinstance(pending, Question) and entry.answer:
                if (entry.seat, entry.rule) != (pending.ask.seat, pending.ask.rule):
                    raise Mismatch(f"the rules ask about {pending.ask.rule}, not {entry.rule}")
                self.answer(*pending.accept(entry.answer), entry.by)
            else:
                raise Mismatch(f"the rules do not ask for this {entry.rule} input")
        except IllegalAnswer as refused:
            raise Mismatch(refused.reason) from None

    def answer(self, offer: Offer, answer: Answer, by: Source) -> None:
        assert isinstance(self.waits_for, Question)
        ask = self.waits_for.ask
        self.inputs += (Input(ask.seat, ask.rule, answer, (), None, by, self.is_secret),)
        self._resume((offer, answer))

    def roll(self, entry: Input) -> None:
        self.inputs += (entry,)
        self._resume(entry.dice)

    def rule(self, entry: Input) -> None:
        assert entry.ruling
        self._check(entry.ruling)
        self.inputs += (entry,)
        rulings.make(self.game.rulings, self.play, entry.ruling, between_steps=False)
        if isinstance(self.waits_for, Question) and (forced := self._put(self.waits_for.ask)):
            self._resume(forced)

    def concede(self, seat: int) -> None:
        """The step is void, as the game's invariants hold only between steps."""
        self.inputs += (Input(seat, rulings.TABLE_RULING, concedes=True),)
        narrator = self.play.narrator
        self.play = self.play.at(self.start.copy())
        self.play.narrator = narrator
        self.waits_for, self.is_secret = None, False
        text = f"{self.play.side(seat)} concedes."
        self.play.state.outcome = Outcome(1 - seat, rulings.TABLE_RULING, text)
        self.play.report(rulings.TABLE_RULING, "{}", text, seat=seat, heading=True)

    def _check(self, ruling: Ruling) -> None:
        if refusal := rulings.check(self.game.rulings, self.play, ruling):
            raise Mismatch(refusal.reason)

    def _resume(self, reply: object) -> None:
        while True:
            try:
                wanted = self._flow.send(reply)
            except StopIteration:
                return self._end()
            if type(wanted) is Roll:
                self.waits_for, self.is_secret = wanted, False
                return None
            if not (reply := self._put(wanted)):
                return None

    def _put(self, ask: Ask) -> tuple[Offer, Answer] | None:
        """Waits on a question. Returns its answer if there is only one."""
        self.waits_for = question = Question(ask)
        self.is_secret = self._asks_in_secret
        offer = question.forced() if len(question.offers) == 1 else None
        return (offer, offer.complete(Answer(offer.id))) if offer else None

    def _end(self) -> None:
        self.waits_for, self.is_secret = None, False
        if any(map(_ruling_of, self.inputs)):
            rulings.make_waiting(self.game.rulings, self.play)
            self.game.settle(self.play)
        if self.play.narrator:
            self._narrate(None)

    def _narrate(self, event: Event | None) -> None:
        self._shown, self._scene, change = self._unshown()
        if event or change != Change():
            self._told.append(Frame(event, change))

    def _unshown(self) -> tuple[BaseState, Scene, Change]:
        """The state, its scene, and how that differs from the last one shown."""
        if self.play.state == self._shown:  # most rolls change nothing, and a big scene is dear to build
            return self._shown, self._scene, Change()
        state, scene = _seen(self.game, self.play)
        return state, scene, self._scene.change_to(scene)
