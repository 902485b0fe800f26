"""A roster as text, which the importer reads back whole."""

from collections.abc import Iterator

from wartable.games.wh40k.armies.lists import SIZES, written
from wartable.games.wh40k.armies.rosters import Roster, Selection
from wartable.games.wh40k.catalogue import dispositions


def as_text(roster: Roster) -> str:
    size = SIZES[roster.size]
    lines = [f"{roster.name} ({roster.points} points)", "", f"Faction: {roster.faction.name}"]
    lines.append(f"{size.name} ({size.points} points)")
    lines += (f"Detachment: {name}" for name in roster.file.detachments)
    lines += (f"Force Disposition: {name}" for name, id in dispositions().items() if id == roster.disposition)
    led = [unit for unit in roster.units if roster.attached(unit) and not unit.bodyguard]
    for n, bodyguard in enumerate(led, 1):
        lines += ("", f"Attached unit {n}")
        for unit in roster.attached(bodyguard):
            lines += _unit(unit, "Support" if unit.sheet and unit.sheet.role == "support" else "Leader")
        lines += _unit(bodyguard, "Bodyguard")
    others = [unit for unit in roster.units if unit not in led and unit.bodyguard not in led]
    lines += ("", "OTHER DATASHEETS") if led and others else ()
    lines += (line for unit in others for line in _unit(unit))
    return "\n".join(lines) + "\n"


def _unit(unit: Selection, role: str = "") -> Iterator[str]:
    entry = unit.entry
    yield from ("", f"{unit.name} ({unit.points} points)")
    yield from [f"  • Attached as: {role}"] * bool(role)
    yield from ["  • Warlord"] * entry.warlord
    yield from [f"  • Enhancement: {entry.enhancement}"] * bool(entry.enhancement)
    yield from (f"  • Keyword: {each}" for each in entry.keywords)
    groups = [(group.count, group.kind.name, written(group.loadout)) for group in unit.groups]
    for n, name, wargear in groups or [(m.count, m.name or unit.name, m.wargear or ()) for m in entry.models]:
        yield f"  • {n}x {name}: {', '.join(wargear)}".rstrip()
