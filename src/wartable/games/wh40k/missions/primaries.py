"""The 25 primary missions, by the Force Disposition of the side that plays them."""

from typing import Final

from wartable.games.wh40k.missions import conditions as c
from wartable.games.wh40k.missions.clauses import (
    BATTLE,
    COMMAND,
    EARLY_COMMAND,
    EITHER_TURN,
    LATER_TURNS,
    TURN,
    Clause,
)

_HOLD: Final = Clause(COMMAND, 4, c.AWAY)

PRIMARIES: Final[dict[str, tuple[Clause, ...]]] = {
    # Take and Hold
    "battlefield-dominance": (
        Clause(TURN.rounds(1, 2), 2, c.MORE),
        Clause(COMMAND, 3, c.EACH_OBJECTIVE),
        Clause(COMMAND, 2, c.EACH_AWAY_WITH_HOME),
    ),
    "immovable-object": (
        Clause(TURN, 3, c.CENTRE),
        Clause(COMMAND, 5, c.EACH_AWAY),
    ),
    "determined-acquisition": (
        Clause(TURN, 2, c.EACH_GAIN),
        Clause(COMMAND, 3, c.EACH_OBJECTIVE),
        Clause(COMMAND, 3, c.EACH_DEEP),
    ),
    "purge-and-secure": (
        Clause(TURN, 3, c.KILL_FROM_OBJECTIVE),
        Clause(TURN, 3, c.KILL_ON_OBJECTIVE, instead=True),
        Clause(LATER_TURNS, 3, c.GAIN),
        Clause(COMMAND, 4, c.EACH_AWAY),
    ),
    "inescapable-dominion": (
        Clause(TURN, 4, c.objectives(3)),
        Clause(COMMAND, 5, c.objectives(2)),
        Clause(COMMAND, 4, c.MORE),
        Clause(BATTLE, 5, c.THEIR_HOME),
    ),
    # Purge the Foe
    "unstoppable-force": (
        Clause(TURN, 3, c.KILL),
        Clause(LATER_TURNS, 3, c.GAIN),
        Clause(COMMAND, 4, c.EACH_AWAY),
        Clause(BATTLE, 5, c.CENTRE),
    ),
    "meatgrinder": (
        Clause(TURN, 3, c.KILL),
        Clause(LATER_TURNS, 5, c.OUTKILL),
        Clause(LATER_TURNS, 5, c.THEIR_HOME),
        _HOLD,
    ),
    "punishment": (
        Clause(EITHER_TURN, 5, c.punished),
        _HOLD,
        Clause(COMMAND, 5, c.MORE),
        Clause(BATTLE, 8, c.THEIR_HOME),
    ),
    "consecrate": (
        Clause(TURN, 3, c.marked(1, "consecrated")),
        Clause(TURN, 6, c.marked(3, "consecrated"), instead=True),
        _HOLD,
        Clause(COMMAND, 4, c.MORE),
        Clause(BATTLE, 5, c.their_home_marked("consecrated")),
    ),
    "destroyers-wrath": (
        Clause(TURN, 3, c.KILL),
        Clause(LATER_TURNS, 4, c.OUTKILL),
        _HOLD,
        Clause(COMMAND, 6, c.MORE),
    ),
    # Disruption
    "death-trap": (
        Clause(TURN, 2, c.each_done("booby-trap", "each terrain area trapped this turn")),
        Clause(TURN, 3, c.EACH_OBJECTIVE_TRAPPED),
        Clause(TURN, 3, c.KILL_IN_TRAP),
        _HOLD,
    ),
    "delaying-action": (
        Clause(TURN, 2, c.EACH_KILL),
        Clause(LATER_TURNS, 3, c.CENTRE_AND_EXPANSION),
        Clause(COMMAND, 4, c.NEITHER_HOME),
    ),
    "outmanoeuvre": (
        Clause(TURN, 10, c.THEIR_HOME),
        Clause(TURN.rounds(1, 1), 4, c.EACH_AWAY),
        Clause(EARLY_COMMAND, 5, c.EACH_AWAY),
        Clause(TURN.rounds(4), 6, c.EACH_AWAY),
    ),
    "smoke-and-mirrors": (
        Clause(TURN, 2, c.EACH_DECOY),
        Clause(TURN, 2, c.EACH_DEEP_DECOY),
        _HOLD,
        Clause(BATTLE, 10, c.marked(4, "decoyed")),
    ),
    "locate-and-deny": (
        Clause(TURN, 4, c.KILL_ON_OBJECTIVE),
        Clause(TURN, 4, c.last_marker),
        _HOLD,
        Clause(BATTLE, 5, c.last_marker),
    ),
    # Reconnaissance
    "reconnaissance-sweep": (
        Clause(TURN, 3, c.quarters(3)),
        Clause(TURN, 6, c.quarters(4), instead=True),
        Clause(TURN, 1, c.EACH_KILL),
        Clause(COMMAND, 3, c.AWAY),
    ),
    "triangulation": (
        Clause(LATER_TURNS, 3, c.marked(1, "triangulated")),
        Clause(LATER_TURNS, 6, c.marked(2, "triangulated"), instead=True),
        Clause(LATER_TURNS, 10, c.marked(3, "triangulated"), instead=True),
        _HOLD,
        Clause(BATTLE, 10, c.objectives(4)),
    ),
    "surveil-the-foe": (
        Clause(TURN, 4, c.surveilled),
        Clause(LATER_TURNS, 5, c.NO_ENEMY_MARKERS),
        _HOLD,
        Clause(COMMAND, 4, c.MORE),
    ),
    "gather-intel": (
        Clause(TURN.rounds(1, 1), 6, c.CENTRE),
        Clause(LATER_TURNS, 7, c.each_done("extract-intelligence", "each Extract Intelligence completed")),
        _HOLD,
        Clause(BATTLE, 5, c.marked(3, "marked by you")),
        Clause(BATTLE, 5, c.their_home_marked("marked by you")),
    ),
    "search-and-scour": (
        Clause(TURN, 3, c.CENTRE),
        Clause(TURN, 2, c.KILL_IN_TERRAIN),
        Clause(COMMAND, 4, c.EACH_AWAY),
        Clause(BATTLE, 5, c.territory_clear),
    ),
    # Priority Assets
    "secure-asset": (
        Clause(TURN, 4, c.done("secure-asset", "securing the asset")),
        Clause(TURN, 2, c.KILL_ON_CENTRE),
        _HOLD,
        Clause(COMMAND, 4, c.objectives(3)),
    ),
    "vital-link": (
        Clause(TURN, 2, c.CENTRE),
        Clause(TURN, 1, c.EACH_LINK),
        _HOLD,
        Clause(COMMAND, 4, c.CENTRE),
        Clause(BATTLE, 10, c.THEIR_HOME),
    ),
    "extract-relic": (
        Clause(TURN, 4, c.done("sensor-sweep", "completing a Sensor Sweep")),
        Clause(TURN, 3, c.KILL_ON_OBJECTIVE),
        Clause(TURN, 4, c.last_marker),
        _HOLD,
        Clause(BATTLE, 5, c.last_marker),
    ),
    "vanguard-operation": (
        Clause(TURN, 4, c.done("vanguard-operation", "completing the operation")),
        Clause(TURN, 2, c.KILL),
        _HOLD,
        Clause(BATTLE, 10, c.THEIR_HOME),
    ),
    "sabotage": (
        Clause(TURN, 3, c.each_done("sabotage", "each unit that completed Sabotage")),
        Clause(TURN, 2, c.each_deep_saboteur),
        _HOLD,
    ),
}
