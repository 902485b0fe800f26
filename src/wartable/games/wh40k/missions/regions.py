"""Which objectives and terrain areas lie in which part of the battlefield."""

from functools import lru_cache
from typing import Final

import shapely
from shapely.geometry.base import BaseGeometry

from wartable.games.wh40k.ground.space import MARKER_RADIUS
from wartable.games.wh40k.ground.terrain import Area, Layout, Site
from wartable.table import Point

# Outlines are rough, so one that is drawn up to a line may cross it by this much.
SLIVER: Final = 0.3


class Regions:
    """A place, which is an objective or a terrain area, is in a region if any part of it is.

    Each pair has the Defender's first.
    """

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.centre: Point = (layout.size[0] / 2, layout.size[1] / 2)
        self.table = shapely.box(0, 0, *layout.size)
        self.zones = [shapely.Polygon(zone) for zone in layout.zones]
        self.territories = [shapely.Polygon(territory) for territory in layout.territories]
        self.hearts: list[Point] = [(each.centroid.x, each.centroid.y) for each in self.territories]
        self.no_mans_land = self.table.difference(shapely.union_all(self.zones))

        self.shapes: dict[str, BaseGeometry] = {a.id: shapely.Polygon(a.outline) for a in layout.areas}
        self.shapes |= {site.id: self._shape_of(site) for site in layout.sites}
        self.middles = {id: _middle(shape) for id, shape in self.shapes.items()}
        # From each middle to the nearest edge.
        self.radii: dict[str, float] = {
            id: shape.boundary.distance(shapely.Point(self.middles[id])) for id, shape in self.shapes.items()
        }
        self.sites = {site.id: site for site in layout.sites}
        self.areas = [area.id for area in layout.areas]
        self.site_of = {area: site.id for site in layout.sites for area in site.areas}
        self.names = {site.id: site.name for site in layout.sites}
        self.names |= {area.id: self._name_of(area) for area in layout.areas}

        self.in_zone = [self._places_in(zone) for zone in self.zones]
        self.in_territory = [self._places_in(territory) for territory in self.territories]
        self.in_no_mans_land = self._places_in(self.no_mans_land)

    def _shape_of(self, site: Site) -> BaseGeometry:
        if site.areas:
            return shapely.union_all([self.shapes[area] for area in site.areas])
        return shapely.Point(site.at).buffer(MARKER_RADIUS)

    def _name_of(self, area: Area) -> str:
        x, y = self.middles[area.id]
        site = f" ({self.names[self.site_of[area.id]]})" if area.id in self.site_of else ""
        return f"{area.name} at {x:.0f}, {y:.0f}{site}"

    def _places_in(self, region: BaseGeometry) -> frozenset[str]:
        core = region.buffer(-SLIVER)
        return frozenset(id for id, shape in self.shapes.items() if shape.intersects(core))


def _middle(shape: BaseGeometry) -> Point:
    point = shape.centroid if shape.contains(shape.centroid) else shape.representative_point()
    return round(point.x, 2), round(point.y, 2)


@lru_cache(maxsize=64)
def regions_of(layout: Layout) -> Regions:
    return Regions(layout)
