"""Explosives (15.05), Fire Overwatch (15.08) and Smokescreen (15.10)."""

from collections.abc import Iterator
from typing import Final

from wartable.engine.events import Die
from wartable.engine.flow import Flow, roll
from wartable.games.wh40k import sight
from wartable.games.wh40k.abilities.declaring import Usable, attacked, plus
from wartable.games.wh40k.abilities.facts import RANGED
from wartable.games.wh40k.abilities.moments import Choosing, Moment, PhaseBegins, PhaseEnds
from wartable.games.wh40k.attacks.aiming import has_target, kind_for, shots_at
from wartable.games.wh40k.attacks.volleys import best_together, harm_of
from wartable.games.wh40k.core_stratagems.shared import worth_of_a_wound
from wartable.games.wh40k.deaths import suffer
from wartable.games.wh40k.keywords import fits_any
from wartable.games.wh40k.phases.shooting import shoot
from wartable.games.wh40k.picking import pick_unit
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit
from wartable.games.wh40k.tactics.worth import threatened_by_guns

EXPLOSIVES_RANGE: Final = 8
EXPLOSIVES_DICE: Final = 6
EXPLOSIVES_NEED: Final = 4


def _in_throwing_range(play: Play, unit: Unit) -> list[Unit]:
    survey = play.survey
    armed = [m for m in play.models(unit) if fits_any(play.miniature(m).keywords, ("GRENADES", "EXPLOSIVES"))]
    return [
        enemy
        for enemy in survey.near(unit, EXPLOSIVES_RANGE, 1 - unit.seat)
        if not survey.foes(enemy)
        and any(survey.within(m, enemy, EXPLOSIVES_RANGE) and sight.sees(play, m, enemy) for m in armed)
    ]


def _throwers(play: Play, seat: int, moment: Choosing) -> list[Unit]:
    unit = moment.unit
    is_able = kind_for(play, unit) == "normal-shooting" and not play.survey.foes(unit)
    return [unit] if is_able and _in_throwing_range(play, unit) else []


def _throw(play: Play, unit: Unit, moment: Moment) -> Flow[None]:
    prompt = f"Whom does {unit} throw explosives at?"
    target = yield from pick_unit(
        play, unit.seat, "explosives", prompt, lambda: _in_throwing_range(play, unit)
    )
    if target:
        faces = yield from roll(unit.seat, "explosives", f"{unit} throws explosives", EXPLOSIVES_DICE)
        dice = tuple(Die(face, face >= EXPLOSIVES_NEED) for face in faces)
        play.report("explosives", "Each 4+ is a mortal wound.", seat=unit.seat, dice=dice)
        yield from suffer(play, target, sum(face >= EXPLOSIVES_NEED for face in faces), "explosives", unit)


def _explosives_worth(play: Play, unit: Unit, moment: Moment) -> float:
    return EXPLOSIVES_DICE / 2 * max(worth_of_a_wound(play, e) for e in _in_throwing_range(play, unit))


EXPLOSIVES: Final = Usable(
    rule="explosives",
    cost=1,
    moment=Choosing,
    phases=("shooting",),
    turn="own",
    targets=_throwers,
    effect=_throw,
    worth=_explosives_worth,
)


def _watchers(play: Play, seat: int, moment: Moment) -> Iterator[Unit]:
    for unit in play.on_table(seat):
        is_able = not play.survey.foes(unit) and "TITANIC" not in play.keywords(unit)
        if is_able and has_target(play, unit, ["snap-shooting"]):
            yield unit


def _best_snap_shot(play: Play, unit: Unit) -> tuple[Unit, float]:
    """The target that it would cost most points, and the mean wounds."""
    volleys = (shots_at(play, unit, enemy, "snap-shooting") for enemy in play.on_table(1 - unit.seat))
    harms = (
        (shots[0].target, sum(harm_of(play, shot) for shot in best_together(play, shots)))
        for shots in volleys
        if shots
    )
    return max(harms, key=lambda harm: harm[1] * worth_of_a_wound(play, harm[0]))


def _overwatch_worth(play: Play, unit: Unit, moment: Moment) -> float:
    target, wounds = _best_snap_shot(play, unit)
    return wounds * worth_of_a_wound(play, target)


def _overwatch_detail(play: Play, unit: Unit, moment: Moment) -> str:
    target, wounds = _best_snap_shot(play, unit)
    return f"{unit} shoots one target, hitting only on 6s: about {max(0, wounds):.1f} wounds on {target}."


FIRE_OVERWATCH: Final = Usable(
    rule="fire-overwatch",
    cost=1,
    moment=PhaseEnds,
    phases=("movement",),
    turn="enemy",
    targets=_watchers,
    effect=lambda play, unit, moment: shoot(play, unit, snap=True, committed=True),
    worth=_overwatch_worth,
    detail=_overwatch_detail,
    window="reactions",
)

SMOKESCREEN: Final = Usable(
    rule="smokescreen",
    cost=1,
    moment=PhaseBegins,
    phases=("shooting",),
    turn="enemy",
    targets=lambda play, seat, moment: (u for u in play.on_table(seat) if "SMOKE" in play.keywords(u)),
    effect=lambda play, unit, moment: play.grant("smokescreen", unit),
    worth=lambda play, unit, moment: threatened_by_guns(play, unit) / 5,
    window="reactions",
)
# `sight` gives cover to the units behind it.
IN_SMOKE: Final = attacked("smokescreen", plus("cover", 0), when=RANGED)
