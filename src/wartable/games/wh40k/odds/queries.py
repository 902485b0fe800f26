"""Odds queries, as files and scripts give them."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Final

from msgspec import Meta, Struct

from wartable.dice import Dice
from wartable.engine.declaring import MOST_RULES
from wartable.engine.errors import InputError, at
from wartable.engine.names import find, fold
from wartable.games.wh40k.armies.lists import Models, Name
from wartable.games.wh40k.attacks import changes as facts
from wartable.games.wh40k.attacks.changes import REROLLS, Change, RollKind, Situation, What
from wartable.games.wh40k.attacks.defences import Defence
from wartable.games.wh40k.keywords import Keywords, keywords
from wartable.games.wh40k.printed import weapon_ability
from wartable.games.wh40k.profiles import NO_SAVE, WeaponProfile, Wording

MOST_POOLS: Final = 40
MOST_ATTACKS: Final = 2000  # in all, at the highest that their dice can roll
MOST_DAMAGE: Final = 40
MOST_MODELS: Final = 100
MOST_WOUNDS: Final = 400
GIVEN: Final = "modifiers"  # the rule that a query's own modifiers cite

Roll = Annotated[int, Meta(ge=2, le=NO_SAVE)]
Step = Annotated[int, Meta(ge=-20, le=20)]
Written = int | Annotated[str, Meta(max_length=20)]


class WeaponQuery(Struct, frozen=True, kw_only=True):
    name: Name = ""
    count: Annotated[int, Meta(ge=1, le=MOST_ATTACKS)] = 1
    attacks: Written = 1
    skill: Annotated[int, Meta(ge=2, le=6)] | None = None
    strength: Annotated[int, Meta(ge=1, le=100)]
    ap: Annotated[int, Meta(ge=-20, le=0)] = 0
    damage: Written = 1
    melee: bool = False
    abilities: Annotated[tuple[Name, ...], Meta(max_length=20)] = ()


class ModelQuery(Struct, frozen=True, kw_only=True):
    count: Annotated[int, Meta(ge=1, le=MOST_MODELS)] = 1
    toughness: Annotated[int, Meta(ge=1, le=100)]
    save: Roll = NO_SAVE
    wounds: Annotated[int, Meta(ge=1, le=MOST_WOUNDS)] = 1
    invulnerable: Roll | None = None
    feel_no_pain: Roll | None = None
    character: bool = False


class UnitQuery(Struct, frozen=True, kw_only=True):
    """A real unit, as in an army file."""

    unit: Name = ""
    faction: Name = ""
    count: Annotated[int, Meta(ge=0, le=60)] = 0
    loadout: Annotated[tuple[Models, ...], Meta(max_length=60)] = ()
    leaders: Annotated[tuple[Name, ...], Meta(max_length=3)] = ()
    detachments: Annotated[tuple[Name, ...], Meta(max_length=3)] = ()
    enhancement: Name = ""
    rules: Annotated[tuple[Wording, ...], Meta(max_length=MOST_RULES)] = ()
    active: Annotated[tuple[Name, ...], Meta(max_length=40)] = ()  # the names of the toggles that are on


class AttackerQuery(UnitQuery, frozen=True, kw_only=True):
    melee: bool = False
    weapons: Annotated[tuple[Name, ...], Meta(max_length=MOST_POOLS)] = ()


class TargetQuery(UnitQuery, frozen=True, kw_only=True):
    models: Annotated[tuple[ModelQuery, ...], Meta(max_length=20)] = ()
    keywords: Annotated[tuple[Name, ...], Meta(max_length=30)] = ()


class SituationQuery(Struct, frozen=True):
    cover: bool = False
    half_range: bool = False
    stationary: bool = False
    charged: bool = False
    plunging_fire: bool = False
    snap_shooting: bool = False
    indirect: bool = False
    spotted: bool = False
    damaged: bool = False
    engaged: bool = False
    both_engaged: bool = False
    point_blank: bool = False
    skill_modifier: Step = 0
    hit_modifier: Step = 0
    wound_modifier: Step = 0
    damage_modifier: Step = 0
    attacks_modifier: Step = 0
    strength_modifier: Step = 0
    ap_modifier: Step = 0
    toughness_modifier: Step = 0
    save_modifier: Step = 0
    halve_damage: bool = False
    critical_hit: Annotated[int, Meta(ge=2, le=6)] = 6
    critical_wound: Annotated[int, Meta(ge=2, le=6)] = 6
    invulnerable: Roll = NO_SAVE
    feel_no_pain: Roll = NO_SAVE
    reroll_hits: str = "none"
    reroll_wounds: str = "none"
    reroll_damage: str = "none"
    reroll_attacks: str = "none"
    reroll_saves: str = "none"
    abilities: Annotated[tuple[Name, ...], Meta(max_length=20)] = ()
    lethal_hits: bool = True
    precision: bool = True


class Query(Struct, frozen=True, kw_only=True):
    game: str = ""
    weapons: Annotated[tuple[WeaponQuery, ...], Meta(max_length=MOST_POOLS)] = ()
    attacker: AttackerQuery | None = None
    target: TargetQuery
    situation: SituationQuery = SituationQuery()


_FACT_KEYS: Final = {
    "cover": facts.COVER,
    "half_range": facts.HALF_RANGE,
    "stationary": facts.STATIONARY,
    "charged": facts.CHARGED,
    "plunging_fire": facts.PLUNGING,
    "snap_shooting": facts.SNAP,
    "indirect": facts.INDIRECT,
    "spotted": facts.SPOTTED,
    "damaged": facts.DAMAGED,
    "engaged": facts.ENGAGED,
    "both_engaged": facts.BOTH_ENGAGED,
    "point_blank": facts.POINT_BLANK,
}
_IMPLIED: Final = {
    facts.SNAP: facts.OUT_OF_PHASE,
    facts.BOTH_ENGAGED: facts.ENGAGED,
    facts.POINT_BLANK: facts.ENGAGED,
}
_MODIFIED: Final[tuple[What, ...]] = (
    "skill",
    "hit",
    "wound",
    "damage",
    "attacks",
    "strength",
    "ap",
    "toughness",
    "save",
)
REROLL_KEYS: Final[dict[str, tuple[RollKind, tuple[str, ...]]]] = {
    "reroll_hits": ("hit", REROLLS),
    "reroll_wounds": ("wound", REROLLS),
    "reroll_damage": ("damage", REROLLS[:-1]),
    "reroll_attacks": ("attacks", REROLLS[:-1]),
    "reroll_saves": ("save-roll", ("none", "ones", "failed")),
}


def situation_of(query: SituationQuery) -> Situation:
    given = [fact for key, fact in _FACT_KEYS.items() if getattr(query, key)]
    implied = [_IMPLIED[fact] for fact in given if fact in _IMPLIED]
    return Situation(frozenset(given + implied), tuple(_changes(query)))


def _changes(query: SituationQuery) -> Iterator[Change]:
    yield from (Change(GIVEN, what, by) for what in _MODIFIED if (by := getattr(query, f"{what}_modifier")))
    if query.halve_damage:
        yield Change(GIVEN, "damage", 2, "divide")
    thresholds: tuple[tuple[What, int, int], ...] = (
        ("critical-hit", query.critical_hit, 6),
        ("critical-wound", query.critical_wound, 6),
        ("invulnerable", query.invulnerable, NO_SAVE),
        ("feel-no-pain", query.feel_no_pain, NO_SAVE),
    )
    yield from (Change(GIVEN, what, needs, "set") for what, needs, usual in thresholds if needs != usual)
    for key, (what, allowed) in REROLL_KEYS.items():
        if (written := getattr(query, key)) != "none" and fold(written) != "none":
            reroll = find(
                written, {each: each for each in REROLLS if each in allowed}, f"choice for {key} called"
            )
            yield Change("re-rolls", what, how="reroll", reroll=reroll)
    yield from (Change(GIVEN, "ability", ability=weapon_ability(each)) for each in query.abilities)


def profile_of(weapon: WeaponQuery) -> WeaponProfile:
    abilities = tuple(map(weapon_ability, weapon.abilities))
    if weapon.skill is None and all(ability.rule != "torrent" for ability in abilities):
        raise InputError('It needs a "skill", unless it has TORRENT.')
    with at("attacks"):
        attacks = dice_of(weapon.attacks, MOST_ATTACKS)
    with at("damage"):
        damage = dice_of(weapon.damage, MOST_DAMAGE)
    return WeaponProfile(
        "", int(not weapon.melee), attacks, weapon.skill or 0, weapon.strength, weapon.ap, damage, abilities
    )


def dice_of(written: int | str, most: int) -> Dice:
    try:
        dice = Dice.parse(written)
    except ValueError as error:
        raise InputError(str(error)) from None
    if not 1 <= dice.most <= most:
        raise InputError(f"It must be able to come to 1, and never to more than {most}.")
    return dice


def defences_of(target: TargetQuery) -> list[Defence]:
    given = keywords(target.keywords)
    return [each for model in target.models for each in [_defence(model, given)] * model.count]


def _defence(model: ModelQuery, given: Keywords) -> Defence:
    invulnerable, pain = model.invulnerable or NO_SAVE, model.feel_no_pain or NO_SAVE
    held = given | {"CHARACTER"} if model.character else given
    return Defence(
        model.toughness,
        model.save,
        model.wounds,
        invulnerable,
        invulnerable,
        pain,
        pain,
        model.character,
        not model.character,
        held,
    )


def changed(models: Sequence[Defence], changes: Sequence[Change]) -> list[Defence]:
    """A target, if it is within the limits."""
    if len(models) > MOST_MODELS or sum(model.wounds for model in models) > MOST_WOUNDS:
        raise InputError(f"The limit is {MOST_MODELS} models, with {MOST_WOUNDS} wounds in all.")
    if not changes:
        return list(models)
    kinds = {model: model.changed(changes) for model in dict.fromkeys(models)}
    return [kinds[model] for model in models]
