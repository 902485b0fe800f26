"""What datasheet abilities share, in any faction: auras, picking an enemy, and rolling for harm."""

from collections.abc import Callable, Iterable
from typing import Any, Literal

from wartable.dice import Dice
from wartable.engine.events import Die
from wartable.engine.flow import Choice, Flow, ask, roll
from wartable.games.wh40k import durations, sight
from wartable.games.wh40k.abilities.declaring import Confers, Holder, Triggers, Turn
from wartable.games.wh40k.abilities.effects import Until, ending
from wartable.games.wh40k.abilities.holding import held
from wartable.games.wh40k.abilities.moments import Attacked, Moment
from wartable.games.wh40k.abilities.notes import note, noted
from wartable.games.wh40k.abilities.reach import bearers_near
from wartable.games.wh40k.attacks.sequence import Shot
from wartable.games.wh40k.content import RULES
from wartable.games.wh40k.deaths import fallen, revive, suffer
from wartable.games.wh40k.picking import pick_unit
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Model, Phase, Unit

# The enemies that a rule may pick, given the models that bear it and the moment.
Among = Callable[[Play, tuple[Model, ...], Any], Iterable[Unit]]
# What a rule does, given its id, its holder and the unit that was picked.
Deed = Callable[[Play, str, Unit, Unit], Flow[None] | None]


def bearers(play: Play, unit: Unit, rule: str) -> tuple[Model, ...]:
    return held(play, unit).get(rule, ())


def holders(play: Play, seat: int, rule: str) -> list[Unit]:
    """Those on the table."""
    return play.cached(
        ("holders", seat, rule), lambda: [unit for unit in play.on_table(seat) if rule in held(play, unit)]
    )


def around(play: Play, models: tuple[Model, ...], inches: float, seat: int) -> list[Unit]:
    """That seat's units within range of any of these models of one unit."""
    if not models:
        return []
    survey, unit = play.survey, play.unit(models[0].unit)
    near = survey.near(unit, inches, seat)  # the gaps between whole units are already known
    if len(models) == len(play.models(unit)):
        return near
    return [other for other in near if any(survey.within(model, other, inches) for model in models)]


def friendly_aura(rule: str, inches: float, *phrases: str) -> Confers:
    """Friends within range that fit any of the phrases share the rule with its bearer (22.01)."""

    def reaches(play: Play, seat: int, unit: Unit) -> object:
        return (
            unit.seat == seat and bearers_near(play, seat, rule, unit, inches) and play.is_a(unit, *phrases)
        )

    return Confers(rule, rule, reaches)


def enemy_aura(rule: str, inches: float, grants: str, unless: tuple[str, ...] = ()) -> Confers:
    def reaches(play: Play, seat: int, unit: Unit) -> object:
        return (
            unit.seat != seat
            and bearers_near(play, seat, rule, unit, inches)
            and not play.is_a(unit, *unless)
        )

    return Confers(rule, grants, reaches)


def within(inches: float, visible: bool = False) -> Among:
    def among(play: Play, models: tuple[Model, ...], moment: object) -> list[Unit]:
        near = around(play, models, inches, 1 - models[0].seat) if models else []
        return [e for e in near if not visible or any(sight.sees(play, model, e) for model in models)]

    return among


def engaged(play: Play, models: tuple[Model, ...], moment: object) -> list[Unit]:
    unit = play.unit(models[0].unit)
    places = [play.models(unit).index(model) for model in models]
    return [foe for foe in play.survey.foes(unit) if any(play.survey.engaged(unit, foe)[n] for n in places)]


def pick(play: Play, seat: int, rule: str, units: Callable[[], Iterable[Unit]]) -> Flow[Unit | None]:
    """The dearest is offered first."""

    def ranked() -> list[Unit]:
        return sorted(filter(play.living, units()), key=play.points, reverse=True)

    return (yield from pick_unit(play, seat, rule, f"Pick a unit for {RULES[rule].name}.", ranked))


def picks(
    rule: str,
    moment: type[Moment],
    among: Among,
    deed: Deed,
    phase: Phase,
    turn: Turn = "own",
    on: Literal["self", "each"] = "each",
) -> Triggers:
    """At a moment, its holder picks one enemy and does something to it."""

    def run(play: Play, holder: Holder, now: Moment) -> Flow[None]:
        unit = holder.unit
        if not unit or unit.place != "table":
            return
        if enemy := (yield from pick(play, unit.seat, rule, lambda: among(play, holder.models, now))):
            yield from deed(play, rule, unit, enemy) or ()

    return Triggers(rule, moment, run, on, (phase,), turn)


def after_shooting(
    rule: str, deed: Deed, only: tuple[str, ...] = (), unless: tuple[str, ...] = (), weapon: str = ""
) -> Triggers:
    """In its own Shooting phase, its holder picks an enemy that the rule's bearers hit."""

    def among(play: Play, models: tuple[Model, ...], moment: Attacked) -> list[Unit]:
        def is_its_own(shot: Shot) -> bool:
            return shot.model in models and weapon in ("", shot.name(play))

        hit = [each.target for each in moment.strikes if each.hits and any(map(is_its_own, each.shots))]
        allowed = (enemy for enemy in moment.targets if enemy in hit and not play.is_a(enemy, *unless))
        return [enemy for enemy in allowed if not only or play.is_a(enemy, *only)]

    return picks(rule, Attacked, among, deed, "shooting", on="self")


def leaves(state: str, until: Until = durations.PHASE) -> Deed:
    """The unit holds the rule `state` for a time."""

    def deed(play: Play, rule: str, unit: Unit, other: Unit) -> None:
        play.grant(state, other, ending(until, unit.seat), rule)
        play.report(rule, "{} is {}.", other, RULES[state].name, seat=unit.seat)

    return deed


def passes(play: Play, seat: int, rule: str, about: Unit, needs: int, dice: int = 1) -> Flow[bool]:
    """Whether the dice add up to `needs`."""
    name = RULES[rule].name
    faces = yield from roll(seat, rule, f"{name}: {about}", dice)
    passed = sum(faces) >= needs
    shown = tuple(Die(face, passed) for face in faces)
    play.report(rule, "{} needs {}+ for {}.", name, needs, about, seat=seat, dice=shown)
    return passed


def mortal_wounds_on(needs: Callable[[Play, Unit], int], wounds: str) -> Deed:
    """A D6 against what is needed for that enemy, and mortal wounds if it passes."""

    def deed(play: Play, rule: str, unit: Unit, enemy: Unit) -> Flow[None]:
        if play.living(enemy) and (yield from passes(play, unit.seat, rule, enemy, needs(play, enemy))):
            yield from suffer(play, enemy, Dice.parse(wounds), rule, unit)

    return deed


def return_bodyguards(play: Play, unit: Unit, most: int, rule: str) -> Flow[None]:
    """Its owner chooses among the dead only where they differ."""
    for _ in range(most):
        kinds = {play.miniature(model): model for model in fallen(play, unit) if play.is_bodyguard(model)}
        if not kinds:
            return
        offers = [
            Choice(model.id, kind.name, rule, ", ".join(weapon.name for weapon in kind.weapons))
            for kind, model in kinds.items()
        ]
        taken, _ = yield from ask(unit.seat, rule, lambda: f"Which model returns to {unit}?", offers.copy)
        if not revive(play, play.model(taken.id), rule):
            play.report(rule, "{} has no room for another model.", unit, seat=unit.seat)
            return


def spend(play: Play, rule: str, seat: int, until: str, by: str = "army") -> None:
    """For a rule that an army, or the model with the id `by`, has only once in that time."""
    note(play, rule, seat, by, until)


def is_spent(play: Play, rule: str, seat: int, by: str = "army") -> bool:
    return by in noted(play, rule, seat)
