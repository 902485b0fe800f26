"""Rules that redeploy units (03.02.03), at step 9 of the mission sequence."""

from typing import Final

from wartable.engine.flow import Choice, Flow, ask
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.holding import number
from wartable.games.wh40k.deployment import deploy
from wartable.games.wh40k.moves import lift
from wartable.games.wh40k.picking import pick_unit
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit

RULE: Final = "redeploying"


def _allowance(play: Play, unit: Unit) -> int:
    return max(number(play, model, permits.REDEPLOY, 1) for model in play.models(unit))


def redeploy_step(play: Play) -> Flow[bool]:
    """The sides take turns to resolve one such rule, from the Attacker."""
    state = play.state
    if permits.REDEPLOY not in play.book.permits:
        return False
    has_begun = any(unit.has("picked") for unit in state.units)
    first = state.picker if has_begun else 1 - state.defender
    waiting = (unit for seat in (first, 1 - first) for unit in play.units(seat) if not unit.has("picked"))
    holder = next((unit for unit in waiting if _allowance(play, unit)), None)
    if not holder:
        for unit in state.units:
            unit.unmark("picked")
        return False
    holder.mark("picked")
    state.picker = 1 - holder.seat
    able = play.on_table(holder.seat)
    for left in range(_allowance(play, holder), 0, -1):
        prompt = f"{holder} lets you redeploy {left} more. Which unit?"
        chosen = yield from pick_unit(
            play, holder.seat, RULE, prompt, able.copy, decline="Redeploy no more", setup=True
        )
        if not chosen:
            break
        able.remove(chosen)
        yield from _move_or_hold_back(play, chosen)
    return True


def _move_or_hold_back(play: Play, unit: Unit) -> Flow[None]:
    offers = [Choice("deploy", "Deploy it again", RULE)]
    if not play.is_a(unit, "FORTIFICATION"):
        offers.append(
            Choice("reserves", "Put it into reserves", RULE, "The limit on reserves does not apply.")
        )
    taken, _ = yield from ask(unit.seat, RULE, lambda: f"Where does {unit} go?", offers.copy, setup=True)
    if taken.id == "deploy":
        yield from redeploy(play, unit)
    else:
        hold_back(play, unit)
        play.report(RULE, "{} goes into reserves.", unit, seat=unit.seat)


def redeploy(play: Play, unit: Unit) -> Flow[None]:
    unit.place = "waiting"
    play.changed()
    play.cited.append(RULE)
    yield from deploy(play, unit)


def hold_back(play: Play, unit: Unit) -> None:
    """It has not been on the table in the battle, so it must arrive by round 3 (20.03)."""
    lift(play, unit)
    for each in (unit, *play.passengers(unit)):
        each.arrived = False
