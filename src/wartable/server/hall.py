"""The matches being played: loaded on demand, and changed by one request at a time."""

import asyncio
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Final
from weakref import WeakValueDictionary

from litestar.concurrency import sync_to_thread

from wartable.dice import DiceStream
from wartable.engine import record
from wartable.engine.decisions import Answer
from wartable.engine.errors import IllegalAnswer, InputError
from wartable.engine.match import Match
from wartable.server.database import StoreError
from wartable.server.gallery import Gallery
from wartable.server.keys import BOTH, Forbidden, Rights, new_id
from wartable.server.ledger import Ledger, Stale
from wartable.server.messages import Moved, Seat, Table, Update
from wartable.server.sitting import Sitting
from wartable.server.store import Company, Store
from wartable.server.warming import is_warm, warm_up_once

MOST_IN_MEMORY: Final = 256


class Hall:
    """A route gets its caller's `Rights` as the dependency `rights`, from the `id` in its path."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.gallery = Gallery()
        self._ledgers: OrderedDict[str, Ledger] = OrderedDict()
        self._locks: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self._index_lock = threading.Lock()

    def open(
        self,
        holder: str,
        match: Match,
        seats: tuple[Seat, Seat],
        *,
        own_seat: int | None = None,
        header: record.Header | None = None,
    ) -> Table:
        """The holder gets `own_seat`, and the other waits for a friend. Without one it gets both."""
        rights = Rights(new_id(), holder, BOTH if own_seat is None else (own_seat,))
        if own_seat is not None:
            match.dice = DiceStream.seeded(None)  # whoever chose a seed would know the dice
        sitting = Sitting(header or record.header_of(match), match, seats, Company(own_seat is not None))
        sitting.seat(seats)
        ledger = Ledger(rights.match, sitting, serial=0)
        with ledger.saving(self.store, rights) as written:
            written.result()
        table = ledger.table(rights.seats, () if own_seat is None else (1 - own_seat,))
        self._keep(ledger)
        return table

    def upload(self, holder: str, raw: bytes) -> Table:
        uploaded = record.decode(raw, "The file")
        match = record.resume(uploaded, "The file")
        seat = Seat(own_dice=match.manual)
        return self.open(holder, match, (seat, seat), header=_header(uploaded))

    def table(self, rights: Rights) -> Table:
        with self._ledger(rights) as ledger:
            return ledger.table(rights.seats, self.store.access.vacant(rights.match))

    async def serial(self, rights: Rights) -> int:
        def when_free() -> int:
            with self._ledger(rights) as ledger:
                return ledger.serial(rights.seats)

        with self._index_lock:  # one that is in the index is not being changed
            if idle := self._ledgers.get(rights.match):
                return idle.serial(rights.seats)
        return await sync_to_thread(when_free)

    def download(self, rights: Rights) -> record.Record:
        try:
            with self._ledger(rights) as ledger:
                return ledger.download()
        except InputError:  # it cannot be played on under these rules, and can still be kept
            return record.without_unfinished(self.store.load_match(rights.match)[0])

    @contextmanager
    def at(self, rights: Rights, serial: int | None = None) -> Iterator[Sitting]:
        """To look at a match, under its lock."""
        with self._ledger(rights, serial) as ledger:
            yield ledger.sitting

    def change(self, rights: Rights, act: Callable[[Sitting], None], serial: int | None = None) -> Update:
        """Changes a match under its lock, stores it, and tells everyone connected. Not for spectators."""
        if not rights.seats:
            raise Forbidden("A spectator cannot change the game.")
        with self._ledger(rights, serial) as ledger:
            act(ledger.sitting)
            with ledger.saving(self.store, rights) as written:
                written.result()
            return self._tell(ledger, rights)

    async def answer(self, rights: Rights, answer: Answer, serial: int) -> Update:
        """As `change`, but on the event loop if nothing can hold it up.

        Many threads that each run a few milliseconds of Python spend as long again in taking turns.
        """

        def act(sitting: Sitting) -> None:
            sitting.answer(rights.seats, answer)

        lock = self._lock_of(rights.match)
        if rights.seats and lock.acquire(blocking=False):
            try:
                if (loaded := self._ledgers.get(rights.match)) and _is_prompt(loaded.sitting):
                    with self._taken_out(rights, serial, loaded) as ledger:
                        act(ledger.sitting)
                        with ledger.saving(self.store, rights) as written:
                            await asyncio.wrap_future(written)
                        return self._tell(ledger, rights)
            finally:
                lock.release()
        return await sync_to_thread(self.change, rights, act, serial)

    def _tell(self, ledger: Ledger, rights: Rights) -> Update:
        update = cache(ledger.update)
        self.gallery.tell(rights.match, lambda held: Moved(update(held)) if held in ledger.told else None)
        return update(rights.seats)

    def leave(self, rights: Rights) -> None:
        """Whoever leaves an unfinished game with a friend concedes it, so that nobody waits for ever."""
        if len(rights.seats) == 1:
            with suppress(IllegalAnswer, InputError, StoreError):  # it is over, or damaged
                self.change(rights, lambda sitting: sitting.concede(rights.seats, rights.seats[0]))
        with self._lock_of(rights.match):
            self.store.access.release(rights)
            with self._index_lock:
                self._ledgers.pop(rights.match, None)

    @contextmanager
    def _ledger(self, rights: Rights, serial: int | None = None) -> Iterator[Ledger]:
        with self._lock_of(rights.match), self._taken_out(rights, serial) as ledger:
            yield ledger

    @contextmanager
    def _taken_out(
        self, rights: Rights, serial: int | None, loaded: Ledger | None = None
    ) -> Iterator[Ledger]:
        """It is out of the index while in use, so after a failure it is read afresh from the store."""
        with self._index_lock:
            ledger = self._ledgers.pop(rights.match, loaded)
        ledger = ledger or self._load(rights.match)
        try:
            if serial is not None:
                ledger.expect(rights.seats, serial)
            yield ledger
        except (IllegalAnswer, InputError, Stale, Forbidden):  # these change nothing
            self._keep(ledger)
            raise
        self._keep(ledger)

    def _lock_of(self, id: str) -> threading.Lock:
        with self._index_lock:
            return self._locks.setdefault(id, threading.Lock())

    def _load(self, id: str) -> Ledger:
        stored, seats, company, serial = self.store.load_match(id)
        sitting = Sitting(_header(stored), record.resume(stored, "The saved game"), seats, company)
        warm_up_once(stored.game)
        return Ledger(id, sitting, serial)

    def _keep(self, ledger: Ledger) -> None:
        with self._index_lock:
            self._ledgers[ledger.id] = ledger
            if len(self._ledgers) > MOST_IN_MEMORY:
                self._ledgers.popitem(last=False)


def _is_prompt(sitting: Sitting) -> bool:
    """An answer may wait for kernels to compile, or set off a whole set-up that was handed over."""
    return is_warm(sitting.header.game) and not sitting.company.delegated


def _header(whole: record.Record) -> record.Header:
    return record.Header(*(getattr(whole, field) for field in record.Header.__struct_fields__))
