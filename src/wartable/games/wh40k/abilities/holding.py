"""Who holds which rule, and what that changes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import cast, get_args

from wartable.engine.errors import InputError
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.book import Shortlists
from wartable.games.wh40k.abilities.declaring import Clash, Role, Scope
from wartable.games.wh40k.attacks.changes import (
    ON_CRITICAL_HIT,
    ON_CRITICAL_WOUND,
    Change,
    RollKind,
    What,
    modified,
    on,
)
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.printed import CORE_ABILITIES, weapon_ability
from wartable.games.wh40k.profiles import Ability, Miniature, WeaponProfile
from wartable.games.wh40k.state import Model, Unit

# A table ruling's modifier names what it changes, after this if it is for attacks against the unit.
AGAINST = "against:"
_OF_ATTACKS = frozenset(
    (
        "attacks",
        "skill",
        "strength",
        "ap",
        "damage",
        "range",
        "hit",
        "wound",
        *ON_CRITICAL_HIT,
        *ON_CRITICAL_WOUND,
    )
)

Kind = tuple[int, Miniature | str]


def held(play: Play, unit: Unit) -> dict[str, tuple[Model, ...]]:
    """Its rules, other than conferred ones, each with the models that bear it. The dying still do (19.04)."""
    return play.cached(("held", unit.id), _held, play, unit)


def _held(play: Play, unit: Unit) -> dict[str, tuple[Model, ...]]:
    models, bearers = tuple(play.models(unit)), defaultdict(list)
    for model in models:
        for rule in (*play.recruit(model).rules, *play.miniature(model).rules):
            bearers[rule].append(model)
    found = {rule: tuple(each) for rule, each in bearers.items()}
    for effect in play.state.effects:
        if effect.kind != "ability":
            continue
        if effect.target == unit.id:
            found[effect.name] = models
        elif effect.target in unit.models and (bearer := play.model(effect.target)).life != "dead":
            found[effect.name] = (*found.get(effect.name, ()), bearer)
    return found | dict.fromkeys(army_rules(play, unit.seat), models)


def _shortlists(play: Play, unit: Unit) -> Shortlists:
    return play.cached(("shortlists", unit.id), lambda: play.book.shortlists(tuple(held(play, unit))))


def army_rules(play: Play, seat: int) -> tuple[str, ...]:
    twist = play.setup.terms.twist
    return (*play.book.army_wide[seat], *play.state.sides[seat].rules, *([twist] if twist else []))


def holds(play: Play, unit: Unit, rule: str) -> bool:
    if rule in held(play, unit):
        return True
    sources = play.book.conferring.get(rule)
    return bool(sources) and play.cached(
        ("conferred", unit.id, rule),
        lambda: any(each.reaches(play, seat, unit) for seat, each in sources or ()),
    )


def changes(
    play: Play,
    role: Role,
    unit: Unit,
    model: Model | None = None,
    other: Unit | None = None,
    weapon: tuple[str, WeaponProfile] | None = None,
    facts: frozenset[str] = frozenset(),
    what: str = "",
) -> list[Change]:
    """With `what`, only rules that could change that are looked at, so that auras cannot go in circles."""
    found: list[Change] = []
    clash = None
    for each, is_conferred in _shortlists(play, unit)[role, what]:
        if (
            each.bearer
            and not is_conferred
            and not any(bearer is model for bearer in held(play, unit)[each.rule])
        ):
            continue
        if each.known:
            clash = clash or _clash(play, unit, model, other, weapon, facts)
            if not all(fact.holds(clash) for fact in each.known):
                continue
        if is_conferred and not holds(play, unit, each.rule):
            continue
        if each.seen:
            clash = clash or _clash(play, unit, model, other, weapon, facts)
            if not all(fact.holds(Scope(play, unit, model, other, clash)) for fact in each.seen):
                continue
        found += each.changes
    if _has_rulings(play):
        found += _ruled(play, role, unit)
    return found


def _has_rulings(play: Play) -> bool:
    effects = play.state.effects
    return bool(effects) and play.cached("rulings", lambda: any(e.rule == "table-ruling" for e in effects))


def _clash(
    play: Play,
    unit: Unit,
    model: Model | None,
    other: Unit | None,
    weapon: tuple[str, WeaponProfile] | None,
    facts: frozenset[str],
) -> Clash:
    name, profile = weapon or ("", None)
    return Clash(
        own=play.keywords(unit),
        other=play.keywords(other) if other else frozenset(),
        profile=profile,
        weapon=name,
        led=play.is_attached(unit),
        facts=facts,
        model=play.miniature(model).keywords if model else frozenset(),
    )


def _ruled(play: Play, role: Role, unit: Unit) -> Iterator[Change]:
    """What table rulings have given it."""
    for effect in play.state.effects:
        if effect.target != unit.id or effect.rule != "table-ruling":
            continue
        name = effect.name.removeprefix(AGAINST)
        if effect.kind == "ability":
            yield from _ruled_ability(role, name)
        elif role == (
            "attacked"
            if name != effect.name or name == "save-roll"
            else "attacking"
            if name in _OF_ATTACKS
            else "having"
        ):
            if effect.kind == "reroll" and name in get_args(RollKind):
                yield Change(
                    effect.rule,
                    cast(RollKind, name),
                    how="reroll",
                    reroll="ones" if effect.value == 1 else "failed",
                )
            else:
                yield Change(effect.rule, cast(What, name), effect.value)


def _ruled_ability(role: Role, name: str) -> Iterator[Change]:
    if not name.isupper():
        if role == "having":
            yield Change("table-ruling", "ability", ability=Ability(name))
    elif role == "attacking":
        try:
            yield Change("table-ruling", "ability", ability=weapon_ability(name))
        except InputError:
            return


def kind_of(play: Play, model: Model) -> Kind:
    """A unit's models of one kind in one recruit are alike, unless a rule was given to one of them."""
    is_affected = play.state.effects and model.id in play.cached("affected", _affected, play)
    return model.recruit, model.id if is_affected else play.miniature(model)


def _affected(play: Play) -> set[str]:
    return {effect.target for effect in play.state.effects}


def unlike(play: Play, unit: Unit) -> list[Model]:
    """The first of each kind among its models."""

    def work_out() -> list[Model]:
        found: dict[Kind, Model] = {}
        for model in play.models(unit):
            found.setdefault(kind_of(play, model), model)
        return list(found.values())

    return play.cached(("unlike", unit.id), work_out)


def own_changes(play: Play, model: Model, what: str = "") -> list[Change]:
    unit = play.unit(model.unit)
    if not (_shortlists(play, unit)["having", what] or _has_rulings(play)):
        return []
    key = ("own", unit.id, kind_of(play, model), what)
    return play.cached(key, lambda: changes(play, "having", unit, model, what=what))


def ability(play: Play, model: Model, rule: str) -> Ability | None:
    """A core ability or a permission."""
    for change in own_changes(play, model, rule):
        if change.ability and change.ability.rule == rule:
            return change.ability
    for printed in play.miniature(model).abilities:
        if printed.rule == rule and rule in CORE_ABILITIES:
            return printed
    return None


def number(play: Play, model: Model, rule: str, default: int = 0) -> int:
    """The X of an ability, `default` if it has none, and 0 if the model lacks it."""
    found = ability(play, model, rule)
    return 0 if not found else found.x.plus if found.x else default


def all_have(play: Play, unit: Unit, rule: str) -> bool:
    return play.cached(
        ("all", unit.id, rule), lambda: all(ability(play, m, rule) for m in unlike(play, unit))
    )


def any_has(play: Play, unit: Unit, rule: str) -> bool:
    return play.cached(
        ("any", unit.id, rule), lambda: any(ability(play, m, rule) for m in unlike(play, unit))
    )


def is_loosely_held(play: Play, unit: Unit) -> bool:
    """It is engaged, but only with units that pin nobody."""
    foes = play.survey.foes(unit)
    return bool(foes) and all(all_have(play, foe, permits.PINS_NOBODY) for foe in foes)


def is_damaged(play: Play, model: Model) -> bool:
    return 0 < number(play, model, "damaged") >= model.wounds


def move_of(play: Play, model: Model) -> int:
    printed = play.miniature(model).characteristics.move
    found = on("move", own_changes(play, model, "move"))
    if any(change.ability for change in found):
        rolls = play.effects(model.unit, "modifier", permits.RANDOM_MOVE)
        found += (Change(roll.rule, "move", roll.value, "set") for roll in rolls)
    return printed and modified(printed, found)


def control_of(play: Play, model: Model) -> int:
    printed = play.miniature(model).characteristics.control
    if play.unit(model.unit).shocked:
        return 0
    found = on("control", own_changes(play, model, "control"))
    if play.is_hurt(model) and is_damaged(play, model):
        found.append(Change("damaged-control", "control", -number(play, model, "damaged-control")))
    control = modified(printed, [change for change in found if not change.least], least=0)
    for change in (change for change in found if change.least):
        control = max(control + change.value, min(control, change.least))
    return control


def joint_control(play: Play, models: Iterable[Model]) -> int:
    """Of some of one unit's models."""
    known: dict[tuple[Kind, int], int] = {}
    total = 0
    for model in models:
        if (key := (kind_of(play, model), model.wounds)) not in known:
            known[key] = control_of(play, model)
        total += known[key]
    return total


def leadership_of(play: Play, unit: Unit) -> int:
    def own(model: Model) -> int:
        better = sum(change.value for change in on("leadership", own_changes(play, model, "leadership")))
        return min(8, max(5, play.miniature(model).characteristics.leadership - better))

    return min(map(own, unlike(play, unit)))


def roll_changes(play: Play, unit: Unit, what: What) -> list[Change]:
    """To a roll that the whole unit makes, or a cost that it pays."""
    return list(
        dict.fromkeys(c for m in unlike(play, unit) for c in own_changes(play, m, what) if c.what == what)
    )
