import msgspec
import numpy as np
import pytest

import wartable
from wartable import InputError
from wartable.engine import record
from wartable.engine.game import load_game
from wartable.lab import batch
from wartable.lab.statistics import wilson_interval

GAME = "deadgods"


def simulate(**options):
    return wartable.simulate(GAME, **{"games": 4, "seed": 1, **options})


def untimed(result):
    return msgspec.structs.replace(result, seconds=0)


def test_the_result_depends_on_the_seed():
    assert untimed(simulate(games=2)) == untimed(simulate(games=2)) != untimed(simulate(games=2, seed=2))


def test_armies_swap_seats_and_the_records_add_up_to_the_result(tmp_path):
    result = simulate(records=tmp_path / "new" / "folder", bots="random,quick")
    paths = sorted((tmp_path / "new" / "folder").iterdir())
    matches = [wartable.load(path) for path in paths]
    sides = [match.origin.setup.sides for match in matches]
    assert sides == [sides[0], sides[0][::-1]] * 2
    winners = [pair[match.winner] for pair, match in zip(sides, matches, strict=True)]
    assert result.wins == [winners.count(side) for side in sides[0]] == [0, 4]
    assert result.decisions == sum(match.decisions for match in matches)
    assert record.verify(record.read(paths[1]), "record") is None
    assert result.rules_used
    assert all(id in load_game(GAME).rules for id in result.rules_used)


def test_a_failing_bot_is_counted_with_its_seed_and_the_other_games_go_on():
    result = simulate(bots=("tests.bots.stubs:CheatsInSeatOne", "quick"))
    assert (result.games, result.errors, sum(result.wins) + result.draws) == (4, 2, 2)
    assert all(failure.swapped and "IllegalAnswer" in failure.error for failure in result.failures)


def test_a_games_seed_plays_it_again(tmp_path):
    simulate(games=1, records=tmp_path)
    (path,) = tmp_path.iterdir()
    seed = simulate(games=1, bots="tests.bots.stubs:CheatsInSeatOne").failures[0].seed
    again, first = wartable.new_match(GAME, seed=seed), wartable.load(path)
    assert (again.dice, again.origin.setup) == (first.dice, first.origin.setup)


def test_a_bot_that_calls_exit_fails_its_game_and_not_the_run():
    assert simulate(games=2, bots="tests.bots.stubs:Exits").errors == 2


def test_progress_counts_up_to_the_number_of_games():
    seen = []
    simulate(games=3, progress=seen.append)
    assert seen == [1, 2, 3]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"games": 0}, "number of games"),
        ({"games": 2.5}, "number of games"),
        ({"jobs": -1}, "number of jobs"),
        ({"bots": "quick,quick,quick"}, "one for each"),
        ({"bots": ("quick", "randon")}, 'Did you mean "random"'),
        ({"bots": "tests.bots.stubs:TakesNoSeed"}, "seed"),
        ({"bots": (None, None)}, "no bot"),
        ({"seed": float("nan")}, "whole number"),
        ({"records": __file__}, "cannot hold records"),
    ],
)
def test_a_bad_argument_is_refused_before_any_game(options, message):
    with pytest.raises(InputError, match=message):
        simulate(**options)


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1)), (0, 0, (0, 1))],
)
def test_the_wilson_interval(wins, games, interval):
    assert wilson_interval(wins, games) == pytest.approx(interval, abs=1e-4)


def test_an_interrupt_that_numba_has_wrapped_still_stops_the_run(monkeypatch):
    def interrupted(fixture):
        raise SystemError("returned a result with an exception set") from KeyboardInterrupt()

    monkeypatch.setattr(batch, "play", interrupted)
    with pytest.raises(KeyboardInterrupt):
        simulate()


def test_numpy_numbers_are_numbers():
    rules = {"round_limit": np.int64(2)}
    assert simulate(games=np.int64(1), jobs=np.int64(1), house_rules=rules).games == 1
    query = {"game": GAME, "stat": 4, "defence": 3}
    assert wartable.odds(query | {"stat": np.arange(5)[4], "defence": "3+"}) == wartable.odds(query)
    with pytest.raises(InputError, match="Name one bot"):
        simulate(bots=None)


def test_a_list_that_is_illegal_or_partly_read_plays_with_a_warning(monkeypatch, tmp_path):
    monkeypatch.setattr(batch, "_result", lambda fixture: batch.Result(winner=0))
    (path := tmp_path / "list.txt").write_text(
        "Slow (310 Points)\n\nDeath Guard\n\nCHARACTERS\n\nTyphus (100 Points)\n\nPoxwalkers 20 models\n"
    )
    armies = [str(path), "death-guard-1000"]
    simulated = wartable.simulate("wh40k", armies, games=1)
    studied = wartable.study({"game": "wh40k", "kind": "round-robin", "armies": armies, "games": 2})
    assert simulated.warnings == studied.warnings
    assert "Poxwalkers 20 models" in simulated.warnings[0]
    assert "Slow is not legal. It needs a Warlord." in simulated.warnings
    assert wartable.simulate("wh40k", games=1).warnings == []
