"""A match, with the people and bots who are playing it. `held` is the seats of whoever is acting."""

import time
from itertools import chain
from random import Random

import msgspec

from wartable.bots.levels import LEVELS
from wartable.dice import DiceStream, derive
from wartable.engine.decisions import Answer
from wartable.engine.errors import InputError
from wartable.engine.flow import ROLL_FOR_ME, Roll
from wartable.engine.match import Match
from wartable.engine.names import count, find
from wartable.engine.orders import default_orders, standing_answer
from wartable.engine.record import Header
from wartable.engine.state import Ruling
from wartable.engine.step import Input
from wartable.engine.view import View
from wartable.server.keys import BOTH, Forbidden, Seats
from wartable.server.messages import Plea, Seat, Undoing
from wartable.server.store import Company

# Bots stop after this many answers or seconds, so that the client has something to show.
BOT_BURST, BURST_SECONDS = 8, 0.05


class Sitting:
    def __init__(self, header: Header, match: Match, seats: tuple[Seat, Seat], company: Company) -> None:
        self.header, self.match, self.seats, self.company = header, match, seats, company
        self._table_seed = derive(msgspec.json.encode(header.setup, order="deterministic"))

    @property
    def asked(self) -> int | None:
        return None if self.match.over else self.match.run.question.ask.seat

    @property
    def bot_due(self) -> int | None:
        seat = self.asked
        return seat if seat is not None and self.seats[seat].bot else None

    def view(self, held: Seats) -> View:
        """The decision that this person must now make."""
        view = self.match.view()
        if view.seat not in held:
            raise Forbidden(f"This decision belongs to {self.header.sides[view.seat]}.")
        if self.seats[view.seat].bot:
            raise InputError("It is the bot's turn.")
        return view

    def random(self) -> Random:
        return Random(self._seed())

    def answer(self, held: Seats, answer: Answer) -> None:
        self.view(held)
        self.match.take(answer, "seat")
        self._follow_orders()

    def let_bots_play(self) -> None:
        ends = time.monotonic() + BURST_SECONDS
        answers = 0
        while (seat := self.bot_due) is not None:
            # A pause among secret answers would tell how many there were.
            if (answers >= BOT_BURST or time.monotonic() > ends) and not self.match.run.is_secret:
                return
            self._answer_as(self.seats[seat].bot or "")
            self._follow_orders()
            answers += 1

    def finish_setup(self, held: Seats, stage_only: bool = False) -> None:
        """Has `quick` make the set-up decisions that are left, or this stage's. Undo takes them all back."""
        view = self.view(held)
        ask = view.question.ask
        if not ask.setup:
            raise InputError("Set-up is over.")
        self.match.take(view.suggest(Random(self._private_seed())).answer, "seat")
        if ask.stage or not stage_only:
            self.company.delegated.update(dict.fromkeys(held, ask.stage if stage_only else ""))
        self._follow_orders()

    def undoing(self, held: Seats) -> Undoing:
        """Whether there is an answer of these seats to take back, and whether the opponent must agree."""
        if not held:
            return "none"
        run = self.match.run
        # Whether the opponent has begun to answer in secret is itself a secret.
        is_free = not self.match.over and not (run.is_secret and self.asked not in held)
        for age, inputs in enumerate(
            chain([run.inputs], (step.inputs for step in reversed(self.match.steps)))
        ):
            is_revealed = age > 0 or not run.is_secret
            for entry in reversed(inputs):
                if entry.dice or entry.ruling or (entry.secret and is_revealed):
                    is_free = False
                if entry.by == "seat" and entry.seat in held:
                    return "free" if is_free or not self._has_opponent(held) else "consent"
                if entry.by == "seat":
                    is_free = False
        return "none"

    def undo(self, held: Seats) -> None:
        if self.undoing(held) == "consent":
            self._plead(Plea(held[0], f"Take back their last answer, and {self._sequel(held[0])}."))
        else:
            self._take_back(held)

    def overrule(self, held: Seats, ruling: Ruling) -> None:
        """A person may make one while a bot is due, as that is when some manual rules are used."""
        asked = self.match.view().seat
        if self.match.run.is_secret:
            raise InputError("A table ruling must wait until the secret choices are revealed.")
        if self._has_opponent(held):
            self.match.fork().overrule(ruling, held[0])  # refuses what could not be made
            text = self.match.game.rulings[ruling.kind].describe(self.match.run.play, ruling)
            self._plead(Plea(held[0], f"Table ruling: {text}", ruling))
        elif held == BOTH:
            self._rule(ruling, 1 - asked if self.seats[asked].bot else asked)
        else:
            self._rule(ruling, held[0])

    def reply(self, held: Seats, agreed: bool) -> None:
        """Either player may drop a plea, and only the one who did not make it may grant it."""
        plea = self.company.plea
        if not plea:
            raise InputError("Nothing is waiting for an agreement.")
        if agreed and 1 - plea.seat not in held:
            raise Forbidden("It is for your opponent to agree.")
        if agreed and plea.ruling:
            self._rule(plea.ruling, plea.seat)
        elif agreed:
            self._take_back((plea.seat,))
        self.company.plea = None

    def concede(self, held: Seats, seat: int) -> None:
        self._check_holds(held, seat)
        self.match.concede(seat)

    def change_seat(self, held: Seats, seat: int, settings: Seat) -> None:
        self._check_holds(held, seat)
        self.seat((settings, self.seats[1]) if seat == 0 else (self.seats[0], settings))

    def seat(self, seats: tuple[Seat, Seat]) -> None:
        first, second = (self._checked(seat) for seat in seats)
        self.seats = (first, second)
        self.match.set_manual(first.own_dice or second.own_dice)
        self._follow_orders()

    def _sequel(self, seat: int) -> str:
        """What else an undo would take back. The number of secret answers is itself a secret."""
        answers = [e for e in self.match.inputs() if e.by == "seat" and (e.seat == seat or not e.secret)]
        since = next(n for n, entry in enumerate(reversed(answers)) if entry.seat == seat)
        theirs = f", with {count(since, 'answer')} of {self.header.sides[1 - seat]}"
        return "all that followed it" + theirs * bool(since)

    def _check_holds(self, held: Seats, seat: int) -> None:
        if seat not in held:
            raise Forbidden(f"That is for whoever plays {self.header.sides[seat]}.")

    def _has_opponent(self, held: Seats) -> bool:
        """Whether somebody in another browser has a say. A bot agrees to anything."""
        return len(held) == 1 and not self.seats[1 - held[0]].bot

    def _plead(self, plea: Plea) -> None:
        if self.company.plea:
            raise InputError("Another request is still waiting for an answer.")
        self.company.plea = plea

    def _rule(self, ruling: Ruling, seat: int) -> None:
        self.match.overrule(ruling, seat)
        self._follow_orders()

    def _take_back(self, held: Seats) -> None:
        """Goes back to a person's last own answer. Dice that have been seen are not rolled again."""

        def is_own(entry: Input) -> bool:
            return entry.by == "seat" and entry.seat in held

        if any(entry.dice for entry in self.match.take_back(is_own)):
            self.match.dice = DiceStream.seeded(derive(self.match.dice.key, "undo"))
        for seat in held:
            self.company.delegated.pop(seat, None)

    def _checked(self, seat: Seat) -> Seat:
        # Only built-in names: nothing from the network may name a class to import.
        bot = seat.bot and find(seat.bot, {name: name for name in LEVELS}, "bot")
        orders = {id: seat.orders.get(id, order) for id, order in default_orders(self.match.game).items()}
        return Seat(bot or None, orders, seat.own_dice and not bot)

    def _answer_as(self, bot: str) -> None:
        self.match.take(LEVELS[bot](self._private_seed()).answer(self.match.view()), "proxy")

    def _private_seed(self) -> int:
        """For a choice that is made for somebody. The usual seed can be worked out from a download."""
        return derive(self._seed(), self.match.dice.key) if self.match.run.is_secret else self._seed()

    def _seed(self) -> int:
        """Bots keep no state between answers, so a restart changes nothing."""
        known = [entry for entry in self.match.run.inputs if entry.seat == self.asked or not entry.secret]
        return derive(self._table_seed, len(self.match.steps), len(known))

    def _follow_orders(self) -> None:
        while (asked := self.asked) is not None:
            seat = self.seats[asked]
            is_roll = isinstance(self.match.run.waits_for, Roll)
            if is_roll and not seat.own_dice:
                self.match.take(Answer(ROLL_FOR_ME), "stream")
            elif not (is_roll or seat.bot) and (answer := standing_answer(self.match.view(), seat.orders)):
                self.match.take(answer, "proxy")
            elif self._is_delegated():
                self._answer_as(seat.bot or "quick")
            else:
                return

    def _is_delegated(self) -> bool:
        """A delegation ends at the first question outside it."""
        ask, delegated = self.match.run.question.ask, self.company.delegated
        for seat, stage in list(delegated.items()):
            if not ask.setup or stage not in ("", ask.stage):
                del delegated[seat]
        return ask.seat in delegated
