"""Reforming a squad of two groups as one, and splitting it."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Final

from wartable.engine.assigning import Assigning
from wartable.engine.decisions import Answer, Bin, Option, Preview
from wartable.engine.errors import Refusal
from wartable.engine.events import Modifier
from wartable.engine.flow import Flow, Spatial, ask
from wartable.games.damocles.actions import Action, Deed, act, pick
from wartable.games.damocles.combat.resolving import aftermath
from wartable.games.damocles.combat.wounds import Loss, condition
from wartable.games.damocles.display.pieces import ghost
from wartable.games.damocles.ground import adjacent
from wartable.games.damocles.movement.turning import Turn
from wartable.games.damocles.play import Play
from wartable.games.damocles.positions import move_in, place_name
from wartable.games.damocles.profiles import Profile
from wartable.games.damocles.sites import Site
from wartable.games.damocles.standing import why_not_stand
from wartable.games.damocles.state import Unit
from wartable.games.damocles.units import base_of, offshoot, reshape
from wartable.table import Body, Path, Pose, along, bearing, clearance, distance

SPLIT_PENALTY: Final = -3


def can_split(play: Play, unit: Unit) -> bool:
    return unit.groups == 2 and unit.wounds > 1 and len(play.characters(unit)) <= 2


def regroupings(play: Play, unit: Unit) -> Iterator[Action]:
    if unit.groups < 2 or adjacent(play, unit):
        return
    if 2 * unit.wounds <= play.most_wounds(unit):
        detail = "Half the dice, in a better condition"
        yield Deed(
            play,
            unit,
            "reform",
            "Reform as one group",
            "reform",
            partial(_reform, play, unit),
            detail=detail,
            icon="line",
        )
    if can_split(play, unit) and (split := Split(play, unit)).fits():
        yield split


def _reform(play: Play, unit: Unit) -> None:
    reshape(play, unit, unit.form, 1, unit.wounds)
    play.report("reform", "{} reforms as one group.", unit, seat=unit.seat)


class Parting(Action, Spatial):
    """One unit becomes two, which both touch its old centre. The answer's facing points at the second."""

    rule: str
    label: str

    def __init__(
        self, play: Play, unit: Unit, id: str, profiles: tuple[Profile, Profile], groups: int
    ) -> None:
        super().__init__(play, unit, id)
        self.bases = [base_of(play.house, profile, groups, unit.body) for profile in profiles]

    def places(self, angle: float) -> list[Body]:
        ways = zip(self.bases, (angle + 180, angle), strict=True)
        if self.unit.site:
            return self.bases
        return [
            body.moved(along(body.at, way, body.radius), angle - 90 if body.stretch else None)
            for body, way in ways
        ]

    def _angles(self) -> Iterator[float]:
        abreast = self.unit.body.facing + 90
        angles = ((abreast + side * turn) % 360 for turn in range(0, 91, 15) for side in (1, -1))
        return (angle for angle in angles if not self.check(Answer(self.id, facing=angle)))

    def fits(self) -> bool:
        return next(self._angles(), None) is not None

    def describe(self) -> Option:
        detail = "This round both have −3 M, and need a Hard control roll to move"
        return Option(
            self.id, self.label, self.rule, "move", piece=self.unit.id, detail=detail, icon="line", minor=True
        )

    def complete(self, answer: Answer) -> Answer:
        return Answer(self.id, facing=next(self._angles()) if answer.facing is None else answer.facing % 360)

    def check(self, answer: Answer) -> Refusal | None:
        assert answer.facing is not None
        places = () if self.unit.site else self.places(answer.facing)
        return next(
            filter(None, (why_not_stand(self.play, self.unit, body, self.play.scale) for body in places)),
            None,
        )

    def sample(self, random: Random) -> Answer:
        return Answer(self.id, facing=random.choice(list(self._angles())))

    def fit(self, at: Pose, via: Path) -> Answer:
        point = (at.x, at.y)
        return Answer(self.id, facing=bearing(self.unit.at, point) if distance(self.unit.at, point) else None)

    def preview(self, answer: Answer) -> Preview:
        assert answer.facing is not None
        places = enumerate(self.places(answer.facing))
        return Preview(ghosts=tuple(ghost(self.play, self.unit, body, f"-{n}") for n, body in places))

    def settle(self, pair: tuple[Unit, Unit], angle: float, before: int) -> Flow[None]:
        play, site, floor = self.play, self.play.site_of(self.unit), self.unit.floor
        for part, body in zip(pair, self.places(angle), strict=True):
            part.unsettled, part.slowed = True, (*part.slowed, Modifier(self.rule, SPLIT_PENALTY))
            if site:
                move_in(play, part, site, floor)
            else:
                play.put(part, body.at, body.facing)
            for member in play.party(part):
                member.start = part.at
        play.report(self.rule, "{} and {} part company.", *pair, seat=self.unit.seat)
        yield from shaken_by(play, pair, before)


def shaken_by(play: Play, units: tuple[Unit, ...], before: int) -> Flow[None]:
    """Rout rolls for those that are now in a worse condition than `before`."""
    for unit in units:
        unit.routs = condition(play, unit) if condition(play, unit) > before else 0
    yield from aftermath(play, [Loss(unit, max(0, condition(play, unit) - before)) for unit in units])


class Split(Parting):
    rule, label = "split", "Split into two squads"

    def __init__(self, play: Play, unit: Unit) -> None:
        super().__init__(play, unit, "split", (play.profile(unit),) * 2, 1)

    def perform(self, answer: Answer) -> Flow[None]:
        assert answer.facing is not None
        play, before = self.play, condition(self.play, self.unit)
        shares = yield from _share_out(play, self.unit)
        pair = _halve(play, self.unit, *shares)
        yield from self.settle(pair, answer.facing, before)
        for half in pair:
            if half.where == "table" and not half.site and not play.state.outcome:
                yield from act(half, "split", f"Which way does {half} face?", Turn(play, half, "split").alone)


def _share_out(play: Play, unit: Unit) -> Flow[tuple[int, Unit | None]]:
    """The W of the second squad, and the Character that goes with it."""
    most, total = play.most_wounds(unit) // 2, unit.wounds
    low, high = max(1, total - most), min(most, total - 1)
    bins = (
        Bin("first", f"{unit} A", low, high, total - total // 2),
        Bin("second", f"{unit} B", low, high, total // 2),
    )
    offer = Assigning("wounds", "Share out its W", "split", bins)
    _, answer = yield from ask(
        unit.seat, "split", lambda: f"How do the two squads share {total} W?", lambda: [offer], piece=unit.id
    )
    leaver = None
    if len(characters := play.characters(unit)) == 2:
        leaver = yield from pick(play, unit.seat, "split", f"Who goes with {unit} B?", characters)
    return dict(answer.shares)["second"], leaver


def _halve(play: Play, unit: Unit, wounds: int, leaver: Unit | None) -> tuple[Unit, Unit]:
    unit.points /= 2
    if unit.dismounted:  # each half keeps its own mounts
        unit.dismounted = (unit.dismounted[0] // 2, unit.dismounted[1] // 2)
    second = offshoot(play, unit, f"{unit} B")
    unit.name = f"{unit} A"
    reshape(play, unit, unit.form, 1, unit.wounds - wounds)
    reshape(play, second, unit.form, 1, wounds)
    if leaver:
        leaver.squad = second.id
    play.changed()
    return unit, second


def split_into(play: Play, unit: Unit, site: Site, floor: int) -> Flow[None]:
    """The first squad goes in, with a lone Character. The second stays outside."""
    before, old = condition(play, unit), unit.body
    inside, outside = _halve(play, unit, *(yield from _share_out(play, unit)))
    move_in(play, inside, site, floor)
    # The smaller tray keeps to the side of the old one that is nearest to the Position.
    closer = min(old.radius - outside.body.radius, clearance(outside.body, site.body))
    play.put(outside, along(old.at, bearing(old.at, site.at), closer))
    play.report(
        "pragmatic-split",
        "{} infiltrates {}, and {} stays outside.",
        inside,
        place_name(site, floor),
        outside,
        seat=unit.seat,
    )
    yield from shaken_by(play, (inside, outside), before)
