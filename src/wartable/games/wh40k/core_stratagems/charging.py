"""Crushing Impact (15.06) and Heroic Intervention (15.11)."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Final

from wartable.engine.events import Die
from wartable.engine.flow import Flow, roll
from wartable.games.wh40k.abilities.declaring import Usable
from wartable.games.wh40k.abilities.moments import Moment, Moved, PhaseEnds
from wartable.games.wh40k.attacks.situations import defence
from wartable.games.wh40k.core_stratagems.shared import worth_of_a_wound
from wartable.games.wh40k.deaths import bury, suffer
from wartable.games.wh40k.phases import charge
from wartable.games.wh40k.picking import pick_unit
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit
from wartable.games.wh40k.tactics.worth import melee_worth

IMPACT_NEEDS: Final = 5
MOST_IMPACT: Final = 6
FRAY_RANGE: Final = 6


def _rammers(play: Play, seat: int, moment: Moved) -> list[Unit]:
    unit = moment.unit
    is_able = moment.kind == "charge" and play.is_a(unit, "MONSTER", "VEHICLE")
    return [unit] if is_able and play.survey.foes(unit) else []


def _impact_dice(play: Play, unit: Unit, target: Unit) -> int:
    engaged = zip(play.models(unit), play.survey.engaged(unit, target), strict=True)
    return max(defence(play, model).toughness for model, is_engaged in engaged if is_engaged)


def _ram(play: Play, unit: Unit, moment: Moment) -> Flow[None]:
    rule = "crushing-impact"
    target = yield from pick_unit(
        play, unit.seat, rule, f"Whom does {unit} crush?", lambda: play.survey.foes(unit)
    )
    if not target:
        return
    faces = yield from roll(unit.seat, rule, f"{unit} crushes {target}", _impact_dice(play, unit, target))
    dice = tuple(Die(face, face >= IMPACT_NEEDS) for face in faces)
    play.report(rule, "Each 5+ hurts {}, and each 1 hurts {}.", target, unit, seat=unit.seat, dice=dice)
    for victim, wounds in ((target, sum(face >= IMPACT_NEEDS for face in faces)), (unit, faces.count(1))):
        if wounds:
            yield from suffer(play, victim, min(MOST_IMPACT, wounds), rule, unit, now=False)
    yield from bury(play)


def _ram_worth(play: Play, unit: Unit, moment: Moment) -> float:
    own = worth_of_a_wound(play, unit)
    return max(
        _impact_dice(play, unit, foe) * (worth_of_a_wound(play, foe) / 3 - own / 6)
        for foe in play.survey.foes(unit)
    )


CRUSHING_IMPACT: Final = Usable(
    rule="crushing-impact",
    cost=1,
    moment=Moved,
    phases=("charge",),
    turn="own",
    targets=_rammers,
    effect=_ram,
    worth=_ram_worth,
)


def _intervention(rule: str, cost: int, allowed: Callable[[Play, Unit, Unit], bool], cap: int) -> Usable:
    """One mode of Heroic Intervention."""

    def enemies(play: Play, unit: Unit) -> list[Unit]:
        return [enemy for enemy in charge.in_reach(play, unit) if allowed(play, unit, enemy)]

    def heroes(play: Play, seat: int, moment: Moment) -> Iterator[Unit]:
        for unit in play.on_table(seat):
            is_able = not play.is_a(unit, "VEHICLE") or play.is_a(unit, "CHARACTER", "WALKER")
            if is_able and charge.may_charge(play, unit) and enemies(play, unit):
                yield unit

    def worth(play: Play, unit: Unit, moment: Moment) -> float:
        return max(
            charge.chance_of(play.survey.gap(unit, enemy) + 1) * melee_worth(play, unit, enemy)
            for enemy in enemies(play, unit)
        )

    def detail(play: Play, unit: Unit, moment: Moment) -> str:
        return f"{unit} charges now. {charge.prospects(play, unit, enemies(play, unit)[0])}"

    return Usable(
        rule=rule,
        counts_as="heroic-intervention",
        cost=cost,
        moment=PhaseEnds,
        phases=("charge",),
        turn="enemy",
        targets=heroes,
        effect=lambda play, unit, moment: charge.charge(play, unit, partial(allowed, play, unit), cap),
        worth=worth,
        detail=detail,
        window="reactions",
    )


LEAP_TO_DEFEND: Final = _intervention(
    "heroic-intervention", 1, lambda play, unit, enemy: enemy.has("charged"), charge.CHARGE_RANGE
)
INTO_THE_FRAY: Final = _intervention(
    "into-the-fray", 2, lambda play, unit, enemy: play.survey.within(unit, enemy, FRAY_RANGE), FRAY_RANGE
)
