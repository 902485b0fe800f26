from collections import Counter

import pytest

import wartable
from tests.playing import play, position
from wartable import InputError
from wartable.engine.game import game_ids


@pytest.fixture(params=game_ids())
def game(request):
    return request.param


@pytest.mark.parametrize("name", ["random", "quick"])
def test_a_bots_play_depends_only_on_its_seed(game, name):
    first, again = (position(play(wartable.new_match(game, seed=1), 60, name, seed=5)) for _ in range(2))
    assert first == again


@pytest.mark.parametrize("name", ["random", "quick"])
def test_thinking_changes_nothing_and_a_bot_never_picks_its_own_dice(game, name):
    match, bot = wartable.new_match(game, seed=1, dice="manual"), wartable.bot(name, 1)
    for _ in range(80):
        before = position(match)
        answer = bot.answer(match.view())
        assert (position(match), answer.dice) == (before, ())
        match.apply(answer)


def test_random_picks_a_kind_of_action_before_a_target(game):
    match = wartable.new_match(game, seed=1)
    while True:
        offers = match.view().question.offers
        sizes = Counter(offer.group for offer in offers.values())
        if max(sizes.values()) >= 3 * min(sizes.values()):
            break
        play(match, 1, "quick")
    bot = wartable.bot("random", 1)
    picked = Counter(offers[bot.answer(match.view()).option].group for _ in range(300 * len(sizes)))
    assert all(240 < picked[group] < 360 for group in sizes)


def test_quick_beats_random(game):
    result = wartable.simulate(game, bots=("quick", "random"), games=10, seed=1)
    assert (result.errors, result.wins[0] >= 9) == (0, True)


def test_a_users_own_bot_is_found_by_module_and_class(game):
    assert wartable.bot("tests.bots.stubs:First", seed=4).seed == 4
    assert play(wartable.new_match(game, seed=1), 30, "tests.bots.stubs:First").decisions == 30


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("quik", 'Did you mean "quick"'),
        ("no_such_module:Bot", "cannot be loaded: ModuleNotFoundError"),
        ("tests.bots.stubs:Missing", "cannot be loaded: AttributeError"),
        ("tests.bots.stubs:Answer", "no answer"),
        ("tests.bots.stubs:TakesNoSeed", "seed"),
        (":", "cannot be loaded"),
        ("no-such-module:Bot", "cannot be loaded: ModuleNotFoundError"),
        (None, "no bot"),
    ],
)
def test_a_bot_that_cannot_be_used_is_refused_with_the_cause(name, message):
    with pytest.raises(InputError, match=message):
        wartable.bot(name)
