"""Where attacks in a battle get their modifiers."""

from msgspec.structs import replace

from wartable.games.wh40k.abilities.holding import all_have, changes, is_damaged, kind_of, own_changes
from wartable.games.wh40k.attacks.changes import DAMAGED, Change, Situation
from wartable.games.wh40k.attacks.defences import Defence, defence_of
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.profiles import WeaponProfile
from wartable.games.wh40k.state import Model, Unit


def situation(
    play: Play, model: Model, weapon: str, profile: WeaponProfile, target: Unit, facts: frozenset[str]
) -> Situation:
    if is_damaged(play, model):
        facts |= {DAMAGED}
    key = ("situation", model.unit, kind_of(play, model), weapon, profile, target.id, facts)
    return play.cached(
        key, lambda: Situation(facts, changes_for(play, model, (weapon, profile), target, facts))
    )


def changes_for(
    play: Play, model: Model, weapon: tuple[str, WeaponProfile], target: Unit, facts: frozenset[str]
) -> tuple[Change, ...]:
    unit = play.unit(model.unit)
    found = [
        *changes(play, "attacking", unit, model, target, weapon, facts),
        *changes(play, "attacked", target, None, unit, weapon, facts),
    ]
    if all_have(play, target, "stealth"):
        found.append(Change("stealth", "cover"))
    return tuple(found)


def defence(play: Play, model: Model) -> Defence:
    def work_out() -> Defence:
        own = own_changes(play, model)
        found = defence_of(play.miniature(model), play.is_bodyguard(model)).changed(own)
        damage = tuple(change for change in own if change.what == "damage")
        return replace(found, damage=damage) if damage else found

    return play.cached(("defence", model.id), work_out)
