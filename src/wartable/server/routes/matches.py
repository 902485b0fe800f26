"""Starting, playing, uploading and downloading matches."""

from typing import Final

from litestar import Response, Router, delete, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody, RawBody

from wartable.engine import api, record, rulings
from wartable.engine.forms import Form
from wartable.engine.game import load_game
from wartable.engine.match import Match
from wartable.engine.scene import Scene
from wartable.engine.schema import convert
from wartable.engine.state import Ruling
from wartable.server import proposals
from wartable.server.hall import Hall
from wartable.server.messages import (
    Answering,
    Asking,
    Delegating,
    Drag,
    NewMatch,
    Overruling,
    Proposal,
    Reach,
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

MOST_LISTED: Final = 200


@get("/", sync_to_thread=True)
def list_matches(hall: NamedDependency[Hall]) -> list[Summary]:
    return hall.store.summaries(MOST_LISTED)


@post("/", sync_to_thread=True)
def start(hall: NamedDependency[Hall], data: JSONBody[NewMatch]) -> Table:
    return hall.open(_new_match(hall, data), data.seats)


@post("/trial", status_code=200, sync_to_thread=True)
def trial(hall: NamedDependency[Hall], data: JSONBody[NewMatch]) -> Scene:
    """The table before the first die or decision. Refuses what starting would refuse, and keeps nothing."""
    return _new_match(hall, data).scene()


def _new_match(hall: Hall, data: NewMatch) -> Match:
    game = load_game(data.game)
    warm_up_once(game.id)
    armies = [army_document(hall, game, id) for id in data.armies]
    scenario = scenario_of(game, data.scenario)
    # Manual until the seats are known, so that no die is rolled for someone who has their own.
    return api.new_match(data.game, armies, scenario, data.seed, dice="manual", house_rules=data.house_rules)


@post("/upload", sync_to_thread=True, request_max_body_size=record.MAX_BYTES)
def upload(hall: NamedDependency[Hall], body: RawBody) -> Table:
    return hall.upload(body)


@get("/{id:str}", sync_to_thread=True)
def show(hall: NamedDependency[Hall], id: FromPath[str]) -> Table:
    with hall.at(id) as sitting:
        return sitting.table()


@delete("/{id:str}", sync_to_thread=True)
def remove(hall: NamedDependency[Hall], id: FromPath[str]) -> None:
    hall.delete(id)


@get("/{id:str}/record", sync_to_thread=True)
def download(hall: NamedDependency[Hall], id: FromPath[str]) -> Response[bytes]:
    whole = hall.download(id)
    return attachment(record.encode(whole), " v ".join(whole.sides), "json", "application/json")


@post("/{id:str}/answer", status_code=200, sync_to_thread=True)
def answer(hall: NamedDependency[Hall], id: FromPath[str], data: JSONBody[Answering]) -> Update:
    return hall.change(id, data.serial, lambda sitting: sitting.answer(data.answer))


@post("/{id:str}/bots", status_code=200, sync_to_thread=True)
def let_bots_play(hall: NamedDependency[Hall], id: FromPath[str], data: JSONBody[Turn]) -> Update:
    return hall.change(id, data.serial, Sitting.let_bots_play)


@post("/{id:str}/finish-setup", status_code=200, sync_to_thread=True)
def finish_setup(hall: NamedDependency[Hall], id: FromPath[str], data: JSONBody[Delegating]) -> Update:
    return hall.change(id, data.serial, lambda sitting: sitting.finish_setup(data.stage_only))


@post("/{id:str}/undo", status_code=200, sync_to_thread=True)
def undo(hall: NamedDependency[Hall], id: FromPath[str], data: JSONBody[Turn]) -> Update:
    return hall.change(id, data.serial, Sitting.undo)


@post("/{id:str}/seats", status_code=200, sync_to_thread=True)
def seat(hall: NamedDependency[Hall], id: FromPath[str], data: JSONBody[Seating]) -> Update:
    return hall.change(id, data.serial, lambda sitting: sitting.seat(data.seats))


@post("/{id:str}/ruling", status_code=200, sync_to_thread=True)
def overrule(hall: NamedDependency[Hall], id: FromPath[str], data: JSONBody[Overruling]) -> Update:
    ruling = convert(data.draft, Ruling, "The ruling")
    return hall.change(id, data.serial, lambda sitting: sitting.overrule(ruling))


@post("/{id:str}/ruling-form", status_code=200, sync_to_thread=True)
def ruling_form(hall: NamedDependency[Hall], id: FromPath[str], data: JSONBody[Overruling]) -> Form:
    with hall.at(id, data.serial) as sitting:
        return rulings.form(sitting.match.game.rulings, sitting.match.view().play, data.draft)


@post("/{id:str}/drag", status_code=200, sync_to_thread=True)
def drag(hall: NamedDependency[Hall], id: FromPath[str], data: JSONBody[Drag]) -> Proposal:
    with hall.at(id, data.serial) as sitting:
        return proposals.for_drag(sitting.view(), data)


@post("/{id:str}/reach", status_code=200, sync_to_thread=True)
def reach(hall: NamedDependency[Hall], id: FromPath[str], data: JSONBody[Asking]) -> Reach:
    with hall.at(id, data.serial) as sitting:
        return proposals.reach(sitting.view(), data.option)


@post("/{id:str}/suggestion", status_code=200, sync_to_thread=True)
def suggest(hall: NamedDependency[Hall], id: FromPath[str], data: JSONBody[Suggesting]) -> Proposal:
    with hall.at(id, data.serial) as sitting:
        return proposals.suggested(sitting.view(), sitting.random(), data.placed)


_FILING = [list_matches, start, trial, upload, show, remove, download]
_PLAYING = [answer, let_bots_play, finish_setup, undo, seat, overrule]
_THINKING = [ruling_form, drag, reach, suggest]
ROUTER = Router("/matches", route_handlers=[*_FILING, *_PLAYING, *_THINKING])
