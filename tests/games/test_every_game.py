"""What every game must do. A new game inherits these tests through its entry point."""

import ast
import os
import pickle
import subprocess
import sys
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random

import msgspec
import pytest

import wartable
from tests.playing import EVERY_SCENARIO, SCENARIOS, play, position
from wartable import Answer, IllegalAnswer, Pose
from wartable.engine import record, rulings
from wartable.engine.api import check_army
from wartable.engine.decisions import PASS, Preview
from wartable.engine.flow import ROLL_FOR_ME, TYPED_DICE, Spatial
from wartable.engine.game import game_ids, load_game
from wartable.engine.history import rerun
from wartable.engine.names import fold
from wartable.engine.play import BasePlay
from wartable.engine.state import Ruling

ROOT = Path(__file__).parents[2]
SAMPLES = 24  # decisions looked at closely in each match


@pytest.fixture(params=game_ids())
def game(request):
    return load_game(request.param)


# A scenario's tests stay in one process, which plays its matches once.
@pytest.fixture(
    params=[pytest.param(c, marks=pytest.mark.xdist_group("-".join(c))) for c in SCENARIOS], ids="-".join
)
def case(request):
    return request.param


def start(case, seed=1, **options):
    return wartable.new_match(case[0], scenario=case[1], seed=seed, **options)


@cache
def played(case, bot):
    """A finished match, with a fork taken at each of its decisions and the answer given there."""
    match, player, trail = start(case), wartable.bot(bot, 1), []
    while not match.over:
        trail.append((match.fork(), player.answer(match.view())))
        match.apply(trail[-1][1])
    return match, trail


def moments(case):
    """Matches spread over a random game and a well played one, with each kind of decision among them."""
    for bot in ("random", "quick"):
        trail = played(case, bot)[1]
        kinds = {match.run.question.ask.rule: n for n, (match, _) in enumerate(trail)}
        spread = range(0, len(trail), max(1, 2 * len(trail) // SAMPLES))
        for n in sorted({*kinds.values(), *spread}):
            yield trail[n][0].fork(), trail[n][1]


def named(value, key):
    """Every value of a field called `key`, at any depth."""
    if isinstance(value, dict):
        if value.get(key):
            yield value[key]
        value = list(value.values())
    if isinstance(value, list | tuple):
        for item in value:
            yield from named(item, key)


def random_ruling(match, random):
    kind, size = random.choice(list(match.game.rulings.values())), match.scene().size
    choices = (kind.targets(match.run.play), kind.names, kind.untils)
    target, name, until = (random.choice(list(allowed) or [""]) for allowed in choices)
    value = random.randint(kind.values[0], kind.values[2]) if kind.values else 0
    at = (random.uniform(0, size[0]), random.uniform(0, size[1])) if kind.why_not_at else None
    return Ruling(kind.id, target, name, value, until, at)


def overruled(case, seed):
    """Yields a match after each of a run of random answers and table rulings."""
    match, random = start(case, seed, dice="manual" if seed % 2 else "auto"), Random(seed)
    while not match.over:
        ruling = random_ruling(match, random)
        if random.random() < 0.2 and not rulings.check(match.game.rulings, match.run.play, ruling):
            match.overrule(ruling, random.randrange(2))
        else:
            play(match, 1, seed=random.getrandbits(32))
        yield match


@pytest.mark.parametrize("bot", ["random", "quick"])
def test_play_ends_and_keeps_the_games_invariants(case, bot):
    match, _ = played(case, bot)
    assert match.decision is None
    for state in (*(step.start for step in match.steps), match.run.start):
        assert match.game.faults(match.origin.at(state)) == []
    with pytest.raises(IllegalAnswer, match="over"):
        match.apply(Answer(PASS))


@pytest.mark.parametrize("other", [case for case in EVERY_SCENARIO if case not in SCENARIOS], ids="-".join)
def test_every_other_scenario_plays_to_its_end_with_no_fault(other):
    match, players = start(other), [wartable.bot(name, 1) for name in ("quick", "random")]
    while not match.over:
        match.apply(players[match.decision.seat].answer(match.view()))
    for state in (*(step.start for step in match.steps[::10]), match.run.start):
        assert match.game.faults(match.origin.at(state)) == []
    assert [rule for rule in match.rules_used() if rule not in match.game.rules] == []


def test_every_built_in_army_is_legal_and_every_scenario_names_two(game):
    for_lessons = {id for scenario in game.scenarios if scenario.lesson for id in scenario.armies}
    assert all(check_army(id, game.id).legal for id in set(game.armies) - for_lessons)
    assert {id for scenario in game.scenarios for id in scenario.armies} <= set(game.armies)


def test_every_offered_option_is_accepted_and_every_barred_one_refused(case):
    random = Random(1)
    for match, _ in moments(case):
        decision, offers = match.decision, match.view().question.offers
        assert len({option.id for option in decision.options}) == len(decision.options) > 0
        for option in decision.options:
            twin = match.fork()
            twin.apply(Answer(option.id) if option.ready else offers[option.id].sample(random))
            assert twin.decisions == match.decisions + 1
        for barred in decision.barred:
            assert match.view().check(Answer(barred.id)) == barred.refusal


def test_candidates_are_legal_and_never_empty(case):
    for match, _ in moments(case):
        view = match.view()
        assert {view.check(answer) for answer in view.candidates()} == {None}


def test_a_drag_anywhere_has_a_verdict_and_a_legal_one_has_a_preview(case):
    random, legal = Random(1), 0
    for match, _ in moments(case):
        view, (width, depth) = match.view(), match.scene().size
        for offer in [offer for offer in view.question.offers.values() if isinstance(offer, Spatial)][:3]:
            answer = offer.fit(Pose(random.uniform(-2, width + 2), random.uniform(-2, depth + 2)), ())
            if answer and not view.check(answer):
                legal += 1
                assert offer.preview(answer) != Preview()
        assert position(match) == position(match.fork())
    assert legal


def test_a_refused_answer_changes_nothing(case):
    for match, answer in moments(case):
        before, option = position(match), answer.option
        for bad in (
            None,
            option,
            Answer("no-such-option"),
            Answer(7),
            Answer(option, path=((float("nan"), 1.0),)),
            Answer(option, path=((1e300, 1.0),)),
            Answer(option, path=((-50.0, -50.0),)),
            Answer(option, path=((1.0, 1.0),) * 1000),
            Answer(option, path=((1.0,),)),
            Answer(option, path="north"),
            Answer(option, path=(object(),)),
            Answer(option, pose=Pose(-50, -50)),
            Answer(option, pose=Pose(5, 5, float("inf"))),
            Answer(option, pose=Pose(10**400, 5)),
            Answer(option, dice=(0,)),
        ):
            with pytest.raises(IllegalAnswer) as refused:
                match.apply(bad)
            assert refused.value.rule in match.game.rules
        assert position(match) == before


def test_a_fork_is_independent_and_has_the_same_dice_to_come(case):
    for match, _ in islice(moments(case), 0, None, 3):
        before = position(match)
        later = position(play(match.fork(), 20))
        assert position(match) == before
        assert position(play(match, 20)) == later


def test_a_fork_or_a_sample_with_a_seed_has_other_dice(case):
    def dice(match):
        return [entry.dice for entry in play(match, 120).inputs() if entry.dice]

    match = start(case)
    assert dice(match.fork(seed=2)) == dice(match.view().sample(2)) != dice(match.fork())


def test_undo_restores_the_position_and_the_dice_to_come(case):
    for match, answer in moments(case):
        before, afters = position(match), []
        for _ in range(2):
            match.apply(answer)
            afters.append(position(match))
            match.undo()
            assert position(match) == before
        assert afters[0] == afters[1]


def test_a_match_saved_at_any_decision_resumes_at_that_decision(case, tmp_path):
    for match, _ in islice(moments(case), 0, None, 4):
        match.save(tmp_path / "match.json")
        loaded = wartable.load(tmp_path / "match.json")
        assert (position(loaded), loaded.notice) == (position(match), None)
        assert position(play(loaded, 5)) == position(play(match, 5))


def test_matches_and_views_pickle(case):
    for match, _ in islice(moments(case), 0, None, 3):
        view, twin = pickle.loads(pickle.dumps(match.view())), pickle.loads(pickle.dumps(match))
        assert (view.decision, view.scene) == (match.decision, match.scene(view.seat))
        assert match.dice.key.encode() not in pickle.dumps(view)
        assert position(play(twin, 5)) == position(play(match, 5))


def test_a_view_stays_true_after_play_has_moved_on(case):
    for match, answer in moments(case):
        view, then = match.view(), match.fork()
        play(match, 3)
        assert (view.decision, view.scene) == (then.decision, then.scene(view.seat))
        assert view.check(answer) is None
        assert view.sample(1).decision == then.decision


def test_manual_dice_give_the_same_game_as_the_same_dice_from_the_stream(case):
    match, _ = played(case, "quick")
    manual = start(case, dice="manual")
    for number, entry in enumerate(match.inputs()):
        if entry.dice:
            assert manual.view().check(Answer(TYPED_DICE, dice=(*entry.dice, 1)))
            assert manual.view().check(Answer(TYPED_DICE, dice=(0,) * len(entry.dice)))
        assert manual.decision.seat == entry.seat
        typed = Answer(TYPED_DICE, dice=entry.dice) if number % 2 else Answer(ROLL_FOR_ME)
        manual.apply(entry.answer or typed)
    assert (manual.outcome, manual.scene()) == (match.outcome, match.scene())


@pytest.mark.parametrize("seed", [1, 2])
def test_random_table_rulings_break_nothing(case, seed):
    for match in islice(overruled(case, seed), 200):
        assert match.game.faults(match.origin.at(match.run.start)) == []
        assert position(match.fork()) == position(match)
        assert match.over or match.view().check(match.view().suggest(Random(0)).answer) is None
    assert any(entry.ruling for entry in match.inputs())
    saved = record.decode(record.encode(record.record_of(match)), "record")
    assert record.verify(saved, "record") is None
    assert position(record.resume(saved, "record")) == position(match)


def test_play_is_the_same_with_caches_off(case, monkeypatch):
    expected = position(play(start(case), 120, "quick"))
    monkeypatch.setattr(BasePlay, "caching", False)
    assert position(play(start(case), 120, "quick")) == expected


def test_nothing_stale_is_recalled_from_an_earlier_state(case, monkeypatch):
    match = played(case, "quick")[0]
    inputs = [step.inputs for step in match.steps[:120]]

    def frames():
        return [run.frames for run in rerun(match.game, match.origin, inputs, narrate=True)]

    recalled = frames()
    match.origin.scenes.clear()
    monkeypatch.setattr(BasePlay, "recalled", lambda self, name, basis, work_out: work_out())
    assert frames() == recalled


def test_one_seed_gives_one_game_under_any_hash_seed():
    script = """
import hashlib, wartable
from tests.playing import SCENARIOS, play
from wartable.engine.record import encode, record_of
for game, scenario in SCENARIOS:
    for bot in ("random", "quick"):
        match = play(wartable.new_match(game, scenario=scenario, seed=1), 100, bot)
        print(hashlib.sha256(encode(record_of(match))).hexdigest())
"""
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script], cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in "12"
    )
    assert first == second
    assert len(set(first.split())) == 2 * len(SCENARIOS)


def test_the_frames_lead_from_the_opening_scene_to_the_current_one(case):
    ruled = list(islice(overruled(case, 2), 150))[-1]
    for match in (ruled, played(case, "quick")[0], *(m for m, _ in islice(moments(case), 0, None, 6))):
        saved = record.record_of(match)
        scene = saved.opening
        for frame in saved.frames():
            scene = scene.after(frame.change)
        assert scene == match.scene()


def test_every_rule_cited_is_in_the_index_and_every_icon_is_in_the_art(case):
    game = load_game(case[0])
    shown = [game.primer, game.scenarios, game.windows, game.form("army", {}), game.form("house", {})]
    shown += [check_army(id, game.id) for id in game.armies]
    shown += [(match.decision, match.scene()) for match in islice(overruled(case, 1), 150)]
    for bot in ("random", "quick"):
        match, trail = played(case, bot)
        shown += [record.record_of(match).frames(), match.outcome, *(fork.decision for fork, _ in trail)]
    for match, answer in moments(case):
        offer, answer = match.view().question.accept(answer)
        shown += [offer.preview(answer)] if isinstance(offer, Spatial) else []
    plain = msgspec.to_builtins(shown)
    cited, icons = set(named(plain, "rule")), set(named(plain, "icon"))
    own = {rule.id for rule in (*match.origin.setup.own_rules, *game.form("army", {}).own_rules)}
    assert cited and icons
    assert {id for id in cited | {rulings.TABLE_RULING} if id not in game.rules} <= own
    assert icons <= set(game.art)
    assert set(named(plain, "window")) <= {window.id for window in game.windows}


def test_rule_ids_are_unique(game):
    ids = [id for rule in game.rules for id in (rule.id, *rule.aliases)]
    assert len(set(ids)) == len(ids)


def proved(game):
    """Read from the source, so that the answer does not depend on which tests were selected."""
    trees = (ast.parse(path.read_bytes()) for path in (ROOT / "tests/games" / game.id).rglob("test_*.py"))
    calls = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call))
    marks = (call for call in calls if ast.unparse(call.func) == "pytest.mark.proves")
    return {ast.literal_eval(argument) for mark in marks for argument in mark.args}


def test_every_enforced_rule_is_proved_by_a_test(game):
    assert {rule.id for rule in game.rules if rule.status == "enforced"} - proved(game) == set()


def test_every_rule_that_a_test_proves_exists(game):
    assert proved(game) - {rule.id for rule in game.rules} == set()


def test_no_source_file_outside_the_games_names_a_game(game):
    package = ROOT / "src/wartable"
    skipped = {package / "games", package / "server/static"}
    files = [path for path in package.rglob("*.py") if skipped.isdisjoint(path.parents)]
    files += [
        p for p in (ROOT / "web/src").rglob("*") if p.suffix in (".ts", ".tsx", ".css", ".html", ".json")
    ]
    names = (fold(game.id), fold(game.name))
    assert files
    assert [
        str(p.relative_to(ROOT)) for p in files if any(n in fold(p.read_text("utf-8")) for n in names)
    ] == []
