"""Builders for the abilities that any faction has: auras, and picking an enemy to harm or to mark."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal

from wartable.dice import Dice
from wartable.engine.flow import Flow
from wartable.games.wh40k import durations, sight
from wartable.games.wh40k.abilities.announcing import announce
from wartable.games.wh40k.abilities.declaring import Confers, Gives, Holder, Triggers
from wartable.games.wh40k.abilities.effects import Until, ending, passes, pick
from wartable.games.wh40k.abilities.holding import holds
from wartable.games.wh40k.abilities.moments import Attacked, Fell, Moment, Singled
from wartable.games.wh40k.abilities.reach import around, bearers_near
from wartable.games.wh40k.attacks.sequence import Shot
from wartable.games.wh40k.content import RULES
from wartable.games.wh40k.deaths import suffer
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.profiles import Turn
from wartable.games.wh40k.state import Model, Phase, Unit

# The enemies that a rule may pick, given the models that bear it and the moment.
Among = Callable[[Play, tuple[Model, ...], Any], Iterable[Unit]]
# What a rule does, given its id, its holder and the unit that was picked.
Deed = Callable[[Play, str, Unit, Unit], Flow[None] | None]


def friendly_aura(rule: str, inches: float, *phrases: str) -> Confers:
    """Friends within range that fit any of the phrases share the rule with its bearer (22.01)."""

    def reaches(play: Play, seat: int, unit: Unit) -> object:
        return (
            unit.seat == seat and bearers_near(play, seat, rule, unit, inches) and play.is_a(unit, *phrases)
        )

    return Confers(rule, rule, reaches, Gives(rule, rule, "friend", phrases))


def enemy_aura(rule: str, inches: float, grants: str, unless: tuple[str, ...] = ()) -> Confers:
    def reaches(play: Play, seat: int, unit: Unit) -> object:
        return (
            unit.seat != seat
            and bearers_near(play, seat, rule, unit, inches)
            and not play.is_a(unit, *unless)
        )

    return Confers(rule, grants, reaches, Gives(rule, grants, "enemy", unless=unless))


def within(inches: float, visible: bool = False) -> Among:
    def among(play: Play, models: tuple[Model, ...], moment: object) -> list[Unit]:
        near = around(play, models, inches, 1 - models[0].seat) if models else []
        return [e for e in near if not visible or any(sight.sees(play, model, e) for model in models)]

    return among


def engaged(play: Play, models: tuple[Model, ...], moment: object) -> list[Unit]:
    unit = play.unit(models[0].unit)
    places = [play.models(unit).index(model) for model in models]
    return [foe for foe in play.survey.foes(unit) if any(play.survey.engaged(unit, foe)[n] for n in places)]


def picks(
    rule: str,
    moment: type[Moment],
    among: Among,
    deed: Deed,
    phase: Phase,
    turn: Turn = "own",
    on: Literal["self", "each"] = "each",
    only: tuple[str, ...] = (),
    unless: tuple[str, ...] = (),
) -> Triggers:
    """At a moment, its holder picks one enemy and does something to it. `only` and `unless` are keywords."""

    def enemies(play: Play, models: tuple[Model, ...], now: Moment) -> list[Unit]:
        allowed = (enemy for enemy in among(play, models, now) if not play.is_a(enemy, *unless))
        return [enemy for enemy in allowed if not only or play.is_a(enemy, *only)]

    def run(play: Play, holder: Holder, now: Moment) -> Flow[None]:
        unit = holder.unit
        if not unit or unit.place != "table":
            return
        if enemy := (yield from pick(play, unit.seat, rule, lambda: enemies(play, holder.models, now))):
            yield from deed(play, rule, unit, enemy) or ()
            yield from announce(play, Singled(unit, rule, enemy))

    def has_a_pick(play: Play, holder: Holder, now: Moment) -> object:
        return holder.unit and holder.unit.place == "table" and enemies(play, holder.models, now)

    gives = None
    if isinstance(deed, _Leaves):
        gives = Gives(
            rule, deed.state, "enemy", only, unless, phase=phase if deed.until == durations.PHASE else None
        )
    return Triggers(rule, moment, run, on, (phase,), turn, gives, has_a_pick)


def after_shooting(
    rule: str, deed: Deed, only: tuple[str, ...] = (), unless: tuple[str, ...] = (), weapon: str = ""
) -> Triggers:
    """In its own Shooting phase, its holder picks an enemy that it hit.

    Any model of an attached unit counts (19.04), unless the hit must be from a bearer's `weapon`.
    """

    def among(play: Play, models: tuple[Model, ...], moment: Attacked) -> list[Unit]:
        def is_its_own(shot: Shot) -> bool:
            return not weapon or (shot.model in models and shot.name(play) == weapon)

        hit = [each.target for each in moment.strikes if each.hits and any(map(is_its_own, each.shots))]
        return [enemy for enemy in moment.targets if enemy in hit]

    return picks(rule, Attacked, among, deed, "shooting", on="self", only=only, unless=unless)


@dataclass(frozen=True)
class _Leaves:
    state: str
    until: Until

    def __call__(self, play: Play, rule: str, unit: Unit, other: Unit) -> None:
        play.grant(self.state, other, ending(self.until, unit.seat), rule)
        play.report(rule, "{} is {}.", other, RULES[self.state].name, seat=unit.seat)


def leaves(state: str, until: Until = durations.PHASE) -> Deed:
    """The unit holds the rule `state` for a time."""
    return _Leaves(state, until)


def mortal_wounds_on(needs: Callable[[Play, Unit], int], wounds: str, psychic: bool = False) -> Deed:
    """A D6 against what is needed for that enemy, and mortal wounds if it passes."""

    def deed(play: Play, rule: str, unit: Unit, enemy: Unit) -> Flow[None]:
        if play.living(enemy) and (yield from passes(play, unit.seat, rule, enemy, needs(play, enemy))):
            yield from suffer(play, enemy, Dice.parse(wounds), rule, unit, psychic=psychic)

    return deed


def slayer_of(play: Play, moment: Fell, seat: int, rule: str) -> Unit | None:
    """The seat's unit with that rule, if this is the last model of an enemy that it has destroyed."""
    victim, last = moment.unit, moment.model
    if victim.seat == seat or not last.slayer or play.living(victim) or last is not play.models(victim)[-1]:
        return None
    slayer = play.unit(last.slayer)
    return slayer if holds(play, slayer, rule) else None


def slain_by(rule: str) -> Callable[[Play, Holder, Fell], object]:
    """The same, as the `only` of a trigger."""
    return lambda play, holder, moment: slayer_of(play, moment, holder.seat, rule)
