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
from wartable.games.wh40k.abilities.holding import all_have, move_of, roll_changes
from wartable.games.wh40k.abilities.moments import Choosing, FallingBack, MoveKind
from wartable.games.wh40k.attacks.changes import on, reroll_of
from wartable.games.wh40k.attacks.dice import Rolled
from wartable.games.wh40k.attacks.wounds import hazard_rolls
from wartable.games.wh40k.deaths import bury
from wartable.games.wh40k.ground.formations import Formation, Terms
from wartable.games.wh40k.morale import battle_shock_roll, shock
from wartable.games.wh40k.moves import (
    ENGAGEMENT,
    Manoeuvre,
    bystanders,
    can_fly,
    is_aircraft,
    middle,
    mover,
    movers,
    skies_cost,
)
from wartable.games.wh40k.picking import pick_unit
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.sight import is_nimble
from wartable.games.wh40k.state import Unit
from wartable.table import Point, along, bearing, distance, inches

_VERBS = {"normal": "moves", "advance": "advances", "fall-back": "falls back", "scout": "scouts"}


def is_pinned_down(play: Play, unit: Unit) -> bool:
    """Being engaged only with AIRCRAFT does not stop a normal move."""
    return any(not is_aircraft(play, foe) for foe in play.survey.foes(unit))


def _may_move(play: Play, unit: Unit) -> bool:
    if unit.has("picked"):
        return False
    if unit.place == "embarked":
        transport = play.unit(unit.transport)
        return transport.place == "table" and not unit.has("boarded") and not transport.has("fell-back")
    if unit.place == "table":
        return not is_aircraft(play, unit) and any(move_of(play, model) for model in play.models(unit))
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
        lambda: (unit for unit in play.units(seat) if _may_move(play, unit)),
        decline="End the Movement phase",
        detail=partial(_whereabouts, play),
    )
    for each in [unit] if unit else play.on_table(seat):
        if not each.has("picked"):
            each.mark("picked")
            if unit:
                yield from (_move(play, unit) if unit.place == "table" else _arrive(play, unit))
            if each.place == "table" and not each.has("moved", "advanced"):
                each.mark("stationary")
    return bool(unit)


def _arrive(play: Play, unit: Unit) -> Flow[None]:
    def offers() -> Iterator[Offer]:
        if unit.place == "embarked":
            yield from filter(None, [transports.way_out(play, unit)])
        elif reserves.may_arrive(play, unit) and (offer := reserves.ingress(play, unit)).usual:
            yield offer
        yield from uses(play, unit.seat, Choosing(unit))
        yield Choice(
            PASS, "Stay aboard" if unit.place == "embarked" else "Stay in reserves", "remain-stationary"
        )

    while True:
        taken, answer = yield from ask(
            unit.seat, "movement-phase", lambda: f"Where does {unit} arrive?", offers, piece=unit.id
        )
        if not isinstance(taken, Use):
            break
        yield from taken.carry_out()
    if not isinstance(taken, Manoeuvre):
        return
    yield from taken.carry_out(answer, "arrives" if taken.kind == "ingress" else "disembarks")
    if taken.kind == "ingress":
        reserves.after_arriving(play, unit)
        return
    transports.after_disembarking(play, unit, taken.id)
    if taken.id == "combat":
        yield from hazard_rolls(play, unit, len(play.models(unit)), "disembark")
    elif taken.id == "tactical":
        yield from _move(play, unit)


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
    fixed: int | None = None,
) -> Iterator[Manoeuvre]:
    """The move itself, the same to an upper floor, and the same into each transport within reach."""
    here, models = middle(play, unit), play.models(unit)
    reach = max(each.reach for each in movers(play, unit, kind, extra, skies, fixed))

    def formation(terms: Terms, first: Unit | None = None) -> Formation:
        others = bystanders(play, unit, kind, first=first, crossing=crossing)
        return Formation(play.space, movers(play, unit, kind, extra, skies, fixed), others, terms)

    def goals() -> Iterator[Point]:
        return _retreats(play, unit) if play.survey.foes(unit) else iter([here])

    name = {"normal": "Move", "advance": "Advance", "fall-back": "Fall back"}[kind]
    move = Manoeuvre(
        play, unit, kind, lambda: formation(Terms()), goals, label=f"{name} up to {inches(reach)}"
    )
    if (play.survey.foes(unit) or not play.survey.is_coherent(models)) and not move.usual:
        return
    yield move
    floors = (floor for area in play.layout.areas for floor in area.floors)
    if (
        move.kind != "fall-back"
        and is_nimble(play, models[0])
        and any(distance(floor[1], here) < reach + 2 for floor in floors)
    ):
        label = f"{name} to an upper floor"
        yield Manoeuvre(
            play,
            unit,
            kind,
            lambda: formation(Terms(upstairs=True)),
            goals,
            id="upstairs",
            label=label,
            minor=True,
        )
    for transport in transports.with_room_for(play, unit):
        if max(play.survey.gaps(unit, transport)) <= reach + transports.NEAR:
            offer = Manoeuvre(
                play,
                unit,
                kind,
                partial(formation, Terms(near=-transports.NEAR), transport),
                partial(lambda at: [at], middle(play, transport)),
                id=f"embark:{transport.id}",
                label="Embark",
                ready=True,
                target=transport,
            )
            yield from [offer] if offer.usual else []


def _move(play: Play, unit: Unit) -> Flow[None]:
    skies = False

    def offers() -> Iterator[Offer | Barred]:
        if is_pinned_down(play, unit):
            yield Barred(
                "normal", "Move", Refusal("engagement", f"{unit} is engaged, so it can only fall back.")
            )
            if not unit.shocked and any(manoeuvres(play, unit, "fall-back", skies=skies)):
                yield Choice("retreat", "Fall back", "fall-back", "It cannot shoot or charge this turn.")
            if any(manoeuvres(play, unit, "fall-back", skies=skies, crossing=True)):
                yield Choice(
                    "escape",
                    "Desperate Escape",
                    "desperate-escape",
                    "It may cross enemies.",
                    "Each model makes a hazard roll.",
                )
        else:
            yield from manoeuvres(play, unit, "normal", skies=skies)
            yield Choice(
                "advance",
                "Advance",
                "advance",
                "D6″ further. It cannot charge, and fires only ASSAULT weapons.",
            )
        if can_fly(play, unit) and not skies:
            yield Choice(
                "skies",
                "Take to the skies",
                "flying",
                f"It crosses all models and terrain, for {skies_cost(play, unit)}″.",
            )
        if all_have(play, unit, "super-heavy-walker") and not all_have(play, unit, permits.MOBILE):
            yield Choice(
                "stride",
                "Smash through terrain",
                "super-heavy-walker",
                warning="On a 1 it is battle-shocked.",
            )
        yield from uses(play, unit.seat, Choosing(unit))
        yield Choice(PASS, "Remain stationary", "remain-stationary")

    strides = False
    while True:
        taken, answer = yield from ask(
            unit.seat, "movement-phase", lambda: f"How does {unit} move?", offers, piece=unit.id
        )
        if isinstance(taken, Use):
            yield from taken.carry_out()
        elif taken.id == "skies":
            skies = True
            play.cited += ["hover"] * (not skies_cost(play, unit))
            play.report("flying", "{} takes to the skies.", unit, seat=unit.seat)
        elif taken.id == "stride":
            strides = True
            play.grant(permits.MOBILE, unit, source="table-ruling")
        else:
            break
        if unit.place != "table" or not play.living(unit):
            return
    if isinstance(taken, Manoeuvre):
        yield from _carry_out(play, taken, answer)
    elif taken.id == "advance":
        yield from _advance(play, unit, skies)
    elif taken.id != PASS:
        yield from _fall_back(play, unit, skies, taken.id == "escape")
    if strides:
        yield from _stumble(play, unit)


def _stumble(play: Play, unit: Unit) -> Flow[None]:
    (face,) = yield from roll(unit.seat, "super-heavy-walker", f"{unit} smashes through")
    play.report(
        "super-heavy-walker", "{} smashes through.", unit, seat=unit.seat, dice=(Die(face, face > 1),)
    )
    if face == 1:
        shock(play, unit)


def _carry_out(play: Play, taken: Manoeuvre, answer: Answer) -> Flow[None]:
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
) -> Flow[None]:
    """Asks where a unit goes, once the kind of move is settled. Rules that grant a move call it too.

    `reach` takes the place of each model's M.
    """

    def offers() -> Iterator[Offer]:
        yield from manoeuvres(play, unit, kind, extra, skies, crossing, reach)
        yield Choice(PASS, "Stay where it is", "moving")

    taken, answer = yield from ask(
        unit.seat, "moving", lambda: f"Where does {unit} go?", offers, piece=unit.id
    )
    if isinstance(taken, Manoeuvre):
        yield from _carry_out(play, taken, answer)


def _advance(play: Play, unit: Unit, skies: bool) -> Flow[None]:
    rolled = yield from Rolled.roll(unit, "advance", f"{unit} advances", 1)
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
    yield from make_move(play, unit, "advance", extra, skies)


def _fall_back(play: Play, unit: Unit, skies: bool, desperate: bool) -> Flow[None]:
    yield from announce(play, FallingBack(unit))
    if desperate and not unit.has("stationary"):
        yield from hazard_rolls(play, unit, len(play.living(unit)), "desperate-escape")
    yield from bury(play)
    if unit.place != "table" or unit.has("stationary"):
        return
    yield from make_move(play, unit, "fall-back", 0, skies, desperate)
    if unit.has("moved"):
        unit.mark("fell-back")
        if desperate and not unit.shocked:
            yield from battle_shock_roll(play, unit)


def surge(play: Play, unit: Unit, inches_allowed: int) -> Flow[None]:
    """Towards the closest enemy unit."""
    survey = play.survey
    enemies = [e for e in play.on_table(1 - unit.seat) if can_fly(play, unit) or not is_aircraft(play, e)]
    if unit.place != "table" or unit.shocked or unit.has("moved") or survey.foes(unit) or not enemies:
        play.report("surge", "{} cannot surge.", unit, seat=unit.seat)
        return
    target = min(enemies, key=partial(survey.gap, unit))

    def formation() -> Formation:
        own = [mover(play, model, "surge", inches_allowed) for model in play.models(unit)]
        others = bystanders(play, unit, "surge", lambda enemy: ENGAGEMENT, [target])
        return Formation(play.space, own, others, Terms(closing="pile-in", must_engage="none"))

    def offers() -> Iterator[Offer]:
        offer = Manoeuvre(
            play, unit, "surge", formation, label=f"Surge up to {inches_allowed}″", ready=True, target=target
        )
        yield from [offer] if offer.usual else []
        yield Choice(PASS, "Stay", "surge")

    taken, answer = yield from ask(unit.seat, "surge", lambda: f"Does {unit} surge?", offers, piece=unit.id)
    if isinstance(taken, Manoeuvre):
        yield from taken.carry_out(answer, "surges")
