"""The parts of the game that need a table. Importing this loads numba."""

from wartable.engine.flow import Flow
from wartable.games.wh40k import lesson, rounds
from wartable.games.wh40k.abilities.book import Book
from wartable.games.wh40k.core_stratagems import CORE, LASTING
from wartable.games.wh40k.display.scene import scene
from wartable.games.wh40k.factions import FACTIONS
from wartable.games.wh40k.invariants import faults
from wartable.games.wh40k.manual_rules import PAUSES
from wartable.games.wh40k.missions import MISSIONS
from wartable.games.wh40k.mustering import mustered
from wartable.games.wh40k.own.compiling import compiled
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.rulings import KINDS
from wartable.games.wh40k.state import Setup
from wartable.games.wh40k.tactics.advice import candidates, suggest

__all__ = ["KINDS", "begin", "candidates", "faults", "scene", "step", "suggest"]


def step(play: Play) -> Flow[None]:
    return rounds.step(play, lesson.STAGES if play.setup.terms.lesson else {})


def begin(setup: Setup) -> Play:
    own = compiled(rule for army in setup.armies for rule in army.all_declared)
    return Play(
        setup, mustered(setup), Book((*CORE, *PAUSES), (*LASTING, *MISSIONS, *FACTIONS, *own), setup.armies)
    )
