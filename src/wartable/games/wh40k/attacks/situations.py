"""Where attacks in a battle get their facts and modifiers."""

from wartable.games.wh40k.attacks.changes import DAMAGED, Change, Situation
from wartable.games.wh40k.attacks.defences import Defence, defence_of
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.profiles import WeaponProfile
from wartable.games.wh40k.state import Model, Unit


def situation(
    play: Play, model: Model, profile: WeaponProfile, target: Unit, facts: frozenset[str]
) -> Situation:
    damaged = play.ability(model, "damaged")
    is_damaged = damaged and damaged.x and model.wounds <= damaged.x.plus
    return Situation(facts | {DAMAGED} if is_damaged else facts, changes_for(play, model, profile, target))


def changes_for(play: Play, model: Model, profile: WeaponProfile, target: Unit) -> tuple[Change, ...]:
    return (Change("stealth", "cover"),) * play.all_have(target, "stealth")


def defence(play: Play, model: Model) -> Defence:
    return defence_of(play.miniature(model), play.recruit(model).attached_to is None)
