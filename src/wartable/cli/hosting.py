"""The host's commands. They work on the database, whether or not the server is running."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from wartable.cli.output import print_json, print_table, say
from wartable.engine.errors import InputError
from wartable.engine.game import game_ids
from wartable.engine.names import quote
from wartable.server import database, site
from wartable.server.keys import BOTH, SPECTATOR, Seats
from wartable.server.messages import Summary
from wartable.server.store import Store

Data = Annotated[Path | None, typer.Option(metavar="DIR", help="Where games and armies are kept.")]
Url = Annotated[str | None, typer.Option(help="The address that players use, such as a proxy's.")]


def matches(
    data: Data = None, json: Annotated[bool, typer.Option("--json", help="Print one JSON value.")] = False
) -> None:
    """List the matches and armies that a server keeps."""
    with _opened(data) as store:
        summaries, armies = store.every_summary(), _armies(store)
    if json:
        fields = ("id", "game", "sides", "shared", "outcome", "updated")
        print_json(
            {"matches": [{key: getattr(s, key) for key in fields} for s in summaries], "armies": armies}
        )
        return
    print_table(("Id", "Game", "Seat 1", "Seat 2", "Standing", "Last played"), map(_row, summaries))
    if armies:
        say("")
        print_table(("Id", "Game", "Army"), ([_printable(text) for text in army.values()] for army in armies))


def link(
    id: Annotated[str | None, typer.Argument(metavar="ID", help="A match's or an army's.")] = None,
    seat: Annotated[int | None, typer.Option(min=1, max=2, help="For a match between friends.")] = None,
    watch: Annotated[bool, typer.Option("--watch", help="For spectators.")] = False,
    everything: Annotated[bool, typer.Option("--all", help="Every army and one-browser match.")] = False,
    url: Url = None,
    data: Data = None,
) -> None:
    """Make a new link to a match or an army, for a browser that has lost it."""
    if everything == (id is not None) or sum((everything, watch, seat is not None)) > 1:
        raise InputError(
            "Give an ID from `wartable matches`, with at most one of --seat and --watch; or --all."
        )
    address = site.checked_address(url) if url else site.address_of("127.0.0.1", site.DEFAULT_PORT)
    with _opened(data) as store:
        armies = {army["id"]: SPECTATOR for army in _armies(store)}
        summaries = {summary.id: summary for summary in store.every_summary()}
        if id is None:
            grants = armies | {summary.id: BOTH for summary in summaries.values() if not summary.shared}
        elif id in armies:
            grants = {id: armies[id]}
        elif id in summaries:
            grants = {id: SPECTATOR if watch else _seats(summaries[id], seat)}
        else:
            raise InputError(f"There is no match or army {quote(id)}. `wartable matches` lists them.")
        if not grants:
            raise InputError("There is no army or one-browser match to link to.")
        say(site.link(address, store.access.issue(grants)))


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A new file.")], data: Data = None
) -> None:
    """Copy all games, armies and studies to a file, even while the server runs."""
    from wartable.server.backups import back_up  # loads the lab

    back_up(database.existing(data), file)
    say(f"Saved in {file}. To use it, put it in an empty data folder as {database.FILE_NAME}.")


@contextmanager
def _opened(data: Path | None) -> Iterator[Store]:
    try:
        with closing(Store(database.existing(data))) as store:
            yield store
    except database.StoreError as error:
        raise InputError(str(error)) from None


def _armies(store: Store) -> list[dict[str, str]]:
    return [
        {"id": id, "game": game, "name": draft.get("name", "")}
        for game in game_ids()
        for id, draft in store.every_army(game).items()
    ]


def _seats(summary: Summary, seat: int | None) -> Seats:
    if summary.shared != (seat is not None):
        raise InputError(
            "This match is between friends, so give --seat 1, --seat 2 or --watch."
            if summary.shared
            else "This match is played in one browser, which holds both seats, so leave out --seat."
        )
    return BOTH if seat is None else (seat - 1,)


def _row(summary: Summary) -> list[str]:
    standing = "Over" if summary.outcome else "In play"
    return [
        summary.id,
        summary.game,
        *map(_printable, summary.sides),
        f"{standing}, between friends" if summary.shared else standing,
        f"{datetime.fromtimestamp(summary.updated):%Y-%m-%d %H:%M}",
    ]


def _printable(name: str) -> str:
    """Players choose names, and must not send codes to the host's terminal."""
    return "".join(character for character in name if character.isprintable())
