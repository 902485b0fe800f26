"""The Warhammer 40,000 companion, as the engine sees it."""

from typing import Final

from msgspec.structs import replace

from wartable.engine.companion import OPPONENT, Companion, extended
from wartable.engine.companion_panels import Pad
from wartable.engine.errors import InputError
from wartable.engine.files import Document
from wartable.engine.forms import Draft, Form
from wartable.engine.game import Scenario
from wartable.engine.scene import Card, Scene
from wartable.engine.state import BaseSetup
from wartable.games.wh40k import battle
from wartable.games.wh40k.companion import (
    army_rules,
    attacks,
    choices,
    hands,
    mission,
    rounds,
    score,
    stratagems,
    units,
)
from wartable.games.wh40k.companion.state import Play, Setup, State
from wartable.games.wh40k.game import GAME
from wartable.games.wh40k.missions.secondaries import SECONDARIES
from wartable.games.wh40k.profiles import Army


class WarhammerCompanion(Companion[Play]):
    @property
    def setup_type(self) -> type[Setup]:
        return Setup

    @property
    def state_type(self) -> type[State]:
        return State

    def set_up(
        self, scenario: Scenario, armies: tuple[Document, Document], house: Document | None, seed: int
    ) -> BaseSetup:
        if not scenario.has_companion:
            raise InputError("The companion does not keep Boarding Actions. Pick another scenario.")
        return super().set_up(scenario, armies, house, seed)

    def begin(self, setup: Setup) -> Play:
        if setup.unlisted is not None:
            own = setup.armies[1 - setup.unlisted]
            unknown = Army(OPPONENT, own.faction, own.size, own.recruits)
            setup = replace(setup, armies=(own, unknown) if setup.unlisted else (unknown, own))
        begun = battle.begin(setup)
        state = extended(begun.state, State)
        state.units = [unit for unit in state.units if unit.seat != setup.unlisted]
        state.models = [model for model in state.models if model.seat != setup.unlisted]
        for unit in state.units:
            unit.place = "table"
        play = Play(setup, state, begun.book, begun.variant)
        choices.begin(play)
        mission.begin(play)
        return play

    def fill(self, pad: Pad, play: Play) -> None:
        for part in (mission, choices, rounds, stratagems, score, hands, army_rules, units):
            part.fill(pad, play)

    def has_begun(self, play: Play) -> bool:
        return bool(play.state.round)

    def holds_a_secret(self, play: Play) -> bool:
        return bool(play.state.sealed)

    def army_cards(self, army: Document) -> list[Card]:
        return army_rules.cards(army)

    def faults(self, play: Play) -> list[str]:
        state = play.state
        cards = {*state.put_back, *(card for side in state.sides for card in (*side.deck, *side.hand))}
        return super().faults(play) if cards <= set(SECONDARIES) else ["It holds a card that does not exist."]

    def scene(self, play: Play, seat: int | None) -> Scene:
        return mission.plan(play)

    def attack_form(self, play: Play, draft: Draft) -> Form:
        return attacks.form(play, draft)


COMPANION: Final = WarhammerCompanion(GAME, rules=2, state=1)
