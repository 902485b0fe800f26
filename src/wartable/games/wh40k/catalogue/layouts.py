"""Converts the package's terrain layouts, and gives them heights of our own."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Final, Literal

import shapely
from msgspec.structs import replace

from wartable.games.wh40k.catalogue.source import Record, grouped, placed_terrain, records
from wartable.games.wh40k.ground.terrain import STOREY, Area, Layout, Site, Wall
from wartable.table import Outline, Point, distance, toward
from wartable.table.regions import outline

TABLE: Final = (60.0, 44.0)
RUIN_HEIGHT: Final = 5.0
LIGHT_HEIGHT: Final = 1.5
# Features that are solid all through, by a word of their name.
BLOCKS: Final = {"Generator": 2.5, "Pipes": 2.0, "Tower": 4.5, "Ruin Part": 2.0}
FLOOR_DEPTH: Final = 2.5
ROUGHNESS: Final = 0.25  # the outlines are drawn with hundreds of tiny notches
SEAM: Final = 0.5  # closes the slits between linked pieces

_ROLES: Final[dict[str, Literal["home", "central", "expansion"]]] = {
    "home": "home",
    "center": "central",
    "expansion": "expansion",
}


def layout_ids(first: str = "", second: str = "") -> list[str]:
    """Those for a pairing of Force Dispositions, or else all. Each is filed under one order of the pair."""
    pairings = (f"{first}-vs-{second}", f"{second}-vs-{first}")
    paired = (record for record in records("terrain_layouts") if "mission_matchup_id" in record)
    return [record["id"] for record in paired if not first or record["mission_matchup_id"] in pairings]


@cache
def layout(id: str) -> Layout:
    (record,) = grouped("terrain_layouts", "id")[id,]
    (pattern,) = grouped("deployment_patterns", "id")[record["deployment_pattern_id"],]
    zones, territories = (_both(pattern[key]) for key in ("zones", "territories"))
    pieces = {area.id: area for area in terrain_pieces(id)}
    linked = defaultdict(list)
    for piece in record["pieces"]:
        if piece["id"] in pieces:
            linked[piece.get("link_group", piece["id"])].append(piece)
    areas = tuple(_joined([pieces[piece["id"]] for piece in group]) for group in linked.values())
    sites = _sites([group for group in linked.values() if group[0].get("is_objective")], zones)
    return Layout(id, pattern["name"], TABLE, zones, territories, areas, tuple(sites))


def terrain_pieces(id: str) -> list[Area]:
    """As they come in the box, before any are linked."""
    (record,) = grouped("terrain_layouts", "id")[id,]
    pieces = placed_terrain(record)
    return [_area(piece, pieces) for piece in pieces if piece["piece_type"] == "area"]


def _joined(pieces: list[Area]) -> Area:
    """Linked pieces are one terrain area."""
    if len(pieces) == 1:
        return pieces[0]
    grown = [shapely.Polygon(piece.outline).buffer(SEAM, join_style="mitre") for piece in pieces]
    ground = shapely.union_all(grown).buffer(-SEAM, join_style="mitre")
    return replace(
        pieces[0],
        outline=tuple((round(x, 2), round(y, 2)) for x, y in _simple(outline(ground), 0.05)),
        walls=tuple(wall for piece in pieces for wall in piece.walls),
        floors=tuple(floor for piece in pieces for floor in piece.floors),
    )


def _points(vertices: list[Record], dx: float = 0, dy: float = 0) -> Outline:
    return tuple((round(each["x"] + dx, 2), round(each["y"] + dy, 2)) for each in vertices)


def _simple(corners: Outline, roughness: float) -> Outline:
    return outline(shapely.Polygon(corners).simplify(roughness))[:-1]


def _both(zones: list[Record]) -> tuple[Outline, Outline]:
    found = {}
    for zone in zones:
        shape, at = zone["shape"], zone["position"]
        if shape["type"] == "rectangle":
            width, height = shape["width"], shape["height"]
            shape = {
                "points": [{"x": x, "y": y} for x, y in ((0, 0), (width, 0), (width, height), (0, height))]
            }
        found[zone["player"]] = _simple(_points(shape["points"], at["x"], at["y"]), 0.05)
    return found["defender"], found["attacker"]


def _area(area: Record, pieces: list[Record]) -> Area:
    corners = _simple(_points(area["vertices"]), ROUGHNESS)
    ground = shapely.Polygon(corners)
    features = [piece for piece in pieces if piece["id"].startswith(area["id"] + "--")]
    walls: list[Wall] = []
    floors: list[Outline] = []
    for feature in features:
        footprint = _points(feature["vertices"])
        if block := next((height for word, height in BLOCKS.items() if word in feature["name"]), None):
            walls.append(_block(footprint, block, ground))
            continue
        is_dense = feature["terrain_category"] == "dense"
        for wall in feature["walls"]:
            line = _points(wall["points"])
            height = RUIN_HEIGHT if is_dense else LIGHT_HEIGHT
            walls += (Wall(a, b, wall["thickness"], height, is_dense, is_dense) for a, b in pairwise(line))
            if feature.get("has_roof") and len(line) == 3:
                floors.append(_corner_floor(line))
    kind = "Ruin" if floors else "Machinery" if any(wall.dense for wall in walls) else "Barricades"
    return Area(area["id"], kind, corners, tuple(walls), tuple(floors))


def _block(footprint: Outline, height: float, ground: shapely.Polygon) -> Wall:
    """A box becomes a thick line down its middle. One that the data puts outside its area is moved in."""
    box = shapely.Polygon(footprint)
    dx = dy = 0.0
    if box.intersection(ground).area < box.area / 2:
        dx, dy = ground.centroid.x - box.centroid.x, ground.centroid.y - box.centroid.y
    p, q, r, s = (
        footprint if distance(*footprint[:2]) < distance(*footprint[1:3]) else (*footprint[1:], footprint[0])
    )
    width = distance(p, q)
    a, b = (((u[0] + v[0]) / 2 + dx, (u[1] + v[1]) / 2 + dy) for u, v in ((p, q), (r, s)))
    ends = (toward(a, b, width / 2), toward(b, a, width / 2))
    (ax, ay), (bx, by) = ((round(x, 2), round(y, 2)) for x, y in ends)
    return Wall((ax, ay), (bx, by), round(width, 2), height, True)


def _corner_floor(line: Outline) -> Outline:
    """A ruin's upper floor fills the angle between its two walls."""
    one, corner, other = line
    a, b = (toward(corner, end, min(distance(corner, end), FLOOR_DEPTH + STOREY / 2)) for end in (one, other))
    far = (a[0] + b[0] - corner[0], a[1] + b[1] - corner[1])
    return tuple((round(x, 2), round(y, 2)) for x, y in (a, corner, b, far))


def _sites(objectives: list[list[Record]], zones: tuple[Outline, Outline]) -> Iterator[Site]:
    for letter, pieces in zip("ABCDEFGH", sorted(objectives, key=_middle), strict=False):
        role, at = _ROLES[pieces[0]["objective_role"]], _middle(pieces)
        nearer = min((0, 1), key=lambda side: shapely.Polygon(zones[side]).distance(shapely.Point(at)))
        areas = (pieces[0]["id"],)
        yield Site(
            f"site-{letter}", f"Objective {letter}", role, at, areas, nearer if role == "home" else None
        )


def _middle(pieces: list[Record]) -> Point:
    x, y = (round(sum(piece["position"][axis] for piece in pieces) / len(pieces), 2) for axis in "xy")
    return x, y
