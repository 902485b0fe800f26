"""Plays matches of any game, for tests."""

import wartable
from wartable.engine.game import game_ids, load_game

EVERY_SCENARIO = [(id, scenario.id) for id in game_ids() for scenario in load_game(id).scenarios]


def _spread(game, most=4):
    ids = [case for case in EVERY_SCENARIO if case[0] == game]
    return list(dict.fromkeys(ids[n * (len(ids) - 1) // (most - 1)] for n in range(most)))


# For the checks that are too slow to make of every scenario: each game's first, its last and some between.
SCENARIOS = [case for game in game_ids() for case in _spread(game)]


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
