"""The matches being played: loaded on demand, and changed by one request at a time."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Final
from weakref import WeakValueDictionary

from wartable.dice import DiceStream
from wartable.engine import record
from wartable.engine.errors import IllegalAnswer, InputError
from wartable.engine.match import Match
from wartable.server.database import StoreError
from wartable.server.gallery import Gallery
from wartable.server.keys import BOTH, Forbidden, Rights, new_id
from wartable.server.ledger import Ledger, Stale
from wartable.server.messages import Moved, Seat, Table, Update
from wartable.server.sitting import Sitting
from wartable.server.store import Company, Store
from wartable.server.warming import warm_up_once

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
        ledger.save(self.store, rights)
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

    def serial(self, rights: Rights) -> int:
        with self._ledger(rights) as ledger:
            return ledger.serial(rights.seats)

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
            told = ledger.save(self.store, rights)
            self.gallery.tell(rights.match, lambda held: Moved(ledger.update(held)) if held in told else None)
            return ledger.update(rights.seats)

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
        with self._lock_of(rights.match):
            # It is out of the index while in use, so after a failure it is read afresh from the store.
            with self._index_lock:
                ledger = self._ledgers.pop(rights.match, None)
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


def _header(whole: record.Record) -> record.Header:
    return record.Header(*(getattr(whole, field) for field in record.Header.__struct_fields__))
