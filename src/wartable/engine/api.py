"""Starts matches and answers queries from ids, files and dicts."""

import os
import secrets
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from wartable.dice import DiceStream, derive
from wartable.engine import files, record
from wartable.engine.errors import InputError
from wartable.engine.files import Document, FilePath
from wartable.engine.game import AnyGame, ArmyCheck, Odds, Scenario, game_ids, load_game
from wartable.engine.lists import MAX_LIST_BYTES
from wartable.engine.match import Match
from wartable.engine.names import find, fold, quote, unknown
from wartable.engine.schema import check_seed, game_named

# A file, or the same keys and values in a dict.
Source = FilePath | Mapping[str, Any] | Document


def new_match(
    game: str,
    armies: Sequence[Source] | None = None,
    scenario: Source | Scenario | None = None,
    seed: int | None = None,
    *,
    dice: Literal["auto", "manual"] = "auto",
    house_rules: Source | None = None,
) -> Match:
    """Starts a match. An army or a scenario is a built-in id, a file or a dict."""
    rules = load_game(game)
    chosen = find_scenario(rules, scenario)
    armies = chosen.armies if armies is None else armies
    if isinstance(armies, str) or not isinstance(armies, Sequence) or len(armies) != 2:
        raise InputError("A match needs exactly two armies.")
    manual = find(str(dice), {"auto": False, "manual": True}, "way to roll dice")
    seed = secrets.randbits(128) if seed is None else check_seed(seed)
    sides = (find_army(rules, armies[0]), find_army(rules, armies[1]))
    setup = rules.set_up(chosen, sides, find_house_rules(rules, house_rules), derive("table", seed))
    return Match(rules, rules.begin(setup), DiceStream.seeded(seed), manual)


def new_companion(
    game: str,
    own: Source,
    other: Source | None = None,
    scenario: Source | Scenario | None = None,
    seed: int | None = None,
    *,
    seat: int = 0,
    house_rules: Source | None = None,
) -> Match:
    """Starts a game with no board, for a real table. `own` takes `seat`, and `other` may be left out."""
    rules = load_game(game)
    companion, chosen = rules.companion(), find_scenario(rules, scenario)
    seed = secrets.randbits(128) if seed is None else check_seed(seed)
    army, house, table = find_army(rules, own), find_house_rules(rules, house_rules), derive("table", seed)
    if other is None:
        setup = companion.set_up_alone(chosen, army, seat, house, table)
    else:
        enemy = find_army(rules, other)
        setup = companion.set_up(chosen, (enemy, army) if seat else (army, enemy), house, table)
    return Match(companion, companion.begin(setup), DiceStream.seeded(seed))


def load(path: FilePath) -> Match:
    """Resumes a match from a record."""
    return record.resume(record.read(path), os.fspath(path))


def odds(query: Source) -> Odds:
    """The exact odds of an attack."""
    document = _document(query, "The query")
    return _game_of(document).odds(document)


def check_army(army: Source, game: str | None = None, house_rules: Source | None = None) -> ArmyCheck:
    if game is not None:
        rules = load_game(game)
    elif isinstance(army, str) and not _is_file(army):
        owners = {id: owner for owner in map(load_game, game_ids()) for id in owner.armies}
        rules = find(army, owners, "army file or built-in army")
    else:
        army = _army_document(army, [load_game(id) for id in game_ids()])
        rules = _game_of(army)
    return rules.check_army(find_army(rules, army), find_house_rules(rules, house_rules))


def find_scenario(game: AnyGame, scenario: Source | Scenario | None) -> Scenario:
    if scenario is None or isinstance(scenario, Scenario):
        return scenario or game.scenarios[0]
    built_in = {known.id: known for known in game.scenarios}
    if isinstance(scenario, str) and (scenario in built_in or not _is_file(scenario)):
        return find(scenario, built_in, "scenario")
    return game.read_scenario(_for(game, _document(scenario, "The scenario")))


def find_army(game: AnyGame, army: Source) -> Document:
    if isinstance(army, str) and (army in game.armies or not _is_file(army)):
        for id, document in game.armies.items():
            if fold(army) in (fold(id), fold(document.data["name"])):
                return document
        raise InputError(unknown(army, game.armies, "army file or built-in army"))
    return _for(game, _army_document(army, [game]))


def parse_army(raw: bytes, source: str, games: Sequence[AnyGame]) -> Document:
    """An army file, or else a list that one of the games can read."""
    readers = [game for game in games if game.list_makers]
    try:
        document = files.parse(raw, source)
        if not readers or "roster" not in document.data:
            return document
    except InputError:
        if not readers or files.is_ours(raw):
            raise
    text = list_text(raw, source)
    for game in readers:
        if reading := game.read_list(text, source):
            return Document(reading.draft, source, notes=reading.notes)
    raise no_list(source, readers)


def list_text(raw: bytes, source: str) -> str:
    if len(raw) > MAX_LIST_BYTES:
        raise InputError(f"{source} is larger than the limit of {MAX_LIST_BYTES // 1024:,} KB.")
    if not (text := files.decode(raw, source)).strip():
        raise InputError(f"{source} is empty.")
    return text


def no_list(source: str, games: Sequence[AnyGame]) -> InputError:
    makers = " or ".join(game.list_makers for game in games)
    return InputError(
        f"{source} is not an army file in TOML or JSON, or a list from {makers}: no line of it"
        " names a known unit."
    )


def _army_document(army: Source, games: Sequence[AnyGame]) -> Document:
    if isinstance(army, str | os.PathLike):
        return parse_army(files.read_bytes(army, MAX_LIST_BYTES), os.fspath(army), games)
    return _document(army, "The army")


def find_house_rules(game: AnyGame, house_rules: Source | None) -> Document | None:
    return None if house_rules is None else _for(game, _document(house_rules, "The set of house rules"))


def _is_file(name: str) -> bool:
    return bool(Path(name).suffix) or os.sep in name or os.path.isfile(name)  # noqa: PTH113 (never raises)


def _document(source: Source, what: str) -> Document:
    if isinstance(source, Document):
        return source
    if isinstance(source, Mapping):
        return files.given(source, what)
    if isinstance(source, str | os.PathLike):
        return files.read(source)
    raise InputError(f"{what} must be a file's path or a dict, not {type(source).__name__}.")


def _game_of(document: Document) -> AnyGame:
    named = game_named(document.data)
    if named is None:
        raise InputError(f'{document.source} has no "game" key. Choose from: {", ".join(game_ids())}.')
    try:
        return load_game(named)
    except InputError as error:
        raise InputError(f"{document.source}: game: {error}") from None


def _for(game: AnyGame, document: Document) -> Document:
    named = game_named(document.data)
    if named is not None and fold(named) != fold(game.id):
        raise InputError(f"{document.source} is for the game {quote(named)}, not {quote(game.id)}.")
    return document
