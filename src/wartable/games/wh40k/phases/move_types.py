"""Normal moves, advances, falling back and surges, in any phase (09.05 to 09.07, 21)."""

from collections.abc import Iterator
from functools import partial

from wartable.engine.decisions import PASS, Answer
from wartable.engine.events import Modifier, Working
from wartable.engine.flow import Choice, Flow, Offer, ask
from wartable.games.wh40k import reserves, transports
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.announcing import announce
from wartable.games.wh40k.abilities.holding import (
    any_has,
    holds,
    is_loosely_held,
    move_of,
    roll_changes,
)
from wartable.games.wh40k.abilities.moments import FallingBack, MoveKind
from wartable.games.wh40k.attacks.changes import on, reroll_of
from wartable.games.wh40k.attacks.dice import Rolled
from wartable.games.wh40k.attacks.wounds import hazard_rolls
from wartable.games.wh40k.deaths import bury
from wartable.games.wh40k.ground.formations import Formation, Terms
from wartable.games.wh40k.morale import battle_shock_roll
from wartable.games.wh40k.moves import (
    OVERSIZED,
    Manoeuvre,
    bystanders,
    can_fly,
    is_aircraft,
    middle,
    movers,
    wards,
)
from wartable.games.wh40k.phases.pace import roll_move
from wartable.games.wh40k.picking import Weighed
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


def carry_out(play: Play, taken: Manoeuvre, answer: Answer) -> Flow[None]:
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
    committed: bool = False,
) -> Flow[None]:
    """Asks where a unit goes, once the kind of move is settled. Rules that grant a move call it too.

    `reach` takes the place of each model's M. A unit that is `committed` must go if it can.
    """
    if not can_move(play, unit) or (kind == "normal" and (unit.has("moved") or is_pinned_down(play, unit))):
        play.report("moving", "{} cannot move now.", unit, seat=unit.seat)
        return
    if reach is None:
        yield from roll_move(play, unit)

    def offers() -> Iterator[Offer]:
        ways = list(manoeuvres(play, unit, kind, extra, skies, crossing, reach, mobile))
        yield from ways
        if not (ways and committed):
            yield Choice(PASS, "Stay where it is", "moving")

    taken, answer = yield from ask(
        unit.seat, "moving", lambda: f"Where does {unit} go?", offers, piece=unit.id
    )
    if isinstance(taken, Manoeuvre):
        yield from carry_out(play, taken, answer)


def advance(play: Play, unit: Unit, skies: bool, mobile: bool) -> Flow[None]:
    rolled = yield from Rolled.roll(play, unit, "advance", f"{unit} advances", 1)
    poor, gain = rolled.fresh(lambda face: face < 6), 3.5 - rolled.faces[0]
    if not reroll_of("advance", roll_changes(play, unit, "advance")):
        yield from rolled.offer_reroll(play, "advance", poor, gain)
    elif poor and (yield from _tries_again(unit, rolled.faces[0], gain)):
        yield from rolled.again(poor)
    modifiers = tuple(Modifier(c.rule, c.value) for c in on("advance", roll_changes(play, unit, "advance")))
    extra = max(1, rolled.faces[0] + sum(each.value for each in modifiers))
    unit.mark("advanced")
    working = Working("advance", "D6", modifiers, f"+{extra}″")
    play.report(
        "advance", "{} makes an advance roll.", unit, seat=unit.seat, dice=rolled.shown(), working=working
    )
    yield from make_move(play, unit, "advance", extra, skies, mobile=mobile)


def _tries_again(unit: Unit, face: int, gain: float) -> Flow[bool]:
    offers = (
        Weighed(PASS, f"Keep the {face}", "advance", lambda: 0),
        Weighed(
            "re-roll",
            "Roll again",
            "re-rolls",
            lambda: gain,
            f"It is free, and {(6 - face) / 6:.0%} to do better.",
        ),
    )
    prompt = f"{unit} rolls a {face} to advance."
    taken, _ = yield from ask(
        unit.seat, "re-rolls", prompt.__str__, lambda: offers, piece=unit.id, window="advance"
    )
    return taken.id != PASS


def fall_back(play: Play, unit: Unit, skies: bool, mobile: bool, desperate: bool) -> Flow[None]:
    enemy = play.state.sides[1 - unit.seat]
    used = enemy.used
    yield from announce(play, FallingBack(unit))
    if desperate and not unit.has("stationary"):
        yield from hazard_rolls(play, unit, len(play.living(unit)), "desperate-escape")
    yield from bury(play)
    if unit.place != "table" or unit.has("stationary"):
        return
    # Until dice are rolled or the enemy reacts, it costs nobody anything to think again.
    committed = desperate or enemy.used != used
    yield from make_move(
        play, unit, "fall-back", skies=skies, crossing=desperate, mobile=mobile, committed=committed
    )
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
