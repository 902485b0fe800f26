"""Removing destroyed models, with all that it sets off (05.04.04)."""

from collections.abc import Iterable

from wartable.dice import Dice
from wartable.engine.decisions import PASS
from wartable.engine.events import Die
from wartable.engine.flow import Flow, ask, roll
from wartable.engine.names import count
from wartable.games.wh40k import transports
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.announcing import announce
from wartable.games.wh40k.abilities.holding import ability
from wartable.games.wh40k.abilities.moments import Destroyed, Fell
from wartable.games.wh40k.attacks.dice import Throws
from wartable.games.wh40k.attacks.wounds import Casualty, Harm, mortal_wounds
from wartable.games.wh40k.moves import middle
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Loss, Model, Unit

DEMISE_RANGE = 6


def bury(play: Play) -> Flow[None]:
    """Call this once an attacking unit, or a rule, has finished dealing wounds."""
    while dying := [model for model in play.state.models if model.life == "dying"]:
        for model in dying:
            if model.life == "dying":
                yield from announce(play, Fell(play.unit(model.unit), model))
        yield from remove(play, [model for model in dying if model.life == "dying"])


def remove(play: Play, models: Iterable[Model]) -> Flow[None]:
    models = list(models)
    for model in models:
        unit = play.unit(model.unit)
        if not play.living(unit):
            for passenger in play.passengers(unit):
                yield from transports.bail_out(play, passenger, unit)
        yield from _deadly_demise(play, unit, model)
    for unit in {model.unit: play.unit(model.unit) for model in models}.values():
        own = [model for model in models if model.unit == unit.id]
        if strike_off(play, unit, own):
            yield from announce(play, Destroyed(unit, play.unit(own[-1].slayer) if own[-1].slayer else None))


def strike_off(play: Play, unit: Unit, models: Iterable[Model]) -> bool:
    """Removes models with no rule set off, and says whether that destroyed the unit."""
    state, slayer = play.state, ""
    for model in models:
        model.life, model.wounds = "dead", 0
        slayer = model.slayer
        state.losses += (Loss(unit.id, state.turn, slayer, model.id),)
    play.changed()
    if play.models(unit) or unit.place == "gone":
        return False
    for passenger in play.passengers(unit):
        strike_off(play, passenger, play.models(passenger))
    unit.place, unit.action = "gone", None
    state.losses += (Loss(unit.id, state.turn, slayer),)
    play.report("destroyed", "{} is removed from the battle.", unit, seat=unit.seat, tone="bad")
    return True


def _deadly_demise(play: Play, unit: Unit, model: Model) -> Flow[None]:
    demise = ability(play, model, "deadly-demise")
    if not (demise and demise.x and unit.place == "table"):
        return
    is_certain = ability(play, model, permits.AUTOMATIC_DEMISE)
    faces = () if is_certain else (yield from roll(unit.seat, "deadly-demise", f"{unit}: Deadly Demise"))
    explodes = faces in ((), (6,))
    text = "{} explodes!" if explodes else "{} does not explode."
    play.report(
        "deadly-demise", text, unit, seat=unit.seat, dice=tuple(Die(face, explodes) for face in faces)
    )
    if explodes:
        for other in [each for seat in (0, 1) for each in play.survey.near(model, DEMISE_RANGE, seat)]:
            if play.living(other):
                yield from suffer(play, other, demise.x, "deadly-demise", unit, now=False)


def suffer(
    play: Play,
    unit: Unit,
    wounds: Dice | int,
    rule: str,
    cause: Unit | None = None,
    now: bool = True,
    psychic: bool = False,
) -> Flow[Harm]:
    """Mortal wounds from a rule, which may be a random number. With `now`, its victims are then removed.

    Those of a `psychic` ability count as a psychic attack's (22.03).
    """
    play.cited += ["psychic-abilities"] * psychic
    dice = Throws(play, cause or unit, rule, f"Mortal wounds for {unit}")
    total = wounds if isinstance(wounds, int) else (yield from dice.value(wounds))
    play.report(
        rule, "{} suffers {}.", unit, count(total, "mortal wound"), seat=unit.seat, dice=tuple(dice.shown)
    )
    enemy = cause if cause and cause.seat != unit.seat else None
    harm = yield from mortal_wounds(play, unit, total, enemy, psychic)
    if now:
        yield from bury(play)
    return harm


def regain_coherency(play: Play, unit: Unit) -> Flow[None]:
    """03.03: models are removed until the rest are coherent."""
    delegated = False
    while not play.survey.is_coherent(models := play.models(unit)):
        lost = _straggler(play, models)
        if not delegated:
            offers = [Casualty(play, lost, True), *(Casualty(play, model, False) for model in models)]
            prompt = f"{unit} is out of coherency. Which model is lost?"
            taken, _ = yield from ask(
                unit.seat, "coherency", prompt.__str__, offers.copy, window="casualties"
            )
            lost, delegated = taken.model, taken.id == PASS
        strike_off(play, unit, [lost])
        play.report(
            "coherency",
            "{} loses a {}, out of coherency.",
            unit,
            play.miniature(lost).name,
            seat=unit.seat,
            tone="bad",
        )


def _straggler(play: Play, models: list[Model]) -> Model:
    """The one furthest from the unit's CHARACTER, or else from its middle."""
    hero = next((model for model in models if not play.is_bodyguard(model)), None)
    x, y = hero.body.at if hero else middle(play, play.unit(models[0].unit))
    return max(models, key=lambda model: (model.body.x - x) ** 2 + (model.body.y - y) ** 2)
