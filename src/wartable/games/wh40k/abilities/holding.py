"""Who holds which rule, and what that changes."""

from collections.abc import Iterator
from typing import cast, get_args

from wartable.engine.errors import InputError
from wartable.games.wh40k.abilities.declaring import Clash, Known, Role, Scope
from wartable.games.wh40k.attacks.changes import Change, RollKind, What, modified, on
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.printed import CORE_ABILITIES, weapon_ability
from wartable.games.wh40k.profiles import Ability, WeaponProfile
from wartable.games.wh40k.state import Model, Unit

# A table ruling's modifier names what it changes, after this if it is for attacks against the unit.
AGAINST = "against:"
_OF_ATTACKS = frozenset(("attacks", "skill", "strength", "ap", "damage", "range", "hit", "wound"))


def held(play: Play, unit: Unit) -> dict[str, tuple[Model, ...]]:
    """Its rules, other than conferred ones, each with the models that bear it. The dying still do (19.04)."""

    def work_out() -> dict[str, tuple[Model, ...]]:
        models, found = tuple(play.models(unit)), dict[str, tuple[Model, ...]]()
        for model in models:
            for rule in (*play.recruit(model).rules, *play.miniature(model).rules):
                found[rule] = (*found.get(rule, ()), model)
        for effect in play.state.effects:
            if effect.kind != "ability":
                continue
            if effect.target == unit.id:
                found[effect.name] = models
            elif effect.target in unit.models and (bearer := play.model(effect.target)).life != "dead":
                found[effect.name] = (*found.get(effect.name, ()), bearer)
        return found | dict.fromkeys(army_rules(play, unit.seat), models)

    return play.cached(("held", unit.id), work_out)


def army_rules(play: Play, seat: int) -> tuple[str, ...]:
    twist = play.setup.terms.twist
    own = (rule for rule in play.setup.armies[seat].rules if rule not in play.book.stratagems)
    return (*own, *play.state.sides[seat].rules, *([twist] if twist else []))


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
    declared, own, found, clash = play.book.alters[role], held(play, unit), list[Change](), None
    for rule in (*own, *(rule for rule in play.book.conferred[role] if rule not in own)):
        for each in declared.get(rule, ()):
            if what and all(change.what != what for change in each.changes):
                continue
            if not (rule in own or holds(play, unit, rule)):
                continue
            if each.bearer and rule in own and not any(bearer is model for bearer in own[rule]):
                continue
            if each.when:
                clash = clash or _clash(play, unit, model, other, weapon, facts)
                scope = Scope(play, unit, model, other, clash)
                if not all(f.holds(clash) if isinstance(f, Known) else f.holds(scope) for f in each.when):
                    continue
            found += each.changes
    if play.state.effects:
        found += _ruled(play, role, unit)
    return found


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


def own_changes(play: Play, model: Model, what: str = "") -> list[Change]:
    unit = play.unit(model.unit)
    # Models of one kind in one recruit are alike, unless a rule was given to one of them.
    alike = model.id if any(e.target == model.id for e in play.state.effects) else play.miniature(model)
    key = ("own", unit.id, model.recruit, alike, what)
    return play.cached(key, lambda: changes(play, "having", unit, model, what=what))


def ability(play: Play, model: Model, rule: str) -> Ability | None:
    """A core ability or a permission."""
    granted = (change.ability for change in own_changes(play, model, "ability") if change.ability)
    printed = play.miniature(model).abilities if rule in CORE_ABILITIES else ()
    return next((each for each in (*granted, *printed) if each.rule == rule), None)


def number(play: Play, model: Model, rule: str, default: int = 0) -> int:
    """The X of an ability, `default` if it has none, and 0 if the model lacks it."""
    found = ability(play, model, rule)
    return 0 if not found else found.x.plus if found.x else default


def all_have(play: Play, unit: Unit, rule: str) -> bool:
    return play.cached(("all", unit.id, rule), lambda: all(ability(play, m, rule) for m in play.models(unit)))


def any_has(play: Play, unit: Unit, rule: str) -> bool:
    return play.cached(("any", unit.id, rule), lambda: any(ability(play, m, rule) for m in play.models(unit)))


def move_of(play: Play, model: Model) -> int:
    printed = play.miniature(model).characteristics.move
    return printed and modified(printed, on("move", own_changes(play, model, "move")))


def control_of(play: Play, model: Model) -> int:
    """A penalty never takes OC below 1: no rule that we apply does, and Scabrous Soulrot says so."""
    printed = play.miniature(model).characteristics.control
    if play.unit(model.unit).shocked:
        return 0
    return modified(printed, on("control", own_changes(play, model, "control")), least=min(printed, 1))


def leadership_of(play: Play, unit: Unit) -> int:
    def own(model: Model) -> int:
        better = sum(change.value for change in on("leadership", own_changes(play, model, "leadership")))
        return min(8, max(5, play.miniature(model).characteristics.leadership - better))

    return min(map(own, play.models(unit)))


def roll_changes(play: Play, unit: Unit, what: RollKind) -> list[Change]:
    """To a roll that the whole unit makes."""
    return list(
        dict.fromkeys(c for m in play.models(unit) for c in own_changes(play, m, what) if c.what == what)
    )
