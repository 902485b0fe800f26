"""Each unit's card, with its tokens, and the battle-shock rolls now owed."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from msgspec.structs import replace

from wartable.engine.companion import setting
from wartable.engine.companion_panels import Filling, Pad
from wartable.engine.scene import Label
from wartable.games.wh40k import durations
from wartable.games.wh40k.abilities.holding import ability, holds, leadership_of, number, roll_changes
from wartable.games.wh40k.attacks.changes import net, on
from wartable.games.wh40k.companion import stratagems, wounds
from wartable.games.wh40k.companion.choices import plague_of
from wartable.games.wh40k.companion.state import Play
from wartable.games.wh40k.content import RULES
from wartable.games.wh40k.display.modified import departures, stats_now
from wartable.games.wh40k.display.scene import _MARKS, _profile_card
from wartable.games.wh40k.factions.death_guard import gift
from wartable.games.wh40k.morale import is_below_half, is_half_strength, shock
from wartable.games.wh40k.printed import printed
from wartable.games.wh40k.state import Mark, Phase, Unit

_TOKENS: Final[dict[Mark, Label]] = {
    "picked": Label("Activated", "battle-round"),
    "advanced": _MARKS["advanced"],
    "fell-back": _MARKS["fell-back"],
    "charged": _MARKS["charged"],
}
_PLACED_IN: Final[dict[Mark, Phase]] = {"advanced": "movement", "fell-back": "movement", "charged": "charge"}


def fill(pad: Pad, play: Play) -> None:
    for unit in play.state.units:
        panel = pad.panel("army", unit.id, unit.name, unit.seat)
        if pad.shown:
            _describe(panel, play, unit)
        wounds.fill(panel, play, unit)
        _tokens(panel, play, unit)
        _shock_roll(pad, play, unit)
    for side in play.state.sides:
        if gift.GIFT in play.setup.armies[side.seat].rules:
            _contagion(
                pad.panel("turn", f"gift-{side.seat}", Label("Who is Afflicted", gift.AFFLICTED), side.seat),
                play,
                side.seat,
            )


def _describe(panel: Filling, play: Play, unit: Unit) -> None:
    living = play.living(unit)
    models = tuple(map(play.miniature, living or map(play.model, unit.models)))
    card = _profile_card(tuple(play.recruits(unit)), models)
    stats = stats_now(play, living) if living else card.stats
    panel.panel.card = replace(
        card,
        stats=stats,
        status=tuple(departures(card.stats, stats)),
        id=f"card-{unit.id}",
        name=unit.name,
        subtitle=f"{play.points(unit)} points",
        piece=unit.id,
        seat=unit.seat,
        gone=not living,
    )
    panel.note(*_notes(play, unit))


def _notes(play: Play, unit: Unit) -> Iterator[Label]:
    living = play.living(unit)
    if not living:
        yield Label("Destroyed", "destroyed", tone="bad")
        if demise := ability(play, play.model(unit.models[0]), "deadly-demise"):
            yield Label(f"Roll for {printed(demise)}", "deadly-demise", tone="warn")
        return
    if is_half_strength(play, unit):
        text = "Below half-strength" if is_below_half(play, unit) else "At half-strength"
        yield Label(text, "half-strength", tone="warn")
    if any(model.wounds <= number(play, model, "damaged") for model in living):
        yield Label("Damaged", "damaged", tone="warn")
    yield from (Label(RULES[id].name, id, "plague", "bad") for id in gift.PLAGUES if holds(play, unit, id))


def _tokens(panel: Filling, play: Play, unit: Unit) -> None:
    def set_mark(mark: Mark, is_on: bool) -> None:
        (unit.mark if is_on else unit.unmark)(mark)

    for mark, label in _TOKENS.items():
        has_it = unit.has(mark)
        is_timely = mark == "picked" or (_PLACED_IN[mark], unit.seat) == (play.state.phase, play.state.active)
        panel.tick(mark, label, has_it, partial(set_mark, mark), minor=not (has_it or is_timely))
    label = Label("Battle-shocked", "battle-shock", "shocked")
    panel.tick("shocked", label, unit.shocked, setting(unit, "shocked"), minor=not unit.shocked)
    is_exposed = gift.GIFT in play.setup.armies[1 - unit.seat].rules
    if is_exposed or play.setup.unlisted is not None:
        is_so = is_afflicted(play, unit)
        label = Label("Afflicted", gift.AFFLICTED, "plague")
        panel.tick("afflicted", label, is_so, partial(_afflict, play, unit), minor=not (is_exposed or is_so))


def is_afflicted(play: Play, unit: Unit) -> bool:
    return bool(play.effects(unit.id, "ability", gift.AFFLICTED))


def _afflict(play: Play, unit: Unit, is_on: bool) -> None:
    if is_on:
        play.grant(gift.AFFLICTED, unit, durations.BATTLE)
    else:
        play.expire(durations.BATTLE, unit.id)


def _contagion(panel: Filling, play: Play, seat: int) -> None:
    panel.note(Label(f"Contagion Range {gift.BY_ROUND[min(play.state.round, 3)]}″", gift.GIFT))
    if plague := plague_of(play.state.sides[seat]):
        panel.note(Label(RULES[plague].name, plague, "plague"))
    for unit in play.units(1 - seat):
        label = Label(unit.name)
        panel.tick(f"{unit.id}/afflicted", label, is_afflicted(play, unit), partial(_afflict, play, unit))


def _shock_roll(pad: Pad, play: Play, unit: Unit) -> None:
    state = play.state
    if not stratagems.owes_a_shock_roll(play, unit):
        return

    def settle(passed: bool) -> None:
        unit.mark("shock-rolled")
        if passed:
            unit.shocked = False
        else:
            shock(play, unit)

    needs = leadership_of(play, unit) - net(on("battle-shock", roll_changes(play, unit, "battle-shock")))
    title = Label(f"{unit}: battle-shock, {needs}+ on 2D6", "battle-shock")
    panel = pad.panel("owed", f"shock-{unit.id}-{state.turn}", title, unit.seat)
    panel.press("passed", Label("Passed"), partial(settle, True))
    panel.press("failed", Label("Failed"), partial(settle, False))
    side = state.sides[unit.seat]
    bravery = next(
        each for each in stratagems.stratagems_of(play, unit.seat) if each.rule == "insane-bravery"
    )

    def be_brave() -> None:
        stratagems.use(play, side, bravery)
        settle(passed=True)

    if not unit.shocked and stratagems.is_usable(side, bravery):
        panel.press("bravery", Label(f"{bravery.name}, {bravery.cost} CP", bravery.rule), be_brave)
