"""The tutorial's advice, which follows the battle wherever the player takes it."""

from typing import Final

from wartable.engine.scene import Label
from wartable.engine.schema import packaged
from wartable.games.damocles.combat.aiming import ranged
from wartable.games.damocles.combat.wounds import condition
from wartable.games.damocles.content import PACKAGE
from wartable.games.damocles.ground import engaged, gap
from wartable.games.damocles.movement.allowance import charge_allowance
from wartable.games.damocles.play import Play

_ADVICE: Final = packaged(PACKAGE, "tutorial.toml", dict[str, Label])


def advice(play: Play) -> Label | None:
    state = play.state
    if state.outcome:
        return _ADVICE["over"]
    if not (play.bases(0) and play.bases(1)):
        return None
    own, foe = play.bases(0)[0], play.bases(1)[0]
    if engaged(play, own):
        if state.phase == "shooting" and ranged(play, own):
            return _ADVICE["throw-or-fight" if own.began_engaged else "last-throw"]
        worst = max(condition(play, own), condition(play, foe))
        return _ADVICE["breaking" if worst > 1 else "shaken" if worst else "melee"]
    if state.phase == "shooting":
        return _ADVICE["smoke" if foe.boons else "throw"]
    if state.phase == "movement" and gap(play, own, foe) <= charge_allowance(play, foe) and not own.moved:
        return _ADVICE["reaction"]
    return _ADVICE["advance" if state.round <= 1 else "pressure"]
