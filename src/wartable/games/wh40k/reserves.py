"""Strategic reserves, and arriving from them (20)."""

from collections.abc import Callable, Iterator
from typing import Final

from wartable.engine.decisions import PASS
from wartable.engine.flow import Choice, Flow, Offer, ask
from wartable.games.wh40k import durations
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.holding import all_have, changes, holds, number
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
    return unit.place == "reserves" and _round_for(play, unit) >= FIRST_ROUND


def has_just_arrived(play: Play, unit: Unit) -> bool:
    """It makes no other move before the Charge phase (20.04)."""
    return play.state.phase in ("movement", "shooting") and holds(play, unit, "ingress")


def _spacing(play: Play, unit: Unit) -> str:
    gap = arrival_gaps(play, unit)
    nearer = [
        f"{gap(enemy):g}″ from {enemy}" for enemy in play.on_table(1 - unit.seat) if gap(enemy) < FROM_ENEMIES
    ]
    usual = f"{FROM_ENEMIES:g}″ from all {'other ' if nearer else ''}enemies"
    return f"More than {', '.join([*nearer, usual])}."


def ingress(play: Play, unit: Unit, terms: Terms | None = None, gap: float | None = None) -> Manoeuvre:
    """A rule may give its own `terms`, and its own `gap` from all enemies."""

    def formation() -> Formation:
        keep = arrival_gaps(play, unit) if gap is None else lambda enemy: gap
        return set_up(play, unit, "ingress", bystanders(play, unit, "ingress", keep), where)

    where = terms or arrival_terms(play, unit)
    centre = (play.space.width / 2, play.space.depth / 2)
    offer: Manoeuvre = Manoeuvre(
        play,
        unit,
        "ingress",
        formation,
        lambda: spread_out(offer.formation, centre),
        label="Arrive from an edge" if where.edge else "Set up" if terms else "Deep Strike",
        detail=_spacing(play, unit) if gap is None else f"More than {gap:g}″ from all enemies.",
    )
    return offer


def after_arriving(play: Play, unit: Unit) -> None:
    if unit.place != "table":  # a rule that its arrival set off has destroyed it
        return
    play.grant("ingress", unit, durations.TURN)
    if all_have(play, unit, "deep-strike"):
        play.cited.append("deep-strike")
    elif is_oversized(play, unit) and "AIRCRAFT" not in play.keywords(unit):
        unit.mark("no-charge", "no-shooting")
        play.report("oversized", "{} is too big to do more this turn.", unit, seat=unit.seat)


def arrive(
    play: Play, unit: Unit, rule: str, terms: Terms | None = None, gap: float | None = None
) -> Flow[bool]:
    """For a rule that sets a unit up, from reserves or from where it stands. Says whether it was.

    `Terms()` is anywhere, and `Terms(edge=6)` is wholly within 6″ of an edge.
    """

    def offers() -> Iterator[Offer]:
        if (offer := ingress(play, unit, terms, gap)).usual:
            yield offer
        yield Choice(PASS, "Stay", rule)

    taken, answer = yield from ask(
        unit.seat, rule, lambda: f"Where does {unit} arrive?", offers, piece=unit.id
    )
    if not isinstance(taken, Manoeuvre):
        return False
    yield from taken.carry_out(answer, "arrives")
    after_arriving(play, unit)
    return True
