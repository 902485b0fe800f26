"""The Command phase (08)."""

from wartable.engine.flow import Flow
from wartable.games.wh40k.abilities.announcing import announce
from wartable.games.wh40k.abilities.moments import Commanding, Shaking, ShockStep
from wartable.games.wh40k.morale import battle_shock_roll, is_half_strength
from wartable.games.wh40k.play import Play


def command(play: Play) -> Flow[None]:
    for side in play.state.sides:
        side.cp += 1
    play.report("command-points", "Both sides gain 1 CP.")
    for unit in play.state.units:
        unit.unmark("shock-rolled")  # only a roll in this step replaces the step's own (08.03.01)
    yield from announce(play, ShockStep())
    for unit in play.units(play.state.active):
        if (unit.shocked or is_half_strength(play, unit)) and not unit.has("shock-rolled"):
            play.cited.append("half-strength")
            yield from announce(play, Shaking(unit))
            if not unit.has("shock-rolled"):
                yield from battle_shock_roll(play, unit, clears=True)
    yield from announce(play, Commanding())
