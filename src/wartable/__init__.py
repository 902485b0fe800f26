"""Plays, referees and analyses tabletop miniature wargames.

The names here, and their documented fields, are the public API. Everything else in the package is internal.
"""

from wartable.bots import bot
from wartable.engine.api import load, new_match, odds
from wartable.engine.decisions import Answer, Decision, Option, Stance
from wartable.engine.errors import IllegalAnswer, InputError, Refusal
from wartable.engine.match import Match
from wartable.engine.scene import Scene
from wartable.engine.view import View
from wartable.lab.simulation import simulate
from wartable.lab.study import study, study_game
from wartable.rl import env
from wartable.table import Pose

__all__ = [
    "Answer",
    "Decision",
    "IllegalAnswer",
    "InputError",
    "Match",
    "Option",
    "Pose",
    "Refusal",
    "Scene",
    "Stance",
    "View",
    "bot",
    "env",
    "load",
    "new_match",
    "odds",
    "simulate",
    "study",
    "study_game",
]
