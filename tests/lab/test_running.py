"""Resuming, exporting, and playing on many workers."""

import csv
import gc
import os
import re
import subprocess
import sys
import tracemalloc
from contextlib import closing, suppress

import msgspec
import pytest

import wartable
from benchmarks import scaling
from tests.lab.oracle import Oracle, profiles, run
from wartable import InputError
from wartable.engine import record
from wartable.engine.game import load_game
from wartable.lab import batch
from wartable.lab.journal import Journal
from wartable.lab.plan import read_plan
from wartable.lab.runner import Runner
from wartable.lab.studies import begin
from wartable.lab.workers import Pool

PAIR = ["ashen-hand", "iron-tithe"]
SHORT = {"game": "deadgods", "scenario": "small", "house_rules": {"round_limit": 3}, "games": 10}


def untimed(report):
    return msgspec.structs.replace(report, seconds=0)


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def alone():
    return untimed(wartable.study(SHORT))


def test_a_matchup_plays_the_games_that_simulate_does(alone):
    result = wartable.simulate(**SHORT)
    assert [row["games"] for row in alone.tables["wins"].rows] == [*result.wins, result.draws]


def test_a_pool_gives_the_same_result_when_a_worker_is_killed(alone):
    assert scaling.on_a_pool(SHORT, kill=True) == alone


def test_a_cluster_gives_the_same_result_when_a_worker_is_killed(alone):
    assert scaling.on_a_cluster(SHORT, kill=True) == alone


class Doomed(Oracle):
    def submit(self, task, fixtures):
        future = super().submit(task, fixtures)
        future.result = lambda: 1 / 0
        return future

    def has_died(self, error):
        return True


def test_a_game_that_kills_every_worker_is_not_tried_for_ever():
    with pytest.raises(InputError, match="Workers keep dying, at about the game with seed"):
        run(Doomed(lambda _: 1))


def test_a_humble_pool_gives_way_to_everything_else():
    if not hasattr(os, "nice"):
        pytest.skip("This system has no niceness.")
    with closing(Pool(1, humble=True)) as pool:
        assert pool.submit(os.nice, 0).result() == min(os.nice(0) + 7, 19)


def test_a_worker_of_another_edition_refuses_to_play():
    study = begin(read_plan(SHORT))
    pairing = msgspec.structs.replace(study.pairing(*study.plan.armies), edition="Wartable 0")
    with pytest.raises(InputError, match="these games need Wartable 0"):
        batch.play_batch([batch.Fixture(pairing, 0)])


def test_a_cluster_needs_its_extra_and_an_address(monkeypatch):
    with pytest.raises(InputError, match="scheduler's"):
        wartable.study(SHORT, cluster=" ")
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"wartable\[cluster]"):
        wartable.study(SHORT, cluster=" ")


@pytest.mark.parametrize(
    "plan",
    [
        {"kind": "round-robin"},
        {"kind": "what-if", "change": {"remove": ["Peasant"]}},
        {"kind": "better-list"},
        {"kind": "fair-costs"},
    ],
)
def test_an_interrupted_study_resumes_without_repeating_a_game(tmp_path, plan):
    whole, first, second = (Oracle(lambda f: len(profiles(f.pairing.armies[0])) / 8) for _ in range(3))

    def interrupt():
        if len(first.played) == 45:
            raise KeyboardInterrupt

    expected = run(whole, games=80, **plan)
    with suppress(KeyboardInterrupt), closing(Journal(tmp_path / "games")) as journal:
        run(first, journal, interrupt, games=80, **plan)
    with closing(Journal(tmp_path / "games")) as journal:
        assert untimed(run(second, journal, games=80, **plan)) == untimed(expected)
    assert (first.played, second.played) == (whole.played[:45], whole.played[45:])


def test_games_that_failed_are_played_again_on_resuming(tmp_path):
    broken, mended = Oracle(None), Oracle(lambda _: 1)
    broken.result = lambda fixture: batch.Result("Boom" * (fixture.number in (0, 3)), 0)
    with closing(Journal(tmp_path / "games")) as journal:
        errors = [
            run(each, journal, kind="round-robin", armies=PAIR, games=6).errors for each in (broken, mended)
        ]
    assert (errors, [fixture.number for fixture in mended.played]) == ([2, 0], [0, 3])


def test_memory_does_not_grow_with_the_number_of_games(tmp_path):
    class Forgetful(Oracle):
        def room(self):
            self.played = []
            return 4

    def peak(games):
        study = begin(read_plan({"game": "deadgods", "kind": "round-robin", "games": games}))
        with closing(Journal(tmp_path / str(games))) as journal:
            tracemalloc.start()
            study.run(Runner(Forgetful(lambda _: 0.5), journal))
            most = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
        return most

    assert peak(6000) < peak(1000) + 50_000


def test_a_folder_gets_tables_that_are_safe_in_a_spreadsheet_and_gives_any_game_back(tmp_path):
    army = load_game("deadgods").armies["iron-tithe"].data | {"name": '=1+1;"ß"'}
    plan = SHORT | {"armies": [army, "long-dusk"], "bots": ["quick", "random"], "games": 2}
    wartable.study(plan, folder=tmp_path)
    wins, games = (read_csv(tmp_path / f"{name}.csv") for name in ("wins", "games"))
    assert (wins[0]["army"], games[1]["army"]) == ('\'=1+1;"ß" (quick)', '\'=1+1;"ß"')
    assert (wins[0]["bots"], wins[0]["not_applied"]) == ("quick, random", "none")
    match = wartable.study_game(tmp_path, 2)
    assert match.origin.setup.sides == ("The Long Dusk", '=1+1;"ß"')
    assert {1: "won", 0: "lost", None: "drawn"}[match.winner] == games[1]["result"]
    assert record.verify(record.record_of(match), "game") is None
    with pytest.raises(InputError, match="no game 3"):
        wartable.study_game(tmp_path, 3)
    with pytest.raises(InputError, match="another study"):
        wartable.study(plan | {"seed": 1}, folder=tmp_path)


def test_a_folder_that_cannot_be_used_is_refused(tmp_path):
    with pytest.raises(InputError, match="holds no study"):
        wartable.study_game(tmp_path, 1)
    (tmp_path / "games.sqlite3").write_text("Not a database. " * 10)
    for folder in (tmp_path, __file__):
        with pytest.raises(InputError, match="cannot hold a study's games"):
            wartable.study(SHORT, folder=folder)


def test_the_command_finds_files_beside_the_study(tmp_path):
    (tmp_path / "house.toml").write_text("round_limit = 1")
    (tmp_path / "study.toml").write_text('game = "deadgods"\ngames = 2\nhouse_rules = "house.toml"')
    command = [sys.executable, "-m", "wartable", "study", tmp_path / "study.toml"]
    printed = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    assert "A game lasts 1.0 rounds" in printed
    assert "played by quick" in printed
    assert ", with house rules. Seed: 0." in printed
    assert re.search(r"\nKnight .*\n +[\d.]+%–[\d.]+% *\nBowmaster", printed)


def test_a_simulation_leaves_the_garbage_collector_as_it_was():
    before = gc.get_threshold()
    wartable.simulate("deadgods", games=1, jobs=1, seed=0)
    assert gc.get_threshold() == before


def test_a_folder_refuses_a_study_that_only_begins_with_the_same_games(tmp_path):
    def what_if(rounds, games=2):
        change = {"house_rules": {"round_limit": rounds}}
        return wartable.study(SHORT | {"kind": "what-if", "games": games, "change": change}, folder=tmp_path)

    what_if(1)
    with pytest.raises(InputError, match="another study"):
        what_if(3)
    assert what_if(1, games=4).games == 4


def test_a_list_that_is_no_longer_found_leaves_the_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(batch, "_result", lambda fixture: batch.Result(winner=0))
    for name in ("found.toml", "list.csv"):
        (tmp_path / name).touch()
    assert not wartable.study(SHORT | {"kind": "better-list", "games": 24}, folder=tmp_path).army
    assert sorted(path.name for path in tmp_path.iterdir()) == ["games.csv", "games.sqlite3", "search.csv"]
