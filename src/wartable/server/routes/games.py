"""Games, their forms, and stored armies."""

import msgspec
from litestar import Response, Router, delete, get, post, put
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody, RawBody

from wartable.bots import BUILT_IN
from wartable.bots.levels import LEVELS
from wartable.engine import api, files
from wartable.engine.files import Document
from wartable.engine.forms import Draft, Form, FormKind
from wartable.engine.game import AnyGame, Scenario, game_ids, load_game
from wartable.engine.lists import MAX_LIST_BYTES
from wartable.engine.names import find
from wartable.server.database import NotFound
from wartable.server.guards import COSTLY, OPENING
from wartable.server.hall import Hall
from wartable.server.messages import Army, Exported, GameInfo, Pasted
from wartable.server.routes.bodies import attachment


@get("/", sync_to_thread=True)
def list_games() -> list[GameInfo]:
    return [
        GameInfo(
            id=game.id,
            name=game.name,
            summary=game.summary,
            primer=list(game.primer),
            art=dict(game.art),
            scenarios=list(game.scenarios),
            course=list(game.course),
            windows=list(game.windows),
            rules=list(game.rules),
            bots=list(LEVELS),
            lab_bots=list(BUILT_IN),
            credits=list(game.credits),
            list_makers=game.list_makers,
        )
        for game in map(load_game, game_ids())
    ]


@post("/{game:str}/forms/{kind:str}", status_code=200, sync_to_thread=True, opt=COSTLY)
def fill_form(
    hall: NamedDependency[Hall],
    holder: NamedDependency[str],
    game: FromPath[str],
    kind: FromPath[FormKind],
    data: JSONBody[Draft],
) -> Form:
    rules = load_game(game)
    return (
        rules.odds_form(data, _documents(hall, holder, rules)) if kind == "odds" else rules.form(kind, data)
    )


@post(
    "/{game:str}/files/{kind:str}",
    status_code=200,
    request_max_body_size=MAX_LIST_BYTES,
    sync_to_thread=True,
    opt=COSTLY,
)
def read_file(game: FromPath[str], kind: FromPath[FormKind], body: RawBody) -> Form:
    rules = load_game(game)
    document = api.parse_army(body, "The file", [rules] if kind == "army" else [])
    return rules.form(kind, api.find_army(rules, document).data)


@post(
    "/{game:str}/lists",
    status_code=200,
    request_max_body_size=MAX_LIST_BYTES,
    sync_to_thread=True,
    opt=COSTLY,
)
def read_list(game: FromPath[str], body: RawBody) -> Pasted:
    """Keeps nothing."""
    rules = load_game(game)
    if not (reading := rules.read_list(api.list_text(body, "The list"), "The list")):
        raise api.no_list("This", [rules])
    return Pasted(reading, rules.check_army(Document(reading.draft, "The list", notes=reading.notes), None))


@get("/{game:str}/armies/{id:str}/text", sync_to_thread=True)
def write_list(
    hall: NamedDependency[Hall], holder: NamedDependency[str], game: FromPath[str], id: FromPath[str]
) -> Exported:
    rules = load_game(game)
    return Exported(rules.write_list(army_document(hall, holder, rules, id)))


@post("/{game:str}/scenarios", status_code=200, sync_to_thread=True, opt=COSTLY)
def read_scenario(game: FromPath[str], body: RawBody) -> Scenario:
    """Checks a scenario file, and keeps nothing."""
    return api.find_scenario(load_game(game), files.parse(body, "The file"))


@get("/{game:str}/scenarios/{id:str}/file", sync_to_thread=True)
def download_scenario(game: FromPath[str], id: FromPath[str]) -> Response[bytes]:
    rules = load_game(game)
    scenario = scenario_of(rules, id)
    if not scenario.terms:
        raise NotFound(f"{rules.name} has no scenario files.")
    content = msgspec.toml.encode({"game": rules.id} | scenario.terms)
    return attachment(content, scenario.name, "toml", "application/toml")


def scenario_of(game: AnyGame, scenario: str | Draft) -> Scenario:
    """Never a file: nothing from the network may name a path."""
    if isinstance(scenario, str):
        return find(scenario, {known.id: known for known in game.scenarios}, "scenario")
    return api.find_scenario(game, scenario)


@get("/{game:str}/armies", sync_to_thread=True)
def list_armies(hall: NamedDependency[Hall], holder: NamedDependency[str], game: FromPath[str]) -> list[Army]:
    rules = load_game(game)
    return [_army(rules, id, document) for id, document in _documents(hall, holder, rules).items()]


@post("/{game:str}/armies", sync_to_thread=True, opt=OPENING)
def add_army(
    hall: NamedDependency[Hall], holder: NamedDependency[str], game: FromPath[str], data: JSONBody[Draft]
) -> Army:
    rules = load_game(game)
    tidy = rules.form("army", data).draft
    return _army(rules, hall.store.add_army(holder, rules.id, tidy), Document(tidy, "The army"))


@put("/{game:str}/armies/{id:str}", sync_to_thread=True)
def change_army(
    hall: NamedDependency[Hall],
    holder: NamedDependency[str],
    game: FromPath[str],
    id: FromPath[str],
    data: JSONBody[Draft],
) -> Army:
    rules = load_game(game)
    check_owns(hall, holder, rules, id)
    tidy = rules.form("army", data).draft
    hall.store.change_army(id, tidy)
    return _army(rules, id, Document(tidy, "The army"))


@delete("/{game:str}/armies/{id:str}", sync_to_thread=True)
def delete_army(
    hall: NamedDependency[Hall], holder: NamedDependency[str], game: FromPath[str], id: FromPath[str]
) -> None:
    check_owns(hall, holder, load_game(game), id)
    hall.store.release_army(holder, id)


@get("/{game:str}/armies/{id:str}/file", sync_to_thread=True)
def download_army(
    hall: NamedDependency[Hall], holder: NamedDependency[str], game: FromPath[str], id: FromPath[str]
) -> Response[bytes]:
    draft = army_document(hall, holder, load_game(game), id).data
    return attachment(msgspec.toml.encode(draft), draft["name"], "toml", "application/toml")


def army_document(hall: Hall, holder: str, game: AnyGame, id: str) -> Document:
    """Never a file: nothing from the network may name a path."""
    if document := _documents(hall, holder, game).get(id):
        return document
    raise NotFound("There is no such army. It may have been deleted.")


def _documents(hall: Hall, holder: str, game: AnyGame) -> dict[str, Document]:
    """Messages about an army call it by its name, as a player never sees its id."""
    drafts = hall.store.armies(holder, game.id) | {id: document.data for id, document in game.armies.items()}
    return {id: Document(draft, draft["name"] or "The army") for id, draft in drafts.items()}


def check_owns(hall: Hall, holder: str, game: AnyGame, id: str) -> None:
    if id not in hall.store.armies(holder, game.id):
        raise NotFound("There is no such army of your own. It may have been deleted.")


def _army(game: AnyGame, id: str, document: Document) -> Army:
    return Army(id, id in game.armies, game.check_army(document, None), document.data)


ROUTER = Router(
    "/games",
    route_handlers=[
        list_games,
        fill_form,
        read_file,
        read_list,
        write_list,
        read_scenario,
        download_scenario,
        list_armies,
        add_army,
        change_army,
        delete_army,
        download_army,
    ],
)
