"""Strategic reserves, and arriving from them (20)."""

from collections.abc import Callable
from typing import Final

from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.holding import all_have, changes, number
from wartable.games.wh40k.ground.formations import Formation, Terms
from wartable.games.wh40k.moves import Manoeuvre, bystanders, set_up, spread_out
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit

FROM_EDGE: Final = 6.0
FROM_ENEMIES: Final = 8.0
TOUCHING: Final = -0.3
FIRST_ROUND, FREE_ROUND = 2, 3


def _round_for(play: Play, unit: Unit) -> int:
    return max(play.state.round, *(number(play, model, permits.ARRIVE_EARLY) for model in play.models(unit)))


def is_oversized(play: Play, unit: Unit) -> bool:
    return not all_have(play, unit, "deep-strike") and any(
        2 * m.body.radius > FROM_EDGE for m in play.models(unit)
    )


def arrival_terms(play: Play, unit: Unit) -> Terms:
    if all_have(play, unit, "deep-strike"):
        return Terms()
    barred = play.layout.zones[play.half(1 - unit.seat)] if _round_for(play, unit) < FREE_ROUND else ()
    return Terms(outside=barred, edge=TOUCHING if is_oversized(play, unit) else FROM_EDGE)


def arrival_gaps(play: Play, unit: Unit) -> Callable[[Unit], float]:
    def gap(enemy: Unit) -> float:
        own = changes(play, "attacking", unit, play.models(unit)[0], enemy, what="ability")
        nearer = (
            c.ability.x.plus
            for c in own
            if c.ability and c.ability.x and c.ability.rule == permits.ARRIVE_NEAR
        )
        return min(nearer, default=FROM_ENEMIES)

    return gap


def may_arrive(play: Play, unit: Unit) -> bool:
    return unit.place == "reserves" and (unit.arrived or _round_for(play, unit) >= FIRST_ROUND)


def ingress(play: Play, unit: Unit) -> Manoeuvre:
    def formation() -> Formation:
        others = bystanders(play, unit, "ingress", arrival_gaps(play, unit))
        return set_up(play, unit, "ingress", others, arrival_terms(play, unit))

    is_deep = all_have(play, unit, "deep-strike")
    centre = (play.space.width / 2, play.space.depth / 2)
    offer: Manoeuvre = Manoeuvre(
        play,
        unit,
        "ingress",
        formation,
        lambda: spread_out(offer.formation, centre),
        label="Deep Strike" if is_deep else "Arrive from an edge",
        detail="More than 8″ from all enemies.",
    )
    return offer


def after_arriving(play: Play, unit: Unit) -> None:
    play.cited += ["deep-strike"] * all_have(play, unit, "deep-strike")
    for passenger in play.passengers(unit):
        passenger.arrived = True
    if is_oversized(play, unit) and "AIRCRAFT" not in play.keywords(unit):
        unit.mark("no-charge", "no-shooting")
        play.report("set-up", "{} is too big to do more this turn.", unit, seat=unit.seat)
