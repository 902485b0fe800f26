"""Arranges a table in mid-battle, and plays it through the real Match with typed dice.

Our units are a1, a2… by their place in the army, where a leader takes a number too, and theirs are b1, b2…
Models are a1.1, a1.2…, with leaders last. We are the Defender, in the west. A typed-in model's base is 1″
across, so two whose centres are 7″ apart have a gap of 6″.
"""

from dataclasses import dataclass

import pytest
from msgspec.structs import replace

from tests.games.refereed import Refereed
from tests.games.wh40k.attacking import model, recruits
from wartable import Answer, IllegalAnswer, Match, Pose, Stance
from wartable.dice import DiceStream
from wartable.engine.files import Document
from wartable.engine.state import Ruling
from wartable.games.wh40k.armies.recruiting import army_of
from wartable.games.wh40k.armies.rosters import Roster
from wartable.games.wh40k.game import GAME
from wartable.games.wh40k.ground.terrain import Area, Layout, Site, Wall
from wartable.games.wh40k.profiles import Army
from wartable.games.wh40k.state import Objective, Setup, Terms


def box(left, top, right, bottom):
    return ((left, top), (right, top), (right, bottom), (left, bottom))


def wall(x, top, bottom, height=5.0, dense=True, windows=False):
    """Runs north to south, and is 0.4″ thick."""
    return Wall((x, top), (x, bottom), 0.4, height, dense, windows)


def area(id, left, top, right, bottom, *walls, floors=()):
    return Area(id, id, box(left, top, right, bottom), walls, floors)


def site(id, x, y, role="central", areas=(), home=None):
    """With no areas it is a marker, and a model within 3″ of it is in range."""
    return Site(id, id, role, (x, y), areas, home)


@dataclass
class Placed:
    recruits: tuple
    places: tuple
    fields: dict


def unit(models=None, *places, leaders=(), rules=(), capacity=None, warlord=False, **fields):
    """Typed-in models. Those past the last of `places` stand in files of five to its south, and then east.

    A place is (x, y) or (x, y, z). With none the unit is in reserves. `fields` are set on the Unit.
    """
    squad = models if isinstance(models, list) else [models or model()]
    return Placed(recruits(squad, *leaders, rules=rules, capacity=capacity, warlord=warlord), places, fields)


def listed(*entries, faction="Death Guard", detachment=None):
    """An army of real datasheets. An entry is a unit's name, or its table in an army file."""
    units = [{"profile": each} if isinstance(each, str) else each for each in entries]
    file = {"faction": faction, "detachments": [detachment] if detachment else [], "units": units}
    roster = Roster.read(Document(file, "army"))
    assert not [problem for each in roster.units for problem in each.unknown]
    return army_of(roster)


def real(entry, *places, leaders=(), faction="Death Guard", detachment=None, **fields):
    """The same as `unit`, for a real datasheet. `detachment` is needed only to find an enhancement."""
    entry = {"profile": entry} if isinstance(entry, str) else entry
    led = [({"profile": e} if isinstance(e, str) else e) | {"attached_to": "it"} for e in leaders]
    return Placed(
        listed(entry | {"id": "it"}, *led, faction=faction, detachment=detachment).recruits, places, fields
    )


class Battle(Refereed):
    """`stage` is a key of `rounds.STAGES`. `rules` are each army's, and `sides` has fields for each Side.

    `asks` has those of the usual windows that the test means to answer itself.
    """

    def __init__(
        self,
        ours=None,
        theirs=None,
        stage="movement",
        *,
        areas=(),
        sites=(),
        cp=(0, 0),
        rules=((), ()),
        sides=({}, {}),
        terms=None,
        holders=None,
        asks=(),
        **fields,
    ):
        forces = [ours or unit(None, (2, 2)), theirs or unit(None, (58, 42))]
        forces = [force if isinstance(force, list) else [force] for force in forces]
        armies = tuple(map(_army, ("Ours", "Theirs"), forces, rules))
        origin = GAME.begin(
            Setup(scenario="strike-force", sides=("Ours", "Theirs"), armies=armies, terms=terms or Terms())
        )
        state, active, round = origin.state, fields.get("active", 0), fields.get("round", 2)
        zones, halves = (box(0, 0, 12, 44), box(48, 0, 60, 44)), (box(0, 0, 30, 44), box(30, 0, 60, 44))
        state.layout = Layout("test", "Test", (60, 44), zones, halves, tuple(areas), tuple(sites))
        held = holders or {}
        state.objectives = [Objective(s.id, held.get(s.id), began=held.get(s.id)) for s in sites]
        for each, placed in zip(state.units, forces[0] + forces[1], strict=True):
            _place(origin, each, placed)
        for side, points, own in zip(state.sides, cp, sides, strict=True):
            _update(side, {"cp": points, **own})
        phase = "fight" if stage in ("pile_in", "consolidation") else stage.partition("-")[0]
        phase = (
            phase
            if phase in ("command", "movement", "shooting", "charge", "fight")
            else "end"
            if round
            else "setup"
        )
        turn = max(0, 2 * round - 1 + (active != fields.get("first", 0)))
        _update(
            state, {"stage": stage, "phase": phase, "round": round, "turn": turn, "picker": active, **fields}
        )
        origin.changed()
        assert GAME.faults(origin) == []
        self.match = Match(GAME, origin, DiceStream.seeded(0), manual=True)
        self.asks = frozenset(asks)
        self._settled()

    def __getitem__(self, id):
        return self.play.model(id) if "." in id else self.play.unit(id)

    def wounds(self, id):
        return [self.play.model(each).wounds for each in self[id].models]

    def do(self, option, *path, **more):
        self.match.apply(Answer(option, path, **more))
        return self._settled()

    def pick(self, id):
        return self.do(f"unit:{id}")

    def put(self, option, x, y):
        return self.do(option, pose=Pose(x, y))

    def stances(self, *places):
        """For `models=`: where each model of the unit being asked about ends."""
        models = self.play.models(self[self.decision.piece])
        return tuple(Stance(each.id, *place) for each, place in zip(models, places, strict=True))

    def roll(self, *rolls):
        """Types in each roll in turn, as its digits: 6641 is four dice."""
        for faces in rolls:
            self.do("dice", dice=tuple(map(int, str(faces))))
        return self

    def roll_all(self, face):
        """Every die of the pending roll shows this."""
        return self.roll(str(face) * self.dice)

    def skip_to(self, stage):
        """Declines all that comes before a stage."""
        while self.state.stage != stage and not self.match.over:
            self.do("pass")
        return self

    def overrule(self, kind, target, **fields):
        self.match.overrule(Ruling(kind, target, **fields), 0)
        return self._settled()

    def allows(self, option, *path, **more):
        return self.match.view().check(Answer(option, path, **more)) is None

    def refusal(self, option, *path, **more):
        """The id of the rule by which an answer is refused."""
        with pytest.raises(IllegalAnswer) as refused:
            self.do(option, *path, **more)
        return refused.value.rule

    asks = frozenset()

    def _settled(self):
        """Takes the usual answer in the windows that players seldom look at."""
        while not self.match.over and self.match.run.question.ask.window in _USUAL - set(self.asks):
            self.match.apply(Answer("pass"))
        return self


_USUAL = {"casualties", "allocation", "pool-order", "lethal-hits", "fishing", "order", "repositioning"}


def _army(name, force, rules):
    """`rules` may be an army from `listed`, to take its faction, its rules and what it can summon."""
    all_recruits = []
    for placed in force:
        first = len(all_recruits)
        all_recruits += (
            r if r.attached_to is None else replace(r, attached_to=first) for r in placed.recruits
        )
    if isinstance(rules, Army):
        return replace(rules, name=name, recruits=(*all_recruits, *(r for r in rules.recruits if r.summoned)))
    return Army(name, "", "strike-force", tuple(all_recruits), rules=tuple(rules))


def _place(play, unit, placed):
    places, models = list(placed.places), play.models(unit)
    if places:
        (x, y, *z), step = places[-1], 2 * max(each.body.radius for each in models) + 0.2
        places += ((x + n // 5 * step, y + n % 5 * step, *z) for n in range(1, len(models) - len(places) + 1))
    for each, (x, y, *z) in zip(models, places, strict=False):
        each.body = replace(each.body, x=float(x), y=float(y), z=float(sum(z)))
    fields = {"place": "table" if places else "reserves", "arrived": bool(places), **placed.fields}
    for each, left in zip(models, fields.pop("wounds", ()), strict=False):
        each.wounds, each.life = left, "alive" if left else "dead"
    _update(unit, fields | ({"place": "embarked"} if "transport" in fields else {}))


def _update(struct, fields):
    for name, value in fields.items():
        setattr(struct, name, value)
