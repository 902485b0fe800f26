"""Who holds each match and army, and the links that hand them over."""

import sqlite3
import threading
from collections.abc import Mapping
from typing import Final

from wartable.server.database import Database, NotFound
from wartable.server.keys import BOTH, SPECTATOR, Forbidden, Rights, Seats, digest, new_token
from wartable.server.messages import Claimed

# Of each kind, for one match or army. A further one retires the oldest.
MAX_LINKS: Final = 20


class Access:
    def __init__(self, database: Database) -> None:
        self._database = database
        # Held while a seat is invited to or claimed, so that no invitation is made just after it is taken.
        self.seating = threading.Lock()

    def rights(self, holder: str, match: str) -> Rights:
        query = "SELECT h.seats FROM holdings h JOIN matches ON id = item WHERE holder = ? AND item = ?"
        with self._database.glance() as db:
            rows = db.execute(query, (holder, match)).fetchall()
        if not rows:
            raise NotFound("This browser has no such game. It may have been deleted, or may need its link.")
        return Rights(match, holder, seats_of(rows[0][0]))

    def vacant(self, match: str) -> Seats:
        with self._database.transaction() as db:
            return _vacant(db, match)

    def unheld(self) -> dict[str, Seats]:
        """What was stored before there were keys."""
        query = (
            "SELECT * FROM (SELECT id, 3 FROM matches UNION ALL SELECT id, 0 FROM armies)"
            " WHERE id NOT IN (SELECT item FROM holdings)"
        )
        with self._database.transaction() as db:
            return {id: seats_of(bits) for id, bits in db.execute(query)}

    def issue(self, grants: Mapping[str, Seats]) -> str:
        """A token for these matches and armies. It cannot be looked up again."""
        token = new_token()
        with self._database.transaction() as db:
            for item, seats in grants.items():
                db.execute("INSERT INTO links VALUES (?, ?, ?, 0)", (digest(token), item, _bits(seats)))
                db.execute(
                    "DELETE FROM links WHERE rowid IN (SELECT rowid FROM links WHERE item = ? AND seats = ?"
                    " ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
                    (item, _bits(seats), MAX_LINKS),
                )
        return token

    def claim(self, holder: str, token: str) -> Claimed:
        query = (
            "SELECT l.item, l.seats, l.spent, h.seats, a.game FROM links l"
            " LEFT JOIN holdings h ON h.item = l.item AND h.holder = ?"
            " LEFT JOIN armies a ON a.id = l.item WHERE l.token = ?"
        )
        with self.seating, self._database.transaction() as db:
            rows = db.execute(query, (holder, digest(token))).fetchall()
            if not rows:
                raise NotFound("This link leads nowhere. It was cut short, or its game or army was deleted.")
            taken = [_take(db, holder, item, bits, spent, held) for item, bits, spent, held, _ in rows]
        if not any(taken):
            raise Forbidden(
                "This seat has been taken in another browser. There, Menu, Links moves it to this one."
                " The server's host can also make a new link."
            )
        if len(rows) > 1:
            return Claimed()
        item, _, _, _, game = rows[0]
        return Claimed(army=(game, item)) if game else Claimed(match=item)

    def release(self, rights: Rights) -> None:
        """Gives up a seat on all its devices. The match goes when nobody has a seat in it."""
        match, bits = rights.match, _bits(rights.seats)
        with self._database.transaction() as db:
            db.execute(
                "DELETE FROM holdings WHERE item = ? AND (holder = ? OR seats & ?)",
                (match, rights.holder, bits),
            )
            db.execute("DELETE FROM links WHERE item = ? AND seats & ?", (match, bits))
            if bits and _vacant(db, match) == BOTH:
                db.execute("DELETE FROM matches WHERE id = ?", (match,))


def _take(db: sqlite3.Connection, holder: str, item: str, bits: int, spent: bool, held: int | None) -> bool:
    """Whether the holder now has the item."""
    if held and bits != _bits(BOTH):
        return True  # a player who tries the invitation leaves it good for the friend
    if spent:
        return bool(held)
    grant(db, holder, item, seats_of(bits))
    # Otherwise whoever sent an invitation could sit in that seat too, and see its secrets.
    if bits:
        db.execute("UPDATE links SET spent = 1 WHERE item = ? AND seats = ?", (item, bits))
    return True


def grant(db: sqlite3.Connection, holder: str, item: str, seats: Seats = SPECTATOR) -> None:
    db.execute("INSERT OR REPLACE INTO holdings VALUES (?, ?, ?)", (holder, item, _bits(seats)))


def _vacant(db: sqlite3.Connection, match: str) -> Seats:
    rows = db.execute("SELECT DISTINCT seats FROM holdings WHERE item = ?", (match,))
    held = {seat for (bits,) in rows for seat in seats_of(bits)}
    return tuple(seat for seat in BOTH if seat not in held)


def seats_of(bits: int) -> Seats:
    return tuple(seat for seat in BOTH if bits >> seat & 1)


def _bits(seats: Seats) -> int:
    return sum(1 << seat for seat in set(seats))
