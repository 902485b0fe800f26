"""What `wartable check` says of a roster."""

from collections.abc import Iterator

from wartable.engine.game import ArmyCheck, UnitRow
from wartable.engine.names import quote
from wartable.games.wh40k.armies.legality import problems
from wartable.games.wh40k.armies.recruiting import army_rules, declared_for, recruit_of
from wartable.games.wh40k.armies.rosters import Roster
from wartable.games.wh40k.content import GAME_ID
from wartable.games.wh40k.display.icons import icon_for
from wartable.games.wh40k.own.reading import OwnRules


def check(roster: Roster, passed_over: tuple[str, ...] = (), notes: tuple[str, ...] = ()) -> ArmyCheck:
    broken = (*(problem.text for problem in problems(roster)), *OwnRules(roster).problems())
    unknown = (*roster.unknown, *(message for unit in roster.units for message in unit.unknown))
    rows = (
        UnitRow(
            unit.name,
            unit.models,
            unit.points,
            roster.units.index(unit.bodyguard) if unit.bodyguard else None,
            icon_for(unit.keywords),
            unit.entry.warlord,
        )
        for unit in roster.units
    )
    described = ", ".join((roster.faction.name, *(each.name for each in roster.detachments)))
    return ArmyCheck(
        game=GAME_ID,
        name=roster.name,
        summary=roster.file.summary or f"{described}.",
        legal=not broken,
        points=roster.points,
        stated_points=roster.file.points,
        units=tuple(rows),
        problems=broken,
        unread=(*passed_over, *map(quote, roster.file.unread), *dict.fromkeys(unknown)),
        mode="Boarding Actions" if roster.is_patrol else "",
        notes=(*notes, *price_notes(roster)),
        priced_by=roster.prices.name,
        leader_title="Warlord",
        manual=tuple(dict.fromkeys(manual_names(roster))),
    )


def manual_names(roster: Roster) -> Iterator[str]:
    yield from (rule.name for rule in army_rules(roster))
    own = OwnRules(roster)
    for recruit in (declared_for(recruit_of(unit), own) for unit in roster.units if unit.sheet):
        profiles = (p for model in recruit.models for weapon in model.weapons for p in weapon.profiles)
        names = (*(rule.name for rule in recruit.manual), *(name for p in profiles for name in p.manual))
        yield from (f"{recruit.name}: {name}" for name in names)


def price_notes(roster: Roster) -> Iterator[str]:
    # Which of two copies pays the later copy's price makes no difference, so totals are compared.
    for name in dict.fromkeys(unit.name for unit in roster.units):
        same = [unit for unit in roster.units if unit.name == name and unit.entry.points is not None]
        stated, now = sum(unit.entry.points or 0 for unit in same), sum(unit.points for unit in same)
        units = name if len(same) == 1 else f"{len(same)} × {name}"
        if stated != now:
            yield f"{units}: {stated} points in the list, and {now} here."
        elif any(unit.sheet and not unit.priced for unit in same):
            yield f"{units}: the data has no cost, so the list's {stated} points stand."
