"""What the evaluation is told of each side. Sums are shares of all that is on the table."""

from math import log
from typing import Final

import numpy as np
from numpy.typing import NDArray

from wartable.engine.foresight import Measures
from wartable.games.deadgods.play import Play
from wartable.games.deadgods.shooting import RANGES
from wartable.games.deadgods.situation import AURAS, auras
from wartable.games.deadgods.state import BASE_RADIUS, MODEL_HEIGHT, Model
from wartable.games.deadgods.tactics.attrition import ATTACK, ENDURANCE, band, chance_to_win, fight
from wartable.games.deadgods.tactics.form import FURTHEST, MOST_CONCEALMENT, TWO_ACTIONS, vigour_in
from wartable.games.deadgods.tactics.judge import Judge
from wartable.games.deadgods.tactics.values import Value, attack_tables
from wartable.table import TOLERANCE
from wartable.table.kernels import Floats

Flags = NDArray[np.bool_]

NEAR: Final = 8.0  # a model further than this from every enemy is out of the fight
FADING: Final = 4.0  # the inches over which being close to an aura stops counting


def measures(play: Play) -> tuple[Measures, Measures]:
    judges = (Judge(play, 0), Judge(play, 1))
    models, values = judges[0].own + judges[0].enemies, judges[0].values
    forces = play.remembered(("forces", play.state.scored, *values.items()), _Forces, judges[0])
    columns = _Positions(play, models, forces).columns()
    sums = (np.array(list(columns.values())) @ forces.shares).T.tolist()
    first, second = (
        forces.sides[seat] | dict(zip(columns, sums[seat], strict=True)) | _mission(judges[seat])
        for seat in (0, 1)
    )
    return first, second


class _Forces:
    """All that does not depend on where the models stand. Arrays have an item for each on the table."""

    def __init__(self, judge: Judge) -> None:
        models, play = judge.own + judge.enemies, judge.play
        self.values = values = [judge.values[model.id] for model in models]
        self.seats = np.array([model.seat for model in models])
        self.hostile: Flags = self.seats[:, None] != self.seats
        self.worths = np.array([value.worth * value.life for value in values])
        self.shares = (self.seats[:, None] == (0, 1)) / (10 + self.worths.sum())
        self.prizes = np.array([value.form.unsaved * value.stake for value in values]) * self.hostile
        self.skills = np.array([max(value.form.blow, value.form.shot) for value in values])
        self.tables, self.numbers = attack_tables(play), np.array([play.numbers[m.id] for m in models])
        # A model is lost if both its dice fail, and then each that it re-rolls.
        self.tries = np.array([1 + min(model.momentum, 2) / 2 for model in models])
        self.risks = (1 - np.array([value.vigour.survives for value in values])) ** self.tries
        self.auras = {rule: self._aura(rule) for rule in AURAS}
        rows = [_material(model, value) for model, value in zip(models, values, strict=True)]
        sums = (np.array([list(row.values()) for row in rows]).T @ self.shares).T.tolist()
        bands = [band(side, np.ones(len(side), np.bool_)) for side in judge.rows]
        chance = chance_to_win(fight(*bands), play.house.survivor_always_wins, *play.state.scored)
        odds = log((chance + 0.01) / (1.01 - chance))
        self.sides = [
            {
                "attrition": -odds if seat else odds,
                "models": log(1 + len(bands[seat])),
                "endurance": log(1 + sum(bands[seat][:, ENDURANCE].tolist())),
                "attack": log(0.1 + sum(bands[seat][:, ATTACK].tolist())),
                **dict(zip(rows[0], sums[seat], strict=True)),
            }
            for seat in (0, 1)
        ]

    def _aura(self, rule: str) -> tuple[Flags, Floats]:
        """Which models could have it from which, and what it is worth to each."""
        bears = np.array([rule in value.form.fighter.rules for value in self.values])
        reaches = ~self.hostile if AURAS[rule].side == "allies" else self.hostile
        return reaches & bears, np.array([abs(value.aura_worths[rule]) for value in self.values])


def _material(model: Model, value: Value) -> Measures:
    form, worth = value.form, value.worth * value.life
    return {
        "worth": worth,
        "life": value.life,
        "blows": form.blow * value.life,
        "shooting": form.shot * value.life,
        "armour": (1 - form.unsaved) * worth,
        "wounded": model.wounds > 0,
        "led": form.leads * worth,
        "momentum": model.momentum,
        "last momentum": (model.momentum > 0) * worth,
        "momentum of the wounded": min(model.momentum, 2) * (1 - value.vigour.survives) * value.worth,
    }


class _Positions:
    def __init__(self, play: Play, models: list[Model], forces: _Forces) -> None:
        self.play, self.forces = play, forces
        self.bodies = np.array([(m.x, m.y, m.z, BASE_RADIUS, MODEL_HEIGHT) for m in models])
        x, y = self.bodies[:, 0], self.bodies[:, 1]
        self.gaps = np.hypot(x[:, None] - x, y[:, None] - y) - 2 * BASE_RADIUS - TOLERANCE
        self.ready = np.array([not model.activated for model in models])
        found = [
            vigour_in(v.form.fighter, auras(play, m)) for m, v in zip(models, forces.values, strict=True)
        ]
        self.vigours = np.array([(each.once, each.twice) for each in found])
        self.risks = np.array([1 - each.survives for each in found]) ** forces.tries

    def columns(self) -> dict[str, Floats]:
        """A model that has acted stands where it will begin the next round, so it is measured apart."""
        forces, ready, done = self.forces, self.ready, ~self.ready
        acts_next, opens = self._order()
        threats = self._threats()
        best, fixed, breadth = threats.max(axis=1), (threats * done).max(axis=1), threats.mean(axis=1)
        straggling = np.maximum(np.where(forces.hostile, self.gaps, FURTHEST).min(axis=1) - NEAR, 0)
        potential = forces.skills * (self.vigours @ (1, 2))
        columns = {
            "actions to come": ready * potential,
            "actions at once": ready * acts_next * potential,
            "actions to open": opens * potential,
            "losses to come": ready * forces.risks * forces.worths,
            "losses next round": done * forces.risks * forces.worths,
            "losses here": ready * self.risks * forces.worths,
            "losses here next round": done * self.risks * forces.worths,
            "first strikes": ready * acts_next * (threats * ready).max(axis=1),
            "actions next round": done * potential,
            "threat at once": ready * acts_next * best,
            "threat this round": ready * best,
            "threat to the halted": ready * fixed,
            "threat to open": done * opens * best,
            "threat next round": done * best,
            "targets this round": ready * breadth,
            "targets next round": done * breadth,
            "straggling now": ready * straggling * potential,
            "straggling": done * straggling * potential,
        }
        for rule, (sources, worths) in forces.auras.items():
            beyond = np.where(sources, self.gaps, np.inf).min(axis=1) - AURAS[rule].within
            inside, close = (beyond <= 0) * worths, np.exp(-np.maximum(beyond, 0) / FADING) * worths
            columns |= {
                f"{rule} this round": ready * inside,
                f"{rule} next round": done * inside,
                f"{rule} close now": ready * close,
                f"{rule} close": done * close,
            }
        return columns

    def _order(self) -> tuple[Flags, Flags]:
        """Whose side acts next, and whose will open the next round if nobody is Unruly."""
        state, seats = self.play.state, self.forces.seats
        waiting = set(seats[self.ready].tolist())
        if len(waiting) == 2:
            return seats == state.turn, seats != state.turn
        last = seats == (waiting.pop() if waiting else state.last_to_activate)
        return last, last

    def _threats(self) -> Floats:
        """What each model's next activation could cost each enemy, as they stand."""
        forces, bodies, space = self.forces, self.bodies, self.play.space
        count, split, reach = len(bodies), int((forces.seats == 0).sum()), RANGES["full-fire"]
        seen = np.zeros((count, count), np.int64)
        seen[:split, split:] = space.sights(bodies[:split], bodies[split:], reach)
        seen[split:, :split] = space.sights(bodies[split:], bodies[:split], reach)
        inches, each = np.ceil(self.gaps).astype(np.int64), forces.numbers
        rows, inches = np.minimum(seen, MOST_CONCEALMENT) + 1, np.minimum(np.maximum(inches, 0), FURTHEST)
        hits = forces.tables[each[:, None], each, inches, rows, : TWO_ACTIONS + 1]
        threats: Floats = (hits @ self.vigours[:, :, None])[:, :, 0] * forces.prizes
        return threats


def _mission(judge: Judge) -> Measures:
    state = judge.play.state
    carriers = judge.errands.carried() if any(model.relic for model in judge.own) else []
    return {
        "round": min(state.round, 8),
        "scored": state.scored[judge.seat],
        "carriers": len(carriers),
        "relics to come": sum(errand.success for errand in carriers) * (1 + state.scored[judge.seat]),
    }
