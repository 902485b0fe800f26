"""Plays matches of any game, for tests."""

import os

import wartable
from wartable.engine.game import game_ids, load_game

EVERY_SCENARIO = [(id, scenario.id) for id in game_ids() for scenario in load_game(id).scenarios]


def _spread(game):
    """A game's first scenario and its last, lessons aside, and for a game that has many one between."""
    ids = [scenario.id for scenario in load_game(game).scenarios if not scenario.lesson]
    middle = [ids[len(ids) // 3]] if len(ids) > 10 else []
    return [(game, id) for id in dict.fromkeys((ids[0], *middle, ids[-1]))]


# For the checks that are too slow to make of every scenario, unless WARTABLE_THOROUGH is set.
_SOME = [case for game in game_ids() for case in _spread(game)]
SCENARIOS = EVERY_SCENARIO if os.environ.get("WARTABLE_THOROUGH") else _SOME


def play(match, decisions=100_000, bot="random", seed=0):
    """Answers that many decisions, or all of them, and returns the match."""
    player = wartable.bot(bot, seed)
    for _ in range(decisions):
        if match.over:
            break
        match.apply(player.answer(match.view()))
    return match


def position(match):
    """All that two matches share if they stand at the same point of the same game."""
    return (match.decision, match.scene(0), match.run.play.state.copy(), list(match.inputs()), match.outcome)
