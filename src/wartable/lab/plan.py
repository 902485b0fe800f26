"""Reads a study file into a plan, which needs no other file."""

import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Final, get_args

from msgspec import Meta, Struct

from wartable.bots import bot_class
from wartable.engine import files
from wartable.engine.api import Source, find_army, find_house_rules, find_scenario
from wartable.engine.errors import InputError, at
from wartable.engine.files import Document
from wartable.engine.game import AnyGame, Scenario, load_game
from wartable.engine.names import find
from wartable.engine.schema import convert_file
from wartable.lab.report import Kind

MAX_GAMES: Final = 10_000_000
MAX_ENTRANTS: Final = 24
SAME_SIZE: Final = 1.25  # armies within this factor of each other's points

Names = Annotated[tuple[str, ...], Meta(max_length=MAX_ENTRANTS)]
Costs = Annotated[dict[str, Annotated[int, Meta(ge=1, le=10_000)]], Meta(max_length=60)]
Margin = Annotated[float, Meta(ge=0, le=0.5)]


class _Change(Struct, frozen=True):
    army: Any = None
    remove: Names = ()
    add: Names = ()
    costs: Costs = {}
    house_rules: Any = None


class _File(Struct, frozen=True):
    game: str
    kind: str = "matchup"
    armies: Annotated[tuple[Any, ...], Meta(max_length=MAX_ENTRANTS)] = ()
    bots: Names = ("quick",)
    scenario: Any = None
    house_rules: Any = None
    games: Annotated[int, Meta(ge=1, le=MAX_GAMES)] = 1000
    seed: int = 0
    change: _Change | None = None
    margin: Margin = 0.03


class Alteration(Struct, frozen=True):
    """What a what-if study changes."""

    army: Document | None = None
    remove: tuple[str, ...] = ()
    add: tuple[str, ...] = ()
    costs: dict[str, int] = {}
    house_rules: Document | None = None


class Plan(Struct, frozen=True):
    """Each army's `source` is a name that no other has."""

    game: str
    kind: Kind
    armies: tuple[Document, ...]
    bots: tuple[str, ...]
    scenario: Scenario
    house_rules: Document | None
    games: int
    seed: int
    change: Alteration | None
    margin: float


def read_plan(study: Source) -> Plan:
    """This opens the files and imports the bots that a study names, so vet one from the network first."""
    if isinstance(study, str | os.PathLike):
        document, folder = files.read(study), Path(study).parent
    elif isinstance(study, Mapping):
        document, folder = files.given(_without_paths(study), "The study"), Path()
    else:
        raise InputError(f"A study must be a file's path or a dict, not {type(study).__name__}.")
    file = convert_file(document, _File)

    def beside(source: Any) -> Any:
        """A study's files are named from its own folder."""
        is_file = isinstance(source, str) and os.path.isfile(folder / source)  # noqa: PTH113 (never raises)
        return os.fspath(folder / source) if is_file and source not in game.armies else source

    with at(document.source):
        game = load_game(file.game)
        kind: Kind = find(file.kind, {kind: kind for kind in get_args(Kind)}, "kind of study")
        scenario = find_scenario(game, beside(file.scenario))
        house = _unplaced(find_house_rules(game, beside(file.house_rules)))
        if not file.bots:
            raise InputError("Name at least one bot.")
        for name in file.bots:
            bot_class(name)
        given = [find_army(game, beside(army)) for army in file.armies or _usual(game, kind, scenario)]
        armies = tuple(_named(game, given, house))
        if (file.change is None) == (kind == "what-if"):
            raise InputError("A what-if study needs a change, and no other kind takes one.")
        change = None
        if wanted := file.change:
            army = None if wanted.army is None else find_army(game, beside(wanted.army))
            rules = _unplaced(find_house_rules(game, beside(wanted.house_rules)))
            other = army and next(_named(game, [army], house))
            change = Alteration(other, wanted.remove, wanted.add, wanted.costs, rules)
    return Plan(game.id, kind, armies, file.bots, scenario, house, file.games, file.seed, change, file.margin)


def _without_paths(value: Any, depth: int = 0) -> Any:
    """A dict may hold what a file cannot."""
    if isinstance(value, Mapping) and depth < 2:
        return {key: _without_paths(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple) and depth < 2:
        return [_without_paths(item, depth + 1) for item in value]
    return os.fspath(value) if isinstance(value, os.PathLike) else value


def _usual(game: AnyGame, kind: Kind, scenario: Scenario) -> Sequence[str]:
    """The scenario's armies, and for most studies the other built-in ones of their size."""
    if kind == "matchup" or scenario.lesson:
        return scenario.armies
    checks = {id: game.check_army(army, None) for id, army in game.armies.items()}
    own = checks[scenario.armies[0]]
    alike = (
        id
        for id, check in checks.items()
        if check.legal and check.mode == own.mode and 1 / SAME_SIZE <= check.points / own.points <= SAME_SIZE
    )
    return list(dict.fromkeys((*scenario.armies, *alike)))[:MAX_ENTRANTS]


def _named(game: AnyGame, armies: Sequence[Document], house: Document | None) -> Iterator[Document]:
    seen = Counter[str]()
    for army in armies:
        name = game.check_army(army, house).name
        while seen[name]:
            seen[name] += 1
            name = f"{name} ({seen[name]})"
        seen[name] += 1
        yield Document(army.data, name)


def _unplaced(house: Document | None) -> Document | None:
    """Games are recalled by their content, which must not depend on where a file was."""
    return house and Document(house.data, "The house rules", house.unread)
