"""Who may be in a Position, and whether there is room."""

from typing import Final

from wartable.engine.errors import Refusal
from wartable.games.damocles.attacks import LARGE_MONSTER
from wartable.games.damocles.house import look_up
from wartable.games.damocles.play import Play
from wartable.games.damocles.profiles import Profile
from wartable.games.damocles.sites import BUILDINGS, FLOOR_NAMES, POSITIONS, Kind, Site
from wartable.games.damocles.state import Unit

ROOM: Final = 100  # per cent

_BARRED: Final[dict[str, tuple[Kind, ...]]] = {
    "rider": ("steep-hill", *BUILDINGS),
    "vehicle": ("steep-hill", "basic-cover", *BUILDINGS),
    "titan": BUILDINGS,
}
_HALF_MOVE: Final[dict[str, tuple[Kind, ...]]] = {
    "rider": ("light-cover", "basic-cover"),
    "vehicle": ("light-cover",),
}


def terrain_category(profile: Profile) -> str:
    return "monster" if profile.is_monster and profile.category != "titan" else profile.category


def barred_from(profile: Profile, site: Site) -> Refusal | None:
    category = terrain_category(profile)
    if site.kind not in POSITIONS:
        return Refusal(site.kind, f"{site} is not a Position.")
    if site.kind in _BARRED.get(category, ()):
        return Refusal(f"{category}-terrain", f"A {category} cannot enter {site}.")
    cramped = site.kind == "heavy-cover" or (site.kind == "fortified-cover" and site.rooms[0] == 1)
    if category == "monster" and profile.base[0] > LARGE_MONSTER and cramped:
        return Refusal("large-monster", f"A monster this large cannot enter {site}.")
    return None


def cannot_charge(profile: Profile, site: Site) -> Refusal | None:
    category = terrain_category(profile)
    if category in _HALF_MOVE and site.kind in _BARRED[category]:
        return Refusal(f"{category}-terrain", f"A {category} cannot charge {site}.")
    return None


def halves_move(profile: Profile, site: Site, leaving: bool = False) -> str | None:
    """The rule that halves its M into, out of or against this Position."""
    category = terrain_category(profile)
    slowed = site.kind in _HALF_MOVE.get(category, ()) and not (leaving and category == "vehicle")
    return f"{category}-terrain" if slowed else None


def bulk(play: Play, unit: Unit) -> int:
    """The per cent of a Room that it fills."""
    profile = play.profile(unit)
    return ROOM * unit.groups if profile.is_group else look_up(play.house.capacity, max(profile.base))


def filled(play: Play, site: Site, floor: int, but: Unit | None = None) -> list[int]:
    """How full each Room of a floor is. A unit too big for its Room spills into the emptiest others."""
    rooms = [0] * site.rooms[floor]
    for unit in play.occupants(site, floor):
        left, room = 0 if unit is but else bulk(play, unit), min(unit.room, len(rooms) - 1)
        while left:
            share = min(left, ROOM)
            rooms[room] += share
            left, room = left - share, rooms.index(min(rooms))
    return rooms


def spare(play: Play, site: Site, floor: int, but: Unit | None = None) -> int:
    return ROOM * site.rooms[floor] - sum(filled(play, site, floor, but))


def free_room(play: Play, site: Site, floor: int, unit: Unit) -> int:
    """A Room that friends have begun to fill if it fits there, and otherwise the emptiest."""
    rooms, size = filled(play, site, floor, unit), bulk(play, unit)
    fitting = [room for room in rooms if room + size <= ROOM]
    return rooms.index(max(fitting) if fitting else min(rooms))


def floors_with_room(play: Play, unit: Unit, site: Site) -> list[int]:
    return [floor for floor in range(len(site.rooms)) if spare(play, site, floor, unit) >= bulk(play, unit)]


def why_not_enter(play: Play, unit: Unit, site: Site) -> Refusal | None:
    if refusal := barred_from(play.profile(unit), site):
        return refusal
    if any(other.seat != unit.seat for other in play.occupants(site)):
        return Refusal("enter", f"The enemy holds {site}. Charge it, and infiltrate after the melee.")
    if not floors_with_room(play, unit, site):
        return Refusal("capacity", f"{site} has no room for {unit}.")
    return None


def move_in(play: Play, unit: Unit, site: Site, floor: int) -> None:
    play.put(unit, site.at, site=site, floor=floor, room=free_room(play, site, floor, unit))


def place_name(site: Site, floor: int) -> str:
    return f"the {FLOOR_NAMES[floor]} of {site}" if len(site.rooms) > 1 else str(site)
