"""The Move action, and swapping places."""

from collections.abc import Iterator
from math import sqrt
from random import Random
from typing import Final

import numpy as np

from wartable.engine.decisions import Answer, Option, Preview
from wartable.engine.errors import Refusal
from wartable.engine.events import Cue
from wartable.engine.flow import Flow, Spatial
from wartable.engine.scene import Label, Mark
from wartable.games.damocles.actions import Action, act, spend
from wartable.games.damocles.display.pieces import ghost
from wartable.games.damocles.ground import adjacent, engaged, face, gap, has_arcs
from wartable.games.damocles.movement.allowance import speed, why_immobile
from wartable.games.damocles.movement.outlook import outlook
from wartable.games.damocles.movement.travel import (
    note_engagement,
    opportunity_attack,
    scramble,
    sets_off,
    travel,
)
from wartable.games.damocles.movement.turning import Turn
from wartable.games.damocles.movement.ways import Route, Ways
from wartable.games.damocles.play import Play
from wartable.games.damocles.standing import why_not_stand
from wartable.games.damocles.state import Unit
from wartable.table import TOLERANCE, Outline, Path, Pose, along, bearing, inches

SWAP_SPEED: Final = 5


class Move(Action, Spatial):
    """One that is `free` is part of another action, and has no roll or attack before it."""

    rule = "move"

    def __init__(self, play: Play, unit: Unit, allowance: float, free: bool = False) -> None:
        super().__init__(play, unit, self.rule)
        self.ways, self.free = Ways(play, unit, allowance, wary=True), free

    def describe(self) -> Option:
        unit, foes = self.unit, engaged(self.play, self.unit)
        warning = "It needs a Hard control roll first." if unit.unsettled else ""
        warning = "It leaves its Position only on a 4+." if self.ways.is_clumsy else warning
        return Option(
            self.id,
            f"Move {inches(self.ways.allowance)}",
            self.rule,
            "move",
            ready=False,
            piece=unit.id,
            warning="An enemy may strike it as it leaves." if foes else warning,
            icon="move",
            turns=True,
            facing=unit.body.facing,
        )

    def complete(self, answer: Answer) -> Answer:
        facing = self.unit.body.facing if answer.facing is None else answer.facing % 360
        return Answer(self.id, answer.path, facing=facing)

    def check(self, answer: Answer) -> Refusal | None:
        if not answer.path:
            return Refusal(self.rule, "This move needs a path.")
        return self.ways.why_not(answer.path, answer.facing, self.rule)

    def towards(
        self, goal: tuple[float, float], facing: float | None = None, via: Path = ()
    ) -> Answer | None:
        path = self.ways.towards(goal, facing, via)
        return self.complete(Answer(self.id, path, facing=facing)) if path else None

    def fit(self, at: Pose, via: Path) -> Answer | None:
        goal = self.ways.mover().nearest_footing((at.x, at.y))
        return self.towards(goal, at.facing, via) or Answer(self.id, (goal,), facing=at.facing)

    def has_room(self) -> bool:
        """An engaged unit, or one in a Position, may have nowhere to go."""
        unit, near = self.unit, adjacent(self.play, self.unit)
        if not (unit.site or near):
            return True
        enemy = bearing(unit.at, near[0].at) if near else 0.0
        away_first = sorted(range(0, 360, 30), key=lambda angle: abs((angle - enemy) % 360 - 180))
        return any(self.ways.is_open(along(unit.at, angle, self.ways.span), angle) for angle in away_first)

    def any_legal(self, random: Random | None = None) -> Answer | None:
        ways, unit = self.ways, self.unit
        if not (random or unit.site or adjacent(self.play, unit)):
            return Answer(self.id, (unit.at,), facing=unit.body.facing)
        turn = random.uniform(0, 360) if random else 0.0
        reach = ways.span * (sqrt(random.random()) if random else 1.0)
        for length, angle in ((length, turn + 150 * n) for length in (reach, ways.span) for n in range(12)):
            if path := ways.straight(along(unit.at, angle, length), angle % 360):
                return Answer(self.id, path, facing=angle % 360)
        return self.any_legal() if random else None

    def sample(self, random: Random) -> Answer:
        return self.any_legal(random) or Answer(self.id)

    def preview(self, answer: Answer) -> Preview:
        play, unit, toll = self.play, self.unit, self.ways.toll(answer.path, answer.facing)
        end = unit.body.moved(answer.path[-1], answer.facing)
        labels, marks = outlook(play, unit, end)
        perils = [Label("Crosses dangerous ground", "dangerous-area", tone="bad")] * any(
            patch.underfoot and patch.kind == "dangerous-area" for patch in toll.patches
        )
        cost = Label(f"{inches(toll.length)} of {inches(toll.limit)}", self.rule)
        trace = Mark("path", (unit.at, *answer.path))
        return Preview((cost, *toll.notes, *perils, *labels), (trace, *marks), (ghost(play, unit, end),))

    def region(self) -> tuple[Outline, ...]:
        """For a unit that turns the way it goes. It is true to about 0.2″."""
        from wartable.table.regions import contour  # loads shapely

        play, unit, ways = self.play, self.unit, self.ways
        (x, y), heading, span = unit.at, along((0, 0), unit.body.facing, 1), ways.span
        # The careful way pays no toll. The direct one pays the worst that is near.
        worst = (
            ways.allowance / 2
            if play.river or any(s.kind.endswith("area") for s in ways.sites)
            else play.scale
        )
        stuck = any(patch.underfoot for patch in ways.toll((along(unit.at, 0, 0.1),)).patches)
        limit = span if unit.site else ways.allowance / (2 if stuck else 1)

        def spare(
            points: "np.ndarray[tuple[int, ...], np.dtype[np.float64]]",
        ) -> "np.ndarray[tuple[int, ...], np.dtype[np.float64]]":
            careful = limit - ways.mover(True).costs(points, span + 1)
            if play.river and not stuck:
                wet = np.maximum(points[:, 1], y) > play.river.top
                careful[wet & (np.minimum(points[:, 1], y) < play.river.bottom)] -= limit / 2
            left = np.maximum(careful, min(limit, span - worst) - ways.mover().costs(points, span + 1))
            left -= ((points - (x, y)) @ heading < 0) * unit.groups * play.scale * has_arcs(play, unit)
            return np.where(ways.mover().footings(points) >= 0, np.clip(left, -0.5, 0.5), -0.5)

        return contour(spare, (x - span, y - span), (x + span, y + span), step=max(span / 40, 0.1))

    def perform(self, answer: Answer) -> Flow[None]:
        play, unit, ways = self.play, self.unit, self.ways
        assert answer.facing is not None
        route = Route(answer.path, answer.facing, ways.toll(answer.path, answer.facing))
        if not self.free and not (yield from sets_off(play, unit)):
            return
        if (
            ways.home
            and ways.is_clumsy
            and not (yield from scramble(play, unit, ways.home, "clumsy-exit", "leave"))
        ):
            return
        if why_not_stand(play, unit, unit.body.moved(route.path[-1], route.facing), play.scale):
            return  # the opportunity attack has put somebody in its way
        play.cited += ["leave"] * bool(ways.home)
        if unit.formation == "column" and not self.free:
            play.report("column", "{} marches in column, with +3 M.", unit, seat=unit.seat)
        text = "{} moves {}." if route.toll.length else "{} turns where it stands."
        yield from travel(play, unit, route, self.rule, text, inches(route.toll.length))


def swaps(play: Play, unit: Unit) -> Iterator["Swap"]:
    if _can_swap(play, unit):
        for other in play.bases(unit.seat):
            if other is not unit and gap(play, unit, other) <= play.engagement and _can_swap(play, other):
                swap = Swap(play, unit, other)
                if (
                    not (other.activations or other.idle or other.busy or adjacent(play, other))
                    and swap.fits()
                ):
                    yield swap


def _can_swap(play: Play, unit: Unit) -> bool:
    plain = play.profile(unit).is_group and unit.groups == 1 and not unit.site and not unit.unsettled
    return plain and speed(play, unit) >= SWAP_SPEED * play.scale - TOLERANCE and not why_immobile(play, unit)


class Swap(Action):
    def __init__(self, play: Play, unit: Unit, partner: Unit) -> None:
        super().__init__(play, unit, f"swap:{partner.id}")
        self.partner = partner

    def fits(self) -> bool:
        """Trays of big models differ in size."""
        return abs(self.unit.body.radius - self.partner.body.radius) < TOLERANCE

    def describe(self) -> Option:
        unit, partner, foes = self.unit, self.partner, engaged(self.play, self.unit)
        return Option(
            self.id,
            f"Swap with {partner}",
            "swap",
            piece=unit.id,
            target=partner.id,
            warning="An enemy may strike it as it leaves." if foes else "",
            icon="move",
            minor=not foes,
            marks=(Mark("path", (unit.at, partner.at)),),
        )

    def perform(self, answer: Answer) -> Flow[None]:
        play, unit, partner = self.play, self.unit, self.partner
        here, there = unit.body, partner.body
        spend(play, partner, together=True)
        yield from opportunity_attack(play, unit, engaged(play, unit))
        if partner.where != "table" or why_not_stand(play, partner, here, None, ignoring=[unit]):
            return
        pair = [(partner, here, there)] + [(unit, there, here)] * (unit.where == "table")
        for mover, to, _ in pair:
            play.put(mover, to.at)
            for member in play.party(mover):
                member.moved = member.cannot_charge = True
        play.changed()
        for mover, to, start in pair:
            note_engagement(play, mover)
            play.report(
                "swap",
                "{} takes its friend's place.",
                mover,
                seat=mover.seat,
                cue=Cue("move", mover.id, (start.at, to.at)),
            )
        for mover, _, _ in pair:
            if foes := engaged(play, mover):
                face(play, mover, foes[0].at)
            else:
                near = play.bases(1 - mover.seat)
                usual = bearing(mover.at, min(near, key=lambda e: gap(play, mover, e)).at) if near else None
                yield from act(
                    mover, "swap", f"Which way does {mover} face?", Turn(play, mover, "swap", usual).alone
                )
