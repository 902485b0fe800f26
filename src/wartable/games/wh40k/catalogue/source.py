"""The one module that imports `wh40kdc`.

Its ability trees and damage maths are often wrong, and are never run.
"""

from collections import defaultdict
from functools import cache
from typing import Any, Final

DATA_VERSION: Final = "wh40kdc 1.4.5"

# The package shares these with the whole process, so they are read and never changed.
Record = dict[str, Any]


def records(collection: str) -> list[Record]:
    from wh40kdc.data.bundle import raw_data  # half a second, which most commands need not pay

    found: list[Record] = raw_data()[collection]
    return found


@cache
def grouped(collection: str, *keys: str) -> dict[tuple[str, ...], list[Record]]:
    """Matched play's records, by their values at `keys`. An id alone can repeat across factions."""
    groups = defaultdict(list)
    for record in records(collection):
        if not record.get("game_modes"):
            groups[tuple(record.get(key, "") for key in keys)].append(record)
    return dict(groups)


def lookup(collection: str, faction: str, id: str, key: str = "id") -> Record | None:
    """The faction's own record, or else any with that id."""
    found = grouped(collection, "faction_id", key).get((faction, id)) or grouped(collection, key).get((id,))
    return found[0] if found else None


def dispositions() -> dict[str, str]:
    """Each Force Disposition's id, by its name."""
    return {record["name"]: record["id"] for record in records("force_dispositions")}


def placed_terrain(layout: Record) -> list[Record]:
    """A layout's areas and features, in inches on the table."""
    from wh40kdc.terrain.resolve import resolve_layout

    return resolve_layout(layout, records("terrain_templates"))
