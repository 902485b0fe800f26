"""The table companion: starting one, its taps and its odds, reference cards, and the service worker."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Final

from litestar import Response, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct

from wartable.engine import api, companion_taps
from wartable.engine.companion import Companion
from wartable.engine.companion_panels import OneOf, Panel
from wartable.engine.companion_taps import Tap
from wartable.engine.errors import IllegalAnswer, InputError
from wartable.engine.events import Event
from wartable.engine.forms import Draft, Field, Form, Group, Rows
from wartable.engine.game import ArmyCheck, load_game
from wartable.engine.match import Match
from wartable.engine.rules import Rule
from wartable.engine.scene import Card, Scene
from wartable.engine.state import Outcome
from wartable.server.database import NotFound
from wartable.server.guards import COSTLY, OPENING
from wartable.server.hall import Hall
from wartable.server.keys import Rights
from wartable.server.messages import Seat, SeatNumber
from wartable.server.routes.games import army_document, scenario_of
from wartable.server.sitting import Sitting

WORKER: Final = Path(__file__).parents[1] / "static" / "worker.js"
MOST_TAPS_AT_ONCE: Final = 40
STEPS_IN_THE_LOG: Final = 60


class NewCompanion(Struct):
    game: str
    scenario: str | Draft
    army: str
    opponent: str | None = None
    seat: SeatNumber = 0  # that of `army`
    house_rules: Draft = {}


class Started(Struct):
    id: str


class Tapping(Struct):
    taps: Annotated[tuple[Tap, ...], Meta(max_length=MOST_TAPS_AT_ONCE)]


class Untapping(Struct):
    tap: str


class Tapped(Struct, tag="tapped"):
    """Sent on the match's socket. A page with an older desk then asks for this one."""

    version: int


class Desk(Struct):
    """All that a companion shows. `refused` has the reason for each tap just sent that could not be made."""

    game: str
    version: int
    begun: bool
    sides: tuple[str, str]
    yours: tuple[int, ...]
    panels: list[Panel]
    plan: Scene
    log: list[Event]
    last_tap: str | None
    outcome: Outcome | None
    own_rules: tuple[Rule, ...]
    refused: dict[str, str]


class Deck(Struct):
    """An army's reference cards."""

    check: ArmyCheck
    cards: list[Card]
    own_rules: tuple[Rule, ...]


@post("/companions", sync_to_thread=True, opt=OPENING)
def start_companion(
    hall: NamedDependency[Hall], holder: NamedDependency[str], data: JSONBody[NewCompanion]
) -> Started:
    game = load_game(data.game)
    own = army_document(hall, holder, game, data.army)
    other = None if data.opponent is None else army_document(hall, holder, game, data.opponent)
    scenario = scenario_of(game, data.scenario)
    match = api.new_companion(game.id, own, other, scenario, seat=data.seat, house_rules=data.house_rules)
    # The other seat stays open for a second phone. Either seat may tap anything.
    return Started(hall.open(holder, match, (Seat(), Seat()), own_seat=data.seat).id)


@get("/companions/{id:str}", sync_to_thread=True)
def show_desk(hall: NamedDependency[Hall], rights: NamedDependency[Rights]) -> Desk:
    return _desk(hall, rights, {})


@post("/companions/{id:str}/taps", status_code=200, sync_to_thread=True)
def tap(hall: NamedDependency[Hall], rights: NamedDependency[Rights], data: JSONBody[Tapping]) -> Desk:
    refused = {}

    def make(sitting: Sitting) -> None:
        companion, run = _companion_of(sitting.match), sitting.match.run
        panels = companion.pad(run.play, shown=False).panels if run.is_secret else []
        barred = _secrets_of_others(hall, rights, panels)
        for each in data.taps:
            if each.key.partition("=")[0] in barred:
                refused[each.id] = "Your opponent makes that choice, on their own phone."
                continue
            try:
                companion_taps.make_tap(sitting.match, each, rights.seats[0])
            except IllegalAnswer as error:
                refused[each.id] = error.reason
            except InputError as error:
                refused[each.id] = str(error)

    hall.change(rights, make)
    return _announced(hall, rights, refused)


@post("/companions/{id:str}/undo", status_code=200, sync_to_thread=True)
def untap(hall: NamedDependency[Hall], rights: NamedDependency[Rights], data: JSONBody[Untapping]) -> Desk:
    def take_back(sitting: Sitting) -> None:
        _companion_of(sitting.match)
        companion_taps.undo_tap(sitting.match, data.tap)

    hall.change(rights, take_back)
    return _announced(hall, rights, {})


@post("/companions/{id:str}/attack", status_code=200, sync_to_thread=True, opt=COSTLY)
def attack(hall: NamedDependency[Hall], rights: NamedDependency[Rights], data: JSONBody[Draft]) -> Form:
    with hall.at(rights) as sitting:
        match = sitting.match.fork()  # taps need not wait for the odds
    return _companion_of(match).attack_form(match.run.play, data)


@get("/games/{game:str}/armies/{army:str}/cards", sync_to_thread=True, opt=COSTLY)
def show_deck(
    hall: NamedDependency[Hall], holder: NamedDependency[str], game: FromPath[str], army: FromPath[str]
) -> Deck:
    """They are the army builder's cards, so an army that is not yet legal has them too."""
    rules = load_game(game)
    document = army_document(hall, holder, rules, army)
    form = rules.form("army", document.data)
    cards = list(_cards(form.fields))
    with suppress(InputError):  # the game has no companion, or the list is too unfinished to play
        cards += rules.companion().army_cards(document)
    return Deck(rules.check_army(document, None), cards, form.own_rules)


@get("/worker.js", include_in_schema=False, sync_to_thread=True)
def worker() -> Response[bytes]:
    """A service worker may only control what is at or below its own address."""
    if not WORKER.exists():
        raise NotFound("The browser client is not built.")
    return Response(WORKER.read_bytes(), media_type="text/javascript", headers={"Cache-Control": "no-cache"})


def _cards(fields: Iterable[Field]) -> Iterator[Card]:
    for field in fields:
        if isinstance(field, Group):
            yield from _cards(field.fields)
        for row in field.rows if isinstance(field, Rows) else ():
            if row.card:
                yield row.card
            yield from _cards(row.fields)


def _companion_of(match: Match) -> Companion[Any]:
    if not isinstance(match.game, Companion):
        raise InputError("That game is played on the board, and has no companion.")
    return match.game


def _secrets_of_others(hall: Hall, rights: Rights, panels: Iterable[Panel]) -> set[str]:
    """The keys of the secret choices that are for another browser to make."""
    seats = {
        control.key: panel.seat
        for panel in panels
        for control in panel.controls
        if isinstance(control, OneOf) and control.secret
    }
    at_hand = (*rights.seats, *hall.store.access.vacant(rights.match)) if seats else ()
    return {key for key, seat in seats.items() if seat not in at_hand}


def _desk(hall: Hall, rights: Rights, refused: dict[str, str]) -> Desk:
    with hall.at(rights) as sitting:
        match = sitting.match
        companion, play = _companion_of(match), match.run.play
        frames = (
            frame for step in match.steps[-STEPS_IN_THE_LOG:] for frame in step.told(companion, match.origin)
        )
        panels = companion.pad(play).panels
        barred = _secrets_of_others(hall, rights, panels)
        for panel in panels:
            panel.controls = [control for control in panel.controls if control.key not in barred]
        return Desk(
            game=companion.game.id,
            version=companion_taps.version(match),
            begun=companion.has_begun(play),
            sides=play.setup.sides,
            yours=rights.seats,
            panels=panels,
            plan=companion.scene(play, None),
            log=[frame.event for frame in frames if frame.event],
            last_tap=companion_taps.last_tap(match),
            outcome=match.outcome,
            own_rules=play.setup.own_rules,
            refused=refused,
        )


def _announced(hall: Hall, rights: Rights, refused: dict[str, str]) -> Desk:
    desk = _desk(hall, rights, refused)
    hall.gallery.tell(rights.match, lambda _: Tapped(desk.version))
    return desk


ROUTES = [start_companion, show_desk, tap, untap, attack, show_deck]
