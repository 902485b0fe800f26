"""A home-made layout: the players take turns to place the 16 terrain areas."""

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import product
from math import cos, radians, sin
from typing import Final

import shapely
from msgspec.structs import replace

from wartable.engine.decisions import Answer, Option, Preview
from wartable.engine.errors import Refusal
from wartable.engine.events import Die
from wartable.engine.flow import Flow, ask, roll
from wartable.engine.placing import Placing
from wartable.engine.scene import Label, Zone
from wartable.games.wh40k.catalogue.layouts import layout, terrain_pieces
from wartable.games.wh40k.catalogue.source import grouped
from wartable.games.wh40k.ground.terrain import Area, Layout, Site
from wartable.games.wh40k.house import HOME_MADE
from wartable.games.wh40k.missions.regions import Regions, regions_of
from wartable.games.wh40k.play import Play
from wartable.table import Point, Pose, distance

RULE: Final = "home-made-layout"
KIT: Final = "bm-take-vs-take-01"  # the layout whose terrain areas are used
SPLIT: Final = 6  # how far each of two central objectives is from the centre
TURNS: Final = (0, 90, 180, 270)


def bare_table(play: Play, deployment: str, model: Layout) -> Flow[Layout]:
    """The zones of `model`, which has this deployment, with objective points and no terrain."""
    regions = regions_of(model)
    (pattern,) = grouped("deployment_patterns", "id")[deployment,]
    points = [(float(each["x"]), float(each["y"])) for each in pattern["objectives"]]
    outer = [point for point in points if point != regions.centre]
    centrals = [regions.centre]
    (face,) = yield from roll(0, RULE, "On a 6 there are two central objectives")
    if face == 6:
        centrals = _either_side(regions)
    text = "There are two central objectives." if face == 6 else "There is one central objective."
    play.report(RULE, text, dice=(Die(face),))
    sites = []
    for letter, point in zip("ABCDEF", sorted([*outer, *centrals]), strict=False):
        site = Site(
            f"site-{letter}", f"Objective {letter}", "central" if point in centrals else "expansion", point
        )
        for half, zone in enumerate(regions.zones):
            if site.role == "expansion" and zone.contains(shapely.Point(point)):
                site = replace(site, role="home", home=half)
        sites.append(site)
    return replace(model, id=HOME_MADE, areas=(), sites=tuple(sites))


def _either_side(regions: Regions) -> list[Point]:
    """Along the border between the territories."""
    border = shapely.line_merge(regions.territories[0].intersection(regions.territories[1]))
    middle = border.project(shapely.Point(regions.centre))
    points = (border.interpolate(middle + way) for way in (-SPLIT, SPLIT))
    return [(round(point.x, 2), round(point.y, 2)) for point in points]


def _moved(area: Area, pose: Pose, about: Point = (0, 0)) -> Area:
    c, s = cos(radians(pose.facing)), sin(radians(pose.facing))

    def move(point: Point) -> Point:
        x, y = point[0] - about[0], point[1] - about[1]
        return round(pose.x + c * x - s * y, 2), round(pose.y + s * x + c * y, 2)

    return replace(
        area,
        outline=tuple(map(move, area.outline)),
        walls=tuple(replace(wall, a=move(wall.a), b=move(wall.b)) for wall in area.walls),
        floors=tuple(tuple(map(move, floor)) for floor in area.floors),
    )


@cache
def _kit() -> list[Area]:
    """Each about its own middle, and the largest first."""
    source = replace(layout(KIT), areas=tuple(terrain_pieces(KIT)), sites=())
    regions = regions_of(source)
    areas = sorted(source.areas, key=lambda area: -regions.shapes[area.id].area)
    return [_moved(area, Pose(0, 0), regions.middles[area.id]) for area in areas]


class PlaceArea(Placing):
    """While `bare` has any objective, the area must cover one of them."""

    rule = group = RULE

    def __init__(self, play: Play, area: Area, bare: list[Site]) -> None:
        self.id = f"area:{area.id}"
        self.play = play
        self.area = area
        self.bare = bare
        self.regions = regions_of(play.layout)

    @cached_property
    def has_room(self) -> bool:
        return self.first_legal() is not None

    def describe(self) -> Option:
        corners = shapely.get_coordinates(
            shapely.Polygon(self.area.outline).minimum_rotated_rectangle
        ).tolist()
        short, long = sorted(distance(corners[n], corners[n + 1]) for n in (0, 1))
        return Option(self.id, f"{self.area.name}, {long:.0f}″ by {short:.0f}″", RULE, "place", turns=True)

    def covered(self, area: Area) -> list[Site]:
        shape = shapely.Polygon(area.outline)
        return [site for site in self.play.layout.sites if shapely.contains_xy(shape, *site.at)]

    def spots(self) -> Iterator[Pose]:
        """Opposite the last area, to keep the table fair, and then wherever there is most room."""
        if self.bare:
            central_last = sorted(self.bare, key=lambda site: site.role == "central")
            nudges = list(product((0, -2, 2), repeat=2))
            points = [(site.at[0] + dx, site.at[1] + dy) for site in central_last for dx, dy in nudges]
        else:
            points = self.play.cached("open ground", self._open_ground)
        return (Pose(x, y, facing) for x, y in points for facing in TURNS)

    def _open_ground(self) -> list[Point]:
        width, depth = self.play.layout.size
        taken = [self.regions.shapes[area] for area in self.regions.areas]
        grid = [
            (float(x), float(y)) for x in range(4, int(width) - 3, 2) for y in range(4, int(depth) - 3, 2)
        ]
        points = shapely.points(grid)
        to_terrain = shapely.distance(points, shapely.union_all(taken))
        to_edge = shapely.distance(points, self.regions.table.boundary)
        room = {point: min(gap, edge) for point, gap, edge in zip(grid, to_terrain, to_edge, strict=True)}
        ranked = sorted((point for point in grid if room[point] > 1), key=lambda point: -room[point])
        x, y = self.regions.middles[self.regions.areas[-1]]
        return [(width - x, depth - y), *ranked]

    def why_not(self, pose: Pose) -> Refusal | None:
        area = _moved(self.area, pose)
        shape = shapely.Polygon(area.outline)
        if not self.regions.table.contains(shape):
            return Refusal(RULE, "It would be off the table.")
        for other in self.regions.areas:
            if shape.intersects(self.regions.shapes[other]):
                return Refusal(RULE, f"It would overlap {self.regions.names[other]}.")
        covered = self.covered(area)
        if self.bare and not covered:
            return Refusal(RULE, "The objective points must be covered first.")
        return Refusal(RULE, "An area may cover only one objective point.") if len(covered) > 1 else None

    def preview(self, answer: Answer) -> Preview:
        assert answer.pose
        area = _moved(self.area, answer.pose)
        label = Label(area.name, RULE)
        seat = self.play.state.picker
        walls = (
            Zone(f"wall-{n}", "edge", (wall.a, wall.b), label, seat) for n, wall in enumerate(area.walls)
        )
        return Preview(ghosts=(Zone(f"ground-{area.id}", "ground", area.outline, label), *walls))

    def carry_out(self, pose: Pose) -> None:
        table, area = self.play.layout, _moved(self.area, pose)
        covered = self.covered(area)
        sites = tuple(replace(site, areas=(area.id,)) if site in covered else site for site in table.sites)
        self.play.state.layout = replace(table, areas=(*table.areas, area), sites=sites)
        self.play.changed()


def place_area(play: Play) -> Flow[bool]:
    """False once there is none left that fits. A point that no area can cover stays a marker (14.01.01)."""
    state = play.state
    placed = {area.id for area in play.layout.areas}

    def fitting(bare: list[Site]) -> list[PlaceArea]:
        offers = (PlaceArea(play, area, bare) for area in _kit() if area.id not in placed)
        return [offer for offer in offers if offer.has_room]

    offers = fitting([site for site in play.layout.sites if not site.areas]) or fitting([])
    if not offers:
        return False
    prompt = "Place a terrain area over an objective point." if offers[0].bare else "Place a terrain area."
    taken, answer = yield from ask(
        state.picker, RULE, lambda: prompt, offers.copy, setup=True, stage="the terrain"
    )
    assert answer.pose
    taken.carry_out(answer.pose)
    name = regions_of(play.layout).names[taken.area.id]
    play.report(RULE, "{} places {}.", play.side(state.picker), name, seat=state.picker)
    state.picker = 1 - state.picker
    return True
