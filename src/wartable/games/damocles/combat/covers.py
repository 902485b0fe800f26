"""Attacking a Cover, and what is left when it falls."""

from typing import Final

from msgspec import structs

from wartable.engine.decisions import Answer, Option
from wartable.engine.events import Cue, Die, Working
from wartable.engine.flow import Flow, roll
from wartable.engine.names import count
from wartable.games.damocles import vocabulary as v
from wartable.games.damocles.actions import Action
from wartable.games.damocles.attacks import Attack, attack, needs
from wartable.games.damocles.combat.blows import dice_text, multiply, roll_attacks
from wartable.games.damocles.combat.removal import lift_party
from wartable.games.damocles.combat.resolving import aftermath, sequels
from wartable.games.damocles.combat.wounds import hazard
from wartable.games.damocles.fighters import Facts, Fighter, quarters_lost
from wartable.games.damocles.ground import base
from wartable.games.damocles.play import Play
from wartable.games.damocles.positions import barred_from, spare
from wartable.games.damocles.profiles import Profile, Weapon
from wartable.games.damocles.sites import AREAS, BUILDINGS, COVERS, Kind, Site, name_of
from wartable.games.damocles.situation import LONG_RANGE, MEDIUM_RANGE, fighter
from wartable.games.damocles.standing import nearest_spot
from wartable.games.damocles.state import Unit
from wartable.table import TOLERANCE, clearance

_GRADES: Final[tuple[Kind, ...]] = ("rough-area", *COVERS)


def full_wounds(play: Play, kind: Kind, rooms: int) -> int:
    return play.house.terrain[kind].wounds * rooms


class Batter(Action):
    """An attack on a Cover. Whoever offers it spends the weapon."""

    def __init__(
        self, play: Play, unit: Unit, id: str, weapon: Weapon, site: Site, given: Facts = frozenset()
    ) -> None:
        super().__init__(play, unit, id)
        self.weapon, self.site, self.given = weapon, site, given

    def attack(self) -> Attack:
        play, weapon, ground = self.play, self.weapon, self.play.ground(self.site)
        apart = clearance(base(play, self.unit), self.site.body) - TOLERANCE
        ranges = ((v.MEDIUM_RANGE, MEDIUM_RANGE), (v.LONG_RANGE, LONG_RANGE))
        facts = {v.SHOOTING if weapon.range else v.MELEE} | {
            f for f, far in ranges if apart > far * play.scale
        }
        # It cannot dodge, and its condition is never worse than its attacker's.
        cover = Fighter(Profile(str(self.site), "vehicle", 0, 0, ground.toughness, 1, 0), {}, 1)
        return attack(play.book, fighter(play, self.unit), weapon, cover, self.given | facts)

    def describe(self) -> Option:
        numbers, site = self.attack(), self.site
        held = any(other.seat != self.unit.seat for other in self.play.occupants(site))
        detail = f"{self.weapon.name}: {dice_text(numbers.halves)}, {needs(numbers.block.needed)}"
        working = (numbers.block.working(),)
        return Option(
            self.id,
            f"Attack {site}",
            "cover-damage",
            piece=self.unit.id,
            target=site.id,
            detail=detail,
            minor=not held,
            working=working,
            icon="wound",
        )

    def perform(self, answer: Answer) -> Flow[None]:
        play, unit, site, numbers = self.play, self.unit, self.site, self.attack()
        cue = Cue("shot" if self.weapon.range else "strike", unit.id, (unit.at, site.at))
        play.report(
            "cover-damage", "{} attacks {}: {}.", unit, site, self.weapon.name, seat=unit.seat, cue=cue
        )
        numbers, results = structs.replace(numbers, perfect_multiplier=1), []
        for dice, needed in numbers.pools(numbers.block):
            if needed <= 6:
                results += yield from roll_attacks(play, unit, numbers, numbers.block, dice, needed)
        wounds = yield from multiply(play, unit, numbers, results)
        if wounds and self.weapon.range and (shield := play.ground(site).shield):
            faces = yield from roll(1 - unit.seat, "cover-damage", f"{site}'s shield", wounds)
            saved, shown = sum(face >= shield for face in faces), tuple(Die(f, f >= shield) for f in faces)
            working = Working(site.kind, "Shield", (), f"needs {shield}+")
            play.report(site.kind, "Its shield stops {}.", saved, dice=shown, working=working)
            wounds -= saved
        yield from damage(play, play.site(site.id), wounds, unit.seat)


def damage(play: Play, site: Site, wounds: int, seat: int) -> Flow[None]:
    most, before = full_wounds(play, site.kind, site.rooms[0]), site.wounds
    site = play.replace_site(site, wounds=max(0, before - wounds))
    play.report("cover-damage", "{} loses {} W, and has {} left.", site, before - site.wounds, site.wounds)
    falls = not site.wounds
    if not falls and site.kind in BUILDINGS:
        steps = quarters_lost(site.wounds, most) - quarters_lost(before, most)
        if faces := (yield from roll(seat, "critical-damage", f"Critical damage to {site}", steps)):
            dice = tuple(Die(face, face == 1) for face in faces)
            play.report(
                "cover-damage",
                "It takes {}. A 1 brings it down.",
                count(steps, "critical damage roll"),
                dice=dice,
            )
            falls = 1 in faces
    if falls:
        yield from _destroy(play, site, seat)


def _destroy(play: Play, site: Site, seat: int) -> Flow[None]:
    (face,) = yield from roll(seat, "cover-destruction", f"The destruction of {site}")
    grades = play.house.destruction[face - 1]
    kind = _GRADES[max(0, _GRADES.index(site.kind) - grades)] if grades else "dangerous-area"
    if site.role and kind in AREAS:
        kind = "light-cover"  # nobody can hold or search an Area, so the scenario could not be won
    play.report(
        "cover-destruction", "{} falls, and leaves a {}.", site, name_of(kind), tone="warn", dice=(Die(face),)
    )
    losses = []
    for unit in list(play.occupants(site)):
        losses += yield from hazard(play, unit)
    yield from aftermath(play, losses)
    rooms = tuple(left for floor, had in enumerate(site.rooms) if (left := had - floor) > 0)
    rooms = rooms[:1] if kind in AREAS else rooms
    for unit in [unit for unit in play.occupants(site) if unit.floor >= len(rooms)]:
        _bury(play, unit)
    inside = list(play.occupants(site))
    wounds, raised = full_wounds(play, kind, rooms[0]), site.raised and kind not in AREAS
    site = play.replace_site(site, kind=kind, rooms=rooms, wounds=wounds, raised=raised)
    for floor in range(1, len(rooms)):
        while spare(play, site, floor) < 0:
            crowd = play.occupants(site, floor)
            (lot,) = (
                (yield from roll(seat, "pyramidal-destruction", "Who is buried", sides=len(crowd)))
                if crowd[1:]
                else (1,)
            )
            _bury(play, crowd[lot - 1])
    _turn_out(play, site, [unit for unit in inside if unit.where == "table"])
    yield from sequels(play)


def _bury(play: Play, unit: Unit) -> None:
    play.report("pyramidal-destruction", "The floor gives way under {}.", unit, seat=unit.seat, tone="bad")
    lift_party(play, unit, "destroyed")


def _turn_out(play: Play, site: Site, inside: list[Unit]) -> None:
    """Those who cannot be in what is left stand as near as they can."""
    homeless = [unit for unit in inside if barred_from(play.profile(unit), site)]
    for member in (member for unit in homeless for member in play.party(unit)):
        member.where, member.site, member.entrenched = "reserve", None, False
    play.changed()
    for unit in homeless:
        play.put(unit, nearest_spot(play, unit, site.at, None) or site.at)
        play.report("cover-destruction", "{} stands in the ruins.", unit, seat=unit.seat)
    for unit in inside:
        unit.room = min(unit.room, site.rooms[unit.floor] - 1)
