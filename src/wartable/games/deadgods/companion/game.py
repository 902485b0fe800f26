"""The Dead Gods companion, as the engine sees it."""

from typing import Final

from msgspec import structs

from wartable.engine.companion import Companion
from wartable.engine.companion_panels import Pad
from wartable.engine.forms import Draft, Form
from wartable.engine.scene import Scene
from wartable.games.deadgods.companion import attacks, models, rounds, table
from wartable.games.deadgods.companion.state import Play, Setup
from wartable.games.deadgods.game import GAME
from wartable.games.deadgods.state import State


class DeadGodsCompanion(Companion[Play]):
    @property
    def setup_type(self) -> type[Setup]:
        return Setup

    @property
    def state_type(self) -> type[State]:
        return State

    def begin(self, setup: Setup) -> Play:
        state = GAME.begin(structs.replace(setup, relics=())).state
        state.models = [model for model in state.models if model.seat != setup.unlisted]
        for model in state.models:
            model.where = "table"
        state.phase = "deployment"
        state.homes = (0, 2)
        state.relics = table.relics_at(setup.relics or ((setup.size / 2, setup.size / 2),))
        return Play(setup, state)

    def fill(self, pad: Pad, play: Play) -> None:
        table.fill(pad, play)
        rounds.fill(pad, play)
        models.fill(pad, play)

    def has_begun(self, play: Play) -> bool:
        return bool(play.state.round)

    def scene(self, play: Play, seat: int | None) -> Scene:
        return table.plan(play)

    def attack_form(self, play: Play, draft: Draft) -> Form:
        return attacks.form(play, draft)


COMPANION: Final = DeadGodsCompanion(GAME, rules=2, state=1)
