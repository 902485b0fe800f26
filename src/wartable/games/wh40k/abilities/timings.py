"""The WHEN lines that stratagems share, each with the units that could be its target."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, Final

from wartable.games.wh40k import sight
from wartable.games.wh40k.abilities import moments
from wartable.games.wh40k.abilities.weighing import Measure, its_attacks, its_safety, its_turn
from wartable.games.wh40k.attacks import aiming
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.profiles import Turn
from wartable.games.wh40k.state import Phase, Unit


def _on_table(play: Play, seat: int, moment: moments.Moment) -> list[Unit]:
    return play.on_table(seat)


@dataclass(frozen=True)
class When:
    """`measure` is what a rule that is granted at this time would usually improve."""

    moment: type[moments.Moment]
    phases: tuple[Phase, ...] = ()
    turn: Turn = "either"
    units: Callable[[Play, int, Any], Iterable[Unit]] = _on_table
    measure: Measure = its_turn
    only: Callable[[Play, Unit, Any], object] = lambda play, unit, moment: True  # checked last

    @property
    def window(self) -> str:
        return "reactions" if self.turn == "enemy" or self.moment is moments.Targeted else "stratagems"


def start_of(*phases: Phase, turn: Turn = "either") -> When:
    """With no phase, of any."""
    return When(moments.PhaseBegins, phases, turn)


def end_of(*phases: Phase, turn: Turn = "either") -> When:
    return When(moments.PhaseEnds, phases, turn)


def anywhere(when: When) -> When:
    """For a unit that is embarked or in reserves too (01.02.04)."""
    return replace(when, units=lambda play, seat, moment: play.units(seat))


def itself(play: Play, seat: int, moment: moments.OfUnit) -> list[Unit]:
    return [moment.unit]


def _targets(play: Play, seat: int, moment: moments.Targeted) -> tuple[Unit, ...]:
    return moment.targets


def _its_foes(play: Play, seat: int, moment: moments.OfUnit) -> list[Unit]:
    return play.survey.foes(moment.unit)


def _could_shoot(play: Play, unit: Unit, moment: moments.Moment) -> bool:
    """With any of its guns, as a stratagem may free those that an advance or a fight has stilled."""
    if not aiming.kind_for(play, unit):
        return False
    kinds = {play.miniature(model) for model in play.models(unit)}
    guns = [p for kind in kinds for weapon in kind.weapons for p in weapon.profiles if not p.is_melee]
    if not guns:
        return False
    near = play.survey.near(unit, max(gun.range for gun in guns) + aiming.MOST_EXTRA_RANGE, 1 - unit.seat)
    return any(gun.has("indirect-fire") for gun in guns) or any(sight.sees(play, unit, e) for e in near)


def _has_a_shot(play: Play, unit: Unit, moment: moments.Moment) -> bool:
    return aiming.has_target(play, unit, aiming.kinds_for(play, unit))


def _is_standing(play: Play, unit: Unit, moment: moments.Moment) -> bool:
    return unit.place == "table" and not unit.has("set-up")


def _is_waiting(play: Play, unit: Unit, moment: moments.Moment) -> bool:
    return unit.place == "reserves"


def _has_charged(play: Play, unit: Unit, moment: moments.Moved) -> bool:
    return moment.kind == "charge"


YOUR_COMMAND: Final = When(moments.Commanding, turn="own")
ENEMY_SHOCK_STEP: Final = When(moments.ShockStep, turn="enemy")
END_OF_ENEMY_TURN: Final = When(moments.TurnEnds, turn="enemy")

# A rule for a unit "that has not been selected" is offered as it is selected, before it does anything.
SELECTED_TO_MOVE: Final = When(moments.Choosing, ("movement",), "own", itself, only=_is_standing)
SELECTED_TO_ARRIVE: Final = When(moments.Choosing, ("movement",), "own", itself, only=_is_waiting)
ARRIVING_RAPIDLY: Final = When(moments.Choosing, ("movement",), "enemy", itself, only=_is_waiting)
SELECTED_TO_SHOOT: Final = When(moments.Choosing, ("shooting",), "own", itself, its_attacks, _could_shoot)
SELECTED_TO_FIGHT: Final = When(moments.Choosing, ("fight",), "either", itself, its_attacks)
SELECTED_TO_ATTACK: Final = (SELECTED_TO_SHOOT, SELECTED_TO_FIGHT)
# For what only improves the shots that a unit already has, and would be wasted without one.
ABOUT_TO_SHOOT: Final = When(moments.Choosing, ("shooting",), "own", itself, its_attacks, _has_a_shot)
ABOUT_TO_ATTACK: Final = (ABOUT_TO_SHOOT, SELECTED_TO_FIGHT)
# For what is not about the unit's own guns: as the phase starts, and again when the unit is picked.
YOUR_SHOOTING: Final = (
    start_of("shooting", turn="own"),
    When(moments.Choosing, ("shooting",), "own", itself),
)
# For what may come before or after the unit's own shots, or after everybody's.
DURING_YOUR_SHOOTING: Final = (
    When(moments.Choosing, ("shooting",), "own", itself),
    When(moments.Attacked, ("shooting",), "own", itself),
    end_of("shooting", turn="own"),
)
BEFORE_MOVING_OR_CHARGING: Final = (SELECTED_TO_MOVE, start_of("charge", turn="own"))

TARGETED_BY_GUNS: Final = When(moments.Targeted, ("shooting",), "enemy", _targets, its_safety)
TARGETED_IN_MELEE: Final = When(
    moments.Targeted, ("fight",), "either", _targets, its_safety, lambda play, unit, moment: moment.melee
)
TARGETED: Final = (TARGETED_BY_GUNS, When(moments.Targeted, ("fight",), "either", _targets, its_safety))

AFTER_ATTACKING: Final = (
    When(moments.Attacked, ("shooting",), "own", itself),
    When(moments.Attacked, ("fight",), "either", itself),
)

STARTING_AN_ACTION: Final = When(moments.Acting, ("shooting",), "own", itself, its_attacks)
AFTER_CHARGING: Final = When(moments.Moved, ("charge",), "own", itself, only=_has_charged)
FOE_FALLS_BACK: Final = When(moments.FallingBack, ("movement",), "enemy", _its_foes)
MODEL_DESTROYED: Final = When(moments.Fell, units=itself)
DESTROYED: Final = When(moments.Destroyed, units=itself)
DESTROYED_IN_FIGHT: Final = When(moments.Destroyed, ("fight",), units=itself)
