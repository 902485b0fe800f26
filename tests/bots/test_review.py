import re
from itertools import islice, pairwise
from statistics import fmean

import pytest

import wartable
from tests.playing import play
from wartable import InputError
from wartable.bots.review import passages
from wartable.engine.game import game_ids


@pytest.fixture(scope="module")
def finished():
    return play(wartable.new_match("deadgods", scenario="small", seed=1), bot="quick")


def test_the_chance_runs_unbroken_from_the_first_round_to_the_result(finished):
    found = list(passages(finished))
    assert (found[0].round, found[-1].after) == (1, 1 - finished.winner)
    assert all((a.after, a.frames[1]) == (b.before, b.frames[0]) for a, b in pairwise(found))
    assert all(each.text for each in found)


def test_a_wound_is_told_with_the_side_and_the_attack_that_dealt_it(finished):
    texts = [each.text for each in passages(finished) if "is wounded" in each.text]
    assert texts
    assert all(text.partition(": ")[0] in finished.origin.setup.sides for text in texts)
    assert all(re.search(r"(hits|misses|Fire on|Shot at) .+\. .+ is wounded", text) for text in texts)


def test_a_saved_game_and_a_review_in_stretches_give_the_same(finished, tmp_path):
    finished.save(tmp_path / "game.json")
    first = list(islice(passages(finished), 5))
    rest = list(passages(wartable.load(tmp_path / "game.json"), first[-1].step + 1))
    assert first + rest == list(passages(finished))


def test_loaded_dice_are_put_down_to_the_dice():
    match, bot = (
        wartable.new_match("deadgods", scenario="small", seed=1, dice="manual"),
        wartable.bot("quick", 1),
    )
    while not match.over:
        view = match.view()
        roll = view.decision.options[0]
        # Low is good in this game.
        loaded = wartable.Answer(roll.id, dice=(6 if view.seat else 1,) * len(roll.dice))
        match.apply(loaded if roll.kind == "roll" and view.decision.piece else bot.answer(view))
    found = list(passages(match))
    assert match.winner == 0
    assert sum(each.dice for each in found) > 0.7 * (1 - found[0].before)


def test_fair_dice_favour_nobody_on_average(finished):
    luck = [each.dice for each in passages(finished) if each.dice]
    assert abs(fmean(luck)) < fmean(map(abs, luck)) / 2


@pytest.mark.parametrize("game", game_ids())
def test_a_concession_is_a_decision_and_an_unfinished_game_is_refused(game):
    match = wartable.new_match(game, seed=1)
    while not match.game.foresight().round(match.run.play):
        play(match, 1, "quick")
    play(match, 15, "quick")
    with pytest.raises(InputError, match="once it is over"):
        next(passages(match))
    match.concede(0)
    *_, last = passages(match)
    assert (last.after, last.dice, "concedes" in last.text) == (0, 0, True)
