"""Buying and placing terrain with scenery points."""

from collections.abc import Iterator, Sequence
from typing import Final

from msgspec import structs

from wartable.engine.decisions import PASS
from wartable.engine.events import Die
from wartable.engine.flow import Choice, Flow, Offer, ask, roll
from wartable.engine.rolloff import roll_off
from wartable.games.damocles.play import Play
from wartable.games.damocles.setup.landmarks import landmarks
from wartable.games.damocles.setup.pieces import Build, rate
from wartable.games.damocles.sites import (
    BLOCKERS,
    BUILDINGS,
    ELEMENTS,
    KINDS,
    MOST_FLOORS,
    POSITIONS,
    Kind,
    Role,
    Site,
    name_of,
    sizes,
    usual_element,
)
from wartable.games.damocles.state import with_seat
from wartable.games.damocles.terms import ATTACKER, DEFENDER, Method, Purchase

STAGE: Final = "the terrain"
REROLL_UP_TO: Final = 5
_BUYER: Final = {"defensive": DEFENDER, "offensive": ATTACKER}


def landmarks_step(play: Play) -> Flow[bool]:
    state, terms = play.state, play.terms
    if play.river:
        play.report("river", "A river crosses the table.")
    choices: list[tuple[Site, Kind]] = []
    for number, site in landmarks(play):
        state.sites += (site,)
        play.changed()
        play.report(site.kind, "The scenario places {}.", site)
        if other := terms.landmarks[number - 1].or_kind:
            choices.append((site, other))
    # Asked once all stand, so that a preview of the map shows them.
    for turn, (site, other) in enumerate(choices):
        yield from _either(play, turn % 2, site, other)
    if terms.night == "rolled":
        (face,) = yield from roll(ATTACKER, "night", "The length of the night")
        state.night_until = face
        play.report("night", "Night lasts until the end of round {}.", face, dice=(Die(face),))
    elif terms.night == "always":
        state.night_until = play.house.round_limit
        play.report("night", "Night lasts for the whole battle.")
    if terms.confusion:
        play.report("confusion", "Every control roll in this battle has one die more.")
    if terms.surprise:
        play.report("surprise", "{} is taken by surprise, until round 2.", play.side(DEFENDER))
    return False


def _either(play: Play, seat: int, site: Site, other: Kind) -> Flow[None]:
    offers = [Choice(f"kind:{kind}", name_of(kind), kind) for kind in (site.kind, other)]
    rule, prompt = "terrain-placement", f"Keep {site}, or make it a {name_of(other)}?"
    taken, _ = yield from ask(seat, rule, lambda: prompt, lambda: offers, setup=True, stage=STAGE)
    if taken.id == f"kind:{other}":
        wounds = play.house.terrain[other].wounds * site.rooms[0]
        site = play.replace_site(site, kind=other, element=usual_element(other), wounds=wounds)
        play.report(rule, "{} makes it {}.", play.side(seat), site, seat=seat)


def terrain_step(play: Play) -> Flow[bool]:
    state, purchases = play.state, play.terms.terrain
    if state.purchase >= len(purchases):
        return False
    purchase = purchases[state.purchase]
    if state.turn is None:
        yield from _open(play, purchase)
    elif not any(state.scenery):
        state.purchase, state.turn = state.purchase + 1, None
    else:
        seat = state.turn if state.scenery[state.turn] else 1 - state.turn
        state.turn = 1 - seat
        yield from (_choose if purchase.method in _BUYER else _roll_for)(play, seat, purchase.method)
    return True


def _open(play: Play, purchase: Purchase) -> Flow[None]:
    state, method = play.state, purchase.method
    points = purchase.points * (play.setup.size if purchase.scaled else 1)
    faces = (yield from roll(0, method, "Scenery points", points)) if purchase.rolled else ()
    points, buyer = sum(faces) or points, _BUYER.get(method)
    state.scenery = (points * (buyer != 1), points * (buyer != 0))
    who = "Each side" if buyer is None else play.side(buyer)
    play.report(method, "{} has {} scenery points.", who, points, heading=True, dice=tuple(map(Die, faces)))
    state.turn = (
        (yield from roll_off(play, "terrain-roll", "places terrain first")) if buyer is None else buyer
    )


def _forfeit(play: Play, seat: int) -> None:
    play.state.scenery = with_seat(play.state.scenery, seat, 0)


def _may_block(play: Play, seat: int) -> bool:
    return sum(site.kind in BLOCKERS and site.seat == seat for site in play.state.sites) < play.setup.size


def _builds(play: Play, seat: int, method: Method, kind: Kind, role: Role = "") -> list[Build]:
    builds = []
    for rooms in sizes(kind):
        if not (build := Build(play, seat, method, kind, rooms, role)).is_possible:
            break
        builds.append(build)
    return builds


def _roll_for(play: Play, seat: int, method: Method, rerolled: bool = False) -> Flow[None]:
    side, sides = play.side(seat), 5 if play.house.beginners_terrain else 10
    (face,) = yield from roll(seat, "terrain-roll", f"{side}'s terrain roll", sides=sides)
    kind = KINDS[face - 1]
    play.report(
        "terrain-roll", "{} rolls for terrain: {}.", side, name_of(kind), seat=seat, dice=(Die(face),)
    )
    if kind in BLOCKERS and not _may_block(play, seat):
        play.report("blockers", "It has placed all the Blockers that it may, and rolls again.", seat=seat)
        return (yield from _roll_for(play, seat, method, rerolled))
    builds = _builds(play, seat, method, kind)
    again = [Choice("reroll", "Roll again", "terrain-reroll")] * (
        method == "disputed-land" and face <= REROLL_UP_TO and not rerolled
    )
    give_up = [Choice(PASS, "Stop", "terrain-roll", "It cannot be placed")] * (not builds)
    taken = yield from _build(play, seat, method, [*builds, *again, *give_up])
    if taken == "reroll":
        play.cited.append("terrain-reroll")
        yield from _roll_for(play, seat, method, rerolled=True)
    elif taken == PASS:
        _forfeit(play, seat)
        play.report(
            "terrain-roll", "{} cannot place it, and loses its other scenery points.", side, seat=seat
        )
    return None


def _choose(play: Play, seat: int, method: Method) -> Flow[None]:
    role = play.hook.role_wanted(play) if seat == DEFENDER else ""
    kinds = POSITIONS if role else [kind for kind in KINDS if kind not in BLOCKERS or _may_block(play, seat)]
    possible = (kind for kind in kinds if Build(play, seat, method, kind, 1, role).is_possible)
    offers = [
        Choice(f"kind:{kind}", name_of(kind), kind, f"From {play.house.terrain[kind].cost} scp")
        for kind in possible
    ]
    offers += [Choice(PASS, "Buy no more", method)] * (not role or not offers)
    prompt = f"You have {play.state.scenery[seat]} scenery points. " + (
        "Buy the objective." if role else "What do you buy?"
    )
    taken, _ = yield from ask(seat, method, lambda: prompt, lambda: offers, setup=True, stage=STAGE)
    if kind := next((kind for kind in kinds if taken.id == f"kind:{kind}"), None):
        yield from _build(play, seat, method, _builds(play, seat, method, kind, role))
    else:
        _forfeit(play, seat)


def _build(play: Play, seat: int, method: Method, offers: Sequence[Offer]) -> Flow[str]:
    """Returns the id of the offer taken."""
    state, prompt = play.state, f"Place the terrain. You have {play.state.scenery[seat]} scenery points."
    taken, answer = yield from ask(seat, method, lambda: prompt, lambda: offers, setup=True, stage=STAGE)
    if isinstance(taken, Build):
        assert answer.pose
        site = structs.replace(taken.site(answer.pose), id=play.new_id("t"))
        state.sites += (site,)
        _pay(play, seat, taken.cost(answer.pose))
        play.cited += ["terrain-placement", site.kind]
        play.report(method, "{} places {}.", play.side(seat), site, seat=seat)
        yield from _fit_out(play, seat, site, rate(play, method, seat, site.at))
    return taken.id


def _pay(play: Play, seat: int, cost: int) -> None:
    play.state.scenery = with_seat(play.state.scenery, seat, play.state.scenery[seat] - cost)
    play.changed()


def _with_a_room_more(site: Site) -> tuple[int, ...]:
    """Only the top floor may have fewer Rooms than the ground."""
    *below, highest = site.rooms
    return (*below, highest + 1) if below and highest < site.rooms[0] else (*site.rooms, 1)


def _fit_out(play: Play, seat: int, site: Site, times: int) -> Flow[None]:
    room_cost, hill_cost = play.ground(site).upper_cost * times, site.rooms[0] * times

    def offers() -> Iterator[Choice]:
        budget = play.state.scenery[seat]
        yield Choice(PASS, f"Done, as {site.element.title()}", "elements")
        if site.kind in BUILDINGS and room_cost <= budget and len(_with_a_room_more(site)) <= MOST_FLOORS:
            yield Choice("room", "Add an upper Room", "floors", f"{room_cost} of {budget} scp")
        if site.kind in POSITIONS and not site.raised and hill_cost <= budget:
            yield Choice("raise", "Raise it by 1″", "high-ground", f"{hill_cost} of {budget} scp")
        yield from (
            Choice(f"element:{e}", f"Done, as {e.title()}", "elements") for e in ELEMENTS if e != site.element
        )

    prompt = f"Finish {site}."
    while True:
        taken, _ = yield from ask(seat, "elements", lambda: prompt, offers, setup=True, stage=STAGE)
        if taken.id == "room":
            site = play.replace_site(site, rooms=_with_a_room_more(site))
            _pay(play, seat, room_cost)
            play.report("floors", "It gains an upper Room.", seat=seat)
        elif taken.id == "raise":
            site = play.replace_site(site, raised=True)
            _pay(play, seat, hill_cost)
            play.report("high-ground", "It is raised by 1″.", seat=seat)
        else:
            site = play.replace_site(site, element=taken.id.partition(":")[2] or site.element)
            play.report("elements", "Its element is {}.", site.element.title(), seat=seat)
            return
