"""What a piece of terrain costs, and where it may go."""

from collections.abc import Iterator
from typing import Final

from msgspec import structs

from wartable.engine.decisions import Answer, Option, Preview
from wartable.engine.errors import Refusal
from wartable.engine.lazy import cached_property
from wartable.engine.names import count
from wartable.engine.placing import Placing
from wartable.engine.scene import Label
from wartable.games.damocles.display.terrain import feature
from wartable.games.damocles.play import Play
from wartable.games.damocles.sites import BLOCKERS, BUILDINGS, Kind, Role, Site, name_of, usual_element
from wartable.games.damocles.terms import Method
from wartable.games.damocles.zones import away_from
from wartable.table import TOLERANCE, Outline, Point, Pose, clearance, distance, inches

BLOCKER_GAP: Final = 6


def new_site(
    play: Play, id: str, kind: Kind, rooms: int, at: Point, seat: int | None = None, role: Role = ""
) -> Site:
    radius, wounds = play.house.terrain_widths[rooms - 1] / 2, play.house.terrain[kind].wounds * rooms
    return Site(id, kind, *at, radius, usual_element(kind), (rooms,), wounds, seat=seat, role=role)


def rate(play: Play, method: Method, seat: int, at: Point) -> int:
    """What every cost is multiplied by there."""
    at_home = not away_from(play.zones[seat], at)
    return 2 if (method == "no-mans-land" and not at_home) or (method == "disputed-land" and at_home) else 1


def why_not_place(play: Play, site: Site) -> Refusal | None:
    rule, blocks = "terrain-placement", site.kind in BLOCKERS
    margin = min(play.table.margins(site.body)) + TOLERANCE
    if margin < 0:
        return Refusal(rule, "Terrain must be wholly on the table.")
    if blocks and margin < BLOCKER_GAP * play.scale:
        return Refusal(rule, f"A Blocker stays {inches(BLOCKER_GAP * play.scale)} from the table's edges.")
    for other in play.state.sites:
        apart = clearance(site.body, other.body) + TOLERANCE
        if apart < 0:
            return Refusal(rule, f"It would overlap {other}.")
        if (blocks or other.kind in BLOCKERS) and apart < BLOCKER_GAP * play.scale:
            return Refusal(
                rule,
                f"A Blocker stays {inches(BLOCKER_GAP * play.scale)} from other terrain, such as {other}.",
            )
    return play.hook.why_not_terrain(play, site)


class Build(Placing):
    def __init__(
        self, play: Play, seat: int, method: Method, kind: Kind, rooms: int, role: Role = ""
    ) -> None:
        self.id, self.group, self.rule = f"build:{kind}:{rooms}", "build", method
        self.play, self.seat, self.method, self.kind, self.rooms = play, seat, method, kind, rooms
        self.base_cost, self.budget = play.house.terrain[kind].cost * rooms, play.state.scenery[seat]
        self._site = new_site(play, f"t{play.state.next_id}", kind, rooms, (0.0, 0.0), seat, role)

    def site(self, pose: Pose) -> Site:
        return structs.replace(self._site, x=pose.x, y=pose.y)

    def cost(self, pose: Pose) -> int:
        return self.base_cost * rate(self.play, self.method, self.seat, (pose.x, pose.y))

    def describe(self) -> Option:
        size = count(self.rooms, "Room") if self.kind in BUILDINGS else ("small", "large")[self.rooms - 1]
        dearer = {"no-mans-land": ", doubled outside your zone", "disputed-land": ", doubled in your zone"}
        detail = f"{inches(2 * self._site.radius)} across, {self.base_cost} scp{dearer.get(self.method, '')}"
        return Option(self.id, f"{name_of(self.kind)}, {size}", self.kind, "place", detail=detail)

    def why_not(self, pose: Pose) -> Refusal | None:
        site = self.site(pose)
        if (cost := self.cost(pose)) > self.budget:
            return Refusal(self.rule, f"It costs {cost} scp there, and you have {self.budget}.")
        if (
            self.method == "offensive"
            and away_from(self.play.zones[1 - self.seat], site.at) < site.radius - TOLERANCE
        ):
            return Refusal(self.rule, "The attacker cannot place terrain in the defender's zone.")
        return why_not_place(self.play, site)

    def spots(self) -> Iterator[Pose]:
        table, radius, home = self.play.table, self._site.radius, self.play.zones[self.seat][0].centre

        def grid() -> list[Pose]:
            xs, ys = (
                [radius + n for n in range(int(most - 2 * radius) + 1)]
                for most in (table.right, table.bottom)
            )
            return sorted((Pose(x, y) for x in xs for y in ys), key=lambda p: distance((p.x, p.y), home))

        return iter(self.play.remembered(("terrain-spots", self.seat, radius), grid))

    @cached_property
    def is_possible(self) -> bool:
        return self.base_cost <= self.budget and self.first_legal() is not None

    def preview(self, answer: Answer) -> Preview:
        assert answer.pose
        cost = Label(f"{self.cost(answer.pose)} of {self.budget} scp", self.rule)
        return Preview((cost,), ghosts=(feature(self.play, self.site(answer.pose)),))

    def region(self) -> tuple[Outline, ...]:
        return self.legal_area((0, 0), (self.play.table.right, self.play.table.bottom), step=0.6)
