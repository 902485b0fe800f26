"""The Command phase (08)."""

from wartable.engine.flow import Flow
from wartable.games.wh40k.abilities.announcing import announce
from wartable.games.wh40k.abilities.moments import Commanding, Shaking, ShockStep
from wartable.games.wh40k.morale import battle_shock_roll, is_half_strength
from wartable.games.wh40k.ordering import Agenda
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit


def _has_rolled(unit: Unit) -> bool:
    return unit.has("shock-rolled")


def command(play: Play) -> Flow[None]:
    for side in play.state.sides:
        side.cp += 1
    play.report("command-points", "Both sides gain 1 CP.")
    for unit in play.state.units:
        unit.unmark("shock-rolled")  # only a roll in this step replaces the step's own (08.03.01)
    yield from announce(play, ShockStep())
    seat = play.state.active
    shaken = (u for u in play.units(seat) if (u.shocked or is_half_strength(play, u)) and not _has_rolled(u))
    agenda = Agenda(seat, "battle-shock", "Which unit tests its nerve next?", shaken)
    while agenda.left:
        unit = yield from agenda.take()
        play.cited.append("half-strength")
        yield from announce(play, Shaking(unit))
        if not _has_rolled(unit):
            yield from battle_shock_roll(play, unit, clears=True)
    yield from announce(play, Commanding())
