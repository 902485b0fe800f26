"""The 18 secondary missions."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from wartable.games.wh40k.missions import conditions as c
from wartable.games.wh40k.missions.clauses import EITHER_TURN, ENEMY_TURN, ENEMY_TURN_OR_LAST, TURN, Clause
from wartable.games.wh40k.missions.reckoning import Reckoning


@dataclass(frozen=True)
class Redraw:
    """When a card may be exchanged as it is drawn. `why` reads on from "as"."""

    why: str
    applies: Callable[[Reckoning], bool]
    discards: bool = False  # otherwise it goes back in the deck
    compulsory: bool = False


@dataclass(frozen=True)
class Secondary:
    tactical: tuple[Clause, ...]
    fixed: tuple[Clause, ...] = ()
    redraw: Redraw | None = None


def _is_round_one(now: Reckoning) -> bool:
    return now.play.state.round == 1


def _no_big_model(now: Reckoning) -> bool:
    models = (model for unit in now.play.on_table(now.enemy) for model in now.play.models(unit))
    return not any(c.has_wounds(now, model, c.BIG_MODEL) for model in models)


def _no_big_unit(now: Reckoning) -> bool:
    return not any(map(c.is_big_unit, now.play.on_table(now.enemy)))


def _holding(card: str) -> Redraw:
    return Redraw(f"you also hold {card.title()}", lambda now: card in now.play.state.sides[now.seat].hand)


_EARLY: Final = Redraw("it is round 1", _is_round_one)

SECONDARIES: Final = {
    "a-grievous-blow": Secondary(
        (Clause(EITHER_TURN, 5, c.BIG_UNIT_KILL),),
        (Clause(EITHER_TURN, 4, c.EACH_BIG_UNIT),),
        Redraw("no such enemy unit is on the table", _no_big_unit, discards=True),
    ),
    "a-tempting-target": Secondary((Clause(TURN, 5, c.TEMPTING_TARGET),)),
    "assassination": Secondary(
        (Clause(EITHER_TURN, 5, c.no_characters), Clause(EITHER_TURN, 5, c.CHARACTER_KILL, instead=True)),
        (Clause(EITHER_TURN, 3, c.EACH_CHARACTER), Clause(EITHER_TURN, 1, c.EACH_TOUGH_CHARACTER)),
    ),
    "beacon": Secondary(
        (
            Clause(ENEMY_TURN_OR_LAST, 3, c.BEACON_OUT),
            Clause(ENEMY_TURN_OR_LAST, 5, c.BEACON_ABROAD, instead=True),
        )
    ),
    "behind-enemy-lines": Secondary((Clause(TURN, 3, c.each_behind_lines, most=5),), redraw=_EARLY),
    "bring-it-down": Secondary(
        (Clause(EITHER_TURN, 5, c.BIG_MODEL_KILL),),
        (Clause(EITHER_TURN, 4, c.EACH_BIG_MODEL),),
        Redraw("no such enemy model is on the table", _no_big_model, discards=True),
    ),
    "burden-of-trust": Secondary((Clause(ENEMY_TURN_OR_LAST, 2, c.each_guarded, most=5),)),
    "centre-ground": Secondary(
        (Clause(TURN, 3, c.centre_ground(3)), Clause(TURN, 5, c.centre_ground(6), instead=True))
    ),
    "cleanse": Secondary(
        (
            Clause(TURN, 2, c.done("cleanse", "cleansing an objective")),
            Clause(TURN, 5, c.done("cleanse", "cleansing two or more", 2), instead=True),
        ),
        redraw=_holding("plunder"),
    ),
    "defend-stronghold": Secondary(
        (
            Clause(ENEMY_TURN_OR_LAST.rounds(2), 3, c.HOME),
            Clause(ENEMY_TURN_OR_LAST.rounds(2), 2, c.stronghold_clear),
        ),
        redraw=Redraw("it is round 1", _is_round_one, compulsory=True),
    ),
    "display-of-might": Secondary((Clause(TURN, 2, c.might), Clause(ENEMY_TURN, 5, c.might))),
    "engage-on-all-fronts": Secondary(
        (Clause(TURN, 3, c.quarters(3, fit=True)), Clause(TURN, 5, c.quarters(4, fit=True), instead=True)),
        (Clause(TURN, 2, c.quarters(3, fit=True)), Clause(TURN, 4, c.quarters(4, fit=True), instead=True)),
    ),
    "forward-position": Secondary(
        (Clause(TURN, 5, c.THEIR_HOME), Clause(TURN, 5, c.expansions, instead=True)), redraw=_EARLY
    ),
    "no-prisoners": Secondary((Clause(EITHER_TURN, 2, c.EACH_KILL, most=5),)),
    "outflank": Secondary((Clause(TURN, 3, c.one_flank), Clause(TURN, 5, c.both_flanks, instead=True))),
    "overwhelming-force": Secondary((Clause(EITHER_TURN, 3, c.EACH_KILL_ON_OBJECTIVE, most=5),)),
    "plunder": Secondary(
        (Clause(TURN, 5, c.done("plunder", "plundering a terrain area")),), redraw=_holding("cleanse")
    ),
    "secure-no-mans-land": Secondary((Clause(TURN, 5, c.NO_MANS_LAND),)),
}
