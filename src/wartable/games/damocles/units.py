"""Making units, and giving them another profile or size."""

from collections import Counter
from collections.abc import Iterator
from copy import copy
from math import sqrt

from msgspec import structs

from wartable.games.damocles.house import House
from wartable.games.damocles.play import Play
from wartable.games.damocles.profiles import MM_TO_THE_INCH, Profile
from wartable.games.damocles.state import Form, Formation, Setup, Unit
from wartable.table import Body


def base_of(house: House, profile: Profile, groups: int, at: Body | None = None) -> Body:
    width, length = (side / MM_TO_THE_INCH for side in sorted(profile.base))
    if profile.is_group:
        # Big models need a bigger tray than usual.
        width = length = max(house.trays[groups - 1], sqrt(width * length * profile.models * groups))
    x, y, facing = (at.x, at.y, at.facing) if at else (0.0, 0.0, 0.0)
    return Body(x, y, 0.0, round(width / 2, 3), 0.0, facing, round((length - width) / 2, 3))


def formations(profile: Profile, groups: int) -> tuple[Formation, ...]:
    if groups < 2 or "skirmisher" in profile.keywords or profile.category not in ("infantry", "rider"):
        return ()
    return ("line", "column", "square" if profile.category == "infantry" else "triangle")


def mustered(setup: Setup) -> Iterator[Unit]:
    for seat, force in enumerate(setup.forces):
        names = [recruit.name or recruit.profile.name for recruit in force.recruits]
        seen: Counter[str] = Counter()
        for number, (recruit, name) in enumerate(zip(force.recruits, names, strict=True)):
            seen[name] += 1
            numbered = f"{name} {seen[name]}" if names.count(name) > 1 else name
            body = base_of(setup.house, recruit.profile, recruit.groups)
            id = f"{'ab'[seat]}{number + 1}"
            unit = Unit(id, seat, numbered, number, "profile", recruit.groups, recruit.points, 0, body)
            _fill(unit, recruit.profile, recruit.profile.wounds * recruit.profile.models * recruit.groups)
            yield unit


def offshoot(play: Play, parent: Unit, name: str) -> Unit:
    """A new unit that is in every other way like `parent`."""
    unit = copy(parent)
    unit.id, unit.name = play.new_id("u"), name
    play.state.units.append(unit)
    play.state.effects += tuple(
        structs.replace(e, target=unit.id) for e in play.state.effects if e.target == parent.id
    )
    play.changed()
    return unit


def reshape(play: Play, unit: Unit, form: Form, groups: int, wounds: int) -> None:
    """Its condition is worked out afresh, and only further losses cause rout rolls."""
    unit.form, unit.groups = form, groups
    profile = play.profile(unit)
    unit.body = base_of(play.house, profile, groups, unit.body)
    _fill(unit, profile, wounds)
    play.changed()


def _fill(unit: Unit, profile: Profile, wounds: int) -> None:
    unit.wounds, unit.routs, unit.beyond_healing = wounds, 0, 0
    unit.formation = "line" if formations(profile, unit.groups) else ""
    unit.large = ()
    if profile.is_large:
        models = min(profile.models * unit.groups, wounds)
        shares = (wounds // models + (n < wounds % models) for n in range(models))
        unit.large = tuple((each, min(3, 4 * (profile.wounds - each) // profile.wounds)) for each in shares)
