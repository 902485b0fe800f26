import pytest

import wartable
from tests.playing import play, position
from wartable import InputError
from wartable.engine.game import load_game

GAME = "deadgods"
ARMY = next(iter(load_game(GAME).armies))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"game": GAME + "x"}, f'Did you mean "{GAME}"'),
        ({"scenario": "nowhere"}, "no scenario"),
        ({"armies": [ARMY]}, "two armies"),
        ({"armies": ARMY}, "two armies"),
        ({"armies": 2}, "two armies"),
        ({"armies": {"first": ARMY, "second": ARMY}}, "two armies"),
        ({"armies": [ARMY, ARMY[:-1]]}, f'Did you mean "{ARMY}"'),
        ({"armies": [ARMY, "missing.toml"]}, "missing.toml: cannot be read"),
        ({"armies": [ARMY, 3]}, "path or a dict"),
        ({"seed": 1.5}, "whole number"),
        ({"seed": 10**40}, "38 digits"),
        ({"dice": "manuel"}, 'Did you mean "manual"'),
        ({"dice": True}, "way to roll dice"),
    ],
)
def test_a_bad_argument_is_refused_with_the_cause(arguments, message):
    with pytest.raises(InputError, match=message):
        wartable.new_match(**{"game": GAME, **arguments})


@pytest.mark.parametrize("path", [None, 3])
def test_a_record_needs_a_path(path):
    with pytest.raises(InputError, match="path"):
        wartable.load(path)
    with pytest.raises(InputError, match="path"):
        wartable.new_match(GAME).save(path)


def test_two_seeded_matches_in_one_process_have_separate_dice():
    alone, first, second = (wartable.new_match(GAME, seed=1) for _ in range(3))
    for seed in range(40):
        play(alone, 1, seed=seed)
    for seed in range(40):
        play(first, 1, seed=seed)
        play(second, 2, seed=seed)
    assert position(first) == position(alone)


def test_there_is_nothing_to_undo_at_the_start():
    with pytest.raises(InputError, match="nothing to undo"):
        wartable.new_match(GAME).undo()


def test_a_mirror_match_tells_its_sides_apart():
    assert len(set(wartable.new_match(GAME, (ARMY, ARMY)).origin.setup.sides)) == 2


def test_a_search_of_the_rules_puts_the_rule_named_first():
    rules = load_game(GAME).rules
    assert rules.search("TABLE rulings")[0].id == "table-ruling"
    assert (rules.search("xyzzy"), rules.search("")) == ([], list(rules))


@pytest.mark.parametrize("seed", ["7", 1.5, float("nan"), 2**128, [1]])
def test_a_fork_or_a_sample_refuses_a_seed_that_a_new_match_would(seed):
    match = wartable.new_match(GAME, seed=1)
    for copy in (match.fork, match.view().sample):
        with pytest.raises(InputError, match="A seed must be a whole number"):
            copy(seed)
