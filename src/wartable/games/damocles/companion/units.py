"""Each unit's card, with its W, munitions and tokens."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from msgspec import structs

from wartable.engine.companion import setting
from wartable.engine.companion_panels import Filling, Pad
from wartable.engine.names import count
from wartable.engine.scene import Label
from wartable.games.damocles import vocabulary as v
from wartable.games.damocles.combat.aiming import shots_left, stock
from wartable.games.damocles.combat.removal import Fate
from wartable.games.damocles.combat.wounds import condition, heal, healable, shed
from wartable.games.damocles.companion import regrouping
from wartable.games.damocles.companion.state import Play
from wartable.games.damocles.display.pieces import TONES
from wartable.games.damocles.display.status import card
from wartable.games.damocles.fighters import CONDITIONS, DESTABILIZED, Fighter
from wartable.games.damocles.nerves import control
from wartable.games.damocles.situation import bare
from wartable.games.damocles.state import LOST, Unit
from wartable.games.damocles.units import formations, reshape

_FACTS: Final = {
    v.EXALTED: Label("Exalted", "exalted", "exalted"),
    v.ENCIRCLED: Label("Encircled", "encircled", "encircled"),
    v.LED: Label("Led", "leader", "banner"),
    v.SQUARE: Label("Square", "square", "square"),
    v.IN_LINE: Label("Between two lines", "line"),
    v.SERGEANT_NEAR: Label("Near a Sergeant", "sergeant"),
    v.FAR_FROM_WARLORD: Label("Far from its Warlord", "warlord"),
    v.WARLORD_ENGAGED: Label("Warlord engaged", "warlord"),
}
_FATES: Final[dict[Fate, Label]] = {
    "fled": Label("Fled", "rout-roll"),
    "retreated": Label("Retreated", "retreat"),
}


def ticked(play: Play, unit: Unit) -> frozenset[str]:
    return frozenset(fact for id, fact in play.state.facts if id == unit.id)


def fighter(play: Play, unit: Unit) -> Fighter:
    """With what the players have ticked, in place of what the table would show."""
    state, own = play.state, ticked(play, unit)
    implied = {
        v.EXALTED: unit.always_exalted or unit.despairing,
        v.DISORGANIZED: v.ENCIRCLED in own,
        v.NIGHT: state.round <= state.night_until,
        v.SURPRISED: play.terms.surprise and state.round < 2,
        v.CONFUSED: play.terms.confusion,
    }
    return structs.replace(bare(play, unit), facts=own.union(fact for fact in implied if implied[fact]))


def fill(pad: Pad, play: Play) -> None:
    # The parts of a squad that has split stay together.
    for unit in sorted((*play.army(0), *play.army(1)), key=lambda unit: unit.recruit):
        panel = pad.panel("army", unit.id, unit.name, unit.seat)
        if pad.shown:
            panel.panel.card = structs.replace(card(play, unit), status=())
            panel.note(*_notes(play, unit))
        profile, most = play.profile(unit), play.most_wounds(unit)
        panel.dial(
            "wounds",
            Label("W", "wounds", "wound"),
            unit.wounds,
            (0, most),
            partial(set_wounds, play, unit),
            note=f"of {most}" + (f", {count(play.models(unit), 'model')}" if profile.is_group else ""),
            leap=5 if most > 8 else 0,
        )
        _supplies(panel, play, unit)
        _tokens(panel, play, unit)
        if unit.where not in LOST:
            regrouping.offer(panel, play, unit)


def _notes(play: Play, unit: Unit) -> Iterator[Label]:
    if unit.where in LOST:
        yield card(play, unit).status[0]
        return
    own = fighter(play, unit)
    yield Label(CONDITIONS[own.condition], "condition", tone=TONES[own.condition])
    if own.condition >= DESTABILIZED:
        yield Label("Half A", "decimated", tone="bad")
    if unit.always_exalted or unit.despairing:
        yield Label("Exalted", "energy-of-despair" if unit.despairing else "desperation", tone="good")
    nerve, hard = control(play.book, own), control(play.book, own, hard=True)
    yield Label(f"Control: {nerve.dice}d6 under {nerve.bravery}, Hard {hard.dice}d6", "control-roll")
    if len(unit.large) > 1:
        yield Label("Models: " + ", ".join(f"{wounds} W" for wounds, _ in unit.large), "large-model")


def _supplies(panel: Filling, play: Play, unit: Unit) -> None:
    profile = play.profile(unit)
    for number, weapon in enumerate(profile.weapons):
        if weapon.range and (left := shots_left(play, unit, weapon)) is not None:
            spend = partial(_set_left, unit, "shots", weapon.name, stock(weapon))
            label = Label(weapon.name, "munitions", "shoot")
            panel.dial(f"shots-{number}", label, left, (0, stock(weapon)), spend, note="munitions")
    for rule in (play.special[id] for id in profile.rules):
        if rule.uses:
            left, spend = (
                rule.uses - unit.uses.count(rule.id),
                partial(_set_left, unit, "uses", rule.id, rule.uses),
            )
            label = Label(rule.name, rule.id, "skill")
            panel.dial(f"uses-{rule.id}", label, left, (0, rule.uses), spend, note="uses", minor=True)


def _set_left(unit: Unit, field: str, name: str, most: int, left: int) -> None:
    """A unit keeps a name for each use."""
    others = [each for each in getattr(unit, field) if each != name]
    setattr(unit, field, (*others, *[name] * (most - left)))


def _tokens(panel: Filling, play: Play, unit: Unit) -> None:
    profile, own = play.profile(unit), ticked(play, unit)
    panel.tick("activated", Label("Activated", "round"), bool(unit.activations), partial(_activate, unit))
    panel.tick("exhausted", Label("Exhausted", "shooting"), unit.exhausted, setting(unit, "exhausted"))
    barred = {
        v.LED: profile.is_character or not (profile.is_group or play.skirmish),
        v.SQUARE: "square" not in formations(profile, unit.groups),
        v.IN_LINE: "line" not in formations(profile, unit.groups),
        v.SERGEANT_NEAR: profile.is_character or not play.skirmish,
        v.FAR_FROM_WARLORD: profile.is_character or not play.skirmish,
        v.WARLORD_ENGAGED: not play.skirmish,
    }
    for fact, label in _FACTS.items():
        if not barred.get(fact):
            panel.tick(fact, label, fact in own, partial(_tick, play, unit, fact), minor=fact not in own)
    for fate, label in _FATES.items():
        is_so = unit.where == fate
        panel.tick(fate, label, is_so, partial(_leave, play, unit, fate), minor=not is_so)


def _activate(unit: Unit, activated: bool) -> None:
    unit.activations = int(activated)


def _tick(play: Play, unit: Unit, fact: str, holds: bool) -> None:
    others = tuple(each for each in play.state.facts if each != (unit.id, fact))
    play.state.facts = (*others, (unit.id, fact)) if holds else others
    if fact == v.ENCIRCLED:
        unit.despairing = False


def _leave(play: Play, unit: Unit, fate: Fate, leaves: bool) -> None:
    set_fate(play, unit, fate if leaves else None)


def set_fate(play: Play, unit: Unit, fate: Fate | None) -> None:
    """Unlike a removal in play, this can be reversed."""
    unit.where = fate or ("waiting" if unit.wounds else "destroyed")
    unit.falls = int(unit.where in LOST)
    first, second = (
        sum(other.where == "fled" and other.form != "summons" for other in play.army(1 - seat))
        for seat in (0, 1)
    )
    play.state.routed = (first, second)


def set_wounds(play: Play, unit: Unit, wounds: int) -> None:
    """It notes no roll as made, so the rolls that it owes follow from its W, in whatever order taps come."""
    before, routs = condition(play, unit), unit.routs
    if wounds < unit.wounds:
        rolled = [steps for _, steps in unit.large]
        shed(play, unit, unit.wounds - wounds)
        survivors = rolled[len(rolled) - len(unit.large) :]
        unit.large = tuple((left, steps) for (left, _), steps in zip(unit.large, survivors, strict=True))
    elif wounds - unit.wounds <= healable(play, unit):
        heal(play, unit, wounds - unit.wounds)
    else:
        reshape(play, unit, unit.form, unit.groups, wounds)
        unit.routs = routs
    if unit.where in ("waiting", "destroyed"):
        set_fate(play, unit, None)
    if not wounds:
        play.report("wounds", "{} is wiped out.", unit, seat=unit.seat, tone="bad")
    elif (after := condition(play, unit)) != before:
        play.report("condition", "{} is {}.", unit, CONDITIONS[after], seat=unit.seat, tone=TONES[after])
