"""What the objectives and the missions' other places are worth to one unit, in points."""

from bisect import bisect_left
from typing import Final

import numpy as np

from wartable.games.wh40k import objectives
from wartable.games.wh40k.abilities.holding import joint_control, move_of, unlike
from wartable.games.wh40k.ground.terrain import Site
from wartable.games.wh40k.missions import prospects
from wartable.games.wh40k.moves import middle
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import ROUNDS, Unit
from wartable.table import Point, distance
from wartable.table.kernels import Floats

# Even an objective that scores nothing now may be wanted by a card to come.
LEAST_VP: Final = 1.8
# Of an objective's worth, for heading towards it and for backing up those who hold it.
APPROACH: Final = 0.75
SUPPORT: Final = 0.08
REINFORCING: Final = 0.45  # where the enemy could take it from them
DENYING: Final = 0.33  # the weight of the VP that the enemy would have from it


def pace(play: Play, unit: Unit) -> int:
    return play.cached(("pace", unit.id), lambda: min(move_of(play, model) for model in unlike(play, unit)))


def _middle(play: Play, unit: Unit) -> Point:
    return play.cached(("middle", unit.id), lambda: middle(play, unit))


def control(play: Play, unit: Unit) -> int:
    """With its passengers', as they can get out."""
    own = play.cached(("control", unit.id), lambda: joint_control(play, play.living(unit)))
    return own + sum(control(play, passenger) for passenger in play.passengers(unit)) // 2


def stake(play: Play, seat: int, site: Site) -> float:
    """What holding it gains, and what it denies the enemy."""

    def work_out() -> float:
        own, theirs = (prospects.holding_worth(play, each, site) for each in (seat, 1 - seat))
        return prospects.POINTS_PER_VP * (max(own, LEAST_VP) + DENYING * theirs)

    return play.cached(("stake", seat, site.id), work_out)


def _threat(play: Play, seat: int, site: Site) -> float:
    """About the control that the enemy could bring next turn."""
    enemies = (e for e in play.on_table(1 - seat) if not objectives.in_range(play, e, site))
    near = (e for e in enemies if distance(_middle(play, e), site.at) < pace(play, e) + 7)
    return sum(control(play, enemy) for enemy in near) / 2


def holding_gain(play: Play, unit: Unit, site: Site) -> float:
    """What the unit adds by standing on an objective."""
    return play.cached(("holding", unit.id, site.id), lambda: _holding_gain(play, unit, site))


def _holding_gain(play: Play, unit: Unit, site: Site) -> float:
    seat, own = unit.seat, control(play, unit)
    there = joint_control(play, objectives.in_range(play, unit, site))
    friends, enemies = objectives.control(play, seat, site) - there, objectives.control(play, 1 - seat, site)
    objective = play.objective(site.id)
    if not own:
        return 0.0
    if friends > enemies or (objective.secured and objective.holder == seat and not enemies):
        threat = play.cached(("threat", seat, site.id), _threat, play, seat, site)
        return stake(play, seat, site) * (REINFORCING if friends <= enemies + threat and threat else SUPPORT)
    # Those who hold it may yet be shot off it.
    return stake(play, seat, site) * min(1.0, 0.15 + 0.85 * ((friends + own) / (enemies + 1)) ** 2)


def _rivals(play: Play, unit: Unit, at: Point, away: float) -> int:
    """The friends that are better placed to go there."""

    def distances() -> list[float]:
        return sorted(
            distance(_middle(play, each), at) for each in play.on_table(unit.seat) if each is not unit
        )

    return bisect_left(play.cached(("rivals", unit.id, at), distances), away)


def lures_of(play: Play, unit: Unit) -> list[prospects.Errand]:
    return [errand for lure in play.book.lures[unit.seat] for errand in lure.errands(play, unit)]


def errands_of(play: Play, unit: Unit) -> list[prospects.Errand]:
    """Those that it could run, and that no friend is running."""

    def work_out() -> list[prospects.Errand]:
        every = play.cached(("errands", unit.seat), lambda: prospects.errands(play, unit.seat))
        free = (
            each
            for each in every
            if each.unit == unit.id or not (each.unit or _rivals(play, unit, each.point, each.radius))
        )
        return [*free, *lures_of(play, unit)]

    return play.cached(("errands", unit.id), work_out) if play.state.round else []


def worth_of(
    play: Play, unit: Unit, points: Floats, on_sites: Floats, start: Point | None, acts: bool
) -> Floats:
    """Of ending at each point. `on_sites` has a column for each objective, true where the unit is on it."""
    step = pace(play, unit) + 3
    turns_left = ROUNDS - play.state.round
    sites = play.layout.sites
    places = np.array([site.at for site in sites]).reshape(-1, 2)
    away = np.hypot(points[:, :1] - places[:, 0], points[:, 1:] - places[:, 1])
    gains = np.array([holding_gain(play, unit, site) for site in sites])
    spans = [distance(start, site.at) for site in sites] if start else (away.min(axis=0) + 6).tolist()
    shares = np.array([0.7 ** _rivals(play, unit, s.at, span) for s, span in zip(sites, spans, strict=True)])
    turns = np.maximum(away - 3, 0) / step
    now = (gains * on_sites).max(axis=1, initial=0)
    later = (APPROACH * gains * shares * 0.55**turns * (turns <= turns_left)).max(axis=1, initial=0)
    errands = np.zeros(len(points))
    for errand in errands_of(play, unit):
        if acts or not errand.action:
            is_there = np.hypot(*(points - errand.point).T) <= errand.radius
            errands = np.maximum(errands, prospects.POINTS_PER_VP * errand.vp * is_there)
    found: Floats = np.maximum(now, later * bool(turns_left)) + errands
    return found
