"""Starting, playing, uploading and downloading matches."""

from litestar import Response, Router, delete, get, post
from litestar.di import NamedDependency
from litestar.params import JSONBody, RawBody

from wartable.engine import api, record, rulings, secrecy
from wartable.engine.forms import Form
from wartable.engine.game import load_game
from wartable.engine.match import Match
from wartable.engine.scene import Scene
from wartable.engine.schema import convert
from wartable.engine.state import Ruling
from wartable.server import proposals
from wartable.server.guards import COSTLY, OPENING
from wartable.server.hall import Hall
from wartable.server.keys import Rights
from wartable.server.messages import (
    Answering,
    Asking,
    Conceding,
    Delegating,
    Drag,
    NewMatch,
    Overruling,
    Proposal,
    Reach,
    Replying,
    Seating,
    Suggesting,
    Summary,
    Table,
    Turn,
    Update,
)
from wartable.server.routes.bodies import attachment
from wartable.server.routes.games import army_document, scenario_of
from wartable.server.sitting import Sitting
from wartable.server.warming import warm_up_once


@get("/", sync_to_thread=True)
def list_matches(hall: NamedDependency[Hall], holder: NamedDependency[str]) -> list[Summary]:
    return hall.store.summaries(holder)


@post("/", sync_to_thread=True, opt=OPENING)
def start(hall: NamedDependency[Hall], holder: NamedDependency[str], data: JSONBody[NewMatch]) -> Table:
    return hall.open(holder, _new_match(hall, holder, data), data.seats, own_seat=data.own_seat)


@post("/trial", status_code=200, sync_to_thread=True, opt=COSTLY)
def trial(hall: NamedDependency[Hall], holder: NamedDependency[str], data: JSONBody[NewMatch]) -> Scene:
    """The table before the first die or decision. Refuses what starting would refuse, and keeps nothing."""
    return _new_match(hall, holder, data).scene()


def _new_match(hall: Hall, holder: str, data: NewMatch) -> Match:
    game = load_game(data.game)
    warm_up_once(game.id)
    armies = [army_document(hall, holder, game, id) for id in data.armies]
    scenario = scenario_of(game, data.scenario)
    # Manual until the seats are known, so that no die is rolled for someone who has their own.
    return api.new_match(data.game, armies, scenario, data.seed, dice="manual", house_rules=data.house_rules)


@post("/upload", sync_to_thread=True, request_max_body_size=record.MAX_BYTES, opt=OPENING)
def upload(hall: NamedDependency[Hall], holder: NamedDependency[str], body: RawBody) -> Table:
    return hall.upload(holder, body)


@get("/{id:str}", sync_to_thread=True)
def show(hall: NamedDependency[Hall], rights: NamedDependency[Rights]) -> Table:
    return hall.table(rights)


@delete("/{id:str}", sync_to_thread=True)
def remove(hall: NamedDependency[Hall], rights: NamedDependency[Rights]) -> None:
    hall.leave(rights)


@get("/{id:str}/record", sync_to_thread=True)
def download(hall: NamedDependency[Hall], rights: NamedDependency[Rights]) -> Response[bytes]:
    whole = hall.download(rights)
    return attachment(record.encode(whole), " v ".join(whole.sides), "json", "application/json")


@post("/{id:str}/answer", status_code=200)
async def answer(
    hall: NamedDependency[Hall], rights: NamedDependency[Rights], data: JSONBody[Answering]
) -> Update:
    return await hall.answer(rights, data.answer, data.serial)


@post("/{id:str}/bots", status_code=200, sync_to_thread=True, opt=COSTLY)
def let_bots_play(
    hall: NamedDependency[Hall], rights: NamedDependency[Rights], data: JSONBody[Turn]
) -> Update:
    return hall.change(rights, Sitting.let_bots_play, data.serial)


@post("/{id:str}/finish-setup", status_code=200, sync_to_thread=True, opt=COSTLY)
def finish_setup(
    hall: NamedDependency[Hall], rights: NamedDependency[Rights], data: JSONBody[Delegating]
) -> Update:
    return hall.change(
        rights, lambda sitting: sitting.finish_setup(rights.seats, data.stage_only), data.serial
    )


@post("/{id:str}/undo", status_code=200, sync_to_thread=True)
def undo(hall: NamedDependency[Hall], rights: NamedDependency[Rights], data: JSONBody[Turn]) -> Update:
    return hall.change(rights, lambda sitting: sitting.undo(rights.seats), data.serial)


@post("/{id:str}/seats", status_code=200, sync_to_thread=True)
def seat(hall: NamedDependency[Hall], rights: NamedDependency[Rights], data: JSONBody[Seating]) -> Update:
    return hall.change(
        rights, lambda sitting: sitting.change_seat(rights.seats, data.seat, data.settings), data.serial
    )


@post("/{id:str}/ruling", status_code=200, sync_to_thread=True)
def overrule(
    hall: NamedDependency[Hall], rights: NamedDependency[Rights], data: JSONBody[Overruling]
) -> Update:
    ruling = convert(data.draft, Ruling, "The ruling")
    return hall.change(rights, lambda sitting: sitting.overrule(rights.seats, ruling), data.serial)


@post("/{id:str}/reply", status_code=200, sync_to_thread=True)
def reply(hall: NamedDependency[Hall], rights: NamedDependency[Rights], data: JSONBody[Replying]) -> Update:
    return hall.change(rights, lambda sitting: sitting.reply(rights.seats, data.agreed), data.serial)


@post("/{id:str}/concede", status_code=200, sync_to_thread=True)
def concede(
    hall: NamedDependency[Hall], rights: NamedDependency[Rights], data: JSONBody[Conceding]
) -> Update:
    return hall.change(rights, lambda sitting: sitting.concede(rights.seats, data.seat), data.serial)


@post("/{id:str}/ruling-form", status_code=200, sync_to_thread=True)
def ruling_form(
    hall: NamedDependency[Hall], rights: NamedDependency[Rights], data: JSONBody[Overruling]
) -> Form:
    with hall.at(rights, data.serial) as sitting:
        match = sitting.match
        return rulings.form(match.game.rulings, secrecy.in_public(match.origin, match.run).play, data.draft)


@post("/{id:str}/drag", status_code=200, sync_to_thread=True)
def drag(hall: NamedDependency[Hall], rights: NamedDependency[Rights], data: JSONBody[Drag]) -> Proposal:
    with hall.at(rights, data.serial) as sitting:
        return proposals.for_drag(sitting.view(rights.seats), data)


@post("/{id:str}/reach", status_code=200, sync_to_thread=True)
def reach(hall: NamedDependency[Hall], rights: NamedDependency[Rights], data: JSONBody[Asking]) -> Reach:
    with hall.at(rights, data.serial) as sitting:
        return proposals.reach(sitting.view(rights.seats), data.option)


@post("/{id:str}/suggestion", status_code=200, sync_to_thread=True, opt=COSTLY)
def suggest(
    hall: NamedDependency[Hall], rights: NamedDependency[Rights], data: JSONBody[Suggesting]
) -> Proposal:
    with hall.at(rights, data.serial) as sitting:
        return proposals.suggested(sitting.view(rights.seats), sitting.random(), data.placed)


_FILING = [list_matches, start, trial, upload, show, remove, download]
_PLAYING = [answer, let_bots_play, finish_setup, undo, seat, overrule, reply, concede]
_THINKING = [ruling_form, drag, reach, suggest]
ROUTER = Router("/matches", route_handlers=[*_FILING, *_PLAYING, *_THINKING])
