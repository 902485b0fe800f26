"""Who controls each objective (14)."""

from wartable.games.wh40k.abilities.holding import control_of
from wartable.games.wh40k.ground.terrain import Site
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Model, Unit


def site(play: Play, id: str) -> Site:
    return next(each for each in play.layout.sites if each.id == id)


def in_range(play: Play, unit: Unit, place: Site) -> list[Model]:
    space = play.space
    return [m for m in play.models(unit) if space.in_range(m.body, place)] if unit.place == "table" else []


def control(play: Play, seat: int, place: Site) -> int:
    """A side's level of control as things stand, which decides the holder only as a phase or turn ends."""

    def work_out() -> int:
        return sum(control_of(play, m) for unit in play.on_table(seat) for m in in_range(play, unit, place))

    return play.cached(("control", seat, place.id), work_out)


def held_by(play: Play, seat: int) -> list[Site]:
    return [place for place in play.layout.sites if play.objective(place.id).holder == seat]


def is_controlling(play: Play, unit: Unit, place: Site) -> bool:
    is_held = play.objective(place.id).holder == unit.seat
    return is_held and any(control_of(play, model) for model in in_range(play, unit, place))


def recount(play: Play) -> None:
    for place in play.layout.sites:
        objective, levels = play.objective(place.id), [control(play, seat, place) for seat in (0, 1)]
        holder = None if levels[0] == levels[1] else int(levels[1] > levels[0])
        if holder != objective.holder and not (objective.secured and holder is None):
            objective.holder, objective.secured = holder, False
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
