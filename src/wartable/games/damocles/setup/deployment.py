"""Joining Characters to squads, deploying, and bringing on reinforcements."""

from collections.abc import Iterator

from wartable.engine.flow import Choice, Flow, Offer, ask
from wartable.engine.names import count
from wartable.engine.rolloff import roll_off
from wartable.games.damocles.actions import pick
from wartable.games.damocles.play import Play
from wartable.games.damocles.rolls import score_roll
from wartable.games.damocles.setting_down import SetDown, in_zone
from wartable.games.damocles.state import Unit, Where
from wartable.games.damocles.tactical.joining import can_join, join
from wartable.games.damocles.terms import DEFENDER


def muster_step(play: Play) -> Flow[bool]:
    """A Character must start inside a squad if one can take it."""
    for character in play.state.units if not play.skirmish else ():
        if squads := [squad for squad in play.army(character.seat) if can_join(play, character, squad)]:
            prompt = f"Which squad does {character} join?"
            squad = yield from pick(play, character.seat, "character-deployment", prompt, squads, setup=True)
            play.cited.append("character-deployment")
            join(play, character, squad)
            return True
    return False


def waiting(play: Play, seat: int) -> list[Unit]:
    return [unit for unit in play.army(seat) if unit.where == "waiting" and not unit.squad]


def _send(play: Play, unit: Unit, where: Where) -> None:
    for member in play.party(unit):
        member.where = where
    play.changed()


def _within_share(play: Play, seat: int) -> list[Unit]:
    """The waiting units that may still start the battle. An army always starts with one."""
    units, terms = waiting(play, seat), play.terms.reinforcement
    if not terms or play.state.phase != "deployment":
        return units
    army = play.army(seat)
    spent = sum(unit.points for unit in army if unit.where != "waiting")
    left = sum(unit.points for unit in army) * terms.deployed[seat] / 100 - spent
    return [unit for unit in units if play.worth(unit) <= left + 1e-6 or not play.present(seat)]


def deployment_step(play: Play) -> Flow[bool]:
    state, alternating = play.state, play.terms.deployment == "alternating"
    if state.turn is None:
        state.turn = (yield from roll_off(play, "deployment", "deploys first")) if alternating else DEFENDER
        play.cited += ["battlefield"] + [play.terms.deployment] * (play.terms.deployment == "attack-defense")
        return True
    seat = state.turn if _within_share(play, state.turn) else 1 - state.turn
    if not _within_share(play, seat):
        for unit in (*waiting(play, 0), *waiting(play, 1)):
            _send(play, unit, "marching")
            play.report("reinforcement", "{} will come as a reinforcement.", unit, seat=unit.seat)
        return False
    size, left = state.batch
    batch = f" ({count(left, 'unit')} in this batch)" * (alternating and bool(waiting(play, 1 - seat)))
    yield from _deploy(play, seat, f"Deploy a unit{batch}.", "deployment")
    if alternating and seat == state.turn:
        state.batch, state.turn = ((size, left - 1), seat) if left > 1 else ((size + 1, size + 1), 1 - seat)
    return True


def _deploy(play: Play, seat: int, prompt: str, rule: str) -> Flow[None]:
    units, setup = _within_share(play, seat), rule == "deployment"
    units = [unit for unit in units if play.hook.must_deploy(play, unit)] or units
    fitting = [SetDown(play, unit, in_zone(play, unit, rule)) for unit in units]
    fitting = [offer for offer in fitting if offer.first_legal()]
    on_an_edge = any(play.table.is_touched_by(box) for box in play.zones[seat])
    may_wait = setup and on_an_edge and bool(play.present(seat))

    def offers() -> Iterator[Offer]:
        yield from fitting
        if may_wait or not fitting:
            yield Choice("reserve", "Hold a unit in reserve", "reserve", "It can arrive from round 2")

    taken, answer = yield from ask(seat, rule, lambda: prompt, offers, setup=setup)
    if isinstance(taken, SetDown):
        yield from taken.land(answer, "{} deploys.", setup)
    else:
        unit = (
            (yield from pick(play, seat, "reserve", "Which unit goes into reserve?", units, setup))
            if fitting
            else units[0]
        )
        _send(play, unit, "reserve")
        play.report(
            "reserve",
            "{} goes into reserve." if fitting else "{} has no room, and goes into reserve.",
            unit,
            seat=seat,
        )


def reinforcement_step(play: Play) -> Flow[bool]:
    state, terms = play.state, play.terms.reinforcement
    if not terms or state.round < terms.round:
        return False
    if state.turn is None:
        state.turn = state.first
        for seat in (state.first, 1 - state.first):
            marching = [unit for unit in play.army(seat) if unit.where == "marching"]
            needed, purpose = 6 - (state.round - terms.round), f"{play.side(seat)} rolls for reinforcements"
            if marching and (
                needed <= 1 or (yield from score_roll(play, seat, "reinforcement", purpose, needed))
            ):
                for unit in marching:
                    unit.where = "waiting"
        return True
    seat = state.turn if waiting(play, state.turn) else 1 - state.turn
    if not waiting(play, seat):
        return False
    state.turn = 1 - seat
    yield from _deploy(play, seat, "Bring on a reinforcement.", "reinforcement")
    return True
