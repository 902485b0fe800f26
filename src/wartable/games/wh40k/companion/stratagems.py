"""CP, and the stratagems that each side could use now. Only the players can see where its target stands."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.companion import setting
from wartable.engine.companion_panels import Feed, Pad
from wartable.engine.scene import Label
from wartable.games.wh40k import manual_rules
from wartable.games.wh40k.abilities import moments, permits
from wartable.games.wh40k.abilities.announcing import _is_timely
from wartable.games.wh40k.abilities.declaring import Triggers, Usable
from wartable.games.wh40k.abilities.holding import any_has, number
from wartable.games.wh40k.companion.state import Play
from wartable.games.wh40k.content import RULES
from wartable.games.wh40k.core_stratagems import CORE
from wartable.games.wh40k.morale import is_half_strength
from wartable.games.wh40k.state import Phase, Side, Unit

MOST_CP: Final = 99
# These moments come in only one phase, so their stratagems need name none.
_COMES_IN: Final[dict[type[moments.Moment], Phase]] = {
    moments.Commanding: "command",
    moments.ShockStep: "command",
    moments.Shaking: "command",
    moments.TurnEnds: "end",
}
# The core stratagems find their targets on the table, so these say what the list must hold.
_CORE_TARGETS: Final = {
    "crushing-impact": ("MONSTER", "VEHICLE"),
    "epic-challenge": ("CHARACTER",),
    "explosives": ("EXPLOSIVES", "GRENADES"),
    "smokescreen": ("SMOKE",),
}


class Stratagem(Struct):
    rule: str
    name: str
    cost: int
    is_timely: bool
    counts_as: str
    once: bool = False
    favoured: str = ""  # the unit that pays this lower cost
    repeats: bool = False  # another unit's use does not bar it


def is_due(play: Play, each: Usable | Triggers, seat: int) -> bool:
    phase = play.state.phase
    in_a_phase = phase not in ("setup", "end")
    comes = _COMES_IN[each.moment] == phase if each.moment in _COMES_IN else in_a_phase
    return comes and _is_timely(play, each, seat)


def owes_a_shock_roll(play: Play, unit: Unit) -> bool:
    state = play.state
    is_its_step = state.phase == "command" and unit.seat == state.active and not unit.has("shock-rolled")
    return is_its_step and bool(play.living(unit)) and (unit.shocked or is_half_strength(play, unit))


def _has_a_target(play: Play, usable: Usable, seat: int) -> bool:
    """As far as the list and the tokens tell."""
    if usable.rule == "rapid-ingress" and play.state.round == 1:
        return False
    if seat == play.setup.unlisted:
        return True
    is_for_the_dead = usable.moment in (moments.Fell, moments.Destroyed)
    any_of = _CORE_TARGETS.get(usable.rule)
    return any(
        all(play.is_a(unit, phrase) for phrase in usable.keywords)
        and (not any_of or play.is_a(unit, *any_of))
        and (usable.moment is not moments.Shaking or owes_a_shock_roll(play, unit))
        for unit in play.state.units
        if unit.seat == seat and not unit.shocked and (is_for_the_dead or unit.place != "gone")
    )


def _cheaper(play: Play, seat: int, stratagem: Stratagem) -> Iterator[tuple[Unit, Stratagem]]:
    """The same stratagem, for each unit that has a rule to pay less for it."""
    free = permits.FREE + stratagem.counts_as
    for unit in play.units(seat) if free in play.book.permits else ():
        if less := max((number(play, model, free, 1) for model in play.living(unit)), default=0):
            name, repeats = (
                f"{stratagem.name} for {unit}",
                any_has(play, unit, permits.AGAIN + stratagem.counts_as),
            )
            cost = max(0, stratagem.cost - less)
            yield unit, replace(stratagem, name=name, cost=cost, favoured=unit.id, repeats=repeats)


def stratagems_of(play: Play, seat: int) -> list[Stratagem]:
    found: dict[str, Stratagem] = {}
    has_list = seat != play.setup.unlisted
    declared = {rule.id: rule for rule in play.setup.own_rules}
    core = {each.rule for each in CORE}
    for owner, usable in (pair for pairs in play.book.usable.values() for pair in pairs):
        if owner == seat and usable.cost is not None and (has_list or usable.rule in core):
            rule = usable.rule
            name = (declared.get(rule) or RULES[rule]).name.partition(" (")[0]
            new = Stratagem(rule, name, usable.cost, False, usable.counts_as or rule, usable.once)
            found.setdefault(rule, new).is_timely |= is_due(play, usable, seat) and _has_a_target(
                play, usable, seat
            )
    for each in [*found.values()]:
        found |= {f"{each.rule}:{unit.id}": cheaper for unit, cheaper in _cheaper(play, seat, each)}
    due = {notice.label.rule for notice in manual_rules.reminders(play) if notice.seat == seat}
    for id, manual in manual_rules.owned(play, seat).items():
        if manual.kind == "stratagem":
            found[id] = Stratagem(id, manual.name, manual.cost, id in due, id)
    return sorted(found.values(), key=lambda each: (each.rule in core, each.name))


def is_usable(side: Side, stratagem: Stratagem) -> bool:
    is_used = not stratagem.repeats and any(rule == stratagem.counts_as for rule, _ in side.used)
    is_spent = stratagem.rule in side.spent or is_used
    return stratagem.is_timely and stratagem.cost <= side.cp and not is_spent


def fill(pad: Pad, play: Play) -> None:
    for side in play.state.sides:
        seat = side.seat
        panel = pad.panel("turn", f"command-{seat}", play.side(seat), seat)
        label = Label("CP", "command-points", "stratagem")
        panel.dial("cp", label, side.cp, (0, max(MOST_CP, side.cp)), setting(side, "cp"), headline=True)
        # The rest can be paid for too: a tap may have waited for a connection, or a rule may allow it.
        for each in stratagems_of(play, seat):
            panel.press(
                f"{each.rule}-{each.favoured}" if each.favoured else each.rule,
                Label(f"{each.name}, {each.cost} CP", each.rule),
                partial(use, play, side, each),
                minor=not is_usable(side, each),
                feed=Feed(f"command-{seat}/cp", -each.cost),
            )


def use(play: Play, side: Side, stratagem: Stratagem) -> None:
    paid = min(side.cp, stratagem.cost)
    side.cp -= paid
    side.used += ((stratagem.counts_as, ""),)
    if stratagem.once:
        side.spent += (stratagem.rule,)
    short = "" if paid == stratagem.cost else f", and had only {paid}"
    text = "{} uses {}, for {} CP{}."
    play.report(
        stratagem.rule, text, play.side(side.seat), stratagem.name, stratagem.cost, short, seat=side.seat
    )
