"""The parts of the game that need a table. Importing this loads numba."""

from random import Random

from wartable.engine.decisions import Suggestion
from wartable.engine.question import Question
from wartable.games.wh40k.abilities.book import Book
from wartable.games.wh40k.boarding.variant import Boarding
from wartable.games.wh40k.core_stratagems import LASTING
from wartable.games.wh40k.display.scene import scene
from wartable.games.wh40k.factions import FACTIONS
from wartable.games.wh40k.invariants import faults
from wartable.games.wh40k.lesson import Lesson
from wartable.games.wh40k.manual_rules import PAUSES
from wartable.games.wh40k.missions import MISSIONS
from wartable.games.wh40k.mustering import mustered
from wartable.games.wh40k.own.compiling import compiled
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.rounds import step
from wartable.games.wh40k.rulings import KINDS
from wartable.games.wh40k.state import Setup, Terms
from wartable.games.wh40k.tactics.advice import candidates
from wartable.games.wh40k.variant import Variant

__all__ = ["KINDS", "begin", "candidates", "faults", "scene", "step", "suggest"]


def suggest(play: Play, question: Question, random: Random) -> Suggestion:
    return play.variant.suggest(play, question, random)


def _variant(terms: Terms) -> Variant:
    if terms.board:
        return Boarding()
    return Lesson() if terms.lesson else Variant()


def begin(setup: Setup) -> Play:
    variant = _variant(setup.terms)
    own = compiled(rule for army in setup.armies for rule in army.all_declared)
    book = Book((*variant.core, *PAUSES), variant.adapt((*LASTING, *MISSIONS, *FACTIONS, *own)), setup.armies)
    return Play(setup, mustered(setup), book, variant)
