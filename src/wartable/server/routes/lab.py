"""Starting, following and exporting studies, and opening their games."""

from contextlib import closing
from typing import Annotated, Final

from litestar import Response, delete, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct, structs

from wartable.bots import BUILT_IN
from wartable.engine import record
from wartable.engine.files import Document
from wartable.engine.forms import Draft
from wartable.engine.game import load_game
from wartable.engine.names import find
from wartable.engine.studying import Purchase
from wartable.lab import export
from wartable.lab.plan import MAX_ENTRANTS, read_plan
from wartable.lab.report import Kind
from wartable.server.database import NotFound
from wartable.server.guards import COSTLY, OPENING
from wartable.server.hall import Hall
from wartable.server.laboratory import Laboratory
from wartable.server.messages import Seat, Table
from wartable.server.routes.bodies import attachment
from wartable.server.routes.games import army_document, scenario_of
from wartable.server.studies import ShownStudy, StudyStanding

PAGE: Final = 10  # games

Lab = NamedDependency[Laboratory]
Holder = NamedDependency[str]
Names = Annotated[list[str], Meta(max_length=MAX_ENTRANTS)]


class WantedChange(Struct):
    army: str | None = None
    remove: Names = []
    add: Names = []
    costs: dict[str, int] = {}
    house_rules: Draft | None = None


class NewStudy(Struct):
    """As a study file, but with armies by their ids, and nothing that could name a file or a class."""

    kind: Kind
    armies: Annotated[list[str], Meta(min_length=1, max_length=MAX_ENTRANTS)]
    bots: Names
    scenario: str | Draft
    games: int
    seed: int = 0
    house_rules: Draft | None = None
    change: WantedChange | None = None


class Stock(Struct):
    """What an army has, and what it could buy."""

    budget: int
    bought: list[Purchase]
    market: list[Purchase]


@get("/games/{game:str}/armies/{id:str}/stock", sync_to_thread=True, opt=COSTLY)
def stock(hall: NamedDependency[Hall], holder: Holder, game: FromPath[str], id: FromPath[str]) -> Stock:
    rules = load_game(game)
    subject, army = rules.lab(), army_document(hall, holder, rules, id)
    return Stock(subject.budget(army, None), subject.bought(army, None), subject.market(army, None))


@get("/games/{game:str}/studies", sync_to_thread=True)
def list_studies(laboratory: Lab, holder: Holder, game: FromPath[str]) -> list[StudyStanding]:
    return laboratory.standings(holder, load_game(game).id)


@post("/games/{game:str}/studies", sync_to_thread=True, opt=OPENING)
def start_study(
    hall: NamedDependency[Hall],
    laboratory: Lab,
    holder: Holder,
    game: FromPath[str],
    data: JSONBody[NewStudy],
) -> ShownStudy:
    rules = load_game(game)

    def army(id: str | None) -> Document | None:
        return None if id is None else army_document(hall, holder, rules, id)

    change = data.change and structs.asdict(data.change) | {"army": army(data.change.army)}
    study = structs.asdict(data) | {
        "game": rules.id,
        "armies": [army(id) for id in data.armies],
        "bots": [find(name, {known: known for known in BUILT_IN}, "bot") for name in data.bots],
        "scenario": scenario_of(rules, data.scenario),
        "change": change,
    }
    return laboratory.start(holder, read_plan(study))


@get("/studies/{id:str}", sync_to_thread=True)
def show_study(laboratory: Lab, holder: Holder, id: FromPath[str]) -> ShownStudy:
    return laboratory.show(holder, id)


@delete("/studies/{id:str}", sync_to_thread=True, opt=COSTLY)
def delete_study(laboratory: Lab, holder: Holder, id: FromPath[str]) -> None:
    laboratory.delete(holder, id)


@post("/studies/{id:str}/stop", status_code=200, sync_to_thread=True, opt=COSTLY)
def stop_study(laboratory: Lab, holder: Holder, id: FromPath[str]) -> ShownStudy:
    laboratory.stop(holder, id)
    return laboratory.show(holder, id)


@post("/studies/{id:str}/resume", status_code=200, sync_to_thread=True, opt=OPENING)
def resume_study(laboratory: Lab, holder: Holder, id: FromPath[str]) -> ShownStudy:
    return laboratory.resume(holder, id)


@post("/studies/{id:str}/extend", status_code=200, sync_to_thread=True, opt=OPENING)
def extend_study(laboratory: Lab, holder: Holder, id: FromPath[str]) -> ShownStudy:
    return laboratory.extend(holder, id)


@get("/studies/{id:str}/tables/{name:str}", sync_to_thread=True, opt=COSTLY)
def download_table(
    laboratory: Lab, holder: Holder, id: FromPath[str], name: FromPath[str]
) -> Response[bytes]:
    report = laboratory.show(holder, id).report
    if report and name in report.tables:
        content = b"".join(export.table_csv(report, name))
    elif report and name == export.GAMES:
        with closing(laboratory.journal(holder, id)) as journal:
            content = b"".join(export.games_csv(journal, report.games))
    else:
        raise NotFound("The study has no such table yet.")
    return attachment(content, f"{name} {report.title}", "csv", "text/csv")


@get("/studies/{id:str}/pages/{first:int}", sync_to_thread=True)
def list_study_games(
    laboratory: Lab, holder: Holder, id: FromPath[str], first: FromPath[int]
) -> list[export.GameRow]:
    last = min(first + PAGE - 1, laboratory.show(holder, id).standing.games)
    with closing(laboratory.journal(holder, id)) as journal:
        return list(export.game_rows(journal, max(first, 1), last))


@post("/studies/{id:str}/games/{number:int}", sync_to_thread=True, opt=OPENING)
def open_study_game(
    hall: NamedDependency[Hall], laboratory: Lab, holder: Holder, id: FromPath[str], number: FromPath[int]
) -> Table:
    """Plays it again, and keeps it as one of the browser's games."""
    with closing(laboratory.journal(holder, id)) as journal:
        fixture, result = journal.game(number)
    match = record.resume(record.decode(laboratory.replay(fixture, result), "The game"), "The game")
    first, second = (Seat(bot) for bot in fixture.pairing.bots)
    return hall.open(holder, match, (second, first) if fixture.swapped else (first, second))


ROUTES = [
    stock,
    list_studies,
    start_study,
    show_study,
    delete_study,
    stop_study,
    resume_study,
    extend_study,
    download_table,
    list_study_games,
    open_study_game,
]
