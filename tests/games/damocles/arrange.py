"""Arranges a battle at any phase, and plays it through the real Match with scripted dice.

Our units are a1, a2… and face north. Theirs are b1, b2… and face south. The table is 48″ square, and y runs
from their edge to ours. A tray of one group is 4″ across, so centres 10″ apart leave a gap of 6″.
"""

import pytest
from msgspec import structs

from tests.games.refereed import Refereed
from wartable import Answer, IllegalAnswer, Match
from wartable.dice import DiceStream
from wartable.engine.declarations import Declared
from wartable.engine.files import Document
from wartable.engine.orders import default_orders
from wartable.engine.state import Ruling
from wartable.games.damocles.game import GAME
from wartable.games.damocles.house import read_house
from wartable.games.damocles.positions import move_in
from wartable.games.damocles.profiles import Force, Profile, Recruit, Weapon
from wartable.games.damocles.rounds import ORDER
from wartable.games.damocles.setup.pieces import new_site
from wartable.games.damocles.state import Setup
from wartable.games.damocles.terms import Terms
from wartable.games.damocles.units import reshape

EAST, SOUTH, WEST, NORTH = 0, 90, 180, 270
SWORDS = Weapon("Swords", 1)
BOWS = Weapon("Bows", 1, range=18)
# Four models, so four dice, which need 4+ against their like. Shaken at 18 W, and Destabilized at 12.
SQUAD = Profile("Squad", "infantry", 6, 4, 4, 6, 8, models=4, weapons=(SWORDS,))
HERO = Profile("Hero", "infantry", 6, 4, 4, 8, 8, keywords=("character",), weapons=(Weapon("Sword", 2),))
# It never strikes back, and no rout roll can break it.
POST = structs.replace(SQUAD, name="Post", weapons=(), bravery=30)
_RECRUIT = Recruit.__struct_fields__


def unit(x=24, y=24, facing=None, *, like=SQUAD, has=None, inside=None, joins=None, now=None, **changes):
    """`changes` are to the profile `like`, or to its recruit. It `has` that many W left.

    `inside` is a site's id, or that and a floor. It `joins` the squad with that id. `now` is set on the unit.
    """
    recruit = {"faction": "Host", "points": 100} | {
        key: changes.pop(key) for key in _RECRUIT if key in changes
    }
    placing = ((float(x), float(y)), facing, has, inside, joins, now or {})
    return Recruit(structs.replace(like, **changes), **recruit), placing


def arms(dice, **fields):
    """The weapons of a squad of four that rolls this many dice in all."""
    return (Weapon("Arms", dice / 4, **fields),)


def site(kind, x=24, y=24, rooms=(1,), **fields):
    """Sites are t1, t2… A small one is 5″ across, and one with two ground Rooms 7″."""
    return kind, (float(x), float(y)), rooms, fields


class Battle(Refereed):
    """With `asks`, the windows that a standing order would answer are left for the test to answer."""

    def __init__(
        self,
        ours,
        theirs,
        phase="movement",
        *,
        sites=(),
        terms=None,
        house=None,
        declared=(),
        asks=False,
        **fields,
    ):
        """`terms` and `house` are keys of their files. `fields` are set on the state."""
        sides = [side if isinstance(side, list) else [side] for side in (ours, theirs)]
        setup = Setup(
            scenario="arranged",
            sides=("Ours", "Theirs"),
            terms=structs.replace(Terms("Arranged"), **(terms or {})),
            size=2,
            house=read_house(Document(house or {}, "house")),
            forces=tuple(Force("", "Host", tuple(recruit for recruit, _ in side)) for side in sides),
            declared=tuple(Declared(id=id, name=id, **rule) for id, rule in dict(declared).items()),
        )
        play = GAME.begin(setup)
        _update(play.state, {"phase": phase, "turn": 0, "round": 1, **fields})
        for kind, at, rooms, more in sites:
            new = new_site(play, play.new_id("t"), kind, rooms[0], at)
            play.state.sites += (structs.replace(new, rooms=rooms, **more),)
        placings = list(
            zip(play.state.units, (placing for side in sides for _, placing in side), strict=True)
        )
        for placed, placing in placings:
            _place(play, placed, *placing[:-1])
        for placed, placing in placings:
            _update(placed, placing[-1])
        play.changed()
        assert GAME.faults(play) == []
        self._watch(Match(GAME, play, DiceStream.seeded(0), manual=True), asks)

    @classmethod
    def of(cls, match, asks=False):
        battle = object.__new__(cls)
        battle._watch(match, asks)
        return battle

    def _watch(self, match, asks):
        self.match, orders = match, default_orders(GAME)
        self._quiet = () if asks else [id for id, order in orders.items() if order == "never"]
        self._follow_orders()

    def _follow_orders(self):
        while not self.match.over and self.decision.window in self._quiet:
            self.match.apply(Answer("pass"))

    def __getitem__(self, id):
        return self.play.unit(id)

    def do(self, option, *path, **more):
        self.match.apply(Answer(option, path, **more))
        self._follow_orders()
        return self

    def pick(self, id):
        return self.do(f"unit:{id}")

    def hold(self):
        return self.do("pass")

    def roll(self, *faces):
        return self.do("dice", dice=faces)

    def hit(self, successes):
        """Answers an attack roll that needs 6 or less."""
        return self.roll(*[6] * successes, *[1] * (self.dice - successes))

    def miss(self):
        return self.hit(0)

    def shoot(self, id, target):
        return self.pick(id).do(f"shoot:1:{target}")

    def needed(self, rule="attack-roll"):
        """What the latest roll of this rule needed, as the log shows it."""
        return self.events(rule)[-1].working.needs.removeprefix("needs ")

    def skip_to(self, round, phase):
        """Holds, misses, and wins roll-offs for our side, until that phase asks something or has gone by."""
        while not self.match.over and self._is_before(round, phase):
            if self.asking[1] == "initiative":
                self.roll(2 - self.asking[0])
            else:
                self.miss() if "dice" in self.options else self.hold()
        return self

    def _is_before(self, round, phase):
        return (self.state.round, ORDER.index(self.state.phase)) < (round, ORDER.index(phase))

    def overrule(self, kind, target, **fields):
        self.match.overrule(Ruling(kind, target, **fields), 0)
        return self

    def allows(self, option, *path, **more):
        return self.match.view().check(Answer(option, path, **more)) is None

    def refusal(self, option, *path, **more):
        """The id of the rule by which an answer is refused."""
        with pytest.raises(IllegalAnswer) as refused:
            self.do(option, *path, **more)
        return refused.value.rule

    def needs(self, option):
        """What an attack's dice need, as its option shows it: "4+", or "a 6, then 2+"."""
        return self.options[option].working[0].needs.removeprefix("needs ")


def _place(play, unit, at, facing, has, inside, joins):
    if has:
        reshape(play, unit, unit.form, unit.groups, has)
    if joins:
        squad = play.unit(joins)
        unit.squad, unit.where, unit.start = joins, "table", squad.at
        unit.site, unit.floor, unit.room = squad.site, squad.floor, squad.room
        unit.body = unit.body.moved(squad.at, squad.body.facing)
        play.changed()
    elif inside:
        id, floor = (inside, 0) if isinstance(inside, str) else inside
        move_in(play, unit, play.site(id), floor)
        unit.entered = 0
    else:
        play.put(unit, at, (NORTH, SOUTH)[unit.seat] if facing is None else facing)


def _update(struct, fields):
    for name, value in fields.items():
        setattr(struct, name, value)
