"""Removing destroyed models, with all that it sets off (05.04.04), and bringing them back (01.02.03)."""

from collections.abc import Iterable
from math import inf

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
from wartable.games.wh40k.ground.formations import Bystander, Formation, Terms
from wartable.games.wh40k.moves import ENGAGEMENT, bystanders, middle, mover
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


def revive(play: Play, model: Model, rule: str, wounds: int = 0) -> bool:
    """Returns a model beside its unit, with all its wounds unless told, if there is room."""
    unit = play.unit(model.unit)
    if unit.place == "gone" or model.life != "dead":
        return False
    if unit.place == "embarked" and transports.room(play, play.unit(unit.transport), [model]) < 0:
        return False
    if unit.place == "table":
        foes, standing = play.survey.foes(unit), play.models(unit)
        others: list[Bystander] = bystanders(
            play, unit, "deploy", lambda enemy: 0 if enemy in foes else ENGAGEMENT
        )
        formation = Formation(
            play.space, [mover(play, each, "deploy", inf) for each in (*standing, model)], others, Terms()
        )
        if not (body := formation.joining(middle(play, unit))):
            return False
        model.body = body
    model.life, model.slayer = "alive", ""
    unit.last_return = play.state.round
    model.wounds = wounds or play.miniature(model).characteristics.wounds
    play.changed()
    play.cited.append("returned-models")
    play.report(rule, "A {} returns to {}.", play.miniature(model).name, unit, seat=unit.seat, tone="good")
    return True


def heal_model(play: Play, model: Model, wounds: int, rule: str) -> int:
    healed = (
        min(wounds, play.miniature(model).characteristics.wounds - model.wounds)
        if model.life == "alive"
        else 0
    )
    if healed:
        model.wounds += healed
        play.changed()
        play.cited.append("healing")
        play.report(
            rule,
            "{} regains {}.",
            play.miniature(model).name,
            count(healed, "wound"),
            seat=model.seat,
            tone="good",
        )
    return healed


def heal(play: Play, unit: Unit, wounds: int, rule: str) -> None:
    """02.02.04: hurt models first, and then the dead, other than CHARACTERs, on one wound."""
    while wounds > 0:
        if hurt := next((model for model in play.living(unit) if play.is_hurt(model)), None):
            wounds -= heal_model(play, hurt, wounds, rule)
        elif any(revive(play, model, rule, 1) for model in fallen(play, unit)):
            wounds -= 1
        else:
            return


def fallen(play: Play, unit: Unit) -> list[Model]:
    """Those of its dead that a rule could return now."""
    return dead_of(play, unit) if play.variant.may_regain_models(play, unit) else []


def dead_of(play: Play, unit: Unit) -> list[Model]:
    """Its dead, other than CHARACTERs."""
    dead = (model for model in map(play.model, unit.models) if model.life == "dead")
    return [model for model in dead if "CHARACTER" not in play.miniature(model).keywords]
