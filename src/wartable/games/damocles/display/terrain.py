"""Terrain, as scene items."""

from collections.abc import Iterator
from typing import Final

from wartable.engine.names import count
from wartable.engine.scene import Feature, Floor, Gauge, Label
from wartable.games.damocles.ground import high_ground
from wartable.games.damocles.play import Play
from wartable.games.damocles.sites import AREAS, BUILDINGS, FLOOR_NAMES, POSITIONS, Kind, Site, name_of
from wartable.table import Part, along
from wartable.table.terrain import MAX_CORNERS, Look

_LOOKS: Final[dict[Kind, Look]] = {
    "low-blocker": "crag",
    "tall-blocker": "crag",
    "rough-area": "rubble",
    "dangerous-area": "thorns",
    "smooth-hill": "hill",
    "steep-hill": "hill",
    "light-cover": "fence",
    "basic-cover": "wall",
    "heavy-cover": "roof",
    "fortified-cover": "roof",
}
_AREA_LOOKS: Final[dict[str, Look]] = {"water": "water", "wood": "trees"}
_ROLES: Final = {"objective": "The objective", "hiding-place": "The treasure may be here"}


def feature(play: Play, site: Site) -> Feature:
    ground, inside = play.ground(site), play.occupants(site)
    look = _AREA_LOOKS.get(site.element, _LOOKS[site.kind]) if site.kind in AREAS else _LOOKS[site.kind]
    corners = (along(site.at, 360 * n / MAX_CORNERS, site.radius) for n in range(MAX_CORNERS))
    height = high_ground(play, site) + ground.height * (len(site.rooms) if site.kind in BUILDINGS else 1)
    part = Part(
        tuple((round(x, 3), round(y, 3)) for x, y in corners),
        look,
        float(height),
        rough=site.kind in AREAS,
        round=True,
    )
    floors = tuple(
        Floor(
            FLOOR_NAMES[floor].capitalize(),
            tuple(
                tuple(m.id for u in inside if (u.floor, u.room) == (floor, room) for m in play.party(u))
                for room in range(rooms)
            ),
        )
        for floor, rooms in enumerate(site.rooms if site.kind in POSITIONS else ())
    )
    most = ground.wounds * site.rooms[0]
    gauge = Gauge(site.wounds, most, "good" if site.wounds == most else "warn") if most else None
    return Feature(site.id, str(site), (part,), tuple(_traits(play, site)), floors, gauge)


def _traits(play: Play, site: Site) -> Iterator[Label]:
    ground = play.ground(site)
    if site.role:
        yield Label(_ROLES[site.role], play.hook.rule or site.kind, "vp", "warn")
    yield Label(name_of(site.kind), site.kind)
    yield Label(site.element.title(), "elements")
    if site.kind in POSITIONS:
        yield Label(count(sum(site.rooms), "Room"), "capacity")
    if raised := high_ground(play, site):
        yield Label(f"High ground {raised}″", "high-ground")
    if ground.shots or ground.melee:
        yield Label(f"Defence {ground.shots:+} against shots, {ground.melee:+} in melee", site.kind)
    if ground.toughness:
        yield Label(f"T {ground.toughness}", "cover-damage")


def river(play: Play) -> Iterator[Feature]:
    if play.river:
        traits = (Label("Dangerous Area", "dangerous-area"), Label("Terrain on it takes its place", "river"))
        yield Feature("river", "River", (Part(play.river.outline, "water", rough=True),), traits)
