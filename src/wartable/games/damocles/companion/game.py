"""The Damocles Wars companion, as the engine sees it."""

from typing import Final

from wartable.engine.companion import Companion
from wartable.engine.companion_panels import Pad
from wartable.engine.forms import Draft, Form
from wartable.engine.scene import Scene
from wartable.games.damocles.companion import attacks, field, goals, morale, rounds, score, units
from wartable.games.damocles.companion.state import Play, Setup, State
from wartable.games.damocles.game import GAME
from wartable.games.damocles.scenarios import HOOKS
from wartable.games.damocles.units import mustered


class DamoclesCompanion(Companion[Play]):
    @property
    def setup_type(self) -> type[Setup]:
        return Setup

    @property
    def state_type(self) -> type[State]:
        return State

    def begin(self, setup: Setup) -> Play:
        listed = [unit for unit in mustered(setup) if unit.seat != setup.unlisted]
        play = Play(setup, State(phase="deployment", units=listed), HOOKS[setup.terms.hook])
        field.lay_out(play)
        goals.begin(play)
        return play

    def fill(self, pad: Pad, play: Play) -> None:
        field.fill(pad, play)
        rounds.fill(pad, play)
        units.fill(pad, play)
        morale.fill(pad, play)
        score.fill(pad, play)
        goals.fill(pad, play)

    def has_begun(self, play: Play) -> bool:
        return play.state.round >= 0

    def scene(self, play: Play, seat: int | None) -> Scene:
        return field.plan(play)

    def attack_form(self, play: Play, draft: Draft) -> Form:
        return attacks.form(play, draft)


COMPANION: Final = DamoclesCompanion(GAME, rules=2, state=1)
