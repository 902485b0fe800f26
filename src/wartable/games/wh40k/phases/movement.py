"""The Movement phase (09), with flying (21.03) and surge moves (21.02)."""

from collections.abc import Iterator
from functools import partial

from wartable.engine.decisions import PASS, Barred
from wartable.engine.errors import Refusal
from wartable.engine.events import Die
from wartable.engine.flow import Choice, Flow, Offer, ask, roll
from wartable.games.wh40k import reserves, transports
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.announcing import Use, uses
from wartable.games.wh40k.abilities.holding import all_have
from wartable.games.wh40k.abilities.moments import Choosing
from wartable.games.wh40k.attacks.wounds import hazard_rolls
from wartable.games.wh40k.deaths import bury
from wartable.games.wh40k.morale import shock
from wartable.games.wh40k.moves import Manoeuvre, can_fly, skies_cost
from wartable.games.wh40k.phases.move_types import (
    advance,
    can_move,
    carry_out,
    fall_back,
    is_pinned_down,
    manoeuvres,
    may_advance,
    must_escape,
)
from wartable.games.wh40k.phases.pace import roll_move
from wartable.games.wh40k.picking import pick_unit
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit


def _may_select(play: Play, unit: Unit) -> bool:
    if unit.has("picked"):
        return False
    if unit.place == "embarked":
        return transports.may_disembark(play, unit)
    if unit.place == "table":
        return can_move(play, unit) and not unit.has("moved")
    return reserves.may_arrive(play, unit) or (
        unit.place == "reserves" and any(uses(play, unit.seat, Choosing(unit)))
    )


def _whereabouts(play: Play, unit: Unit) -> str:
    if unit.place == "embarked":
        return f"In {play.unit(unit.transport)}"
    return "In reserves" if unit.place == "reserves" else "Engaged" if is_pinned_down(play, unit) else ""


def move_step(play: Play) -> Flow[bool]:
    seat = play.state.active
    unit = yield from pick_unit(
        play,
        seat,
        "movement-phase",
        "Move a unit.",
        lambda: (unit for unit in play.units(seat) if _may_select(play, unit)),
        decline="End the Movement phase",
        detail=partial(_whereabouts, play),
    )
    if unit:
        unit.mark("picked")
        yield from (_move(play, unit) if unit.place == "table" else _arrive(play, unit))
    for each in [unit] if unit else play.on_table(seat):
        each.mark("picked")
        if each.place == "table" and not each.has("moved", "advanced"):
            each.mark("stationary")
    return bool(unit)


def _arrive(play: Play, unit: Unit) -> Flow[None]:
    verb = "get out" if unit.place == "embarked" else "arrive"

    def offers() -> Iterator[Offer]:
        if unit.place == "embarked" and (way := transports.way_out(play, unit)):
            yield way if way.id != "combat" else transports.COMBAT
        elif reserves.may_arrive(play, unit) and (offer := reserves.ingress(play, unit)).usual:
            yield offer
        yield from uses(play, unit.seat, Choosing(unit))
        stay = "Stay aboard" if unit.place == "embarked" else "Stay in reserves"
        yield Choice(PASS, stay, "remain-stationary")

    while True:
        taken, answer = yield from ask(
            unit.seat, "movement-phase", lambda: f"Where does {unit} {verb}?", offers, piece=unit.id
        )
        if not isinstance(taken, Use):
            break
        yield from taken.carry_out()
        if unit.place not in ("embarked", "reserves"):
            return
    if taken is transports.COMBAT:
        yield from _fight_clear(play, unit)
    elif isinstance(taken, Manoeuvre) and taken.kind == "ingress":
        yield from taken.carry_out(answer, "arrives")
        reserves.after_arriving(play, unit)
    elif isinstance(taken, Manoeuvre):
        yield from transports.disembark(play, taken, answer)
        if taken.id == "tactical" and can_move(play, unit):
            yield from _move(play, unit)


def _fight_clear(play: Play, unit: Unit) -> Flow[None]:
    """A combat disembark. Its hazard rolls come before any model is placed."""

    def offers() -> list[Offer]:
        offer = transports.exit_by(play, unit, "combat")
        return [offer if offer.usual else Choice(PASS, "There is no room", "disembark")]

    yield from hazard_rolls(play, unit, len(play.living(unit)), "disembark")
    yield from bury(play)
    if unit.place == "embarked":
        taken, answer = yield from ask(
            unit.seat, "disembark", lambda: f"Where does {unit} get out?", offers, piece=unit.id
        )
        if isinstance(taken, Manoeuvre):
            yield from transports.disembark(play, taken, answer)


def _ways_to_move(play: Play, unit: Unit, skies: bool, mobile: bool) -> Iterator[Offer | Barred]:
    if is_pinned_down(play, unit):
        yield Barred("normal", "Move", Refusal("engagement", f"{unit} is engaged, so it can only fall back."))
        retreats = partial(manoeuvres, play, unit, "fall-back", skies=skies, mobile=mobile)
        if not must_escape(play, unit) and any(retreats()):
            yield Choice("retreat", "Fall back", "fall-back", "It cannot shoot or charge this turn.")
        if any(retreats(crossing=True)):
            warning = "Each model makes a hazard roll."
            yield Choice("escape", "Desperate Escape", "desperate-escape", "It may cross enemies.", warning)
    else:
        yield from manoeuvres(play, unit, "normal", skies=skies, mobile=mobile)
        detail = "D6″ further. It cannot charge, and fires only ASSAULT weapons."
        if may_advance(play, unit):
            yield Choice("advance", "Advance", "advance", detail)
        else:
            yield Barred("advance", "Advance", Refusal("advance", f"An enemy keeps {unit} from advancing."))
    if can_fly(play, unit) and not skies:
        detail = f"It crosses all models and terrain, for {skies_cost(play, unit)}″."
        yield Choice("skies", "Take to the skies", "flying", detail)
    if all_have(play, unit, "super-heavy-walker") and not (mobile or all_have(play, unit, permits.MOBILE)):
        warning = "On a 1 it is battle-shocked."
        yield Choice("stride", "Smash through terrain", "super-heavy-walker", warning=warning)
    yield from uses(play, unit.seat, Choosing(unit))
    yield Choice(PASS, "Stay where it is" if unit.has("moved") else "Remain stationary", "remain-stationary")


def _move(play: Play, unit: Unit) -> Flow[None]:
    skies = can_fly(play, unit) and not skies_cost(play, unit)  # with Hover there is nothing to weigh
    mobile = False
    yield from roll_move(play, unit)

    def offers() -> Iterator[Offer | Barred]:
        return _ways_to_move(play, unit, skies, mobile)

    while True:
        taken, answer = yield from ask(
            unit.seat, "movement-phase", lambda: f"How does {unit} move?", offers, piece=unit.id
        )
        if isinstance(taken, Use):
            yield from taken.carry_out()
            yield from roll_move(play, unit)
        elif taken.id == "skies":
            skies = True
            play.report("flying", "{} takes to the skies.", unit, seat=unit.seat)
        elif taken.id == "stride":
            mobile = True
        else:
            break
        if not can_move(play, unit):
            return
    if taken.id == PASS:
        return
    if skies and not skies_cost(play, unit):
        play.cited += ["flying", "hover"]
    if isinstance(taken, Manoeuvre):
        yield from carry_out(play, taken, answer)
    elif taken.id == "advance":
        yield from advance(play, unit, skies, mobile)
    else:
        yield from fall_back(play, unit, skies, mobile, desperate=taken.id == "escape")
    if mobile and unit.has("moved") and play.living(unit):
        yield from _stumble(play, unit)


def _stumble(play: Play, unit: Unit) -> Flow[None]:
    (face,) = yield from roll(unit.seat, "super-heavy-walker", f"{unit} smashes through")
    play.report(
        "super-heavy-walker", "{} smashes through.", unit, seat=unit.seat, dice=(Die(face, face > 1),)
    )
    if face == 1:
        shock(play, unit)
