"""A table companion: a game with no board, which keeps count for players who have real miniatures.

It is a `Game` like any other, so its matches are stored, shared and replayed as theirs are. Each step is one
tap, save that a step which holds a secret choice goes on until that is revealed (see secrecy.py).
"""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any, Final, TypeVar

from msgspec import Struct, structs

from wartable.engine.companion_panels import Dial, Filling, Pad
from wartable.engine.companion_taps import Forgetting, Tapping
from wartable.engine.decisions import Answer, Suggestion
from wartable.engine.drafts import Sheet
from wartable.engine.files import Document
from wartable.engine.flow import Flow, ask
from wartable.engine.forms import Draft, Form, FormKind, Pick
from wartable.engine.game import COMPANION, AnyGame, ArmyCheck, Game, Odds, Scenario, Versions
from wartable.engine.names import count
from wartable.engine.play import AnyPlay
from wartable.engine.question import Question
from wartable.engine.rulings import TABLE_RULING
from wartable.engine.scene import Card, Label
from wartable.engine.state import BaseSetup, Outcome

P = TypeVar("P", bound=AnyPlay)
S = TypeVar("S", bound=Struct)

OPPONENT: Final = "Opponent"
STRANGER: Final = "stranger"  # in the attack form, a unit of an opponent who gave no list


class Companion(Game[P]):
    """Its set-up is its game's with one more field, `unlisted`: the seat, if any, that gave no list.

    The other army then stands in for its army, and none of its units is in the state.
    """

    def __init__(self, game: AnyGame, rules: int, state: int) -> None:
        self.game = game
        self.id = game.id + COMPANION
        self.name = f"{game.name} companion"
        self.summary = game.summary
        self.primer = game.primer
        self.versions = Versions(rules, game.versions.data, state)
        self.rules = game.rules
        self.art = game.art
        self.armies = game.armies
        self.scenarios = game.scenarios
        self.credits = game.credits
        self.windows = ()
        self.rulings = {}

    @abstractmethod
    def fill(self, pad: Pad, play: P) -> None:
        """Says what there is to show and to tap."""

    @abstractmethod
    def attack_form(self, play: P, draft: Draft) -> Form:
        """One unit against another, as they stand."""

    @abstractmethod
    def has_begun(self, play: P) -> bool:
        """Whether set-up is over."""

    def holds_a_secret(self, play: P) -> bool:
        """Whether one side has made a choice that waits for the other's. No panel may then show it."""
        return False

    def army_cards(self, army: Document) -> list[Card]:
        """Reference cards for what an army has besides its units."""
        return []

    def pad(self, play: P, shown: bool = True) -> Pad:
        pad = Pad(play, shown)
        self.fill(pad, play)
        return pad

    def set_up(
        self, scenario: Scenario, armies: tuple[Document, Document], house: Document | None, seed: int
    ) -> BaseSetup:
        return extended(self.game.set_up(scenario, armies, house, seed), self.setup_type)

    def set_up_alone(
        self, scenario: Scenario, army: Document, seat: int, house: Document | None, seed: int
    ) -> BaseSetup:
        setup: Any = self.set_up(scenario, (army, army), house, seed)
        names = (OPPONENT, setup.sides[0]) if seat else (setup.sides[0], OPPONENT)
        alone: BaseSetup = structs.replace(setup, unlisted=1 - seat, sides=names)
        return alone

    def step(self, play: P) -> Flow[None]:
        yield from self._take_a_tap(play)
        while self.holds_a_secret(play) and not play.state.outcome:
            yield from self._take_a_tap(play)

    def _take_a_tap(self, play: P) -> Flow[None]:
        offers = (Tapping(partial(self.pad, play, shown=False)), Forgetting())
        taken, answer = yield from ask(0, TABLE_RULING, lambda: "Tap what happens.", lambda: offers)
        if isinstance(taken, Tapping):
            yield from taken.perform(answer)
            play.changed()
        else:
            play.report(TABLE_RULING, "Taken back: {}.", count(len(answer.shares), "tap"), tone="warn")

    def faults(self, play: P) -> list[str]:
        return [
            f"{panel.title.text} has {dial.value} for {dial.label.text}."
            for panel in self.pad(play).panels
            for dial in panel.controls
            if isinstance(dial, Dial) and not dial.low <= dial.value <= dial.high
        ]

    def candidates(self, play: P, question: Question) -> list[Answer]:
        return [self.suggest(play, question, Random(0)).answer]

    def suggest(self, play: P, question: Question, random: Random) -> Suggestion:
        return Suggestion(question.offers[Tapping.id].sample(random), "Only the players can see the table.")

    def settle(self, play: P) -> None:
        """Only a tap ends the game, so that a slip of the finger on a dial cannot."""

    def warm_up(self) -> None:
        """It measures nothing."""

    def check_army(self, army: Document, house: Document | None) -> ArmyCheck:
        return self.game.check_army(army, house)

    def form(self, kind: FormKind, draft: Draft) -> Form:
        return self.game.form(kind, draft)

    def odds(self, query: Document) -> Odds:
        return self.game.odds(query)


def extended(value: Struct, kind: type[S]) -> S:
    """The same fields, in a subclass that has more."""
    return kind(**structs.asdict(value))


def setting(holder: object, field: str) -> Callable[[object], None]:
    """The action of a control that does no more than set a field."""
    return partial(setattr, holder, field)


def sides(play: AnyPlay) -> list[Pick]:
    return [Pick(str(seat), play.side(seat)) for seat in (0, 1)]


def end(play: AnyPlay, outcome: Outcome) -> None:
    play.state.outcome = outcome
    play.report(outcome.rule, "{}", outcome.text, seat=outcome.winner, heading=True)


def offer_ending(pad: Pad, rule: str) -> Filling:
    """For a concession, and for whatever else only the players can see."""
    play = pad.play
    outcomes = {str(seat): Outcome(seat, rule, f"{play.side(seat)} wins.") for seat in (0, 1)}
    outcomes["draw"] = Outcome(None, rule, "The game is a draw.")
    panel = pad.panel("score", "ending", Label("End the game", rule), folded=True)
    for name, outcome in outcomes.items():
        panel.press(name, Label(outcome.text.rstrip(".")), partial(end, play, outcome))
    return panel


def choose_attack(
    play: AnyPlay, draft: Draft, units: Mapping[int, Iterable[Pick]], kinds: Callable[[str], Sequence[Pick]]
) -> tuple[Sheet, str, str, str]:
    """Starts the attack form, and returns it with the attacker, the target and the kind of attack.

    A side with no unit to pick has a stranger. The rest of a draft lapses when any of the three changes.
    """
    picks = {
        seat: [structs.replace(pick, heading=play.side(seat)) for pick in units[seat]]
        or [Pick(f"{STRANGER}-{seat}", "Another unit…", play.side(seat))]
        for seat in (0, 1)
    }
    sheet = Sheet(draft)

    def choose(key: str, label: str, among: Sequence[Pick]) -> str:
        if not any(pick.value == sheet.sent.get(key) for pick in among):
            sheet.forget(key)
        return sheet.select(key, label, among)

    attacker = choose("attacker", "Attacker", [*picks[0], *picks[1]])
    target = choose("target", "Target", picks[int(any(pick.value == attacker for pick in picks[0]))])
    kind = choose("kind", "Attack", kinds(attacker))
    sheet.draft["chosen"] = chosen = [attacker, target, kind]
    if sheet.sent.get("chosen", chosen) != chosen:
        sheet.sent = {key: value for key, value in sheet.sent.items() if key.startswith(STRANGER)}
    return sheet, attacker, target, kind
