"""An army's own rules: those that come up in this phase, and all of them for reference."""

from collections.abc import Iterator
from typing import Final

from wartable.engine.companion_panels import Pad
from wartable.engine.files import Document
from wartable.engine.scene import Card, Label, Line
from wartable.games.wh40k import manual_rules
from wartable.games.wh40k.abilities import moments
from wartable.games.wh40k.abilities.declaring import Triggers, Usable
from wartable.games.wh40k.armies.recruiting import army_of
from wartable.games.wh40k.armies.rosters import Roster
from wartable.games.wh40k.boarding.stratagems import STRATAGEMS
from wartable.games.wh40k.companion.state import Play
from wartable.games.wh40k.companion.stratagems import is_due
from wartable.games.wh40k.content import RULES, entry
from wartable.games.wh40k.core_stratagems import CORE
from wartable.games.wh40k.display.cards import manual_id, rules_of
from wartable.games.wh40k.factions import FACTIONS
from wartable.games.wh40k.factions.death_guard import gift
from wartable.games.wh40k.own.compiling import compiled
from wartable.games.wh40k.profiles import Army

# A rule that names no phase is worth a reminder only if it waits for one of these.
_REGULAR: Final = (moments.Commanding, moments.ShockStep, moments.TurnEnds)


def fill(pad: Pad, play: Play) -> None:
    for seat, army in enumerate(play.setup.armies):
        if not pad.shown or seat == play.setup.unlisted:
            continue
        if play.state.round and (due := list(_reminders(play, seat))):
            pad.panel("turn", f"reminders-{seat}", "In this phase", seat).note(*due)
        if rules := _labels(army)[0]:
            pad.panel("turn", f"rules-{seat}", "Army rules", seat).note(*rules)


def _reminders(play: Play, seat: int) -> Iterator[Label]:
    """The companion applies none of them, even those that the referee does on the board."""
    book, state = play.book, play.state
    alive = {label.rule for unit in play.units(seat) for r in play.recruits(unit) for label in rules_of(r)}
    held = alive.union(book.army_wide[seat])
    timed: list[Triggers | Usable] = [each for some in book.triggers.values() for each in some]
    timed += (each for some in book.usable.values() for _, each in some if each.cost is None)

    def comes_up(each: Triggers | Usable) -> bool:
        if each.moment is moments.RoundBegins:
            return (state.phase, state.active) == ("command", state.first)
        return bool(each.phases or each.moment in _REGULAR) and is_due(play, each, seat)

    for id in dict.fromkeys(each.rule for each in timed if each.rule in held and comes_up(each)):
        yield Label(entry(play.setup, id).name, id)
    owned = manual_rules.owned(play, seat)
    for notice in manual_rules.reminders(play):
        if notice.seat == seat and owned[notice.label.rule or ""].kind != "stratagem":
            yield notice.label


def _labels(army: Army) -> tuple[list[Label], list[Label]]:
    """Its rules, and its stratagems."""
    names = {rule.id: rule.name for rule in army.declared}
    known = (*FACTIONS, *compiled(army.declared))
    costs = {each.rule: each.cost for each in known if isinstance(each, Usable) and each.cost is not None}
    ids = (*army.rules, *((gift.AFFLICTED, *gift.PLAGUES) if gift.GIFT in army.rules else ()))
    found = [(id, names.get(id) or RULES[id].name, costs.get(id)) for id in ids]
    found += ((manual_id(r), r.name, r.cost if r.kind == "stratagem" else None) for r in army.manual)
    return (
        [Label(name, id) for id, name, cost in found if cost is None],
        [_priced(id, name, cost) for id, name, cost in found if cost is not None],
    )


def _priced(id: str, name: str, cost: int) -> Label:
    return Label(f"{name.partition(' (')[0]}, {cost} CP", id)


def cards(document: Document) -> list[Card]:
    roster = Roster.read(document, None)
    army = army_of(roster)
    shared = STRATAGEMS if army.size == "boarding-patrol" else CORE
    rules, own = _labels(army)
    core = (_priced(u.rule, RULES[u.rule].name, u.cost) for u in shared if isinstance(u, Usable) and u.cost)
    lines = (Line("Stratagems", (), tuple(own)), Line("Core stratagems", (), tuple(dict.fromkeys(core))))
    subtitle, filled = (
        ", ".join(each.name for each in roster.detachments),
        tuple(line for line in lines if line.rules),
    )
    return [Card("army-rules", "Army rules", "stratagem", subtitle, (), tuple(rules), lines=filled)]
