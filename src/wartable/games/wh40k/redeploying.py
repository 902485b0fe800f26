"""Rules that redeploy units (03.02.03), at step 9 of the mission sequence."""

from collections.abc import Iterator
from itertools import chain
from typing import Final, NamedTuple

from wartable.engine.flow import Choice, Flow, ask
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.holding import any_has, army_rules, own_changes
from wartable.games.wh40k.abilities.notes import is_spent, spend
from wartable.games.wh40k.content import entry
from wartable.games.wh40k.deployment import deploy
from wartable.games.wh40k.moves import lift
from wartable.games.wh40k.picking import pick_unit
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit

RULE: Final = "redeploying"


class _Leave(NamedTuple):
    """One rule's leave to redeploy. An army's rule is for the units that it reaches, and a unit's for any."""

    seat: int
    rule: str
    owner: str  # the place of its recruit, or "army"
    most: int
    units: list[Unit]


def _leaves(play: Play, seat: int) -> Iterator[_Leave]:
    """Those that it has yet to use."""
    for model in (model for unit in play.units(seat) for model in play.models(unit)):
        for change in own_changes(play, model, permits.REDEPLOY):
            if not (change.ability and change.ability.rule == permits.REDEPLOY and change.ability.x):
                continue
            is_armys = change.rule in army_rules(play, seat)
            owner = "army" if is_armys else str(model.recruit)
            is_own = is_armys or change.rule in (*play.recruit(model).rules, *play.miniature(model).rules)
            if is_own and not is_spent(play, change.rule, seat, owner):
                units = [u for u in play.on_table(seat) if not is_armys or any_has(play, u, permits.REDEPLOY)]
                yield _Leave(seat, change.rule, owner, change.ability.x.plus, units)


def redeploy_step(play: Play) -> Flow[bool]:
    """The sides take turns to resolve one such rule, from the Attacker."""
    state = play.state
    if permits.REDEPLOY not in play.book.permits:
        return False
    first = state.picker if any(each.until == RULE for each in state.effects) else 1 - state.defender
    if not (leave := next(chain(_leaves(play, first), _leaves(play, 1 - first)), None)):
        play.expire(RULE)
        return False
    spend(play, leave.rule, leave.seat, RULE, leave.owner)
    state.picker = 1 - leave.seat
    for left in range(leave.most, 0, -1):
        prompt = f"{entry(play.setup, leave.rule).name}: redeploy a unit? You have {left} left."
        chosen = yield from pick_unit(
            play, leave.seat, RULE, prompt, leave.units.copy, decline="Redeploy no more", setup=True
        )
        if not chosen:
            break
        leave.units.remove(chosen)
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
    play.report(RULE, "{} is lifted, to deploy again.", unit, seat=unit.seat)
    yield from deploy(play, unit)


def hold_back(play: Play, unit: Unit) -> None:
    """It has not been on the table in the battle, so it must arrive by round 3 (20.03)."""
    lift(play, unit)
    for each in (unit, *play.passengers(unit)):
        each.arrived = False
