"""The tutorial's advice, which follows the battle wherever the player takes it."""

from typing import Final

from wartable.engine.scene import Label
from wartable.engine.schema import packaged
from wartable.games.wh40k.content import PACKAGE
from wartable.games.wh40k.play import Play

_ADVICE: Final = packaged(PACKAGE, "tutorial.toml", dict[str, Label])


def advice(play: Play) -> Label:
    """The latest that there is for this phase, up to this round."""
    state = play.state
    if state.outcome:
        return _ADVICE["over"]
    topic = "enemy" if state.active and state.phase != "fight" else state.phase
    keys = (f"{topic}-{round}" for round in range(state.round, -1, -1))
    return _ADVICE[next((key for key in keys if key in _ADVICE), "scoring")]
