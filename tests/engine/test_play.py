import wartable
from tests.playing import play, position
from wartable.engine import play as caches


def test_forks_share_what_is_remembered_and_not_what_is_cached():
    match = play(wartable.new_match("deadgods", seed=1), 20)
    own, forked = match.run.play, match.fork().run.play
    assert [each.remembered("key", str, n) for n, each in enumerate((own, forked))] == ["0", "0"]
    assert [each.cached("key", str, n) for n, each in enumerate((own, forked))] == ["0", "1"]


def test_a_match_that_keeps_forgetting_plays_the_same(monkeypatch):
    expected = position(play(wartable.new_match("deadgods", seed=1), 80, "quick"))
    monkeypatch.setattr(caches, "REMEMBERED_VALUES", 3)
    match = play(wartable.new_match("deadgods", seed=1), 80, "quick")
    assert position(match) == expected
    assert len(match.origin._memo) <= 3


def test_a_fork_first_used_late_stands_where_it_was_taken():
    match = play(wartable.new_match("deadgods", seed=1), 21)
    expected, unused = position(match), match.fork()
    grandchild = unused.fork()
    play(match, 30)
    assert position(unused) == expected
    play(unused, 5)
    assert position(grandchild) == expected
    assert position(unused.fork()) == position(unused) != expected
