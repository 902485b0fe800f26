"""Warhammer 40,000, as the engine sees it."""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from importlib import import_module
from random import Random
from typing import TYPE_CHECKING, Any, Final, cast

from wartable.engine.api import new_match
from wartable.engine.companion import Companion
from wartable.engine.decisions import Answer, Suggestion
from wartable.engine.files import Document
from wartable.engine.flow import Flow
from wartable.engine.foresight import Foresight
from wartable.engine.forms import Draft, Form, FormKind
from wartable.engine.game import ArmyCheck, Credit, Game, Odds, Scenario, Versions, Window
from wartable.engine.lists import Reading
from wartable.engine.question import Question
from wartable.engine.rulings import Kinds
from wartable.engine.scene import Label, Scene
from wartable.engine.studying import Subject
from wartable.games.wh40k.armies import checking, export, importing
from wartable.games.wh40k.armies.builder import army_form
from wartable.games.wh40k.armies.ready import READY
from wartable.games.wh40k.armies.rosters import Roster
from wartable.games.wh40k.content import GAME_ID, RULES
from wartable.games.wh40k.display.icons import ART
from wartable.games.wh40k.house import house_form
from wartable.games.wh40k.scenarios import PRIMERS, SCENARIOS, set_up
from wartable.games.wh40k.state import Setup, State
from wartable.games.wh40k.windows import WINDOWS


class Warhammer(Game["Play"]):
    id = GAME_ID
    name = "Warhammer 40,000"
    summary = "11th edition. Paste your list, get exact odds, and fight a whole battle. One to two hours."
    primer: Sequence[Label] = PRIMERS["points"]
    versions = Versions(rules=1, data=1, state=1)
    rules = RULES
    art: Mapping[str, str] = ART
    armies: Mapping[str, Document] = READY
    scenarios: Sequence[Scenario] = SCENARIOS
    course: Sequence[str] = ("tutorial", "incursion")
    windows: Sequence[Window] = WINDOWS
    credits: Sequence[Credit] = (Credit("Powered by 40kdc-data", "https://40kdc.alpacasoft.dev"),)
    list_makers = "the official app, New Recruit, WarOrgan or ListForge"

    @cached_property
    def rulings(self) -> Kinds:  # type: ignore[override]
        return _battle().KINDS

    @property
    def setup_type(self) -> type[Setup]:
        return Setup

    @property
    def state_type(self) -> type[State]:
        return State

    def check_army(self, army: Document, house: Document | None) -> ArmyCheck:
        return checking.check(Roster.read(army, house), army.unread, army.notes)

    def form(self, kind: FormKind, draft: Draft) -> Form:
        if kind == "house":
            return house_form(draft)
        return army_form(draft) if kind == "army" else self.odds_form(draft, self.armies)

    def odds_form(self, draft: Draft, armies: Mapping[str, Document]) -> Form:
        from wartable.games.wh40k.odds.page import odds_form  # numba is slow to load

        return odds_form(draft, armies)

    def odds(self, query: Document) -> Odds:
        from wartable.games.wh40k.odds.answers import odds

        return odds(query)

    def read_list(self, text: str, source: str) -> Reading | None:
        return importing.read_list(text, source)

    def write_list(self, army: Document) -> str:
        return export.as_text(Roster.read(army))

    def companion(self) -> Companion[Any]:
        from wartable.games.wh40k.companion.game import COMPANION  # it is built on this game

        return COMPANION

    def lab(self) -> Subject["Play"]:
        from wartable.games.wh40k.lab import LAB

        return LAB

    def foresight(self) -> Foresight["Play"]:
        from wartable.games.wh40k.foresight import FORESIGHT  # only search needs it

        return FORESIGHT

    def set_up(
        self, scenario: Scenario, armies: tuple[Document, Document], house: Document | None, seed: int
    ) -> Setup:
        return set_up(scenario, armies, house)

    def warm_up(self) -> None:
        _play_the_lesson()
        _board_a_ship()

    def begin(self, setup: Setup) -> "Play":
        return _battle().begin(setup)

    def step(self, play: "Play") -> Flow[None]:
        return _battle().step(play)

    def settle(self, play: "Play") -> None:
        """No ruling ends a battle, which always lasts five rounds."""

    def faults(self, play: "Play") -> list[str]:
        return list(_battle().faults(play))

    def scene(self, play: "Play", seat: int | None) -> Scene:
        return _battle().scene(play)

    def candidates(self, play: "Play", question: Question) -> list[Answer]:
        return _battle().candidates(play, question)

    def suggest(self, play: "Play", question: Question, random: Random) -> Suggestion:
        return _battle().suggest(play, question, random)


if TYPE_CHECKING:
    from wartable.games.wh40k import battle
    from wartable.games.wh40k.play import Play

    class _Battle:
        begin = staticmethod(battle.begin)
        step = staticmethod(battle.step)
        faults = staticmethod(battle.faults)
        scene = staticmethod(battle.scene)
        candidates = staticmethod(battle.candidates)
        suggest = staticmethod(battle.suggest)
        KINDS = battle.KINDS


@cache
def _battle() -> "_Battle":
    """Loaded on first use, so that checking a list does not wait for numba."""
    return cast("_Battle", import_module("wartable.games.wh40k.battle"))


@cache
def _play_the_lesson() -> None:
    """It calls on the kernels of every phase."""
    match = new_match(GAME_ID, scenario="tutorial", seed=0)
    while not match.over:
        match.apply(match.view().suggest(Random(0)).answer)


@cache
def _board_a_ship() -> None:
    """Walls have kernels of their own, which the first turn calls on."""
    match = new_match(GAME_ID, scenario="boarding-reactor", seed=0)
    while cast(State, match.run.start).turn < 2:
        match.apply(match.view().suggest(Random(0)).answer)


GAME: Final = Warhammer()
