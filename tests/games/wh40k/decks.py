"""A Boarding Action in mid-battle, on a small deck. `battles` describes the units.

A wall runs down x = 9, with hatchway-1 in it at y = 6.75. Marker A is at (15.75, 6.75). We are the Defender.
"""

from dataclasses import replace as changed

from tests.games.wh40k.battles import Battle, _army, _place, _update, listed, real, unit
from wartable import Match
from wartable.dice import DiceStream
from wartable.games.wh40k.boarding.boards import layout_of
from wartable.games.wh40k.game import GAME
from wartable.games.wh40k.state import Objective, Setup, Terms

PLAN = """
+---+---+---+---+---+---+---+
| d1    |                 a1|
+   +   +   +   +   +   +   +
|       #     A             |
+   +   +   +   +   +   +   +
| d2    |                 a2|
+   +   +---+---+---+---+---+
|                     B     |
+---+---+---+---+---+---+---+
"""
DOOR = "hatchway-1"
WEST, EAST = (8.2, 6.75), (9.8, 6.75)  # for a 1″ base, at each side of the hatchway
ON_A = (15.75, 6.75)
A = "marker-a"
PHASES = {"pile_in": "fight", "consolidation": "fight", "contest": "fight", "formations": "setup"}


def patrol(detachment):
    """As `rules`."""
    return (listed("Poxwalkers", detachment=detachment), ())


def hero(name, enhancement, *places, detachment="Vectors of Decay", **fields):
    return real({"profile": name, "enhancement": enhancement}, *places, detachment=detachment, **fields)


def waiting(placed):
    return changed(placed, fields={"place": "waiting"})


class Aboard(Battle):
    """`secured` gives the seat that has Secured each marker."""

    def __init__(
        self,
        ours,
        theirs=None,
        stage="movement",
        *,
        cp=(0, 0),
        rules=((), ()),
        opened=(),
        holders=None,
        secured=None,
        mission="",
        layout=None,
        **fields,
    ):
        forces = [ours, theirs or unit(None, (30, 1))]
        forces = [force if isinstance(force, list) else [force] for force in forces]
        armies = tuple(map(_army, ("Ours", "Theirs"), forces, rules))
        terms = Terms(board="gun-deck")
        origin = GAME.begin(
            Setup(scenario="boarding-gun-deck", sides=("Ours", "Theirs"), armies=armies, terms=terms)
        )
        state, active, round = origin.state, fields.get("active", 0), fields.get("round", 2)
        state.layout = layout or layout_of("test", "Test", PLAN)
        state.opened = tuple(opened)
        held = (holders or {}) | (secured or {})
        state.objectives = [
            Objective(s.id, held.get(s.id), s.id in (secured or {})) for s in state.layout.sites
        ]
        for each, placed in zip(state.units, forces[0] + forces[1], strict=True):
            _place(origin, each, placed)
        for side, points in zip(state.sides, cp, strict=True):
            _update(side, {"cp": points, "primary": mission})
        phase = PHASES.get(stage, stage.partition("-")[0]) if round else "setup"
        turn = max(0, 2 * round - 1 + active)
        _update(
            state, {"stage": stage, "phase": phase, "round": round, "turn": turn, "picker": active, **fields}
        )
        origin.changed()
        assert GAME.faults(origin) == []
        self.match = Match(GAME, origin, DiceStream.seeded(0), manual=True)
        self._settled()

    def gap(self, one="a1", other="b1"):
        return self.play.survey.gap(self[one], self[other])

    def offers(self, rule):
        return any(id.startswith(f"use:{rule}:") for id in self.options)

    def use(self, rule, on="a1"):
        return self.do(f"use:{rule}:{on}")

    @property
    def marker(self):
        """Who holds Marker A, and whether it is Secured."""
        objective = self.play.objective(A)
        return objective.holder, objective.secured
