"""The odds page: one melee attack or one shot."""

from typing import Final

from msgspec import structs

from wartable.engine.drafts import Sheet
from wartable.engine.forms import Bar, Chart, Draft, Form, Pick
from wartable.engine.scene import Label
from wartable.games.deadgods.cards import WITH_X
from wartable.games.deadgods.checks import (
    Fighter,
    battle_check,
    defence_check,
    fire_check,
    hidden_by,
    wound_chance,
)
from wartable.games.deadgods.content import PROFILES, RULES
from wartable.games.deadgods.moments import FIRST_ACTION, NEAR_RELIC
from wartable.games.deadgods.rolls import Check
from wartable.games.deadgods.shooting import shot_facts

TYPED: Final = "typed"

_KINDS: Final = (
    Pick("melee", "A melee attack", rule="melee"),
    Pick("focused-shot", "A Focused Shot", rule="focused-shot"),
    Pick("full-fire", "Full Fire", rule="full-fire"),
)
_PROFILES: Final = (Pick(TYPED, "Type the numbers"), *(Pick(id, p.name) for id, p in PROFILES.items()))
_ATTACKING: Final = ("mighty", "relic-guardian", "sniper")
_DEFENDING: Final = ("brute", "holy-shield", "shadowy", "stealthy")


def odds_form(draft: Draft) -> Form:
    sheet = Sheet(draft)
    kind = sheet.select("kind", "Attack", _KINDS)
    with sheet.group("attacker", "Attacker") as fields:
        stat = ("battle", "melee") if kind == "melee" else ("fire", "shooting")
        attacker = _read_model(fields, "knight", *stat, _ATTACKING)
    with sheet.group("target", "Target") as fields:
        target = _read_model(fields, "peasant", "defence", "defence", _DEFENDING)
        target = structs.replace(
            target, carrying=fields.toggle("carrying", "It carries a relic", "holy-shield")
        )
    with sheet.group("situation", "Situation") as fields:
        if kind == "melee":
            attack = _read_melee(fields, attacker, target)
        else:
            attack = _read_shot(fields, attacker, target, kind == "full-fire")
    return sheet.form(lambda: _charts(attack, defence_check(target)))


def _read_model(sheet: Sheet, default: str, stat: str, rule: str, special: tuple[str, ...]) -> Fighter:
    picked = sheet.select("profile", "Profile", _PROFILES, default=default)
    if picked != TYPED:
        return Fighter(PROFILES[picked], PROFILES[picked].rules)
    value = sheet.whole(stat, stat.capitalize(), rule, 4, 0, 12)
    ids = sheet.several("rules", "Special rules", [Pick(id, RULES[id].name, rule=id) for id in special])
    held = {
        id: sheet.whole(f"{id}_x", f"{RULES[id].name} X", id, 1, 1, 6) if id in WITH_X else 1 for id in ids
    }
    return Fighter(structs.replace(PROFILES[default], name="The model", rules=held, **{stat: value}), held)


def _read_melee(sheet: Sheet, attacker: Fighter, target: Fighter) -> Check:
    first = sheet.toggle("first_action", "The Charge is its first action", "mighty", default=True)
    near = sheet.toggle("near_relic", "It is within 3″ of a relic", "relic-guardian")
    return battle_check(attacker, target, frozenset([FIRST_ACTION] * first + [NEAR_RELIC] * near))


def _read_shot(sheet: Sheet, shooter: Fighter, target: Fighter, full_fire: bool) -> Check:
    moving = full_fire and sheet.toggle("moving", "It moves in this activation", "moving-fire")
    second = sheet.toggle("second_shot", "It is its second shot", "second-shot")
    concealment = sheet.whole(
        "concealment", "Pieces of terrain that conceal the target", "concealment", 0, 0, 6
    )
    if not shooter.profile.fire:
        sheet.complain(f"{shooter.profile.name} has no Fire stat, and cannot shoot.", "shooting")
    elif rule := hidden_by(shooter, target, concealment):
        sheet.complain(
            f"{target.profile.name} is {RULES[rule].name} and concealed, so it cannot be seen.", rule
        )
    facts = shot_facts("full-fire" if full_fire else "focused-shot", moving, second)
    return fire_check(shooter, target, facts, concealment)


def _charts(attack: Check, defence: Check) -> list[Chart]:
    wound = wound_chance(attack, defence)
    bars = (
        Bar("Misses", float(1 - attack.chance)),
        Bar("Defended", float(attack.chance - wound)),
        Bar("Wounds", float(wound)),
    )
    notes = (Label(f"{wound} to wound", "wounds"), Label("Before any re-roll", "reroll"))
    return [Chart("The attack", bars, notes, (attack.working(), defence.working()))]
