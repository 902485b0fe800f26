"""Placing terrain and relics by hand."""

from collections.abc import Iterator
from typing import Final

from wartable.engine.decisions import PASS, Answer, Barred, Option, Preview
from wartable.engine.errors import Refusal
from wartable.engine.flow import Choice, Flow, Offer, ask
from wartable.engine.lazy import cached_property
from wartable.engine.placing import Placing
from wartable.engine.rolloff import roll_off
from wartable.games.deadgods.content import TERRAIN
from wartable.games.deadgods.features import feature, relic_marker, traits
from wartable.games.deadgods.play import Play
from wartable.games.deadgods.state import BASE_RADIUS, MODEL_HEIGHT, RELIC_RADIUS, RELICS, Relic
from wartable.table import (
    TOLERANCE,
    Body,
    Footing,
    Gait,
    Outline,
    Point,
    Pose,
    Terrain,
    distance,
    inches,
    open_space,
)
from wartable.table.regions import footprint

MOST_PIECES: Final = 24
SOLID_MARGIN: Final = 3.0
RELIC_SPACING: Final = 6.0
RELIC_INSET: Final = RELIC_SPACING + RELIC_RADIUS

_ANY_MODEL: Final = Body(0.0, 0.0, 0.0, BASE_RADIUS, MODEL_HEIGHT)


def terrain_step(play: Play) -> Flow[None]:
    state = play.state
    if state.turn is None:
        state.turn = yield from roll_off(play, "roll-off", "places terrain first")
        return
    seat = state.turn
    prompt = "Place a piece to even the count." if state.owed else "Place a piece of terrain, or pass."
    offer, answer = yield from ask(seat, "terrain", lambda: prompt, lambda: _terrain_offers(play), setup=True)
    if isinstance(offer, PlaceTerrain) and answer.pose:
        state.terrain += (offer.at(answer.pose),)
        state.owed, state.passes = not state.owed, 0
        play.changed()
        play.report("terrain", "{} places a piece: {}.", play.side(seat), offer.piece.name, seat=seat)
    else:
        state.owed, state.passes = False, state.passes + 1
        play.report("terrain", "{} passes.", play.side(seat), seat=seat)
    state.turn = 1 - seat
    if state.passes == 2 or len(state.terrain) >= MOST_PIECES:
        state.phase, state.turn = "relics", None


def relic_step(play: Play) -> Flow[None]:
    state, middle = play.state, play.setup.size / 2
    if state.turn is None:
        state.relics = (relic_at(play, 1, (middle, middle)),)
        play.report("relic-placement", "The first relic goes at the centre.")
        state.turn = yield from roll_off(play, "roll-off", "places the next relic")
        return
    seat, prompt = state.turn, f"Place relic {len(state.relics) + 1} of {RELICS}."
    _, answer = yield from ask(
        seat, "relic-placement", lambda: prompt, lambda: [PlaceRelic(play)], setup=True
    )
    assert answer.pose
    state.relics += (relic_at(play, len(state.relics) + 1, (answer.pose.x, answer.pose.y)),)
    play.report("relic-placement", "{} places a relic.", play.side(seat), seat=seat)
    state.turn = 1 - seat
    if len(state.relics) == RELICS:
        state.phase, state.turn = "edges", None


def ground(size: int, terrain: tuple[Terrain, ...], at: Point) -> float | Footing:
    """The height at which a model would stand, if no other were about."""
    return open_space(size, size, terrain).mover(_ANY_MODEL, Gait()).footing(at)


def relic_at(play: Play, number: int, at: Point) -> Relic:
    return Relic(f"relic-{number}", *at, max(0.0, ground(play.setup.size, play.state.terrain, at)))


def reserved_spots(size: int) -> list[Point]:
    """With standing room at these five, no placing of relics can leave the next without a place."""
    ends = (RELIC_INSET, size - RELIC_INSET)
    return [(size / 2, size / 2), *((x, y) for x in ends for y in ends)]


def why_not_relic(size: int, others: list[Point], at: Point) -> Refusal | None:
    if (edge := min(*at, size - at[0], size - at[1]) - RELIC_RADIUS) < RELIC_SPACING - TOLERANCE:
        return Refusal(
            "relic-placement", f"That is {inches(max(edge, 0), 2)} from an edge; a relic needs 6″."
        )
    if (apart := min(distance(at, other) for other in others) - 2 * RELIC_RADIUS) < RELIC_SPACING - TOLERANCE:
        return Refusal("relic-placement", f"That is {inches(max(apart, 0), 2)} from a relic; it needs 6″.")
    return None


def _terrain_offers(play: Play) -> Iterator[Offer | Barred]:
    offers = [offer for piece in TERRAIN.values() if (offer := PlaceTerrain(play, piece)).room]
    yield from offers
    if play.state.owed and offers:
        yield Barred(PASS, "Pass", Refusal("terrain", "Both players must place the same number of pieces."))
    else:
        yield Choice(PASS, "Pass", "terrain", "Placing ends when both pass")


class PlaceTerrain(Placing):
    rule = group = "terrain"

    def __init__(self, play: Play, piece: Terrain) -> None:
        self.id, self.play, self.piece = f"terrain:{piece.id}", play, piece

    @cached_property
    def room(self) -> bool:
        return self.first_legal() is not None

    def at(self, pose: Pose) -> Terrain:
        return self.piece.placed(f"terrain-{len(self.play.state.terrain) + 1}", pose)

    def describe(self) -> Option:
        detail = ", ".join(label.text for label in traits(self.piece))
        return Option(self.id, self.piece.name, self.rule, "place", detail=detail, turns=True)

    def spots(self) -> Iterator[Pose]:
        size, taken = self.play.setup.size, [piece.corners[0] for piece in self.play.state.terrain]
        grid = [(float(x), float(y)) for x in range(4, size - 3, 2) for y in range(4, size - 3, 2)]
        taken.append((0.0, 0.0))
        ranked = self.play.cached(
            "open ground", lambda: sorted(grid, key=lambda p: -min(distance(p, t) for t in taken))
        )
        return (Pose(*point) for point in ranked)

    def why_not(self, pose: Pose) -> Refusal | None:
        size, piece = self.play.setup.size, self.at(pose)
        solid = any(part.solid for part in piece.parts)
        margin = min(min(x, y, size - x, size - y) for x, y in piece.corners)
        if margin < (SOLID_MARGIN if solid else 0) - TOLERANCE:
            return Refusal(
                self.rule, "Solid terrain stays 3″ from the edges." if solid else "It is off the table."
            )
        for other in self.play.state.terrain:
            if footprint(piece).intersects(footprint(other)):
                return Refusal(self.rule, f"It would overlap another piece: {other.name}.")
        terrain = (*self.play.state.terrain, piece)
        if solid and any(isinstance(ground(size, terrain, spot), Footing) for spot in reserved_spots(size)):
            return Refusal(self.rule, "It would leave no standing room at a place kept for relics.")
        return None

    def preview(self, answer: Answer) -> Preview:
        assert answer.pose
        return Preview(ghosts=(feature(self.at(answer.pose)),))


class PlaceRelic(Placing):
    rule = "relic-placement"
    id = group = "relic"

    def __init__(self, play: Play) -> None:
        self.play, self.others = play, [relic.at for relic in play.state.relics]

    def describe(self) -> Option:
        return Option(
            self.id, "Place a relic", self.rule, "place", detail="6″ from edges and relics", icon="relic"
        )

    def spots(self) -> Iterator[Pose]:
        steps = [RELIC_INSET + n for n in range(int(self.play.setup.size - 2 * RELIC_INSET) + 1)]
        return (Pose(x, y) for x in steps for y in steps)

    def why_not(self, pose: Pose) -> Refusal | None:
        size, at = self.play.setup.size, (pose.x, pose.y)
        if refusal := why_not_relic(size, self.others, at):
            return refusal
        if isinstance(ground(size, self.play.state.terrain, at), Footing):
            return Refusal(self.rule, "A relic must lie where a model could stand.")
        return None

    def preview(self, answer: Answer) -> Preview:
        assert answer.pose
        return Preview(ghosts=(relic_marker(relic_at(self.play, 0, (answer.pose.x, answer.pose.y))),))

    def region(self) -> tuple[Outline, ...]:
        far = self.play.setup.size - RELIC_INSET
        return self.legal_area((RELIC_INSET, RELIC_INSET), (far, far), step=far / 110)
