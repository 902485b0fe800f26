"""A match, with the people and bots who are playing it."""

import time
from collections.abc import Sequence
from random import Random

import msgspec

from wartable.bots import BUILT_IN
from wartable.dice import DiceStream, derive
from wartable.engine.decisions import Answer
from wartable.engine.errors import InputError
from wartable.engine.events import Frame
from wartable.engine.flow import ROLL_FOR_ME, Roll
from wartable.engine.history import Step
from wartable.engine.match import Match
from wartable.engine.names import find
from wartable.engine.orders import default_orders, standing_answer
from wartable.engine.record import Header, entry_of, position_of
from wartable.engine.state import Ruling
from wartable.engine.step import Input
from wartable.engine.view import View
from wartable.server.messages import Seat, Summary, Table, Update
from wartable.server.store import Saving, Store

# Bots stop after this many answers or seconds, so that the client has something to show.
BOT_BURST, BURST_SECONDS = 8, 0.05


class Stale(Exception):
    """The request was made for a decision that has passed."""


class Sitting:
    def __init__(self, id: str, header: Header, match: Match, seats: tuple[Seat, Seat], serial: int) -> None:
        self.id, self.header, self.match, self.seats, self.serial = id, header, match, seats, serial
        self._stored_steps = match.steps if serial else ()
        self._table_seed = derive(msgspec.json.encode(header.setup, order="deterministic"))
        self._frames = self._all_frames(position_of(match).unfinished.frames)

    def expect(self, serial: int) -> None:
        if serial != self.serial:
            raise Stale("The game has moved on since this page last heard.")

    def view(self) -> View:
        """The decision that a person must now make."""
        view = self.match.view()
        if self.seats[view.seat].bot:
            raise InputError("It is the bot's turn.")
        return view

    def random(self) -> Random:
        return Random(self._seed())

    def answer(self, answer: Answer) -> None:
        self.view()
        self.match.take(answer, "seat")
        self._follow_orders()

    def let_bots_play(self) -> None:
        ends = time.monotonic() + BURST_SECONDS
        for _ in range(BOT_BURST):
            if self._bot_due() is None or time.monotonic() > ends:
                return
            self._answer_as(self.seats[self.match.view().seat].bot or "")

    def finish_setup(self, stage_only: bool = False) -> None:
        """Has `quick` make the set-up decisions that are left, or this stage's. Undo takes them all back."""
        view = self.view()
        if not view.question.ask.setup:
            raise InputError("Set-up is over.")
        stage = view.question.ask.stage
        self.match.take(view.suggest(self.random()).answer, "seat")
        self._follow_orders()
        while not self.match.over and (ask := self.match.run.question.ask).setup:
            if stage_only and ask.stage != stage:
                return
            self._answer_as(self.seats[ask.seat].bot or "quick")

    def undo(self) -> None:
        """Goes back to a person's last own answer. Dice that have been seen are not rolled again."""
        if any(entry.dice for entry in self.match.take_back(_is_own)):
            self.match.dice = DiceStream.seeded(derive(self.match.dice.key, self.serial))

    def overrule(self, ruling: Ruling) -> None:
        """A person may make one while a bot is due, as that is when some manual rules are used."""
        asked = self.match.view().seat
        self.match.overrule(ruling, 1 - asked if self.seats[asked].bot else asked)
        self._follow_orders()

    def seat(self, seats: tuple[Seat, Seat]) -> None:
        first, second = (self._checked(seat) for seat in seats)
        self.seats = (first, second)
        self.match.set_manual(first.own_dice or second.own_dice)
        self._follow_orders()

    def save(self, store: Store) -> Update:
        """Stores what has changed, and only then says what that was."""
        match, position = self.match, position_of(self.match)
        kept = _shared_start(self._stored_steps, match.steps)
        bots = (self.seats[0].bot, self.seats[1].bot)
        summary = Summary(self.id, match.game.id, self.header.sides, bots, match.outcome, time.time())
        steps = [entry_of(match, step) for step in match.steps[kept:]]
        header = None if self.serial else self.header
        store.save_match(Saving(summary, self.serial + 1, self.seats, position, kept, steps, header))
        before, self._frames = self._frames, self._all_frames(position.unfinished.frames)
        self.serial, self._stored_steps = self.serial + 1, match.steps
        return self._update(keep=_shared_start(before, self._frames))

    def table(self) -> Table:
        header = self.header
        return Table(
            self.id,
            header.game,
            self.match.origin.setup.scenario,
            header.sides,
            header.opening,
            self.match.scene(),
            self._update(keep=0),
            self.match.notice,
            self.match.origin.setup.own_rules,
        )

    def _update(self, keep: int) -> Update:
        match, bot_due = self.match, self._bot_due()
        return Update(
            serial=self.serial,
            keep=keep,
            frames=self._frames[keep:],
            seats=self.seats,
            decision=match.decision if bot_due is None else None,
            bot_due=bot_due,
            outcome=match.outcome,
            can_undo=any(map(_is_own, match.inputs())),
        )

    def _all_frames(self, unfinished: tuple[Frame, ...]) -> list[Frame]:
        match = self.match
        return [
            *(frame for step in match.steps for frame in step.told(match.game, match.origin)),
            *unfinished,
        ]

    def _checked(self, seat: Seat) -> Seat:
        # Only built-in names: nothing from the network may name a class to import.
        bot = seat.bot and find(seat.bot, {name: name for name in BUILT_IN}, "bot")
        orders = {id: seat.orders.get(id, order) for id, order in default_orders(self.match.game).items()}
        return Seat(bot or None, orders, seat.own_dice and not bot)

    def _bot_due(self) -> int | None:
        if self.match.over:
            return None
        seat = self.match.run.question.ask.seat
        return seat if self.seats[seat].bot else None

    def _answer_as(self, bot: str) -> None:
        self.match.take(BUILT_IN[bot](seed=self._seed()).answer(self.match.view()), "proxy")
        self._follow_orders()

    def _seed(self) -> int:
        """Bots keep no state between answers, so a restart changes nothing."""
        return derive(self._table_seed, len(self.match.steps), len(self.match.run.inputs))

    def _follow_orders(self) -> None:
        while not self.match.over:
            view = self.match.view()
            seat = self.seats[view.seat]
            if isinstance(self.match.run.waits_for, Roll):
                if seat.own_dice:
                    return
                self.match.take(Answer(ROLL_FOR_ME), "stream")
            elif not seat.bot and (answer := standing_answer(view, seat.orders)):
                self.match.take(answer, "proxy")
            else:
                return


def _is_own(entry: Input) -> bool:
    return entry.by == "seat"


def _shared_start(a: Sequence[Step | Frame], b: Sequence[Step | Frame]) -> int:
    """How many items two lists agree on before they differ."""
    pairs = enumerate(zip(a, b, strict=False))
    return next((n for n, (x, y) in pairs if x is not y and x != y), min(len(a), len(b)))
