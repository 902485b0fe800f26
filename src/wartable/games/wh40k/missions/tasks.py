"""The 12 actions that missions allow. Each starts in its side's Shooting phase."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Final

from msgspec.structs import replace

from wartable.games.wh40k import objectives
from wartable.games.wh40k.missions.positions import is_at
from wartable.games.wh40k.missions.reckoning import Reckoning
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Deed, Token, Unit


def _controls(play: Play, unit: Unit, place: str) -> bool:
    return objectives.would_control(play, unit, objectives.site(play, place))


def _is_unopposed(play: Play, unit: Unit, place: str) -> bool:
    return not any(is_at(play, enemy, place) for enemy in play.on_table(1 - unit.seat))


@dataclass(frozen=True)
class Task:
    missions: tuple[str, ...]
    places: Callable[[Reckoning], Iterable[str]]
    once: bool = False  # in a turn. Otherwise it is once in a turn at each place.
    marks: bool = False  # it leaves an operation marker
    first_round: int = 1
    # What must hold as the turn ends. With none it completes at once.
    completes: Callable[[Play, Unit, str], bool] | None = _controls
    sight: int = 0  # with this its places are enemy units, which must be visible within this range


def _away(now: Reckoning) -> list[str]:
    return [site.id for site in now.play.layout.sites if site.home != now.half]


def _unmarked(now: Reckoning) -> list[str]:
    return [site for site in _away(now) if site not in now.marked]


def _central(now: Reckoning) -> list[str]:
    return [site.id for site in now.play.layout.sites if site.role == "central"]


def _sweepable(now: Reckoning) -> list[str]:
    return _central(now) if len(now.relics) > 1 else []


def _trappable(now: Reckoning) -> list[str]:
    regions, away = now.regions, _away(now)
    areas = (a for a in regions.areas if a not in regions.in_zone[now.half] or regions.site_of.get(a) in away)
    return [area for area in areas if area not in now.marked]


def _in_enemy_territory(now: Reckoning) -> list[str]:
    return [area for area in now.regions.areas if area in now.regions.in_territory[now.enemy_half]]


def _outside_own_territory(now: Reckoning) -> list[str]:
    return [area for area in now.regions.areas if area not in now.regions.in_territory[now.half]]


def _enemies(now: Reckoning) -> list[str]:
    return [unit.id for unit in now.play.on_table(now.enemy)]


TASKS: Final = {
    "triangulate": Task(("triangulation",), _away, once=True, marks=True, first_round=2),
    "extract-intelligence": Task(("gather-intel",), _unmarked, marks=True, first_round=2),
    "decoy": Task(("smoke-and-mirrors",), _unmarked, marks=True),
    "secure-asset": Task(("secure-asset",), _away, once=True),
    "sabotage": Task(("sabotage",), _away),
    "maintain-control": Task(("vital-link",), _central, once=True, marks=True),
    "sensor-sweep": Task(("locate-and-deny", "extract-relic"), _sweepable, once=True),
    "vanguard-operation": Task(
        ("vanguard-operation",), _in_enemy_territory, once=True, completes=_is_unopposed
    ),
    "booby-trap": Task(("death-trap",), _trappable, marks=True, completes=None),
    "surveil-the-foe": Task(("surveil-the-foe",), _enemies, completes=None, sight=18),
    "cleanse": Task(("cleanse",), _away),
    "plunder": Task(("plunder",), _outside_own_territory, once=True, completes=None),
}


def has_task(rule: str, play: Play, seat: int) -> bool:
    side, task = play.state.sides[seat], TASKS[rule]
    is_held = any(mission == side.primary or mission in side.hand for mission in task.missions)
    return is_held and play.state.round >= task.first_round


def open_places(now: Reckoning, rule: str) -> list[str]:
    """Where it may still be started this turn."""
    started = [deed.on for deed in now.deeds if deed.rule == rule]
    if started and TASKS[rule].once:
        return []
    return [place for place in TASKS[rule].places(now) if place not in started]


def if_done(now: Reckoning, rule: str, unit: Unit, place: str) -> Reckoning:
    markers = [Token(rule, unit.seat, place, marker=True)] if TASKS[rule].marks else []
    deed = Deed(rule, unit.id, place, done=True)
    return replace(now, deeds=(*now.deeds, deed), tokens=(*now.tokens, *markers))


def foreseen(play: Play, seat: int) -> Reckoning:
    """How things would stand if the turn ended now."""
    holders = {site.id: objectives.next_holder(play, site) for site in play.layout.sites}
    now = replace(Reckoning.of(play, seat), holders=holders)
    for unit in play.on_table(play.state.active):
        if unit.action and unit.action[0] in TASKS:
            rule, place = unit.action
            completes = TASKS[rule].completes
            if completes and completes(play, unit, place):
                now = if_done(now, rule, unit, place)
    return now
