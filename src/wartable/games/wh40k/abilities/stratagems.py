"""Builders for stratagems, and for abilities that are used like them."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Generic, TypeVar, cast

from msgspec.structs import replace

from wartable.engine.decisions import PASS, Option
from wartable.engine.flow import Choice, Flow, ask
from wartable.games.wh40k import durations
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.declaring import Declaration, Usable, having, may, triggered
from wartable.games.wh40k.abilities.effects import Until, ending, successes
from wartable.games.wh40k.abilities.moments import Fell, Moment, Targeted
from wartable.games.wh40k.abilities.timings import BEFORE_MOVING_OR_CHARGING, TARGETED_IN_MELEE, When
from wartable.games.wh40k.abilities.weighing import Measure, detour_worth, harm, value
from wartable.games.wh40k.content import RULES
from wartable.games.wh40k.ground.terrain import Area, Site
from wartable.games.wh40k.picking import Weighed
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit

# Keywords that the target needs, or a test of it.
Who = str | Callable[[Play, Unit], object]
Aim = TypeVar("Aim", Unit, Site, Area)


def stratagem(
    rule: str,
    cost: int | None,
    when: When | tuple[When, ...],
    *who: Who,
    only: Callable[[Play, Unit, Any], object] | None = None,
    effect: Callable[[Play, Unit, Any], Flow[None] | None] | None = None,
    until: Until = durations.PHASE,
    measure: Measure | None = None,
    worth: Measure | None = None,
    once: bool = False,
) -> tuple[Usable, ...]:
    """With no `effect`, its target holds `rule` until `until`, and other declarations say what that does.

    With no `worth`, it is worth what holding `rule` adds to `measure`, or else to its timing's measure.
    `only` is a test that needs the moment too. With no `cost` it is an ability of the units that hold `rule`.
    """

    def grant(play: Play, unit: Unit, moment: Moment) -> None:
        play.grant(rule, unit, ending(until, unit.seat))

    def usable(timing: When) -> Usable:
        def targets(play: Play, seat: int, moment: Moment) -> Iterable[Unit]:
            return (
                unit
                for unit in timing.units(play, seat, moment)
                if unit.seat == seat
                and all(play.is_a(unit, test) if isinstance(test, str) else test(play, unit) for test in who)
                and timing.only(play, unit, moment)
                and (not only or only(play, unit, moment))
            )

        def gain(play: Play, unit: Unit, moment: Moment) -> float:
            rate = measure or timing.measure
            return max(0.0, rate(play.supposing(rule, unit), unit, moment) - rate(play, unit, moment))

        return Usable(
            rule=rule,
            cost=cost,
            moment=timing.moment,
            phases=timing.phases,
            turn=timing.turn,
            window=timing.window,
            targets=targets,
            effect=effect or grant,
            worth=worth or gain,
            once=once,
            keywords=tuple(test for test in who if isinstance(test, str)),
        )

    return tuple(map(usable, when if isinstance(when, tuple) else (when,)))


def aimed(
    rule: str,
    cost: int | None,
    when: When | tuple[When, ...],
    *who: Who,
    at: Callable[[Play, Unit], Iterable[Aim]],
    effect: Callable[[Play, Unit, Aim], Flow[None] | None],
    worth: Callable[[Play, Unit, Aim], float],
) -> tuple[Usable, ...]:
    """One whose target then picks a unit, an objective or a terrain area."""

    def use(play: Play, unit: Unit, moment: Moment) -> Flow[None]:
        if aim := (
            yield from pick_aim(play, unit.seat, rule, partial(at, play, unit), partial(worth, play, unit))
        ):
            yield from effect(play, unit, aim) or ()

    return stratagem(
        rule,
        cost,
        when,
        *who,
        only=lambda play, unit, moment: any(at(play, unit)),
        effect=use,
        worth=lambda play, unit, moment: max(worth(play, unit, aim) for aim in at(play, unit)),
    )


class _Aimed(Weighed, Generic[Aim]):
    def __init__(self, aim: Aim, rule: str, worth: Callable[[], float]) -> None:
        super().__init__(f"unit:{aim.id}" if isinstance(aim, Unit) else aim.id, aim.name, rule, worth)
        self.aim: Aim = aim
        self.group = "aim"

    def describe(self) -> Option:
        is_standing = isinstance(self.aim, Unit) and self.aim.place == "table"
        return replace(super().describe(), target=self.aim.id if is_standing else None)


def pick_aim(
    play: Play, seat: int, rule: str, options: Callable[[], Iterable[Aim]], worth: Callable[[Aim], float]
) -> Flow[Aim | None]:
    """None if a table ruling has left nothing to pick."""

    def offers() -> list[Choice]:
        found: list[Choice] = [_Aimed(aim, rule, partial(worth, aim)) for aim in options()]
        return found or [Choice(PASS, "Go on", rule)]

    taken, _ = yield from ask(seat, rule, lambda: f"Pick the target of {RULES[rule].name}.", offers)
    if not isinstance(taken, _Aimed):
        return None
    play.report(rule, "{} picks {}.", play.side(seat), taken.aim.name, seat=seat)
    return cast(Aim, taken.aim)


def inflicts(rule: str, *grants: str, until: Until = durations.PHASE) -> Callable[[Play, Unit, Unit], None]:
    """An `effect` for `aimed`: the picked unit holds `grants`, or else `rule`."""

    def effect(play: Play, unit: Unit, victim: Unit) -> None:
        for each in grants or (rule,):
            play.grant(each, victim, ending(until, unit.seat), source=rule)

    return effect


def through_terrain(rule: str, cost: int, *who: Who) -> tuple[Declaration, ...]:
    """For a phase, its normal, advance and charge moves pass through terrain features."""
    return (
        *stratagem(rule, cost, BEFORE_MOVING_OR_CHARGING, *who, worth=detour_worth),
        having(rule, may(permits.THROUGH_TERRAIN)),
    )


def fights_on_death(rule: str, cost: int, needs: int, *who: Who) -> tuple[Declaration, ...]:
    """For a phase, each of its models that falls before it has fought may stay until it has."""

    def linger(play: Play, unit: Unit, moment: Fell) -> Flow[None]:
        if not unit.has("fought") and (yield from successes(play, unit.seat, rule, 1, needs)):
            moment.model.life = "lingering"
            name = play.miniature(moment.model).name
            play.report(rule, "A {} will fight before it falls.", name, seat=unit.seat)

    def worth(play: Play, unit: Unit, moment: Targeted) -> float:
        if unit.has("fought"):
            return 0.0
        lost = harm(play, moment.unit, unit, melee=True) / max(1, value(play, unit))
        return lost * harm(play, unit, moment.unit, melee=True) * (7 - needs) / 6

    return (*stratagem(rule, cost, TARGETED_IN_MELEE, *who, worth=worth), triggered(rule, Fell, linger))


def is_attached(play: Play, unit: Unit) -> bool:
    return play.is_attached(unit)


def is_unattached(play: Play, unit: Unit) -> bool:
    return not play.is_attached(unit)


def is_engaged(play: Play, unit: Unit) -> bool:
    return bool(play.survey.foes(unit))


def is_unengaged(play: Play, unit: Unit) -> bool:
    return not play.survey.foes(unit)


def is_warlord(play: Play, unit: Unit) -> bool:
    return any(play.recruit(model).warlord for model in play.living(unit))
