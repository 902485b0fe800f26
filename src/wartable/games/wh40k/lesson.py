"""The guided first battle: a small table that is already set, where each round brings in a phase."""

from collections.abc import Callable, Iterable
from typing import Final

from wartable.engine.flow import Flow
from wartable.engine.scene import Item, Notice
from wartable.engine.schema import packaged
from wartable.games.wh40k import rounds
from wartable.games.wh40k.abilities.announcing import announce
from wartable.games.wh40k.abilities.moments import Formations
from wartable.games.wh40k.content import PACKAGE
from wartable.games.wh40k.deployment import zone_of
from wartable.games.wh40k.display import coaching
from wartable.games.wh40k.ground.formations import Terms
from wartable.games.wh40k.ground.terrain import Layout
from wartable.games.wh40k.moves import bystanders, put, set_up
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Objective
from wartable.games.wh40k.variant import Variant

LAYOUT: Final = packaged(PACKAGE, "tutorial-table.toml", Layout)
MISSION: Final = "battlefield-dominance"
SHOOTING_ROUND, FIGHTING_ROUND, COMMAND_ROUND = 2, 3, 4


def _set_table(play: Play) -> Flow[str]:
    state, (width, depth) = play.state, LAYOUT.size
    state.layout = LAYOUT
    state.objectives = [Objective(site.id) for site in LAYOUT.sites]
    for side in state.sides:
        side.primary = MISSION
        units = play.units(side.seat)
        for n, unit in enumerate(units, 1):
            others = bystanders(play, unit, "deploy")
            formation = set_up(play, unit, "deploy", others, Terms(inside=zone_of(play, side.seat)))
            goal = (width - 5 if side.seat else 5, depth * (n - 0.5) / len(units))
            if bodies := formation.around(goal):
                put(play, unit, play.models(unit), bodies)
            else:
                unit.place = "reserves"
    play.changed()
    yield from announce(play, Formations())
    return "battle"


def _from_round(first: int, stage: str, skip_to: str) -> Callable[[Play], Flow[bool | str | None]]:
    def step(play: Play) -> Flow[bool | str | None]:
        if play.state.round < first:
            return skip_to
        return (yield from rounds.STAGES[stage](play))

    return step


class Lesson(Variant):
    stages = rounds.STAGES | {
        "dispositions": _set_table,
        "command": _from_round(COMMAND_ROUND, "command", "command-end"),
        "shooting-start": _from_round(SHOOTING_ROUND, "shooting-start", "turn-end"),
        "charge-start": _from_round(FIGHTING_ROUND, "charge-start", "turn-end"),
    }

    def table_size(self, play: Play) -> tuple[float, float]:
        return LAYOUT.size

    def scenery(self, play: Play) -> Iterable[Item]:
        return (*super().scenery(play), Notice("advice", coaching.advice(play), "advice"))
