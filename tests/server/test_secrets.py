"""Reads all that the seats and a spectator are sent in Warhammer 40,000, the one game with secret choices."""

import json
import pickle
import re
from contextlib import ExitStack, contextmanager
from itertools import chain
from types import SimpleNamespace

import pytest

import wartable
from tests.server.sitter import MATCHES, Browser, friends, listening
from wartable.dice import DiceStream
from wartable.server import hall
from wartable.server.keys import SPECTATOR, Rights

KEY = "the-dice-to-come"
TERMS = {"game": "wh40k", "scenario": "incursion", "armies": ["tutorial-death-guard"] * 2}
MECHANISED = "death-guard-1000"  # it has a Rhino
FIRST_QUESTIONS = ("force-disposition", "secondary-missions", "nurgles-gift")


class Watched:
    """A match with known dice, and everything that each of its three browsers is sent."""

    def __init__(self, http, stack):
        self.sitters = [*friends(Browser(http), **TERMS)]
        self.sitters.append(self.sitters[0].invite("spectators", Browser(http)))
        self.sockets = [stack.enter_context(listening(sitter)) for sitter in self.sitters]
        self.id = self.sitters[0].path.rsplit("/")[-1]
        self.heard = [[], [], []]
        self.hall = http.app.dependencies["hall"].dependency()

    @property
    def asked(self):
        return self.sitters[self.sitters[0].now["asked"]]

    def answer(self, answer=None):
        player = self.asked
        suggestion = player.post("suggestion")
        self.heard[self.sitters.index(player)].append(suggestion.text)
        reply = player.post("answer", answer=answer or suggestion.json()["answer"]).raise_for_status()
        self.heard[self.sitters.index(player)].append(reply.text)
        # A ping marks the end of what each socket has been sent.
        player.post("ping", x=0, y=0).raise_for_status()
        for sitter, socket, heard in zip(self.sitters, self.sockets, self.heard, strict=True):
            while (news := socket.receive_json(timeout=30))["type"] != "pinged":
                if news["type"] == "moved":
                    heard.append(json.dumps(news))
                    sitter.take(news["update"])
                else:  # these come at any time, and hold only what a move has told
                    assert news.keys() in ({"type", "seats"}, {"type", "serial"})

    @contextmanager
    def other_dice(self):
        """The same game so far, with different dice to come."""
        with self.hall.at(Rights(self.id, "", SPECTATOR)) as sitting:
            match = sitting.match
        match.dice = DiceStream("other-dice")
        yield
        match.dice = DiceStream(KEY)

    def pry(self, number):
        """All that one browser can get by asking, errors included."""
        sitter = self.sitters[number]
        replies = [
            sitter.http.get(sitter.path),
            sitter.http.get(f"{sitter.path}/record"),
            sitter.post("suggestion"),
            sitter.post("ruling-form", draft={}),
            sitter.post("ruling", draft={"kind": "x"}),
            sitter.post("answer", answer={"option": "x"}),
            sitter.post("reach", option="x"),
        ]
        return [reply.text.replace(self.id, "") for reply in replies]


@pytest.fixture
def watch(http, monkeypatch):
    monkeypatch.setattr(hall, "DiceStream", SimpleNamespace(seeded=lambda _: DiceStream(KEY)))
    for limit in ("REMARKS_IN_TEN_SECONDS", "REQUESTS_A_SECOND"):
        monkeypatch.setattr(f"wartable.server.guards.{limit}", 10_000)
    with ExitStack() as stack:
        yield lambda: Watched(http, stack)


def overheard(game, rule, hider, pick):
    """What the others get during one secret step, and the hider's answers."""
    while game.asked.now["decision"]["rule"] != rule:
        game.answer()
    others = [number for number in range(3) if number != hider]
    began, answers, got = len(game.asked.frames), [], []
    while True:
        seat = game.asked.now["asked"]
        listed = [game.sitters[n].http.get(MATCHES).json() for n in others]
        if seat == hider:
            answers.append(game.asked.options()[pick])
        before = [list(game.heard[n]) for n in others]
        game.answer({"option": answers[-1]} if seat == hider else None)
        if len(game.asked.frames) > began:  # revealed
            return (before, got), answers
        if seat == game.asked.now["asked"] == hider:
            assert [game.sitters[n].http.get(MATCHES).json() for n in others] == listed
        seen = [game.pry(n) for n in others]
        if seen not in got:
            got.append(seen)


@pytest.mark.parametrize(("rule", "hider"), [*((rule, 0) for rule in FIRST_QUESTIONS), ("nurgles-gift", 1)])
def test_nothing_that_the_others_get_depends_on_a_secret_choice(watch, rule, hider):
    one, first_answers = overheard(watch(), rule, hider, pick=0)
    other, last_answers = overheard(watch(), rule, hider, pick=-1)
    assert first_answers != last_answers
    assert rule != "nurgles-gift" or len(first_answers) != len(last_answers)
    assert one[1]
    assert one == other


def test_nothing_that_the_others_get_depends_on_who_starts_in_a_transport(watch, monkeypatch):
    monkeypatch.setitem(TERMS, "armies", [MECHANISED] * 2)
    one, first_answers = overheard(watch(), "transports", 0, pick=0)
    other, last_answers = overheard(watch(), "transports", 0, pick=-1)
    assert first_answers[0] != last_answers[0]
    assert one[1]
    assert one == other


def test_no_message_of_a_whole_game_holds_the_dice_to_come_or_the_order_of_a_deck(watch, store):
    game = watch()
    answers = 0
    while not game.sitters[2].now["outcome"]:
        game.answer()
        answers += 1
        if answers % 25 == 1:
            number = answers % 3
            got = game.pry(number)
            with game.other_dice():
                assert game.pry(number) == got
            game.heard[number] += got
    assert store.load_match(game.id)[0].position.dice.key == KEY
    for number, heard in enumerate(game.heard):
        assert len(heard) > answers / 2 > 30
        assert not any(KEY in message for message in (*heard, *game.pry(number)))
        assert game.sitters[number].frames == game.sitters[2].frames
    decks = [
        json.loads(deck) for text in chain(*game.heard) for deck in re.findall(r'"deck":(\[.*?\])', text)
    ]
    assert len(set(map(len, decks))) > 1
    assert decks == [sorted(deck) for deck in decks]


def test_a_concession_reveals_no_secret(watch):
    game = watch()
    while game.asked.now["decision"]["rule"] != "secondary-missions":
        game.answer()
    game.answer({"option": (secret := game.asked.options()[-1])})
    game.asked.post("concede", seat=1).raise_for_status()
    assert not any(secret in text for text in game.pry(1))


def test_a_secret_is_taken_back_freely_until_it_is_revealed(watch):
    game = watch()
    while game.asked.now["decision"]["rule"] != "strategic-reserves":
        game.answer()
    hider = game.asked
    game.answer({"option": hider.options()[0]})
    assert hider.now["undo"] == "free"
    while game.asked.now["in_secret"]:
        last = game.asked
        game.answer()
    assert last.now["undo"] == "consent"


def test_a_view_and_its_samples_hold_nothing_of_the_opponents_secret():
    match = wartable.new_match("wh40k", TERMS["armies"], seed=1)
    while match.decision.rule != "nurgles-gift":
        match.apply(match.view().candidates()[0])
    views = []
    for option in match.decision.options:
        fork = match.fork()
        fork.apply(wartable.Answer(option.id))
        views.append(fork.view())
        assert fork.scene(1) == fork.view().scene == match.scene()
    assert len({pickle.dumps(view) for view in views}) == 1
    drawn = [[view.sample(seed).run.inputs[0].answer.option for seed in range(12)] for view in views]
    assert drawn[0] == drawn[1] == drawn[2]
    assert len(set(drawn[0])) == 3
