"""How units stand to each other and to the terrain: distance, arcs, sight and engagement."""

from itertools import pairwise
from operator import itemgetter

from wartable.games.damocles.play import Play
from wartable.games.damocles.sites import AREAS, BUILDINGS, FLOOR_HEIGHT, Site
from wartable.games.damocles.state import Unit
from wartable.table import TOLERANCE, Body, Point, ahead, bearing, between_segments, clearance, to_segment


def base(play: Play, unit: Unit) -> Body:
    """What it is measured from: its Position's base, or its squad's, or its own."""
    if unit.site:
        return play.site(unit.site).body
    return play.unit(unit.squad).body if unit.squad else unit.body


def gap(play: Play, a: Unit, b: Unit) -> float:
    return max(0.0, clearance(base(play, a), base(play, b)))


def footprints(play: Play) -> list[tuple[Unit, Body, float]]:
    """Every unit with a base of its own, what it is measured from, and that body's longest radius."""

    return play.cached("footprints", _footprints, play)


def _footprints(play: Play) -> list[tuple[Unit, Body, float]]:
    bodies = [(unit, base(play, unit)) for unit in play.bases(0) + play.bases(1)]
    return [(unit, body, body.radius + body.stretch) for unit, body in bodies]


def bases_near(play: Play, body: Body, margin: float) -> list[tuple[Unit, Body]]:
    """Every base within `margin` of this one, and a few more. It saves measuring those plainly far off."""
    x, y, own = body.x, body.y, body.radius + body.stretch + margin + TOLERANCE
    return [
        (unit, other)
        for unit, other, reach in footprints(play)
        if -own - reach <= other.x - x <= own + reach and -own - reach <= other.y - y <= own + reach
    ]


def gaps(play: Play, unit: Unit) -> list[tuple[float, Unit]]:
    """The enemies that have a base of their own, nearest first."""

    def measure() -> list[tuple[float, Unit]]:
        own = base(play, unit)
        found = [
            (max(0.0, clearance(own, body)), e) for e, body, _ in footprints(play) if e.seat != unit.seat
        ]
        return sorted(found, key=itemgetter(0))

    return play.cached(("gaps", unit.squad or unit.id), measure)


def within(play: Play, unit: Unit, reach: float) -> list[Unit]:
    return [enemy for apart, enemy in gaps(play, unit) if apart <= reach + TOLERANCE]


def adjacent(play: Play, unit: Unit) -> list[Unit]:
    """The enemies within 1″. Floors may keep some of them from being engaged."""
    return play.cached("adjacent", _adjacencies, play).get(unit.squad or unit.id, [])


def _adjacencies(play: Play) -> dict[str, list[Unit]]:
    """Nearly every rule asks, and most steps move nobody."""
    everyone, first = footprints(play), len(play.bases(0))
    bodies = [body for _, body, _ in everyone]
    found: dict[str, list[Unit]] = {}
    for a, b in play.recalled("adjacent", (first, bodies), lambda: _touching(bodies, first, play.engagement)):
        unit, enemy = everyone[a][0], everyone[b][0]
        found.setdefault(unit.id, []).append(enemy)
        found.setdefault(enemy.id, []).append(unit)
    return found


def _touching(bodies: list[Body], first: int, within: float) -> list[tuple[int, int]]:
    """The pairs of one before `first` and one after, nearest first. Nearly all are plainly far apart."""
    pairs, enemies = [], [(n, b, b.x, b.y, b.radius + b.stretch) for n, b in enumerate(bodies)][first:]
    for a, own in enumerate(bodies[:first]):
        x, y, reach = own.x, own.y, own.radius + own.stretch + within
        for b, body, its_x, its_y, its in enemies:
            most = reach + its
            if -most <= its_y - y <= most and -most <= its_x - x <= most:
                pairs.append((max(0.0, clearance(own, body)), a, b))
    return [(a, b) for apart, a, b in sorted(pairs) if apart <= within]


def engaged(play: Play, unit: Unit) -> list[Unit]:
    near = adjacent(play, unit)
    return [enemy for enemy in near if _floors_meet(play, unit, enemy)] if near and play.state.sites else near


def _floors_meet(play: Play, a: Unit, b: Unit) -> bool:
    if a.floor == b.floor:
        return True
    if a.site is None or a.site != b.site or abs(a.floor - b.floor) > 1:
        return False
    return is_secure(play, a) or is_secure(play, b)


def is_secure(play: Play, unit: Unit) -> bool:
    """Whether only its own side is on its floor."""
    site = play.site_of(unit)
    return site is not None and all(other.seat == unit.seat for other in play.occupants(site, unit.floor))


def has_arcs(play: Play, unit: Unit) -> bool:
    return not unit.site and play.host(unit).formation != "square"


def in_rear(play: Play, unit: Unit, point: Point) -> bool:
    return has_arcs(play, unit) and ahead(unit.body, point) < -TOLERANCE


def encircled(play: Play, unit: Unit) -> str | None:
    """The rule by which it is."""
    unit = play.host(unit)
    if unit.formation == "column":
        return "column"
    site = play.site_of(unit)
    if site and unit.floor:
        below = (other for other in play.occupants(site) if other.floor < unit.floor)
        if any(other.seat != unit.seat and is_secure(play, other) for other in below):
            return "secure-floor"
    foes = engaged(play, unit)
    if has_arcs(play, unit):
        return "encircled" if any(in_rear(play, unit, foe.at) for foe in foes) else None
    angles = sorted(bearing(unit.at, foe.at) for foe in foes if foe.at != unit.at)
    if len(angles) < 3:
        return None
    return "under-siege" if max(b - a for a, b in pairwise([*angles, angles[0] + 360])) < 180 - 1e-6 else None


def high_ground(play: Play, site: Site, floor: int = 0) -> int:
    return play.ground(site).high_ground + site.raised + FLOOR_HEIGHT * floor


def elevation(play: Play, unit: Unit) -> int:
    return high_ground(play, play.site(unit.site), unit.floor) if unit.site else 0


def top(play: Play, site: Site) -> int:
    """What is left of a Building may keep an upper floor."""
    height = play.ground(site).height
    storey = height if site.kind in BUILDINGS else FLOOR_HEIGHT
    return high_ground(play, site) + storey * (len(site.rooms) - 1) + height


def blocker(play: Play, start: Point, end: Point, lowest: int, own: tuple[str | None, ...]) -> Site | None:
    """The terrain that blocks a line of sight. `own` are the Positions at its ends."""
    for site in play.state.sites:
        in_the_way = site.kind not in AREAS and site.id not in own
        if in_the_way and crosses(site.body, start, end) and top(play, site) >= lowest:
            return site
    return None


def screen(play: Play, unit: Unit, target: Unit) -> Site | None:
    if not play.state.sites:
        return None
    lowest = min(elevation(play, unit), elevation(play, target))
    return blocker(play, unit.at, target.at, lowest, (unit.site, target.site))


def is_indirect(play: Play, shooter: Unit, target: Unit) -> bool:
    if elevation(play, shooter) != elevation(play, target):
        return False
    start, end, ends = shooter.at, target.at, (shooter.squad or shooter.id, target.squad or target.id)
    (left, right), (low, high) = sorted((start[0], end[0])), sorted((start[1], end[1]))
    for other, body, reach in footprints(play):
        is_by = left - reach <= body.x <= right + reach and low - reach <= body.y <= high + reach
        if is_by and not other.site and other.id not in ends and crosses(body, start, end):
            return True
    return False


def crosses(body: Body, start: Point, end: Point, margin: float = 0.0) -> bool:
    """Whether a line comes within `margin` of a base."""
    reach = body.radius + margin - TOLERANCE
    x, y, far = body.x, body.y, reach + body.stretch
    (ax, ay), (bx, by) = start, end
    # Most are nowhere near.
    if ((x - ax) * (by - ay) - (y - ay) * (bx - ax)) ** 2 > far * far * ((bx - ax) ** 2 + (by - ay) ** 2):
        return False
    if (apart := to_segment((x, y), start, end)) >= far:
        return False
    return apart < reach or between_segments(start, end, *body.spine) < reach


def has_room_to_turn(play: Play, unit: Unit, facing: float) -> bool:
    """Only an oval can lack it. Turning must not engage or free anybody."""
    if not unit.body.stretch or unit.site:
        return True
    turned = unit.body.moved(unit.at, facing)
    if not play.table.holds(turned):
        return False
    if any(site.kind not in AREAS and clearance(turned, site.body) < -TOLERANCE for site in play.state.sites):
        return False
    near = adjacent(play, unit)
    for other, body in bases_near(play, turned, play.engagement):
        apart = clearance(turned, body)
        changes = other.seat != unit.seat and (apart <= play.engagement) != (other in near)
        if other is not unit and (apart < -TOLERANCE or changes):
            return False
    return True


def face(play: Play, unit: Unit, point: Point) -> None:
    unit, facing = play.host(unit), bearing(unit.at, point)
    if point != unit.at and has_room_to_turn(play, unit, facing):
        play.turn(unit, facing)
