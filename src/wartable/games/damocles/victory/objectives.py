"""What each side would score now, and why."""

from collections.abc import Callable, Iterator
from typing import Final

from wartable.engine.scene import Label
from wartable.games.damocles.combat.removal import has_fallen, is_lost, parts
from wartable.games.damocles.content import RULES
from wartable.games.damocles.play import Play
from wartable.games.damocles.sites import POSITIONS, Site
from wartable.games.damocles.state import LOST, Goal, Unit
from wartable.games.damocles.terms import DEFENDER, Objective
from wartable.games.damocles.zones import away_from

SCORING_WOUNDS: Final = 8
STAND_FIRM_FROM: Final = 10
SECONDARY: Final[tuple[Objective, ...]] = (
    "instill-fear",
    "symbolic-victory",
    "priority-target",
    "bringer-of-hope",
    "strategic-position",
)

# How many times an objective is met, and how things stand.
Standing = tuple[int, str]


def recruited(play: Play, seat: int) -> list[Unit]:
    """Summoned units count for no objective."""
    return [unit for unit in play.army(seat) if unit.form != "summons"]


def scorers(play: Play, seat: int) -> list[Unit]:
    return [unit for unit in play.bases(seat) if unit.wounds >= SCORING_WOUNDS and unit.form != "summons"]


def _destruction(play: Play, seat: int) -> Standing:
    total = sum(recruit.points for recruit in play.setup.forces[1 - seat].recruits)
    lost = sum(unit.points for unit in recruited(play, 1 - seat) if unit.where in LOST)
    return int(10 * lost / (total or 1) + 1e-9), f"{lost:.0f} of the enemy's {total} points removed"


def _dearest(play: Play, units: list[Unit]) -> list[Unit]:
    most = max((play.recruit(unit).points for unit in units), default=0)
    return [unit for unit in units if play.recruit(unit).points == most]


def _removed(units: list[Unit], test: Callable[[Unit], bool]) -> Standing:
    gone = next(filter(test, units), None)
    return (
        (1, f"{gone} was removed") if gone else (0, f"remove {units[0]}" if units else "the enemy has none")
    )


def _they_have_fallen(play: Play, seat: int) -> Standing:
    return _removed(_dearest(play, recruited(play, 1 - seat)), lambda unit: has_fallen(play, unit))


def _characters(play: Play, seat: int) -> list[Unit]:
    return [unit for unit in recruited(play, seat) if play.profile(unit).is_character]


def _cut_the_head(play: Play, seat: int) -> Standing:
    return _removed(_dearest(play, _characters(play, 1 - seat)), lambda unit: unit.where in LOST)


def _more(own: int, theirs: int, what: str) -> Standing:
    return int(own > theirs), f"{own} {what}, against {theirs}"


def _disorganization(play: Play, seat: int) -> Standing:
    own, theirs = (sum(unit.where in LOST for unit in _characters(play, side)) for side in (1 - seat, seat))
    return _more(own, theirs, "Characters removed")


def _land_domination(play: Play, seat: int) -> Standing:
    own, theirs = play.zones[seat], play.zones[1 - seat]
    near = (u for u in scorers(play, 1 - seat) if away_from(own, u.at) < away_from(theirs, u.at))
    intruder = next(near, None)
    return (
        (0, f"{intruder} is nearer your zone than its own")
        if intruder
        else (1, "no enemy is over the middle")
    )


def _cut_retreat(play: Play, seat: int) -> Standing:
    raiders = [unit for unit in scorers(play, seat) if not away_from(play.zones[1 - seat], unit.at)]
    if not raiders:
        return 0, "no unit with 8 W is in the enemy's zone"
    best = max(raiders, key=lambda unit: bool(unit.site))
    return 1 + bool(best.site), f"{best} is in the enemy's zone" + ", in a Position" * bool(best.site)


def _home_field_advantage(play: Play, seat: int) -> Standing:
    prize = {
        site.id
        for site in play.state.sites
        if site.role == "objective" and not play.hook.objective_is_a_position_held
    }
    own, theirs = (len({u.site for u in scorers(play, side) if u.site} - prize) for side in (seat, 1 - seat))
    return _more(own, theirs, "Positions held")


STANDARD: Final[dict[Objective, Callable[[Play, int], Standing]]] = {
    "destruction": _destruction,
    "they-have-fallen": _they_have_fallen,
    "land-domination": _land_domination,
    "cut-retreat": _cut_retreat,
    "home-field-advantage": _home_field_advantage,
    "disorganization": _disorganization,
    "cut-the-head": _cut_the_head,
}


def holds(play: Play, seat: int, site: Site) -> bool:
    return site.kind in POSITIONS and any(
        u.seat == seat and u.form != "summons" for u in play.occupants(site)
    )


def got_away(play: Play, unit: Unit) -> bool:
    return any(part.where == "retreated" for part in parts(play, unit))


def is_met(play: Play, goal: Goal) -> Standing:
    state, seat = play.state, goal.seat
    if goal.objective == "instill-fear":
        return _more(state.routed[seat], state.routed[1 - seat], "units routed")
    if goal.objective == "symbolic-victory":
        return _more(state.banners[seat], state.banners[1 - seat], "banners")
    if goal.objective == "strategic-position":
        site = play.site(goal.target)
        return (1, f"you hold {site}") if holds(play, seat, site) else (0, f"take {site}")
    named = play.unit(goal.target)
    if got_away(play, named):
        return 0, f"{named} got away"
    return _removed([named], lambda unit: is_lost(play, unit))


def scores(play: Play, seat: int) -> Iterator[Label]:
    """A label for each objective in play, with its VP as `count`."""

    def label(objective: str, times: int, standing: Standing) -> Label:
        vp = standing[0] * times * getattr(play.house.victory_points, objective.replace("-", "_"), 1)
        name = RULES[objective].name + f" ×{times}" * (times > 1)
        return Label(f"{name}: {vp} VP ({standing[1]})", objective, tone="good" if vp else "plain", count=vp)

    if not play.hook.counts_vp:
        return
    for objective, standing in STANDARD.items():
        if (times := play.terms.objectives.get(objective, 1)) and (
            play.state.sites or objective != "home-field-advantage"
        ):
            yield label(objective, times, standing(play, seat))
    yield from (label(g.objective, g.times, is_met(play, g)) for g in play.state.goals if g.seat == seat)
    if play.terms.stand_firm and seat == DEFENDER:
        yield label(
            "stand-firm",
            1,
            (max(0, play.state.round + 1 - STAND_FIRM_FROM), "1 more each round from round 10"),
        )
    yield from play.hook.scores(play, seat)
    if ruled := play.state.ruled_vp[seat]:
        yield Label(f"Table rulings: {ruled:+} VP", "table-ruling", tone="warn", count=ruled)


def victory_points(play: Play) -> tuple[int, int]:
    first, second = (sum(label.count or 0 for label in scores(play, seat)) for seat in (0, 1))
    return first, second
