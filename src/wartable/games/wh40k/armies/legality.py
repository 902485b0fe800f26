"""The rules of mustering (25)."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import Final

from wartable.engine.names import count
from wartable.engine.scene import Label
from wartable.games.wh40k.armies import loadouts
from wartable.games.wh40k.armies.lists import SIZES
from wartable.games.wh40k.armies.rosters import Roster, Selection
from wartable.games.wh40k.boarding import patrols
from wartable.games.wh40k.catalogue import Alliance, Datasheet, Enhancement, dispositions
from wartable.games.wh40k.keywords import Keywords, fits, fits_any, keywords

UPGRADE_COPIES: Final = 3
# Keywords that a datasheet has its unit choose, whatever the detachment.
ALLEGIANCES: Final = frozenset(("KHORNE", "TZEENTCH", "NURGLE", "SLAANESH", "CHAOS UNDIVIDED"))


def problems(roster: Roster) -> list[Label]:
    found = [*army_problems(roster)]
    for unit in roster.units:
        found += (Label(f"{unit.name}: {each.text}", each.rule) for each in unit_problems(roster, unit))
    return list(dict.fromkeys(found))


def army_problems(roster: Roster) -> Iterator[Label]:
    size = SIZES[roster.size]
    if not roster.units:
        yield Label("The army has no units.", "muster")
    if roster.points > size.points:
        yield Label(
            f"It costs {roster.points:,} points, and the limit for {size.name} is {size.points:,}."
            + " If it is for a larger battle, give its size."
            * (not roster.file.size and roster.size in ("incursion", "strike-force")),
            "battle-size",
        )
    if roster.is_patrol:
        yield from patrols.problems(roster)
    else:
        yield from _detachments(roster)
        yield from _copies(roster)
    chapters = {
        k
        for u in roster.units
        if u.sheet and not u.alliance
        for k in u.sheet.faction_keywords - roster.faction.keywords
    }
    if len(chapters) > 1:
        yield Label(f"It mixes {' and '.join(sorted(chapters))} units.", "army-faction")
    if not roster.is_patrol or any("CHARACTER" in unit.keywords for unit in roster.units):
        yield from _warlord(roster)
    yield from _enhancements(roster)
    for alliance in dict.fromkeys(unit.alliance for unit in roster.units if unit.alliance):
        yield from (Label(f"{alliance.name}: {fault}", "allies") for fault in _allies(roster, alliance))


def _copies(roster: Roster) -> Iterator[Label]:
    for sheet, had in Counter(unit.sheet for unit in roster.units if unit.sheet).items():
        if had > (allowed := most_copies(roster, sheet)):
            yield Label(f"It has {had} units of {sheet.name}, and may have {allowed}.", "copies")


def most_copies(roster: Roster, sheet: Datasheet) -> int:
    if roster.is_patrol:
        return patrols.most_copies(roster, sheet)
    held = sheet.keywords | roster.gains(sheet)
    is_common = "BATTLELINE" in held or "DEDICATED TRANSPORT" in held
    return 1 if "EPIC HERO" in held else SIZES[roster.size].copies * (1 + is_common)


def enhancement_slots(roster: Roster) -> int:
    """All the copies of an Upgrade share one."""
    taken = [unit.enhancement for unit in roster.units if unit.enhancement]
    return sum(not each.upgrade for each in taken) + len({each.name for each in taken if each.upgrade})


def _detachments(roster: Roster) -> Iterator[Label]:
    bought, size = roster.detachments, SIZES[roster.size]
    if not bought:
        yield Label("It needs a detachment.", "detachments")
    if roster.detachment_points > detachment_budget(roster):
        spent = f"Its detachments cost {roster.detachment_points} Detachment Points"
        yield Label(f"{spent}, and {size.name} has {size.detachment_points}.", "detachments")
    for one, other in combinations(bought, 2):
        if one is other:
            yield Label(f"It has {one.name} twice.", "detachments")
        elif shared := one.tags & other.tags:
            yield Label(f"{one.name} and {other.name} share the tag {min(shared).upper()}.", "detachments")
    for each in bought:
        if each.places:
            yield Label(f"{each.name} is only for a Boarding Patrol.", "boarding-patrol")
        for needed in set(each.needs) - roster.faction.keywords:
            yield Label(f"{each.name} is only for {needed} armies.", "detachments")
        for needed, least in each.minimums:
            if sum(fits(unit.keywords, needed) for unit in roster.units) < least:
                yield Label(f"{each.name} needs at least {least} {needed} units.", "detachments")
        for offer in (offer for offer in each.offers if offer.most):
            if sum(offer.keyword in keywords(unit.entry.keywords) for unit in roster.units) > offer.most:
                yield Label(
                    f"{each.name} gives {offer.keyword} to {offer.most} units at most.", "detachments"
                )
    if bought and not roster.unknown and roster.disposition not in ("", *roster.dispositions):
        name = next(name for name, id in dispositions().items() if id == roster.disposition)
        yield Label(f"None of its detachments gives the Force Disposition {name}.", "force-disposition")


def _warlord(roster: Roster) -> Iterator[Label]:
    named = [unit for unit in roster.units if unit.entry.warlord]
    if roster.units and len(named) != 1:
        yield Label(
            f"It has {len(named)} Warlords, and needs one." if named else "It needs a Warlord.", "warlord"
        )
    supreme = [u for u in roster.units if u.sheet and u.sheet.warlord == "must" and not why_not_warlord(u)]
    if named and supreme and named[0] not in supreme:
        yield Label(f"{supreme[0].name} must be the Warlord.", "warlord")
    for alliance in filter(roster.is_open, roster.faction.alliances):
        leaders = [sheet for sheet in alliance.datasheets if sheet.id in alliance.warlords]
        if named and leaders and named[0].sheet not in leaders:
            yield Label(f"{' or '.join(sheet.name for sheet in leaders)} must be the Warlord.", "warlord")


def why_not_warlord(unit: Selection) -> str:
    if "CHARACTER" not in unit.keywords:
        return "the Warlord must be a CHARACTER."
    if unit.alliance and not (unit.sheet and unit.sheet.id in unit.alliance.warlords):
        return "an ally cannot be the Warlord."
    return "it can never be the Warlord." if unit.sheet and unit.sheet.warlord == "never" else ""


def _enhancements(roster: Roster) -> Iterator[Label]:
    size, slots = SIZES[roster.size], enhancement_slots(roster)
    if slots > size.enhancements:
        yield Label(
            f"It has {slots} enhancements, and {size.name} allows {size.enhancements}.", "enhancements"
        )
    for each, had in Counter(unit.enhancement for unit in roster.units if unit.enhancement).items():
        if had > (allowed := UPGRADE_COPIES if each.upgrade else 1):
            yield Label(
                f"It has {each.name} {had} times, and may have {allowed}.",
                "upgrades" if each.upgrade else "enhancements",
            )


def _allies(roster: Roster, alliance: Alliance) -> Iterator[str]:
    units = [unit for unit in roster.units if unit.alliance is alliance]
    if not roster.is_open(alliance):
        names = [each.name for each in roster.faction.detachments if each.id in alliance.detachments]
        yield f"{units[0].name} needs " + (
            f"the detachment {names[0]}." if len(names) == 1 else "another detachment."
        )
    spent = sum(unit.points for unit in units)
    if spent > (allowed := alliance.points.get(roster.size, spent)):
        yield f"these allies cost {spent} points, and the limit is {allowed}."
    limits = alliance.counts.get(roster.size, {})
    had = {kind: sum(fits(unit.keywords, kind) for unit in units) for kind in limits}
    yield from (
        f"it has {had[kind]} {kind} units, and may have {most}."
        for kind, most in limits.items()
        if had[kind] > most
    )
    if "TITANIC" in had and 0 < had["TITANIC"] < len(units):
        yield "it may have one TITANIC unit or the smaller ones, and not both."
    for god in alliance.battleline_ratio:
        line = Counter("BATTLELINE" in unit.keywords for unit in units if fits(unit.keywords, god))
        if line[False] > line[True]:
            yield f"it needs a {god} BATTLELINE unit for each other {god} unit."


def detachment_budget(roster: Roster) -> int:
    """At Incursion, a lone detachment may cost 3."""
    is_lone = roster.size == "incursion" and len(roster.detachments) == 1 and roster.detachment_points == 3
    return 3 if is_lone else SIZES[roster.size].detachment_points


def unit_problems(roster: Roster, unit: Selection) -> Iterator[Label]:
    """Each reads on from the unit's name."""
    if not (sheet := unit.sheet):
        yield Label("it is not in the data, so it cannot be checked or played.", "muster")
        return
    if not unit.priced and unit.entry.points is None:
        yield Label("the data has no cost for it, so give one in the list or in a points file.", "points")
    if fault := _wrong_size(sheet, unit):
        yield Label(fault, "unit-size")
    if not unit.unknown:
        yield from (Label(fault, "wargear") for fault in loadouts.faults(sheet, unit.groups))
    is_leaderless = roster.is_patrol and all("CHARACTER" not in each.keywords for each in roster.units)
    if unit.entry.warlord and not is_leaderless and (fault := why_not_warlord(unit)):
        yield Label(fault, "warlord")
    if unit.enhancement and (fault := why_not_enhanced(roster, unit, unit.enhancement)):
        yield Label(fault, "enhancements")
    for taken in sorted(
        keywords(unit.entry.keywords) - offered(roster, sheet) - ALLEGIANCES - roster.gains(sheet)
    ):
        yield Label(f"none of the army's detachments lets it take the keyword {taken}.", "detachments")
    if not roster.is_patrol:
        yield from (Label(fault, "attached-units") for fault in _attachments(roster, unit, sheet))
    elif unit.bodyguard:
        yield Label("nobody is attached in a Boarding Patrol.", "unattached-leaders")
    if sum(each.enhancement is not None for each in (unit, *roster.attached(unit))) > 1:
        yield Label("an attached unit may have only one enhancement.", "enhancements")


def offered(roster: Roster, sheet: Datasheet) -> set[str]:
    offers = (offer for each in roster.detachments for offer in each.offers)
    return {
        o.keyword
        for o in offers
        if o.most and fits_any(sheet.keywords, o.to) and not fits_any(sheet.keywords, o.barred)
    }


def _wrong_size(sheet: Datasheet, unit: Selection) -> str:
    had = [sum(group.count for group in unit.groups if group.kind is kind) for kind in sheet.kinds]
    if any(all(low <= n <= high for n, (low, high) in zip(had, size, strict=True)) for size in sheet.sizes):
        return ""
    least, most = loadouts.size_range(sheet)
    if not least <= unit.models <= most:
        return f"it has {count(unit.models, 'model')}, and needs {_span(least, most)}."
    sizes = (
        " and ".join(
            f"{_span(*span)} {kind.name}" for kind, span in zip(sheet.kinds, size, strict=True) if span[1]
        )
        for size in sheet.sizes
    )
    return f"it needs {', or '.join(sizes)}."


def _span(least: int, most: int) -> str:
    return str(least) if least == most else f"{least} to {most}"


def why_not_enhanced(roster: Roster, unit: Selection, enhancement: Enhancement) -> str:
    held = unit.keywords | (frozenset() if unit.alliance else roster.faction.keywords)
    if all(each.id != enhancement.detachment for each in roster.detachments):
        name = next(each.name for each in roster.faction.detachments if each.id == enhancement.detachment)
        return f"{enhancement.name} needs the detachment {name}."
    if "EPIC HERO" in held:
        return "an EPIC HERO takes no enhancement."
    if "CHARACTER" not in held and not enhancement.upgrade:
        return f"only a CHARACTER may take {enhancement.name}."
    # Some enhancements can only be meant for allies, such as a Troupe Master's.
    if (
        unit.alliance
        and not unit.alliance.enhancements
        and any(
            _suits(enhancement, sheet.keywords | roster.faction.keywords)
            for sheet in roster.faction.datasheets
        )
    ):
        return "this ally takes no enhancement."
    if not _suits(enhancement, held):
        return (
            f"{enhancement.name} is for"
            f" {' or '.join(' '.join(needs).upper() for needs in enhancement.bearers)} units."
        )
    barred = next((each for each in enhancement.barred if fits(held, each)), None)
    return f"{enhancement.name} is not for {barred.upper()} units." if barred else ""


def _suits(enhancement: Enhancement, held: Keywords) -> bool:
    return any(all(fits(held, each) for each in needs) for needs in enhancement.bearers)


def may_join(unit: Selection, bodyguard: Selection) -> bool:
    if not (unit.sheet and bodyguard.sheet):
        return False
    listed = unit.sheet.joins | (unit.enhancement.joins if unit.enhancement else frozenset())
    return bodyguard.sheet.id in listed or fits_any(bodyguard.keywords, unit.sheet.joins_keywords)


def _attachments(roster: Roster, unit: Selection, sheet: Datasheet) -> Iterator[str]:
    if unit.bodyguard and unit.bodyguard.sheet and not may_join(unit, unit.bodyguard):
        yield f"it cannot join {unit.bodyguard.name}." if sheet.role else "it is no Leader or Support unit."
    if unit.bodyguard and unit.bodyguard.bodyguard:
        yield f"{unit.bodyguard.name} is itself attached to another unit."
    if sheet.role == "support" and not unit.bodyguard:
        yield "a Support unit must be attached."
    joined = [each.sheet for each in roster.attached(unit) if each.sheet]
    leaders = [each for each in joined if each.role == "leader"]
    has_room = sheet.two_leaders or any(each.second_leader for each in leaders)
    if len(leaders) > 1 + has_room or len(set(leaders)) < len(leaders):
        yield f"it cannot be led by {' and '.join(each.name for each in leaders)} together."
    if sum(each.role == "support" for each in joined) > 1:
        yield "it may have only one Support unit."
