"""Putting a unit on the table: deploying, arriving, being summoned or redeployed."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from wartable.engine.decisions import Answer, Option, Preview
from wartable.engine.errors import Refusal
from wartable.engine.flow import Choice, Flow, ask
from wartable.engine.lazy import cached_property
from wartable.engine.placing import Placing
from wartable.engine.scene import Label
from wartable.games.damocles.cards import icon_of
from wartable.games.damocles.display.pieces import ghost
from wartable.games.damocles.ground import base
from wartable.games.damocles.play import Play
from wartable.games.damocles.positions import barred_from, floors_with_room, move_in, place_name
from wartable.games.damocles.sites import POSITIONS, Site
from wartable.games.damocles.standing import each_point, free_points, why_not_stand
from wartable.games.damocles.state import Unit
from wartable.games.damocles.zones import Box, away_from
from wartable.table import TOLERANCE, Body, Outline, Path, Point, Pose, bearing, clearance, distance, inches


class Landing(Struct, frozen=True):
    """Where a unit may be put: wholly inside a box, or in a Position whose centre is in one."""

    rule: str
    where: str  # such as "in your zone"
    boxes: tuple[Box, ...]
    keep_away: float  # from enemies
    outposts: tuple[str, ...] = ()  # more Positions, whatever enemies are near
    near: tuple[Body, float] | None = None  # it must also be this near to this base


def in_zone(play: Play, unit: Unit, rule: str) -> Landing:
    size = 2 * (unit.body.radius + unit.body.stretch)
    boxes = tuple(box.at_least(size, play.table) for box in play.zones[unit.seat])
    outposts = tuple(site.id for site in play.hook.outposts(play, unit.seat))
    return Landing(rule, "in your zone", boxes, play.scale, outposts)


class SetDown(Placing):
    """A pose whose centre is in a Position means that the unit occupies it."""

    def __init__(self, play: Play, unit: Unit, landing: Landing) -> None:
        self.id, self.group, self.rule = f"place:{unit.id}", "place", landing.rule
        self.play, self.unit, self.landing = play, unit, landing
        self.facing = play.hook.usual_facing(play, landing.boxes[0].centre)

    def describe(self) -> Option:
        unit, led = self.unit, "".join(f", with {character}" for character in self.play.characters(self.unit))
        turns = self.play.hook.looks_at(self.play, unit) is None
        icon, detail = icon_of(self.play.profile(unit)), self.landing.where.capitalize() + led
        return Option(
            self.id,
            unit.name,
            self.rule,
            "place",
            piece=unit.id,
            detail=detail,
            icon=icon,
            turns=turns,
            facing=self.facing,
        )

    def site_at(self, pose: Pose) -> Site | None:
        positions = (site for site in self.play.state.sites if site.kind in POSITIONS)
        return next((site for site in positions if distance(site.at, (pose.x, pose.y)) < site.radius), None)

    def floors(self, site: Site) -> list[int]:
        play, unit = self.play, self.unit
        floors = floors_with_room(play, unit, site)
        if site.id in self.landing.outposts:
            return [f for f in floors if all(other.seat == unit.seat for other in play.occupants(site, f))]
        return floors

    def body(self, pose: Pose) -> Body:
        return self.unit.body.moved((pose.x, pose.y), pose.facing)

    def why_not(self, pose: Pose) -> Refusal | None:
        play, unit, landing = self.play, self.unit, self.landing
        site, body = self.site_at(pose), self.body(pose)
        outside = Refusal(self.rule, f"{unit} must be wholly {landing.where}.")
        if site:
            refusal = self._why_not_in(site, outside)
        elif not any(box.holds(body) for box in landing.boxes):
            refusal = outside
        else:
            refusal = why_not_stand(play, unit, body, landing.keep_away)
        if (
            not refusal
            and landing.near
            and clearance(site.body if site else body, landing.near[0]) > landing.near[1]
        ):
            refusal = outside
        return refusal or play.hook.why_not_deployed(play, unit, body, site)

    def _why_not_in(self, site: Site, outside: Refusal) -> Refusal | None:
        play, unit, landing = self.play, self.unit, self.landing
        if site.id not in landing.outposts:
            if away_from(landing.boxes, site.at):
                return outside
            for enemy in play.bases(1 - unit.seat):
                if clearance(site.body, base(play, enemy)) <= landing.keep_away + TOLERANCE:
                    return Refusal(self.rule, f"{site} is within {inches(landing.keep_away)} of {enemy}.")
        full = None if self.floors(site) else Refusal("capacity", f"{site} has no room for {unit}.")
        return barred_from(play.profile(unit), site) or full

    @cached_property
    def open_ground(self) -> Sequence[Point]:
        return list(each_point(self._free_points))

    @cached_property
    def _free_points(self) -> NDArray[np.float64]:
        play, unit, landing = self.play, self.unit, self.landing
        near = landing.near[0].at if landing.near else play.table.centre
        key = (
            "spots",
            unit.seat,
            unit.body.radius + unit.body.stretch,
            landing.boxes,
            landing.keep_away,
            near,
        )
        step = 1.0 if landing.boxes == (play.table,) else 0.5
        return play.cached(key, free_points, play, unit, landing.boxes, near, landing.keep_away, step)

    def spots(self) -> Iterator[Pose]:
        yield from map(self.pose, each_point(self._free_points))
        yield from (self.pose(site.at) for site in self.play.state.sites if site.kind in POSITIONS)

    def pose(self, at: Point) -> Pose:
        return Pose(*at, self.play.hook.usual_facing(self.play, at))

    def complete(self, answer: Answer) -> Answer:
        pose = answer.pose or self.first_legal()
        if pose and (point := self.play.hook.looks_at(self.play, self.unit)):
            pose = Pose(pose.x, pose.y, bearing((pose.x, pose.y), point))
        return Answer(self.id, pose=pose)

    def sample(self, random: Random) -> Answer:
        return self.complete(super().sample(random))

    def fit(self, at: Pose, via: Path) -> Answer:
        unturned = at.facing == self.facing
        return super().fit(self.pose((at.x, at.y)) if unturned else at, via)

    def preview(self, answer: Answer) -> Preview:
        assert answer.pose
        site = self.site_at(answer.pose)
        labels = (Label(f"In {site}", site.kind),) if site else ()
        return Preview(labels, ghosts=(ghost(self.play, self.unit, self.body(answer.pose)),))

    def region(self) -> tuple[Outline, ...]:
        from wartable.table.regions import area_where  # loads shapely

        boxes = self.landing.boxes
        low = (min(box.left for box in boxes), min(box.top for box in boxes))
        high = (max(box.right for box in boxes), max(box.bottom for box in boxes))
        step = max(0.2, ((high[0] - low[0]) * (high[1] - low[1]) / 5000) ** 0.5)
        return area_where(lambda x, y: not self.why_not(self.pose((x, y))), low, high, step)

    def land(self, answer: Answer, text: str, setup: bool = False) -> Flow[None]:
        """`text` takes the unit."""
        play, unit, pose = self.play, self.unit, answer.pose
        assert pose
        if site := self.site_at(pose):
            floors = [
                Choice(f"floor:{n}", place_name(site, n).capitalize(), "floors") for n in self.floors(site)
            ]
            taken, _ = yield from ask(
                unit.seat, "floors", lambda: f"Which floor does {unit} take?", lambda: floors, setup=setup
            )
            move_in(play, unit, site, int(taken.id.partition(":")[2]))
        else:
            play.put(unit, (pose.x, pose.y), pose.facing)
        play.hook.deployed(play, unit)
        play.report(self.rule, text, unit, seat=unit.seat)


def has_room(play: Play, unit: Unit, landing: Landing) -> bool:
    return SetDown(play, unit, landing).first_legal() is not None


def set_down(play: Play, unit: Unit, landing: Landing, text: str) -> Flow[None]:
    offer, prompt = SetDown(play, unit, landing), f"Place {unit} {landing.where}."
    _, answer = yield from ask(unit.seat, landing.rule, lambda: prompt, lambda: [offer], piece=unit.id)
    yield from offer.land(answer, text)
