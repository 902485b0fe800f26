"""The matches being played: loaded on demand, and changed by one request at a time."""

import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Final

from wartable.engine import record
from wartable.engine.errors import IllegalAnswer, InputError
from wartable.engine.match import Match
from wartable.server.messages import Seat, Table, Update
from wartable.server.sitting import Sitting, Stale
from wartable.server.store import Store

MOST_IN_MEMORY: Final = 64
LOCKS: Final = 64


class Hall:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._sittings: OrderedDict[str, Sitting] = OrderedDict()
        self._index_lock = threading.Lock()
        self._locks = [threading.Lock() for _ in range(LOCKS)]

    def open(self, match: Match, seats: tuple[Seat, Seat], header: record.Header | None = None) -> Table:
        sitting = Sitting(
            secrets.token_urlsafe(12), header or record.header_of(match), match, seats, serial=0
        )
        sitting.seat(seats)
        sitting.save(self.store)
        table = sitting.table()
        self._keep(sitting)
        return table

    def upload(self, raw: bytes) -> Table:
        uploaded = record.decode(raw, "The file")
        match = record.resume(uploaded, "The file")
        return self.open(match, (Seat(own_dice=match.manual), Seat(own_dice=match.manual)), _header(uploaded))

    def download(self, id: str) -> record.Record:
        return record.without_dice(self.store.load_match(id)[0])

    @contextmanager
    def at(self, id: str, serial: int | None = None) -> Iterator[Sitting]:
        with self._locks[hash(id) % LOCKS]:
            # It is out of the index while in use, so after a failure it is read afresh from the store.
            with self._index_lock:
                sitting = self._sittings.pop(id, None)
            sitting = sitting or self._load(id)
            try:
                if serial is not None:
                    sitting.expect(serial)
                yield sitting
            except (IllegalAnswer, InputError, Stale):  # these change nothing
                self._keep(sitting)
                raise
            self._keep(sitting)

    def change(self, id: str, serial: int, act: Callable[[Sitting], None]) -> Update:
        with self.at(id, serial) as sitting:
            act(sitting)
            return sitting.save(self.store)

    def delete(self, id: str) -> None:
        with self._locks[hash(id) % LOCKS], self._index_lock:
            self._sittings.pop(id, None)
            self.store.delete_match(id)

    def _load(self, id: str) -> Sitting:
        stored, seats, serial = self.store.load_match(id)
        return Sitting(id, _header(stored), record.resume(stored, "The saved game"), seats, serial)

    def _keep(self, sitting: Sitting) -> None:
        with self._index_lock:
            self._sittings[sitting.id] = sitting
            if len(self._sittings) > MOST_IN_MEMORY:
                self._sittings.popitem(last=False)


def _header(whole: record.Record) -> record.Header:
    return record.Header(*(getattr(whole, field) for field in record.Header.__struct_fields__))
