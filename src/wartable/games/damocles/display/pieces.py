"""Units, as pieces on the table."""

from collections.abc import Iterator
from functools import cache
from math import ceil, sqrt
from typing import Final

from msgspec import structs

from wartable.engine.scene import Gauge, Label, Piece, Tone
from wartable.games.damocles import vocabulary as v
from wartable.games.damocles.cards import icon_of
from wartable.games.damocles.fighters import condition_at
from wartable.games.damocles.ground import encircled, engaged, has_arcs
from wartable.games.damocles.play import Play
from wartable.games.damocles.sites import FLOOR_NAMES, Site
from wartable.games.damocles.situation import fighter
from wartable.games.damocles.state import Formation, Unit
from wartable.table import Body, Point, along

TONES: Final[tuple[Tone, ...]] = ("good", "warn", "bad", "bad")


def piece(play: Play, unit: Unit) -> Piece:
    shown, state = _shown(play, unit), play.state
    done = unit.fought if state.phase == "melee" else bool(unit.activations)
    return structs.replace(
        _plain(play, unit, shown),
        badges=tuple(badge for badge in badges(play, unit) if badge.icon or badge.rule == "floors"),
        spent=done,
        facing=None if play.site_of(unit) else round(shown.facing, 1),  # a Position has no front or rear
        arcs=has_arcs(play, unit) and not unit.squad,
    )


def ghost(play: Play, unit: Unit, body: Body, suffix: str = "") -> Piece:
    return structs.replace(_plain(play, unit, body), id=unit.id + suffix, arcs=unit.formation != "square")


def _plain(play: Play, unit: Unit, body: Body) -> Piece:
    profile, most = play.profile(unit), play.most_wounds(unit)
    figures = (
        _figures(profile.models * unit.groups, unit.formation, body.radius)[: play.models(unit)]
        if profile.is_group
        else ()
    )
    return Piece(
        unit.id,
        unit.seat,
        unit.name,
        icon_of(profile),
        round(body.x, 3),
        round(body.y, 3),
        0.0,
        round(body.radius, 3),
        facing=round(body.facing, 1),
        stretch=round(body.stretch, 3),
        figures=figures,
        gauge=Gauge(unit.wounds, most, TONES[condition_at(max(unit.wounds, 1), most)]),
    )


def _shown(play: Play, unit: Unit) -> Body:
    """Characters ride on the rim of their squad's tray, and those in a Position share it out."""
    if unit.squad:
        host = play.host(unit)
        tray, place = _shown(play, host), play.characters(host).index(unit)
        radius = min(unit.body.radius * 1.25, tray.radius * 0.36)
        at = along(tray.at, tray.facing + (135, 225, 90, 270)[place % 4], tray.radius - radius * 0.7)
        return Body(*at, 0.0, radius, 0.0, tray.facing)
    return _lodged(play, play.site(unit.site), unit) if unit.site else unit.body


def _lodged(play: Play, site: Site, unit: Unit) -> Body:
    inside = sorted(play.occupants(site), key=lambda other: (-other.floor, other.room))
    size = unit.body.radius + unit.body.stretch
    if len(inside) == 1:
        at, room = site.at, site.radius * 0.72
    else:
        columns = ceil(sqrt(len(inside)))
        rows, (row, column) = ceil(len(inside) / columns), divmod(inside.index(unit), columns)
        room = site.radius * 0.96 / (1 + sqrt((columns - 1) ** 2 + (rows - 1) ** 2))
        across = min(columns, len(inside) - row * columns)
        at = (site.x + (2 * column + 1 - across) * room, site.y + (2 * row + 1 - rows) * room)
    shrink = min(1.0, room / size)
    return Body(*at, 0.0, unit.body.radius * shrink, 0.0, unit.body.facing, unit.body.stretch * shrink)


@cache
def _figures(models: int, formation: Formation, radius: float) -> tuple[Point, ...]:
    """Front rank first, as losses come off the back."""
    width = ceil(sqrt(models * {"line": 1.6, "column": 0.45}.get(formation, 1.0)))
    ranks: list[int] = []
    while (left := models - sum(ranks)) > 0:
        ranks.append(min(left, len(ranks) + 1 if formation == "triangle" else width))
    grid = [
        ((len(ranks) - 1) / 2 - row, file - (rank - 1) / 2)
        for row, rank in enumerate(ranks)
        for file in range(rank)
    ]
    step = 0.86 * radius / (max(sqrt(x * x + y * y) for x, y in grid) + 0.5)
    return tuple((round(x * step, 2), round(y * step, 2)) for x, y in grid)


def badges(play: Play, unit: Unit) -> Iterator[Label]:
    facts, recruit, site = fighter(play, unit).facts, play.recruit(unit), play.site_of(unit)
    if play.state.treasure and play.state.treasure.carrier == unit.id:
        yield Label("Carries the treasure", play.hook.rule, "vp", "good")
    if (recruit.general or recruit.warlord) and unit.form in ("profile", "on_foot"):
        yield (
            Label("General", "general", "general")
            if recruit.general
            else Label("Warlord", "warlord", "general")
        )
    if unit.formation not in ("", "line"):
        yield Label(f"In {unit.formation}", unit.formation, unit.formation)
    if v.ENCIRCLED in facts and not unit.squad:
        rule = encircled(play, unit)
        # A column always counts as encircled, which is no cause for alarm until it is engaged.
        pressed = rule != "column" or bool(engaged(play, unit))
        yield Label("Encircled", rule, "encircled", "bad") if pressed else Label("Counts as encircled", rule)
    if v.EXALTED in facts:
        yield Label("Exalted", "exalted", "exalted", "good")
    if unit.exhausted:
        yield Label("Exhausted", "shooting", "exhausted")
    if unit.boons:
        yield Label(
            ", ".join(play.special[boon.rule].name for boon in unit.boons), unit.boons[0].rule, "skill"
        )
    if site and len(site.rooms) > 1 and not unit.squad:
        yield Label(FLOOR_NAMES[unit.floor].capitalize(), "floors", count=unit.floor)
