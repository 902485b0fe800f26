"""Damocles Wars, as the engine sees it."""

from collections import deque
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Final, Literal

from wartable.engine.companion import Companion
from wartable.engine.decisions import Answer, Suggestion
from wartable.engine.declarations import index_entry
from wartable.engine.errors import InputError
from wartable.engine.files import Document
from wartable.engine.flow import Flow
from wartable.engine.foresight import Foresight
from wartable.engine.forms import Draft, Form, FormKind
from wartable.engine.game import ArmyCheck, Game, Odds, Scenario, Versions, Window
from wartable.engine.question import Question
from wartable.engine.rulings import Kinds
from wartable.engine.scene import Label, Scene
from wartable.engine.studying import Subject
from wartable.games.damocles import invariants, odds, rounds, scenarios, tactics
from wartable.games.damocles.armies import ART, BUILT_IN, army_form, check, muster
from wartable.games.damocles.content import GAME_ID, PRIMER, RULES, SPECIAL
from wartable.games.damocles.display.scene import scene
from wartable.games.damocles.house import House, read_house
from wartable.games.damocles.house_form import house_form
from wartable.games.damocles.play import Play
from wartable.games.damocles.profiles import Force
from wartable.games.damocles.rulings import KINDS
from wartable.games.damocles.scenarios import HOOKS, TUTORIAL, read_scenario, read_terms
from wartable.games.damocles.setup.landmarks import check_map
from wartable.games.damocles.state import Setup, State
from wartable.games.damocles.terms import Terms
from wartable.games.damocles.units import mustered
from wartable.games.damocles.vocabulary import WORDS

TUTORIAL_GAP: Final = 22

_RECENT: Final[deque[Play]] = deque(maxlen=4)


class Damocles(Game[Play]):
    id = GAME_ID
    name = "Damocles Wars"
    summary = "Armies of squads, riders and monsters take turns, unit by unit. About an hour."
    primer: Sequence[Label] = PRIMER
    versions = Versions(rules=1, data=2, state=1)
    rules = RULES
    art: Mapping[str, str] = ART
    armies: Mapping[str, Document] = BUILT_IN
    scenarios: Sequence[Scenario] = scenarios.BUILT_IN
    course: Sequence[str] = (TUTORIAL, "a5", "a1")
    windows: Sequence[Window] = (
        Window(
            "dodge-or-block",
            "Dodge or block",
            "dodge-or-block",
            "never",
            {"never": "Take the better", "ask": "Ask me"},
        ),
        Window(
            "save-timing",
            "Saves against big wounds",
            "save-timing",
            "never",
            {"never": "Against each wound", "always": "All or nothing", "ask": "Ask me"},
        ),
        Window(
            "charge-reaction",
            "React to a charge",
            "reaction",
            "ask",
            {"ask": "Ask me", "advised": "Ask if advised", "never": "Never"},
        ),
        Window("return-fire", "Shoot back", "exchange-of-fire", "ask"),
        Window("opportunity", "Make an opportunity attack", "opportunity-attack", "always"),
        Window("duel", "Accept a duel", "duel", "ask"),
        Window("melee-order", "Melee order", "melee", "always", {"always": "Any order", "ask": "Ask me"}),
        Window(
            "tactical",
            "Act in the Tactical phase",
            "tactical-phase",
            "ask",
            {"ask": "Ask me", "advised": "Ask if advised"},
        ),
        Window(
            "idle-shots",
            "Shoot at Covers when no enemy is in sight",
            "cover-damage",
            "advised",
            {"ask": "Ask me", "advised": "Ask if advised", "never": "Never"},
        ),
        Window(
            "retreat",
            "Retreat at the end of a round",
            "retreat",
            "advised",
            {"ask": "Ask me", "advised": "Ask if advised", "never": "Never"},
        ),
    )
    rulings: Kinds = KINDS

    @property
    def setup_type(self) -> type[Setup]:
        return Setup

    @property
    def state_type(self) -> type[State]:
        return State

    def check_army(self, army: Document, house: Document | None) -> ArmyCheck:
        return check(army, read_house(house))

    def form(self, kind: FormKind, draft: Draft) -> Form:
        return {"army": army_form, "house": house_form, "odds": odds.odds_form}[kind](draft)

    def odds(self, query: Document) -> Odds:
        return odds.odds(query)

    def read_scenario(self, document: Document) -> Scenario:
        return read_scenario(document)

    def companion(self) -> Companion[Any]:
        from wartable.games.damocles.companion.game import COMPANION  # it is built on this game

        return COMPANION

    def lab(self) -> Subject[Play]:
        from wartable.games.damocles.lab import LAB

        return LAB

    def foresight(self) -> Foresight[Play]:
        from wartable.games.damocles.foresight import FORESIGHT  # only search needs it

        return FORESIGHT

    def set_up(
        self, scenario: Scenario, armies: tuple[Document, Document], house: Document | None, seed: int
    ) -> Setup:
        numbers, terms = read_house(house), read_terms(Document(scenario.terms, scenario.name))
        forces, declared = muster(armies, numbers, lenient=scenario.lesson)
        _check_mode(terms, forces)
        first, second = (force.name for force in forces)
        special = SPECIAL | {rule.id: rule for rule in declared}
        setup = Setup(
            scenario=scenario.id,
            sides=(first, f"{second} II" if second == first else second),
            own_rules=tuple(index_entry(rule, WORDS, special) for rule in declared),
            terms=terms,
            size=battlefield_size(forces, numbers),
            house=numbers,
            forces=forces,
            declared=declared,
        )
        check_map(Play(setup, State(phase="landmarks", units=[]), HOOKS[terms.hook]))
        return setup

    def begin(self, setup: Setup) -> Play:
        play = Play(setup, State(phase="landmarks", units=list(mustered(setup))), HOOKS[setup.terms.hook])
        # A study plays the same armies again and again, and what each unit does to each is dear to work out.
        if alike := next((each for each in tuple(_RECENT) if each.setup == setup), None):
            play.remember_with(alike)
        else:
            _RECENT.append(play)
        if setup.scenario == TUTORIAL and len(play.state.units) == 2:
            _face_off(play)
        return play

    def step(self, play: Play) -> Flow[None]:
        return rounds.step(play)

    def settle(self, play: Play) -> None:
        rounds.tidy(play)

    def faults(self, play: Play) -> list[str]:
        return list(invariants.faults(play))

    def scene(self, play: Play, seat: int | None) -> Scene:
        return scene(play)

    def candidates(self, play: Play, question: Question) -> list[Answer]:
        return tactics.candidates(play, question)

    def suggest(self, play: Play, question: Question, random: Random) -> Suggestion:
        return tactics.suggest(play, question, random)


def battlefield_size(forces: tuple[Force, Force], house: House) -> Literal[1, 2, 3]:
    total = sum(recruit.size for force in forces for recruit in force.recruits)
    return 1 if total <= house.battlefields[0] else 2 if total <= house.battlefields[1] else 3


def _check_mode(terms: Terms, forces: tuple[Force, Force]) -> None:
    warbands = [any(recruit.warband for recruit in force.recruits) for force in forces]
    if warbands[0] != warbands[1]:
        raise InputError(
            f"{forces[warbands.index(True)].name} is made of warbands, and can only fight another such army."
        )
    if terms.skirmish and not warbands[0]:
        raise InputError(f"{terms.name} is played in Skirmish Mode, so both armies must be made of warbands.")


def _face_off(play: Play) -> None:
    """The book's first battle has no deployment and no round 0."""
    for unit, side in zip(play.state.units, (1, -1), strict=True):
        x, y = play.table.centre
        play.put(
            unit, (x, y + side * (TUTORIAL_GAP / 2 + unit.body.radius + unit.body.stretch)), 180 + side * 90
        )
    play.state.phase, play.state.round = "initiative", 0


GAME: Final = Damocles()
