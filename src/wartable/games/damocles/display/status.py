"""A unit's card: its profile, and everything that is true of it now."""

from collections.abc import Iterator
from typing import Final

from msgspec import structs

from wartable.engine.scene import Card, Label
from wartable.engine.state import Effect
from wartable.games.damocles import vocabulary as v
from wartable.games.damocles.cards import profile_card, rule_labels
from wartable.games.damocles.combat.aiming import shots_left
from wartable.games.damocles.display.pieces import TONES, badges
from wartable.games.damocles.fighters import CONDITIONS
from wartable.games.damocles.play import Play
from wartable.games.damocles.positions import place_name
from wartable.games.damocles.situation import fighter
from wartable.games.damocles.state import LOST, Unit

_AWAY: Final = {
    "waiting": Label("To be deployed", "deployment"),
    "reserve": Label("In reserve", "reserve", "reserve"),
    "marching": Label("A reinforcement", "reinforcement", "reserve"),
    "destroyed": Label("Wiped out", "wounds", "fallen", "bad"),
    "fled": Label("Fled", "rout-roll", "fallen", "bad"),
    "retreated": Label("Retreated", "retreat", "fallen", "bad"),
}
_FACTS: Final = {
    v.DISORGANIZED: Label("Disorganized", "disorganized", tone="warn"),
    v.HIDING: Label("Hiding", "hiding", tone="good"),
    v.ENTRENCHED: Label("Entrenched", "entrenched"),
    v.AT_HOME: Label("In its element", "affinity", tone="good"),
    v.IN_LINE: Label("+1 B from its line", "line", tone="good"),
    v.LED: Label("+1 B from a Leader", "leader", tone="good"),
    v.FAR_FROM_WARLORD: Label("Far from its Warlord", "warlord", tone="warn"),
    v.MOVED: Label("Moved", "move"),
}
UNTILS: Final = {"round": "until the round ends", "battle": "for the rest of the battle"}


def card(play: Play, unit: Unit) -> Card:
    def printed() -> Card:
        band = f", warband {play.recruit(unit).warband}" * play.skirmish
        subtitle = f"{play.recruit(unit).faction}, {unit.points:.0f} points{band}"
        return profile_card("", play.profile(unit), subtitle, play.special, unit.groups, play.scale)

    key = ("card", unit.seat, unit.recruit, unit.form, unit.groups, unit.points)
    status = (*_status(play, unit), *_lasting(play, unit))
    gone = unit.where in LOST
    return structs.replace(
        play.remembered(key, printed),
        id=f"card-{unit.id}",
        name=unit.name,
        status=status,
        piece=unit.id,
        seat=unit.seat,
        gone=gone,
    )


def _status(play: Play, unit: Unit) -> Iterator[Label]:
    if unit.squad:
        yield Label(
            f"{'Hidden in' if unit.hidden else 'With'} {play.host(unit)}",
            "hide" if unit.hidden else "character-and-squad",
        )
    if unit.where != "table":
        yield _AWAY[unit.where]
        return
    own, site = fighter(play, unit), play.site_of(unit)
    text = f"{unit.wounds} of {own.most_wounds} W, {CONDITIONS[own.condition]}"
    yield Label(text, "condition", "wound", TONES[own.condition], unit.wounds)
    if len(unit.large) > 1:
        yield Label("Models: " + ", ".join(f"{wounds} W" for wounds, _ in unit.large), "large-model")
    if site:
        yield Label(
            f"In {place_name(site, unit.floor)}" + f", Room {unit.room + 1}" * (site.rooms[unit.floor] > 1),
            site.kind,
        )
    yield from (badge for badge in badges(play, unit) if badge.rule != "floors")
    yield from (label for fact, label in _FACTS.items() if fact in own.facts)
    flags = (
        (unit.idle, "Just arrived: it can only react", "arrival-roll"),
        (unit.unsettled, "Needs a Hard control roll to move", "split"),
        (unit.immobilised, "Stuck", "vehicle-terrain"),
        (unit.rallied >= play.state.round - 1, "Rallying", "regroup"),
        (play.state.round + 1 in unit.exalted, "Exalted next round", "exalted"),
    )
    yield from (Label(text, rule, tone="warn") for holds, text, rule in flags if holds)
    for weapon in own.profile.weapons:
        if (
            weapon.range
            and (left := shots_left(play, unit, weapon)) is not None
            and (left < 4 or weapon.name in unit.shots)
        ):
            yield Label(f"{weapon.name}: {left} left", "munitions", tone="plain" if left else "warn")
    yield from (Label(f"{name} is loaded", "reload", tone="good") for name in unit.loaded)


def _lasting(play: Play, unit: Unit) -> Iterator[Label]:
    for effect in play.state.effects:
        if effect.target == unit.id:
            yield Label(describe_effect(play, effect), effect.rule, tone="warn")
    for goal in play.state.goals:
        if goal.target == unit.id:
            yield Label("The enemy's named target", goal.objective, "vp", "warn")


def describe_effect(play: Play, effect: Effect) -> str:
    if effect.kind == "ability":
        what = rule_labels({effect.name: effect.value}, play.special)[0].text
    elif effect.kind == "reroll":
        what = v.WORDS.rerolls[effect.name].label
    else:
        what = f"{v.WORDS.values[effect.name].label} {effect.value:+}"
    return f"{what}, {UNTILS[effect.until]}"
