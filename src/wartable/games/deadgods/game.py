"""Dead Gods, as the engine sees it."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from typing import Any, Final, Literal

from wartable.dice import DiceStream
from wartable.engine.companion import Companion
from wartable.engine.decisions import Answer, Suggestion
from wartable.engine.files import Document
from wartable.engine.flow import Flow
from wartable.engine.foresight import Foresight
from wartable.engine.forms import Draft, Form, FormKind
from wartable.engine.game import ArmyCheck, Game, Odds, Scenario, Versions, Window
from wartable.engine.lazy import cached_property
from wartable.engine.match import Match
from wartable.engine.question import Question
from wartable.engine.rulings import Kinds
from wartable.engine.scene import Label, Scene
from wartable.engine.studying import Subject
from wartable.games.deadgods import forms, invariants, odds, scene, tables, victory, warcults
from wartable.games.deadgods.activation import battle_step
from wartable.games.deadgods.content import ART, GAME_ID, PRIMER, RULES
from wartable.games.deadgods.deployment import deployment_step, edge_step, initiative_step
from wartable.games.deadgods.house import read_house
from wartable.games.deadgods.laying_out import relic_at, relic_step, terrain_step
from wartable.games.deadgods.odds_form import odds_form
from wartable.games.deadgods.play import Play
from wartable.games.deadgods.rulings import KINDS
from wartable.games.deadgods.state import Model, Phase, Setup, State

_STEPS: Final[dict[Phase, Callable[[Play], Flow[None]]]] = {
    "terrain": terrain_step,
    "relics": relic_step,
    "edges": edge_step,
    "deployment": deployment_step,
    "initiative": initiative_step,
    "battle": battle_step,
}
_ARMIES: Final = ("ashen-hand", "hollow-choir")


class DeadGods(Game[Play]):
    id = GAME_ID
    name = "Dead Gods"
    summary = "Two small warcults fight over the relics of fallen gods. About 20 minutes."
    primer: Sequence[Label] = PRIMER
    versions = Versions(rules=1, data=1, state=1)
    rules = RULES
    art: Mapping[str, str] = ART
    armies: Mapping[str, Document] = warcults.BUILT_IN
    scenarios: Sequence[Scenario] = (
        Scenario("standard", "3′ table", "A fair table, laid out for you.", _ARMIES),
        Scenario("small", "2′ table", "A closer, quicker fight from opposite corners.", _ARMIES),
        Scenario("standard-by-hand", "3′ table, by hand", "Take turns to place terrain and relics.", _ARMIES),
        Scenario("small-by-hand", "2′ table, by hand", "Take turns to place terrain and relics.", _ARMIES),
    )
    windows: Sequence[Window] = (
        Window("reroll-fatal", "Re-roll to keep a model in the game", "reroll", "ask"),
        Window("reroll-activation", "Re-roll other failed activation dice", "reroll", "advised"),
        Window("reroll-attack", "Re-roll a miss", "reroll", "advised"),
        Window("reroll-defence", "Re-roll a failed Defence", "reroll", "advised"),
        Window("reroll-claim", "Re-roll a failed claim", "reroll", "advised"),
        Window("reroll-success", "Re-roll a die that succeeded", "reroll", "never"),
        Window("self-flagellation", "Take a wound to regain Momentum", "self-flagellation", "advised"),
        Window("drop", "Drop a relic after the last action", "drop", "never"),
    )
    rulings: Kinds = KINDS

    @property
    def setup_type(self) -> type[Setup]:
        return Setup

    @property
    def state_type(self) -> type[State]:
        return State

    def check_army(self, army: Document, house: Document | None) -> ArmyCheck:
        return warcults.check(army, house)

    def form(self, kind: FormKind, draft: Draft) -> Form:
        return {"army": forms.army_form, "house": forms.house_form, "odds": odds_form}[kind](draft)

    def odds(self, query: Document) -> Odds:
        return odds.odds(query)

    def companion(self) -> Companion[Any]:
        from wartable.games.deadgods.companion.game import COMPANION  # it is built on this game

        return COMPANION

    def lab(self) -> Subject[Play]:
        from wartable.games.deadgods.lab import LAB

        return LAB

    def foresight(self) -> Foresight[Play]:
        from wartable.games.deadgods.foresight import FORESIGHT  # only search needs it

        return FORESIGHT

    def set_up(
        self, scenario: Scenario, armies: tuple[Document, Document], house: Document | None, seed: int
    ) -> Setup:
        rules = read_house(house)
        pair = warcults.muster(armies, house)
        first, second = (warcult.name or warcults.UNNAMED for warcult in pair)
        size: Literal[24, 36] = 24 if scenario.id.startswith("small") else 36
        terrain, relics = ((), ()) if scenario.id.endswith("by-hand") else tables.generate(size, seed)
        return Setup(
            scenario=scenario.id,
            sides=(first, f"{second} II" if second == first else second),
            size=size,
            house=rules,
            warcults=pair,
            terrain=terrain,
            relics=relics,
        )

    def warm_up(self) -> None:
        """Plays as far as the first action, since weighing one takes every kernel of the tactics."""
        super().warm_up()
        first, second = (self.armies[army] for army in _ARMIES)
        origin = self.begin(self.set_up(self.scenarios[0], (first, second), None, seed=0))
        match = Match(self, origin, DiceStream.seeded(0))
        while (view := match.view()).question.ask.rule != "actions":
            match.apply(view.suggest(Random(0)).answer)
        view.candidates()

    def begin(self, setup: Setup) -> Play:
        play = Play(setup, State(phase="terrain", models=list(_models(setup)), terrain=setup.terrain))
        if setup.relics:
            play.state.relics = tuple(relic_at(play, n, at) for n, at in enumerate(setup.relics, 1))
            play.state.phase, play.state.homes = "deployment", (0, 2)
        return play

    def step(self, play: Play) -> Flow[None]:
        return _STEPS[play.state.phase](play)

    def settle(self, play: Play) -> None:
        victory.settle(play)

    def faults(self, play: Play) -> list[str]:
        return list(invariants.faults(play))

    def scene(self, play: Play, seat: int | None) -> Scene:
        return scene.scene(play)

    def candidates(self, play: Play, question: Question) -> list[Answer]:
        from wartable.games.deadgods.tactics import candidates  # loads numba

        return candidates(play, question)

    def suggest(self, play: Play, question: Question, random: Random) -> Suggestion:
        return self._suggest(play, question, random)

    @cached_property
    def _suggest(self) -> Callable[[Play, Question, Random], Suggestion]:
        from wartable.games.deadgods.tactics import suggest  # loads numba

        return suggest


def _models(setup: Setup) -> Iterator[Model]:
    for seat, warcult in enumerate(setup.warcults):
        profiles = [setup.house.profiles[member.profile] for member in warcult.members]
        names = [
            member.name or profile.name for member, profile in zip(warcult.members, profiles, strict=True)
        ]
        seen: Counter[str] = Counter()
        for number, (member, profile, name) in enumerate(
            zip(warcult.members, profiles, names, strict=True), 1
        ):
            seen[name] += 1
            numbered = f"{name} {seen[name]}" if names.count(name) > 1 else name
            yield Model(f"{'ab'[seat]}{number}", seat, numbered, member, profile.momentum)


GAME: Final = DeadGods()
