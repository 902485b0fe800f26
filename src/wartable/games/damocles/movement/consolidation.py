"""The Consolidation phase: closing up, turning, and infiltrating Positions."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Final

from wartable.engine.decisions import PASS, Answer, Option
from wartable.engine.errors import Refusal
from wartable.engine.events import Cue
from wartable.engine.flow import Choice, Flow, Offer
from wartable.games.damocles.actions import Deed, act, next_unit
from wartable.games.damocles.ground import base, engaged, face, gaps, has_arcs, in_rear, is_secure
from wartable.games.damocles.movement.allowance import why_immobile
from wartable.games.damocles.movement.moves import Move
from wartable.games.damocles.movement.turning import Turn
from wartable.games.damocles.play import Play
from wartable.games.damocles.positions import ROOM, barred_from, bulk, filled, place_name, spare
from wartable.games.damocles.sites import POSITIONS, Site
from wartable.games.damocles.state import Unit
from wartable.games.damocles.tactical.splitting import can_split, split_into
from wartable.table import (
    Outline,
    Path,
    Point,
    bearing,
    clearance,
    distance,
    inches,
    to_segment,
    toward,
)

CONSOLIDATION: Final = 3
_DONE: Final = Choice(PASS, "Pass", "consolidation", "No more of your units act in this phase")


def consolidation_step(play: Play) -> Flow[bool]:
    def eligible(seat: int) -> list[Unit]:
        return [unit for unit in play.bases(seat) if not unit.activations and any(consolidations(play, unit))]

    goes_on, unit = yield from next_unit(
        play, "consolidation", "Choose a unit to consolidate.", eligible, stop=_DONE
    )
    if unit:
        unit.activations = 1
        stay = Choice("stay", "Stay", "consolidation")
        yield from act(
            unit, "consolidation", f"What does {unit} do?", lambda: [*consolidations(play, unit), stay]
        )
    return goes_on


def consolidations(play: Play, unit: Unit) -> Iterator[Offer]:
    if play.state.sites:
        yield from _infiltrations(play, unit)
    if not unit.was_engaged or unit.site:
        return
    if foes := engaged(play, unit):
        if (
            has_arcs(play, unit)
            and not unit.body.stretch
            and all(in_rear(play, unit, foe.at) for foe in foes)
        ):
            for foe in foes:
                yield Deed(
                    play,
                    unit,
                    f"face:{foe.id}",
                    f"Face {foe}",
                    "reorientation",
                    partial(_face, play, unit, foe),
                    target=foe.id,
                    icon="move",
                )
    elif play.profile(unit).move >= CONSOLIDATION and not why_immobile(play, unit):
        if unit.fallen_foes and (move := Consolidate(play, unit)).any_legal():
            yield move
        near = gaps(play, unit)
        yield Turn(play, unit, "consolidation", bearing(unit.at, near[0][1].at) if near else None)


def _face(play: Play, unit: Unit, foe: Unit) -> None:
    face(play, unit, foe.at)
    play.report("reorientation", "{} turns to face {}.", unit, foe, seat=unit.seat)


class Consolidate(Move):
    """A straight move towards where an opponent fell."""

    rule = "consolidation"

    def __init__(self, play: Play, unit: Unit) -> None:
        super().__init__(play, unit, CONSOLIDATION * play.scale, free=True)
        self.ways.wary = False

    def describe(self) -> Option:
        label, detail = f"Consolidate {inches(self.ways.allowance)}", "Towards where an opponent fell"
        unit = self.unit
        return Option(
            self.id,
            label,
            self.rule,
            "move",
            False,
            unit.id,
            detail=detail,
            icon="move",
            turns=True,
            facing=unit.body.facing,
        )

    def check(self, answer: Answer) -> Refusal | None:
        if answer.path and (answer.path[1:] or self._astray(answer.path[0]) > 0.05):
            return Refusal(self.rule, "It must move straight towards where one of its opponents fell.")
        return super().check(answer)

    def _astray(self, point: Point) -> float:
        return min(to_segment(point, self.unit.at, fallen) for fallen in self.unit.fallen_foes)

    def towards(self, goal: Point, facing: float | None = None, via: Path = ()) -> Answer | None:
        start = self.unit.at
        fallen = min(self.unit.fallen_foes, key=lambda place: to_segment(goal, start, place))
        # As far along the line as the goal is.
        whole = distance(start, fallen) or 1.0
        length = (distance(start, goal) ** 2 + whole**2 - distance(goal, fallen) ** 2) / (2 * whole)
        path = self.ways.straight(toward(start, fallen, min(max(length, 0.0), whole)), facing)
        return self.complete(Answer(self.id, path, facing=facing)) if path else None

    def any_legal(self, random: Random | None = None) -> Answer | None:
        places = self.unit.fallen_foes
        return self.towards(random.choice(places) if random else places[0]) or self.towards(self.unit.at)

    def region(self) -> tuple[Outline, ...]:
        return ()


def _infiltrations(play: Play, unit: Unit) -> Iterator[Deed]:
    if any(not foe.site for foe in engaged(play, unit)) or why_immobile(play, unit):
        return
    own, profile = base(play, unit), play.profile(unit)
    for site in play.state.sites:
        if (
            site.kind not in POSITIONS
            or clearance(own, site.body) > play.engagement
            or barred_from(profile, site)
        ):
            continue
        if not (unit.was_engaged or any(other.seat != unit.seat for other in play.occupants(site))):
            continue
        for floor in _ways_in(play, unit, site):
            rooms, place = filled(play, site, floor), place_name(site, floor)
            # Friends that have just gone in do not make it too full for the next.
            held = sum(bulk(play, other) for other in play.occupants(site, floor) if other.seat != unit.seat)
            if min(rooms) >= ROOM / 2 if play.skirmish else 2 * held > ROOM * len(rooms):
                continue
            if spare(play, site, floor) >= bulk(play, unit):
                run = partial(infiltrate, play, unit, site, floor)
                yield Deed(
                    play,
                    unit,
                    f"infiltrate:{site.id}:{floor}",
                    f"Infiltrate {place}",
                    "infiltration",
                    run,
                    target=site.id,
                    icon="charge",
                )
            elif can_split(play, unit) and not unit.site and spare(play, site, floor) >= ROOM:
                split = partial(split_into, play, unit, site, floor)
                yield Deed(
                    play,
                    unit,
                    f"split-in:{site.id}",
                    f"Send one group into {place}",
                    "pragmatic-split",
                    split,
                    target=site.id,
                    icon="charge",
                )


def _ways_in(play: Play, unit: Unit, site: Site) -> list[int]:
    if not unit.site:
        return [0]
    if not is_secure(play, unit):
        return []
    floors = (unit.floor - 1, unit.floor + 1) if unit.site == site.id else (unit.floor,)
    return [floor for floor in floors if 0 <= floor < len(site.rooms)]


def infiltrate(play: Play, unit: Unit, site: Site, floor: int) -> None:
    start, rooms = unit.at, filled(play, site, floor)
    # A lone model makes for the enemy, if a Room of theirs can take it.
    held = (other.room for other in play.occupants(site, floor) if other.seat != unit.seat)
    room = next((room for room in held if rooms[room] < ROOM / 2), rooms.index(min(rooms)))
    for member in play.party(unit):
        member.last_active = play.state.round
    play.put(unit, site.at, site=site, floor=floor, room=room)
    play.hook.moved(play, unit, (start, site.at))
    rule, cue = (
        "vacant-positions" if play.skirmish else "infiltration",
        Cue("move", unit.id, (start, site.at)),
    )
    play.report(
        rule, "{} infiltrates {}.", unit, place_name(site, floor), seat=unit.seat, tone="good", cue=cue
    )
