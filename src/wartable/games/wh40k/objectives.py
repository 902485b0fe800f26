"""Who controls each objective (14)."""

from wartable.games.wh40k.abilities.holding import control_of, joint_control
from wartable.games.wh40k.ground.terrain import Site
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Model, Unit


def site(play: Play, id: str) -> Site:
    return next(each for each in play.layout.sites if each.id == id)


def places_of(play: Play, unit: Unit) -> tuple[str, ...]:
    """The terrain areas that it is within, and the objectives that it is in range of."""
    return play.placement(unit).places if unit.place == "table" else ()


def sites_of(play: Play, unit: Unit) -> list[Site]:
    """The objectives that it is in range of."""
    return [place for place in play.layout.sites if place.id in places_of(play, unit)]


def in_range(play: Play, unit: Unit, place: Site) -> list[Model]:
    ids = play.placement(unit).on_sites.get(place.id) if unit.place == "table" else None
    return list(map(play.model, ids)) if ids else []


def control(play: Play, seat: int, place: Site) -> int:
    """A side's level of control as things stand, which decides the holder only as a phase or turn ends."""
    return play.cached(("levels of control", seat), _levels, play, seat).get(place.id, 0)


def _levels(play: Play, seat: int) -> dict[str, int]:
    found: dict[str, int] = {}
    for unit in play.on_table(seat):
        for id, models in play.placement(unit).on_sites.items():
            found[id] = found.get(id, 0) + joint_control(play, map(play.model, models))
    return found


def held_by(play: Play, seat: int) -> list[Site]:
    return [place for place in play.layout.sites if play.objective(place.id).holder == seat]


def _has_control_there(play: Play, unit: Unit, place: Site) -> bool:
    return any(control_of(play, model) for model in in_range(play, unit, place))


def is_controlling(play: Play, unit: Unit, place: Site) -> bool:
    return play.objective(place.id).holder == unit.seat and _has_control_there(play, unit, place)


def would_control(play: Play, unit: Unit, place: Site) -> bool:
    """Whether it would be controlling it if the phase ended now. As a turn ends, that is settled."""
    if play.state.phase == "end":
        return is_controlling(play, unit, place)
    return next_holder(play, place) == unit.seat and _has_control_there(play, unit, place)


def next_holder(play: Play, place: Site) -> int | None:
    """Who would control it if the phase ended now."""
    first, second = (control(play, seat, place) for seat in (0, 1))
    if first != second:
        return int(second > first)
    objective = play.objective(place.id)
    return objective.holder if objective.secured else None


def recount(play: Play) -> None:
    for place in play.layout.sites:
        objective = play.objective(place.id)
        holder = play.variant.holder(play, place)
        if holder != objective.holder:
            objective.holder = holder
            objective.secured = False
            play.expire(until_lost(place))
            play.changed()
            who = "Nobody" if holder is None else play.side(holder)
            play.report("objective-control", "{} controls {}.", who, place.name, seat=holder)


def until_lost(place: Site) -> str:
    """How long an effect lasts that ends when an objective changes hands."""
    return f"lost-{place.id}"


def secure(play: Play, place: Site, rule: str) -> None:
    objective = play.objective(place.id)
    if objective.holder is not None and not objective.secured:
        objective.secured = True
        play.cited.append("secured")
        play.report(
            rule,
            "{} secures {}.",
            play.side(objective.holder),
            place.name,
            seat=objective.holder,
            tone="good",
        )
