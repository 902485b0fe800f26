"""The Movement phase (09), with flying (21.03) and surge moves (21.02)."""

from collections.abc import Iterator
from functools import partial

from wartable.engine.decisions import PASS, Answer, Barred
from wartable.engine.errors import Refusal
from wartable.engine.events import Die, Modifier, Working
from wartable.engine.flow import Choice, Flow, Offer, ask, roll
from wartable.games.wh40k import reserves, transports
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.announcing import Use, announce, uses
from wartable.games.wh40k.abilities.holding import (
    all_have,
    any_has,
    holds,
    is_loosely_held,
    move_of,
    roll_changes,
)
from wartable.games.wh40k.abilities.moments import Choosing, FallingBack, MoveKind
from wartable.games.wh40k.attacks.changes import on, reroll_of
from wartable.games.wh40k.attacks.dice import Rolled
from wartable.games.wh40k.attacks.wounds import hazard_rolls
from wartable.games.wh40k.deaths import bury
from wartable.games.wh40k.ground.formations import Formation, Terms
from wartable.games.wh40k.morale import battle_shock_roll, shock
from wartable.games.wh40k.moves import (
    OVERSIZED,
    Manoeuvre,
    bystanders,
    can_fly,
    is_aircraft,
    middle,
    movers,
    skies_cost,
    wards,
)
from wartable.games.wh40k.phases.pace import roll_move
from wartable.games.wh40k.picking import pick_unit
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit
from wartable.table import TOLERANCE, Point, along, bearing, inches

_VERBS = {"normal": "moves", "advance": "advances", "fall-back": "falls back"}
_NAMES = {"normal": "Move", "advance": "Advance", "fall-back": "Fall back"}


def is_pinned_down(play: Play, unit: Unit) -> bool:
    """Being engaged only with AIRCRAFT does not stop a normal move."""
    return any(not is_aircraft(play, foe) for foe in play.survey.foes(unit))


def must_escape(play: Play, unit: Unit) -> bool:
    return (unit.shocked and not is_loosely_held(play, unit)) or any_has(play, unit, permits.MUST_ESCAPE)


def may_advance(play: Play, unit: Unit) -> bool:
    return not any(play.survey.within(model, unit, gap) for model, gap in wards(play, unit, "advance"))


def can_move(play: Play, unit: Unit) -> bool:
    """Whether a unit on the table could make any move at all."""
    if unit.place != "table" or is_aircraft(play, unit) or holds(play, unit, OVERSIZED):
        return False
    return not reserves.has_just_arrived(play, unit) and any(move_of(play, m) for m in play.living(unit))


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


def _retreats(play: Play, unit: Unit) -> Iterator[Point]:
    """Straight away from its foes first."""
    here, foes = middle(play, unit), play.survey.foes(unit)
    away = bearing(middle(play, foes[0]), here) if foes else 0
    return (along(here, away + turn, 8) for turn in (0, 45, -45, 90, -90, 135, -135, 180))


def manoeuvres(
    play: Play,
    unit: Unit,
    kind: MoveKind,
    extra: int = 0,
    skies: bool = False,
    crossing: bool = False,
    reach: int | None = None,
    mobile: bool = False,
) -> Iterator[Manoeuvre]:
    """The move itself, the same to an upper floor, and the same into each transport within reach."""
    here, own = middle(play, unit), movers(play, unit, kind, extra, skies, reach, mobile)
    furthest = max(each.reach for each in own)

    def formation(terms: Terms, first: Unit | None = None) -> Formation:
        return Formation(play.space, own, bystanders(play, unit, kind, first=first, crossing=crossing), terms)

    def goals() -> Iterator[Point]:
        return _retreats(play, unit) if play.survey.foes(unit) else iter([here])

    label = f"{_NAMES[kind]} up to {inches(furthest)}"
    move = Manoeuvre(play, unit, kind, partial(formation, Terms()), goals, label=label)
    if (play.survey.foes(unit) or not play.survey.is_coherent(play.models(unit))) and not move.usual:
        return
    yield move
    if any(play.space.to_floor(each.body) <= each.reach for each in own if each.climbs):
        upstairs, label = partial(formation, Terms(upstairs=True)), f"{_NAMES[kind]} to an upper floor"
        yield Manoeuvre(play, unit, kind, upstairs, goals, id="upstairs", label=label, minor=True)
    for transport in transports.with_room_for(play, unit):
        if max(play.survey.gaps(unit, transport)) <= furthest + transports.NEAR + TOLERANCE:
            offer = Manoeuvre(
                play,
                unit,
                kind,
                partial(formation, Terms(near=-transports.NEAR), transport),
                [middle(play, transport)].copy,
                id=f"embark:{transport.id}",
                label="Embark",
                ready=True,
                target=transport,
            )
            if offer.usual:
                yield offer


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
        yield from _carry_out(play, taken, answer)
    elif taken.id == "advance":
        yield from _advance(play, unit, skies, mobile)
    else:
        yield from _fall_back(play, unit, skies, mobile, desperate=taken.id == "escape")
    if mobile and unit.has("moved") and play.living(unit):
        yield from _stumble(play, unit)


def _stumble(play: Play, unit: Unit) -> Flow[None]:
    (face,) = yield from roll(unit.seat, "super-heavy-walker", f"{unit} smashes through")
    play.report(
        "super-heavy-walker", "{} smashes through.", unit, seat=unit.seat, dice=(Die(face, face > 1),)
    )
    if face == 1:
        shock(play, unit)


def _carry_out(play: Play, taken: Manoeuvre, answer: Answer) -> Flow[None]:
    if taken.kind == "fall-back":
        taken.unit.mark("fell-back")
    yield from taken.carry_out(answer, _VERBS[taken.kind])
    if taken.target and taken.target.place == "table" and taken.unit.place == "table":
        transports.embark(play, taken.unit, taken.target)


def make_move(
    play: Play,
    unit: Unit,
    kind: MoveKind,
    extra: int = 0,
    skies: bool = False,
    crossing: bool = False,
    reach: int | None = None,
    mobile: bool = False,
) -> Flow[None]:
    """Asks where a unit goes, once the kind of move is settled. Rules that grant a move call it too.

    `reach` takes the place of each model's M.
    """
    if not can_move(play, unit) or (kind == "normal" and (unit.has("moved") or is_pinned_down(play, unit))):
        play.report("moving", "{} cannot move now.", unit, seat=unit.seat)
        return
    if reach is None:
        yield from roll_move(play, unit)

    def offers() -> Iterator[Offer]:
        yield from manoeuvres(play, unit, kind, extra, skies, crossing, reach, mobile)
        yield Choice(PASS, "Stay where it is", "moving")

    taken, answer = yield from ask(
        unit.seat, "moving", lambda: f"Where does {unit} go?", offers, piece=unit.id
    )
    if isinstance(taken, Manoeuvre):
        yield from _carry_out(play, taken, answer)


def _advance(play: Play, unit: Unit, skies: bool, mobile: bool) -> Flow[None]:
    rolled = yield from Rolled.roll(play, unit, "advance", f"{unit} advances", 1)
    if rolled.faces[0] < 4 and reroll_of("advance", roll_changes(play, unit, "advance")):
        yield from rolled.again([0])
    yield from rolled.offer_reroll(
        play, "advance", rolled.fresh(lambda face: face < 6), 3.5 - rolled.faces[0]
    )
    modifiers = tuple(Modifier(c.rule, c.value) for c in on("advance", roll_changes(play, unit, "advance")))
    extra = max(1, rolled.faces[0] + sum(each.value for each in modifiers))
    unit.mark("advanced")
    working = Working("advance", "D6", modifiers, f"+{extra}″")
    play.report(
        "advance", "{} makes an advance roll.", unit, seat=unit.seat, dice=rolled.shown(), working=working
    )
    yield from make_move(play, unit, "advance", extra, skies, mobile=mobile)


def _fall_back(play: Play, unit: Unit, skies: bool, mobile: bool, desperate: bool) -> Flow[None]:
    yield from announce(play, FallingBack(unit))
    if desperate and not unit.has("stationary"):
        yield from hazard_rolls(play, unit, len(play.living(unit)), "desperate-escape")
    yield from bury(play)
    if unit.place != "table" or unit.has("stationary"):
        return
    yield from make_move(play, unit, "fall-back", skies=skies, crossing=desperate, mobile=mobile)
    if desperate and unit.has("fell-back") and not unit.shocked:
        yield from battle_shock_roll(play, unit)


def surge(play: Play, unit: Unit, inches_allowed: int) -> Flow[None]:
    """Towards the closest enemy unit. Its player picks among any that tie (01.04.02)."""
    survey = play.survey
    enemies = [e for e in play.on_table(1 - unit.seat) if can_fly(play, unit) or not is_aircraft(play, e)]
    if not can_move(play, unit) or unit.shocked or unit.has("moved") or survey.foes(unit) or not enemies:
        play.report("surge", "{} cannot surge.", unit, seat=unit.seat)
        return
    least = min(survey.gap(unit, enemy) for enemy in enemies)
    closest = [enemy for enemy in enemies if survey.within(unit, enemy, least)]

    def formation(target: Unit) -> Formation:
        own = movers(play, unit, "surge", reach=inches_allowed)
        others = bystanders(play, unit, "surge", targets=[target])
        return Formation(play.space, own, others, Terms(closing="surge", must_engage="none"))

    def offers() -> Iterator[Offer]:
        for target in closest:
            offer = Manoeuvre(
                play,
                unit,
                "surge",
                partial(formation, target),
                id="surge" if target is closest[0] else f"surge:{target.id}",
                label=f"Surge up to {inches_allowed}″",
                ready=True,
                target=target,
            )
            if offer.usual:
                yield offer
        yield Choice(PASS, "Stay", "surge")

    taken, answer = yield from ask(unit.seat, "surge", lambda: f"Does {unit} surge?", offers, piece=unit.id)
    if isinstance(taken, Manoeuvre):
        yield from taken.carry_out(answer, "surges")
