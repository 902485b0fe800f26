"""Arranges a table in mid-battle, and plays it through the real Match with scripted dice.

Our models are a1, a2… and play from the south edge (y = 36). Theirs are b1, b2… Bases are 1″ across, so two
models whose centres are 7″ apart have a gap of 6″.
"""

import pytest

from tests.games.refereed import Refereed
from wartable import Answer, IllegalAnswer, Match, Pose
from wartable.dice import DiceStream
from wartable.engine.files import Document
from wartable.engine.state import Ruling
from wartable.games.deadgods import GAME
from wartable.games.deadgods.house import read_house
from wartable.games.deadgods.laying_out import ground, relic_at
from wartable.games.deadgods.state import Setup
from wartable.games.deadgods.warcults import Member, Warcult
from wartable.table import Part, Terrain


def model(profile, x=18, y=18, *, leader=False, carrying=False, **fields):
    member = Member(profile.lower().replace(" ", "-"), leader)
    return member, carrying, {"x": float(x), "y": float(y), "where": "table", **fields}


def box(left, top, right, bottom, **traits):
    return Part(((left, top), (right, top), (right, bottom), (left, bottom)), "stone", **traits)


def wall(x, height, top=10, bottom=26):
    """Runs north to south, and is 0.5″ thick."""
    return box(x, top, x + 0.5, bottom, solid=True, height=height)


def platform(height):
    """Covers x from 10 to 20, and y from 14 to 22."""
    return box(10, 14, 20, 22, solid=True, floor=True, height=height)


def mire(left, right):
    return box(left, 5, right, 31, rough=True)


class Table(Refereed):
    def __init__(self, ours=None, theirs=None, *, terrain=(), relics=(), size=36, house=None, **fields):
        """Each item of `terrain` is a part or a tuple of parts. `fields` are set on the state."""
        sides = [ours or model("Peasant"), theirs or model("Peasant", size - 2, 2)]
        sides = [side if isinstance(side, list) else [side] for side in sides]
        pieces = (parts if isinstance(parts, tuple) else (parts,) for parts in terrain)
        setup = Setup(
            scenario="standard",
            sides=("Ours", "Theirs"),
            size=size,
            house=read_house(Document(house or {}, "house")),
            warcults=tuple(Warcult("", tuple(member for member, _, _ in side)) for side in sides),
            terrain=tuple(Terrain(f"terrain-{n}", "Piece", parts) for n, parts in enumerate(pieces)),
        )
        origin = GAME.begin(setup)
        state = origin.state
        for placed, (_, carrying, own) in zip(state.models, sides[0] + sides[1], strict=True):
            _update(placed, own)
            placed.z = ground(size, setup.terrain, placed.at)
            placed.relic = f"relic-of-{placed.id}" if carrying else None
        origin = origin.at(state)
        state.relics = tuple(relic_at(origin, n, at) for n, at in enumerate(relics, 1))
        _update(state, {"phase": "battle", "homes": (0, 2), "turn": 0, "round": 1, **fields})
        assert GAME.faults(origin) == []
        self.match = Match(GAME, origin, DiceStream.seeded(0), manual=True)

    @classmethod
    def of(cls, match):
        table = object.__new__(cls)
        table.match = match
        return table

    def __getitem__(self, id):
        return self.match.run.play.model(id)

    def do(self, option, *path, **more):
        self.match.apply(Answer(option, path, **more))
        return self

    def roll(self, *faces, keep=True):
        """Types in the pending roll. With `keep`, a re-roll that is then offered is declined."""
        self.do("dice", dice=faces)
        if keep and not self.match.over and self.decision.rule == "reroll":
            self.do("pass")
        return self

    def activate(self, id="a1", dice=(1, 1), keep=True):
        if self.decision.rule == "turn":  # a side's last model is not asked for
            self.do(f"activate:{id}")
        assert (self.decision.rule, self.decision.piece) == ("activation", id)
        return self.roll(*dice, keep=keep)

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

    def highest(self, option, roll=0):
        """The highest face that succeeds, as the option's working shows it."""
        needs = self.options[option].working[roll].needs
        return int({"no roll succeeds": "0", "cannot fail": "6"}.get(needs, needs)[-1])

    def drag(self, option, x, y):
        """The answer that a drag to a point means, and the offer that it is for."""
        offer = self.match.view().question.offers[option]
        return offer.fit(Pose(x, y), ()), offer


def duel(ours="Peasant", theirs="Peasant", gap=2, **table):
    """a1 at the centre with two actions, and b1 `gap` inches to its east."""
    ours = model(ours) if isinstance(ours, str) else ours
    theirs = model(theirs, 19 + gap, 18) if isinstance(theirs, str) else theirs
    return Table(ours, theirs, **table).activate()


def actions_from(dice, ours, theirs=None, **table):
    """How many actions a1 gets from an activation roll."""
    rolled = Table(ours, theirs, **table).activate("a1", dice)
    return rolled.state.actions if rolled.decision and rolled.decision.rule == "actions" else 0


def _update(struct, fields):
    for name, value in fields.items():
        setattr(struct, name, value)
