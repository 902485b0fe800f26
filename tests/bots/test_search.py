from collections import Counter
from functools import cache
from itertools import count
from random import Random
from statistics import fmean
from types import SimpleNamespace

import numpy as np
import pytest

import wartable
from benchmarks.network import Network
from tests.playing import play, position
from wartable import Answer
from wartable.bots.levels import LEVELS
from wartable.bots.search import Search, SearchBot
from wartable.engine import lookahead
from wartable.engine.decisions import Suggestion
from wartable.engine.evaluation import Evaluation, Weights
from wartable.engine.flow import Roll
from wartable.engine.game import game_ids
from wartable.engine.lookahead import STRATA, SharedDice


@cache
def _at_a_choice(game):
    match = wartable.new_match(game, seed=2)
    while match.game.foresight().round(match.run.play) < 2 or len(Search(match.view(), Random(0)).rivals) < 2:
        play(match, 1, "quick")
    return match


@pytest.fixture(params=game_ids())
def match(request):
    return _at_a_choice(request.param).fork()


def weighed(view, **limits):
    return [(line.suggestion.answer, line.chances) for line in SearchBot(1, **limits).lines(view)]


def test_search_repeats_changes_nothing_and_cannot_see_the_dice_to_come(match):
    before = position(match)
    lines = weighed(match.view(), effort=0.5)
    assert lines == weighed(match.fork(seed=99).view(), effort=0.5)
    assert position(match) == before
    assert not any(match.view().check(answer) for answer, _ in lines)


def test_search_keeps_to_its_budget_and_out_of_time_it_plays_as_quick(match):
    view = match.view()
    spent = sum(len(chances) for _, chances in weighed(view, effort=0.5))
    assert 3 <= spent <= round(view.foresight.simulations / 2)
    assert SearchBot(1, seconds=-1).answer(view) == wartable.bot("quick", 1).answer(view)


def test_a_look_ahead_that_is_under_way_stops_at_its_deadline(match, monkeypatch):
    view, ticks = match.view(), count()
    monkeypatch.setattr(lookahead, "time", SimpleNamespace(monotonic=lambda: next(ticks)))
    with pytest.raises(TimeoutError):
        view.lookahead(Random(0), deadline=0.5).chance([view.suggest(Random(0)).answer], 0)
    assert next(ticks) == 2


def test_remembering_answers_and_positions_changes_no_future(match):
    view = match.view()
    answers = [each.answer for each in view.alternatives()][:2]
    futures = [(answer, future) for answer in answers for future in range(2)]
    remembers, forgets = view.lookahead(Random(0)), view.lookahead(Random(0))

    def afresh(answer, future):
        forgets._answers.clear()
        forgets._chances.clear()
        return forgets.chance([answer], future)

    assert [remembers.chance([answer], n) for answer, n in futures] == [afresh(*each) for each in futures]


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_copes_with_real_dice(level):
    match = _at_a_choice("deadgods").fork()
    match.set_manual(True)
    for _ in range(8):
        answer = LEVELS[level](1).answer(match.view())
        assert not answer.dice
        match.apply(answer)


def picked(worths, noise, seat=0):
    """What search picks when each answer has a known worth, and the first is the tactics' own."""
    random = Random(0)

    def chance(answers, future):
        own = worths[answers[0].option] + Random(future).uniform(-0.2, 0.2) + random.uniform(-noise, noise)
        return 1 - own if seat else own

    every = [Suggestion(Answer(id), "") for id in worths]
    view = SimpleNamespace(
        seat=seat,
        foresight=SimpleNamespace(margin=0.003),
        suggest=lambda _: every[0],
        alternatives=lambda: iter(every),
        lookahead=lambda *_: SimpleNamespace(chance=chance, rolled=True),
    )
    return Search(view, random).run(60)[0].suggestion.answer.option


@pytest.mark.parametrize("seat", [0, 1])
def test_luck_that_all_answers_share_does_not_hide_a_better_one(seat):
    assert picked({"usual": 0.5, "worse": 0.45, "best": 0.54, "better": 0.52}, 0.01, seat) == "best"


def test_the_tactics_answer_stands_unless_another_is_clearly_better():
    assert picked({"usual": 0.5, "a hair better": 0.5001}, 0) == "usual"


def test_over_six_futures_each_die_shows_every_face_whatever_was_rolled_before_it():
    dice, roll = SharedDice(Random(0)), Roll(0, "hit", "", 2, piece="a")
    faces = [dice.faces(future, roll, 1) for future in range(STRATA)]
    assert [sorted(die) for die in zip(*faces, strict=True)] == [[1, 2, 3, 4, 5, 6]] * 2
    dice.faces(0, Roll(1, "save", "", 9), 1)
    assert [dice.faces(future, roll, 1) for future in range(STRATA)] == faces


def test_two_dice_are_independent_and_a_big_pool_falls_evenly():
    dice = SharedDice(Random(0))
    pairs = [dice.faces(future, Roll(0, "charge", "", 2), 1) for future in range(3600)]
    assert fmean(sum(pair) >= 9 for pair in pairs) == pytest.approx(10 / 36, abs=0.02)
    assert all(8 <= n <= 12 for n in Counter(dice.faces(0, Roll(0, "hit", "", 60), 1)).values())


def test_the_evaluation_was_fitted_to_the_measures_that_the_game_gives(match):
    foresight = match.game.foresight()
    first, second = foresight.measures(match.run.play)
    assert list(first) == list(second) == foresight.evaluation.measures
    rows = [list(first.values()), list(second.values())]
    assert foresight.evaluation.chance(rows) + foresight.evaluation.chance(rows[::-1]) == pytest.approx(1)


def test_the_evaluation_sees_a_rout_coming(match):
    while not match.over:
        play(match, 1, "quick" if match.view().seat else "random")
    loser = 1 - match.winner
    late = match.game.foresight().chance(match.origin.at(match.steps[-2].start))
    assert abs(loser - late) < 0.5


def test_training_learns_what_the_evaluation_then_computes():
    positions = np.random.default_rng(0).normal(size=(2000, 2, 3))
    truth = 1 / (1 + np.exp(np.diff(positions[:, :, 0] + np.abs(positions[:, :, 1]))[:, 0]))
    network = Network([True, True, False], [1, 0, -1], 6)
    for _ in range(60):
        network.learn(positions, truth, rate=0.02, decay=0)
    evaluation = Evaluation(Weights(list("abc"), [0] * 3, [1] * 3, *(p.tolist() for p in network.parameters)))
    found = [evaluation.chance(each) for each in positions[:200]]
    assert found == pytest.approx(network.chances(positions[:200]))
    assert np.abs(found - truth[:200]).mean() < 0.02
