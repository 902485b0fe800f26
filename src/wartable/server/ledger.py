"""What has been stored of a sitting, and what each seat and the spectators are told of it."""

import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Final

import msgspec

from wartable.engine import record, secrecy
from wartable.engine.events import Frame
from wartable.engine.history import Step
from wartable.server.keys import BOTH, SPECTATOR, Rights, Seats
from wartable.server.messages import Seat, Summary, Table, Update
from wartable.server.sitting import Sitting
from wartable.server.store import Saving, Store

# In the order of `Company.serials`.
AUDIENCES: Final[tuple[Seats, ...]] = ((0,), (1,), SPECTATOR)


class Stale(Exception):
    """The request was made for a decision that has passed."""


class Ledger:
    """An audience's serial number counts only the changes that it could see."""

    def __init__(self, id: str, sitting: Sitting, serial: int) -> None:
        self.id, self.sitting, self._serial = id, sitting, serial
        match = sitting.match
        match.narrate()
        self._stored_steps = match.steps if serial else ()
        self._frames: list[Frame] = []
        self._ends = [0]  # how many frames come before each step
        self._extend_frames(0, self._shown())
        self._kept = 0
        self.told: list[Seats] = []  # who has something to hear of the last change
        self._granted = False
        self._plea = sitting.company.plea
        self._gists = self._all_gists()
        self._progress = self._progress_for(SPECTATOR)

    def serial(self, held: Seats) -> int:
        return self._serial if held == BOTH else self.sitting.company.serials[AUDIENCES.index(held)]

    def expect(self, held: Seats, serial: int) -> None:
        if serial != self.serial(held):
            raise Stale("The game has moved on since this page last heard.")

    @contextmanager
    def saving(self, store: Store, by: Rights) -> Iterator[Future[None]]:
        """Stores what has changed. The block must wait for the write, and only then is anybody `told`."""
        sitting, match, company = self.sitting, self.sitting.match, self.sitting.company
        progress = self._progress_for(SPECTATOR)
        # Only a reply clears a plea before this.
        self._granted = bool(self._plea) and not company.plea and progress != self._progress
        if progress != self._progress:
            company.plea = None  # playing on turns it down
        gists = self._all_gists()
        told = [held for held in AUDIENCES if held == by.seats or gists[held] != self._gists[held]]
        first, second, watching = (self.serial(held) + (held in told) for held in AUDIENCES)
        company.serials = (first, second, watching)

        unfinished = record.unfinished_of(match)
        kept = _shared_start(self._stored_steps, match.steps)
        saving = Saving(
            self.id,
            self._summary() if SPECTATOR in told or not self._serial else None,
            self._serial + 1,
            sitting.seats,
            company,
            record.encode_position(match, unfinished),
            kept,
            kept < len(self._stored_steps),
            [record.entry_of(match, step) for step in match.steps[kept:]],
            None if self._serial else (sitting.header, by),
        )
        yield store.save_match(saving)

        self._kept = self._extend_frames(kept, self._shown() if match.run.is_secret else unfinished.frames)
        self._gists, self._progress = gists, progress
        self._plea = company.plea
        self._serial += 1
        self._stored_steps = match.steps
        self.told = [*told, BOTH]

    def update(self, held: Seats, whole: bool = False) -> Update:
        """What the last save changed, or everything."""
        sitting, match = self.sitting, self.sitting.match
        keep = 0 if whole else self._kept
        is_asked = sitting.asked in held and sitting.bot_due is None
        return Update(
            serial=self.serial(held),
            keep=keep,
            frames=self._frames[keep:],
            seats=self._seats_for(held),
            decision=match.view().decision if is_asked else None,
            asked=sitting.asked,
            in_secret=match.run.is_secret,
            bot_due=sitting.bot_due,
            outcome=match.outcome,
            undo=sitting.undoing(held),
            plea=sitting.company.plea,
            granted=self._granted,
        )

    def table(self, held: Seats, vacant: Seats) -> Table:
        header, match = self.sitting.header, self.sitting.match
        return Table(
            self.id,
            header.game,
            match.origin.setup.scenario,
            header.sides,
            header.opening,
            match.scene(),
            self.update(held, whole=True),
            match.notice,
            match.origin.setup.own_rules,
            held,
            self.sitting.company.shared,
            vacant,
        )

    def download(self) -> record.Record:
        match = self.sitting.match
        steps = tuple(record.entry_of(match, step) for step in match.steps)
        return record.assemble(self.sitting.header, steps, record.shown_position(match))

    def _seats_for(self, held: Seats) -> tuple[Seat, Seat]:
        """Standing orders tell what a player means to do, so they are private."""
        first, second = (
            seat if number in held else msgspec.structs.replace(seat, orders={})
            for number, seat in enumerate(self.sitting.seats)
        )
        return first, second

    def _progress_for(self, held: Seats) -> object:
        match, asked = self.sitting.match, self.sitting.asked
        is_hidden = match.run.is_secret and asked not in held
        return len(match.steps), asked, None if is_hidden else match.run.inputs

    def _all_gists(self) -> dict[Seats, object]:
        """For each audience, something that changes just when what it may know does."""
        plea = self.sitting.company.plea
        return {held: (self._progress_for(held), self._seats_for(held), plea) for held in AUDIENCES}

    def _summary(self) -> Summary:
        sitting = self.sitting
        plea = sitting.company.plea
        if plea:
            awaited: int | None = 1 - plea.seat
        elif sitting.bot_due is not None:
            awaited = 1 - sitting.bot_due  # a bot plays while its opponent's page is open
        else:
            awaited = sitting.asked
        return Summary(
            self.id,
            sitting.header.game,
            sitting.header.sides,
            (sitting.seats[0].bot, sitting.seats[1].bot),
            sitting.match.outcome,
            time.time(),
            sitting.company.shared,
            awaited,
        )

    def _shown(self) -> tuple[Frame, ...]:
        match = self.sitting.match
        return secrecy.in_public(match.origin, match.run, narrate=True).frames

    def _extend_frames(self, steps: int, unfinished: tuple[Frame, ...]) -> int:
        """Replaces those after this many steps, and returns how many frames are as they were."""
        match, settled = self.sitting.match, self._ends[steps]
        del self._ends[steps + 1 :]
        frames: list[Frame] = []
        for step in match.steps[steps:]:
            frames += step.told(match.game, match.origin)
            self._ends.append(settled + len(frames))
        frames += unfinished
        kept = settled + _shared_start(self._frames[settled:], frames)
        self._frames[settled:] = frames
        return kept


def _shared_start(a: Sequence[Step | Frame], b: Sequence[Step | Frame]) -> int:
    """How many items two lists agree on before they differ."""
    shortest = min(len(a), len(b))
    if a[:shortest] == b[:shortest]:  # the usual case, which runs no Python for each item
        return shortest
    return next(n for n, (x, y) in enumerate(zip(a, b, strict=False)) if x is not y and x != y)
