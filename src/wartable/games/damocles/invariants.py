"""What is true of every state. Records are checked against this as they load."""

from collections.abc import Iterator

from wartable.games.damocles.display.scene import scene
from wartable.games.damocles.play import Play
from wartable.games.damocles.sites import POSITIONS
from wartable.games.damocles.standing import why_not_stand
from wartable.games.damocles.state import LOST, Unit
from wartable.table import TOLERANCE


def faults(play: Play) -> Iterator[str]:
    state = play.state
    recruits = {(seat, n) for seat in (0, 1) for n in range(len(play.setup.forces[seat].recruits))}
    if {(unit.seat, unit.recruit) for unit in state.units} != recruits:
        yield "The units are not those of the two armies."
        return
    if any(play.profile(unit) is None for unit in state.units):
        yield "A unit has a profile that its entry lacks."
        return
    for seat in (0, 1):
        if (
            abs(
                sum(u.points for u in play.army(seat))
                - sum(r.points for r in play.setup.forces[seat].recruits)
            )
            > TOLERANCE
        ):
            yield f"{play.side(seat)} has gained or lost points."
    for unit in state.units:
        yield from (f"{unit} {fault}." for fault in _faults_of(play, unit))
    ids = [item.id for item in scene(play).items]
    if len(set(ids)) < len(ids):
        yield "Two things on the table share an id."


def _faults_of(play: Play, unit: Unit) -> Iterator[str]:
    profile, host, site = play.profile(unit), play.host(unit), play.site_of(unit)
    held = {
        *profile.rules,
        *(id for weapon in profile.weapons for id in weapon.rules),
        *(boon.rule for boon in unit.boons),
    }
    if not held <= set(play.special) or not all(play.unit(boon.source) for boon in unit.boons):
        yield "has an unknown special rule"
    if unit.where in (*LOST, "merged"):
        return
    if not 0 < unit.wounds <= play.most_wounds(unit):
        yield "has impossible W"
    if profile.is_large != bool(unit.large) or (
        unit.large and sum(left for left, _ in unit.large) != unit.wounds
    ):
        yield "has W that its models do not"
    if unit.body.radius <= 0 or unit.body.stretch < 0:
        yield "has an impossible base"
    elif unit.squad:
        if (host.seat, host.where, host.site, host.squad) != (unit.seat, unit.where, unit.site, None) or (
            unit.where == "table" and host.at != unit.at
        ):
            yield "is not with its squad"
    elif site:
        if (
            unit.where != "table"
            or site.kind not in POSITIONS
            or unit.floor >= len(site.rooms)
            or unit.at != site.at
        ):
            yield "is not in its Position"
    elif unit.where == "table" and (refusal := why_not_stand(play, unit, unit.body, None)):
        yield f"cannot be where it is: {refusal.reason.rstrip('.')}"
