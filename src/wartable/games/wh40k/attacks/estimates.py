"""Quick means, for choosing among a model's weapons (04.01).

The odds that a player sees are exact, and elsewhere.
"""

from collections.abc import Sequence
from functools import lru_cache

from wartable.games.wh40k.attacks.changes import Situation, modified
from wartable.games.wh40k.attacks.defences import Defence, toughness_of
from wartable.games.wh40k.attacks.numbers import Attack, Check, attack_of, gathering_of
from wartable.games.wh40k.keywords import Keywords, fits_any, is_big
from wartable.games.wh40k.profiles import Miniature, WeaponProfile

# What a hazard roll costs its own unit, in wounds, at about the worth of the enemy's.
HAZARD_COST = 0.25


def _rates(check: Check) -> tuple[float, float]:
    """The chances to pass, and to be critical."""
    again = 1 + sum(map(check.rerolls, range(1, check.needs))) / 6
    return again * (7 - check.needs) / 6, again * (7 - check.critical) / 6


@lru_cache(maxsize=50_000)
def mean_wounds(
    profile: WeaponProfile,
    situation: Situation,
    first: Defence,
    toughness: int,
    keywords: Keywords,
    models: int,
) -> float:
    """The wounds that one weapon takes from an endless unit of `first`."""
    if profile.hunts and not fits_any(keywords, profile.hunts):
        return 0.0
    attack, dice = attack_of(profile, situation, keywords), gathering_of(profile, situation, keywords, models)
    attacks = (
        dice.attacks.mean
        + dice.after(dice.attacks.most)
        - dice.attacks.most
        + sum(x.mean for _, x in dice.extra)
    )
    hits, criticals = _rates(attack.hit) if attack.hit else (1.0, 0.0)
    plain = hits - criticals + (criticals * attack.sustained.mean if attack.sustained else 0)
    each = critical = _one_hit(attack, first, toughness)
    if attack.lethal:
        critical = _one_wound(attack.on_critical_hit or attack, first, mortal=False)
    elif attack.on_critical_hit:
        critical = _one_hit(attack.on_critical_hit, first, toughness)
    return attacks * (plain * each + criticals * critical)


def _one_hit(attack: Attack, model: Defence, toughness: int) -> float:
    wounds, critical_wounds = _rates(attack.wound(toughness))
    apart = critical_wounds * bool(attack.devastating or attack.on_critical_wound)
    harm = (wounds - apart) * _one_wound(attack, model, mortal=False)
    if apart:
        harm += apart * _one_wound(attack.on_critical_wound or attack, model, attack.devastating)
    return harm


def _one_wound(attack: Attack, model: Defence, mortal: bool) -> float:
    changes, felt = attack.damage_changes(model, mortal), model.felt(mortal, attack.psychic)
    each = sum(
        float(p) * min(model.wounds, modified(n, changes) * felt)
        for n, p in enumerate(attack.damage.chances)
        if p
    )
    return each if mortal else each * (attack.save_needs(model) - 1) / 6


def chosen_weapons(
    model: Miniature, melee: bool, situation: Situation, target: Sequence[Defence]
) -> list[tuple[int, WeaponProfile]]:
    """The places of the weapons that do most harm, among those that the model may use together."""
    keywords = frozenset().union(*(each.keywords for each in target))
    first = next((each for each in target if not each.character), target[0])
    toughness = toughness_of(target)

    def worth(profile: WeaponProfile) -> float:
        harm = mean_wounds(profile, situation, first, toughness, keywords, len(target))
        return harm - HAZARD_COST * profile.has("hazardous")

    usable = (
        (
            n,
            [
                p
                for p in weapon.profiles
                if p.is_melee == melee and (not p.hunts or fits_any(keywords, p.hunts))
            ],
        )
        for n, weapon in enumerate(model.weapons)
    )
    best = [
        (n, max(profiles, key=worth) if len(profiles) > 1 else profiles[0])
        for n, profiles in usable
        if profiles
    ]
    choices = weapon_sets(best, melee, is_big(model.keywords))
    return choices[0] if len(choices) == 1 else max(choices, key=lambda some: sum(worth(p) for _, p in some))


def weapon_sets(
    weapons: list[tuple[int, WeaponProfile]], melee: bool, big: bool
) -> list[list[tuple[int, WeaponProfile]]]:
    """The largest sets that can be used together (04.01, 24.07, 24.11)."""
    rule = "extra-attacks" if melee else "close-quarters"
    marked, plain = ([each for each in weapons if each[1].has(rule) == wanted] for wanted in (True, False))
    if melee:
        return [[one, *marked] for one in plain] or [marked]
    return [weapons] if big or not (marked and plain) else [plain, marked]
