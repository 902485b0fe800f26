"""A random M (02.02.03)."""

from wartable.engine.flow import Flow
from wartable.engine.state import Effect
from wartable.games.wh40k import durations
from wartable.games.wh40k.abilities.holding import ability
from wartable.games.wh40k.abilities.permits import RANDOM_MOVE
from wartable.games.wh40k.attacks.dice import Throws
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit


def roll_move(play: Play, unit: Unit) -> Flow[None]:
    """For a unit that is selected to move. One roll serves all its models, until the phase ends."""
    dice = next((own.x for m in play.living(unit) if (own := ability(play, m, RANDOM_MOVE))), None)
    if not dice or play.effects(unit.id, "modifier", RANDOM_MOVE):
        return
    throws = Throws(play, unit, RANDOM_MOVE, f"{unit} rolls its M")
    rolled = yield from throws.value(dice)
    play.state.effects += (Effect(RANDOM_MOVE, unit.id, "modifier", RANDOM_MOVE, rolled, durations.PHASE),)
    play.changed()
    play.report(RANDOM_MOVE, "{} has an M of {}″.", unit, rolled, seat=unit.seat, dice=tuple(throws.shown))
