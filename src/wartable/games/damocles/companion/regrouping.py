"""What changes the units themselves: reforming, splitting, dismounting and summoning."""

from collections.abc import Callable
from functools import partial
from typing import Final

from wartable.engine.companion_panels import Done, Filling
from wartable.engine.decisions import Answer
from wartable.engine.flow import Flow
from wartable.engine.scene import Label
from wartable.games.damocles import vocabulary as v
from wartable.games.damocles.combat.removal import parts
from wartable.games.damocles.combat.wounds import condition
from wartable.games.damocles.companion.state import Play
from wartable.games.damocles.state import Unit
from wartable.games.damocles.tactical.mounts import Unsaddle, _dismount, _remount
from wartable.games.damocles.tactical.splitting import _halve, _reform
from wartable.games.damocles.tactical.summoning import can_summon
from wartable.games.damocles.units import base_of, reshape

MOST_UNITS: Final = 400  # well within what a state may hold


def offer(panel: Filling, play: Play, unit: Unit) -> None:
    recruit, has_room = play.recruit(unit), len(play.state.units) < MOST_UNITS
    rides = recruit.on_foot and unit.form == "profile" and "dismount" not in unit.uses
    changes: tuple[tuple[object, str, str, Callable[[Play, Unit], Done]], ...] = (
        (unit.groups == 2 and 2 * unit.wounds <= play.most_wounds(unit), "Reform", "reform", _reform_squad),
        (unit.groups == 2 and unit.wounds > 1 and has_room, "Split", "split", _split),
        (rides and not recruit.mount, "Dismount", "dismount", _get_down),
        (rides and recruit.mount and unit.wounds > 1 and has_room, "Dismount", "monstrous-mounts", _unsaddle),
        (_mounts_of(play, unit), "Remount", "monstrous-mounts", _saddle),
        (unit.dismounted, "Remount", "dismount", _remount),
        (can_summon(play, unit) and has_room, "Summon", "summoned-units", _summon),
    )
    for may, name, rule, change in changes:
        if may:
            panel.press(name.lower(), Label(name, rule), partial(change, play, unit), minor=True)


def _reform_squad(play: Play, unit: Unit) -> None:
    _reform(play, unit)
    unit.routs = condition(play, unit)  # only further losses owe a roll
    _break_formation(play, unit)


def _split(play: Play, unit: Unit) -> None:
    """Evenly. A half that the players then leave worse off than the whole was owes a rout roll."""
    before = condition(play, unit)
    for half in _halve(play, unit, unit.wounds // 2, None):
        half.routs = min(before, condition(play, half))
    _break_formation(play, unit)
    play.report("split", "{} splits off.", play.state.units[-1], seat=unit.seat)


def _break_formation(play: Play, unit: Unit) -> None:
    formations = {(unit.id, v.SQUARE), (unit.id, v.IN_LINE)}
    play.state.facts = tuple(each for each in play.state.facts if each not in formations)


def _get_down(play: Play, unit: Unit) -> None:
    _dismount(play, unit)
    unit.routs = max(unit.routs, condition(play, unit))


class _Unsaddling(Unsaddle):
    def settle(self, pair: tuple[Unit, Unit], angle: float, before: int) -> Flow[None]:
        for part in pair:
            part.routs = condition(self.play, part)
        self.play.report(self.rule, "{} and {} part company.", *pair, seat=self.unit.seat)
        yield from ()


def _unsaddle(play: Play, unit: Unit) -> Flow[None]:
    return _Unsaddling(play, unit).perform(Answer("dismount", facing=0.0))


def _mounts_of(play: Play, riders: Unit) -> Unit | None:
    others = parts(play, riders) if riders.form == "on_foot" else ()
    able = (each for each in others if each.form == "mount" and each.where == "waiting")
    return next((each for each in able if play.models(each) == play.models(riders)), None)


def _saddle(play: Play, riders: Unit) -> None:
    mounts, whole = _mounts_of(play, riders), play.recruit(riders).profile
    assert mounts
    lost = sum(play.most_wounds(part) - part.wounds for part in (riders, mounts))
    before = min(condition(play, riders), condition(play, mounts))
    riders.points, mounts.points, mounts.where = riders.points + mounts.points, 0.0, "merged"
    reshape(
        play, riders, "profile", riders.groups, max(1, whole.wounds * whole.models * riders.groups - lost)
    )
    riders.routs = min(before, condition(play, riders))
    play.report("monstrous-mounts", "{} remounts, with {} W.", riders, riders.wounds, seat=riders.seat)


def _summon(play: Play, unit: Unit) -> None:
    profile = play.recruit(unit).summons
    assert profile
    name = f"{profile.name} {1 + sum(other.form == 'summons' for other in play.army(unit.seat))}"
    new = Unit(
        play.new_id("u"), unit.seat, name, unit.recruit, "summons", 1, 0.0, 0, base_of(play.house, profile, 1)
    )
    play.state.units.append(new)
    reshape(play, new, "summons", 1, profile.wounds * profile.models)
    play.report("summoned-units", "{} summons {}.", unit, new, seat=unit.seat)
