"""Records: a match as a file that outlives the rules that made it."""

import os
from typing import Annotated, Any, Final, Literal, cast

import msgspec
from msgspec import Meta, Struct

from wartable.dice import DiceStream
from wartable.engine import files, secrecy
from wartable.engine.errors import InputError
from wartable.engine.events import Frame
from wartable.engine.game import AnyGame, Versions, load_game
from wartable.engine.history import Step, rerun
from wartable.engine.match import Match
from wartable.engine.play import AnyPlay
from wartable.engine.scene import Scene
from wartable.engine.schema import explain
from wartable.engine.state import BaseState, Outcome
from wartable.engine.step import Input, Mismatch, Run

FORMAT: Final = 1
MAX_BYTES: Final = 16 * 1024 * 1024
MAX_STEPS: Final = 20_000

# What running the rules raises when a set-up or state has the right types but makes no sense.
_NONSENSE = (LookupError, ValueError, ArithmeticError, StopIteration, RuntimeError, AssertionError)


class Entry(Struct, frozen=True):
    """A step as it is stored."""

    inputs: tuple[Input, ...]
    frames: tuple[Frame, ...]


class Header(Struct, frozen=True):
    """The part of a record that never changes."""

    format: int
    game: str
    versions: Versions
    sides: tuple[str, str]
    scenario: str
    setup: dict[str, Any]
    opening: Scene


class Position(Struct, frozen=True):
    """Where play stands: the state at the start of the latest step, and that step so far."""

    state: dict[str, Any]
    unfinished: Entry
    outcome: Outcome | None
    manual_dice: bool
    dice: DiceStream | None  # left out of downloads


class Record(Header, frozen=True):
    steps: Annotated[tuple[Entry, ...], Meta(max_length=MAX_STEPS)]
    position: Position

    def frames(self) -> list[Frame]:
        return [frame for entry in (*self.steps, self.position.unfinished) for frame in entry.frames]


def header_of(match: Match) -> Header:
    game, setup = match.game, match.origin.setup
    opening = game.scene(match.origin, None)
    versions = msgspec.structs.replace(game.versions, rules=match.rules_version)
    plain = _in_key_order(_plain(setup, "deterministic"), _plain(setup))
    return Header(FORMAT, game.id, versions, setup.sides, setup.scenario, plain, opening)


def entry_of(match: Match, step: Step) -> Entry:
    return Entry(step.inputs, step.told(match.game, match.origin))


def position_of(match: Match) -> Position:
    return Position(_plain(match.run.start), unfinished_of(match), match.outcome, match.manual, match.dice)


def unfinished_of(match: Match) -> Entry:
    run = match.run
    if not run.play.narrator:
        run = Run(match.game, match.origin, run.start, run.inputs, narrate=True)
    return Entry(run.inputs, run.frames)


def encode_position(match: Match, unfinished: Entry) -> bytes:
    """The JSON of `position_of`, without the cost of making the state plain first."""
    state = cast(dict[str, Any], match.run.start)
    return msgspec.json.encode(Position(state, unfinished, match.outcome, match.manual, match.dice))


def shown_position(match: Match) -> Position:
    """What anybody may have: no dice to come, and no answer that is still secret."""
    run = secrecy.in_public(match.origin, match.run, narrate=True)
    return Position(_plain(run.start), Entry(run.inputs, run.frames), match.outcome, match.manual, None)


def assemble(header: Header, steps: tuple[Entry, ...], position: Position) -> Record:
    return Record(**msgspec.structs.asdict(header), steps=steps, position=position)


def record_of(match: Match) -> Record:
    return assemble(header_of(match), tuple(entry_of(match, s) for s in match.steps), position_of(match))


def without_unfinished(record: Record) -> Record:
    """What anybody may have of a record that cannot be run: it goes back to the start of its latest step."""
    position = msgspec.structs.replace(record.position, unfinished=Entry((), ()), dice=None)
    return msgspec.structs.replace(record, position=position)


def encode(record: Record) -> bytes:
    return msgspec.json.encode(record) + b"\n"


def read(path: files.FilePath) -> Record:
    return decode(files.read_bytes(path, MAX_BYTES), os.fspath(path))


def decode(raw: bytes, source: str) -> Record:
    """Checks the structure, and runs no rule."""
    data = files.parse(raw, source, MAX_BYTES).data
    if type(data.get("format")) is not int or data["format"] < 1 or "steps" not in data:
        raise InputError(f"{source} is not a Wartable record.")
    if data["format"] != FORMAT:
        raise InputError(f"{source} has record format {data['format']}, and needs a newer Wartable.")
    try:
        return msgspec.convert(data, Record)
    except msgspec.ValidationError as error:
        raise InputError(f"{source} is damaged: {explain(error)}") from None


def resume(record: Record, source: str) -> Match:
    """Loads the latest state and plays the unfinished step again."""
    game, origin, start = _open(record, source)
    position = record.position
    steps = tuple(Step(e.inputs, frames=e.frames) for e in record.steps)
    dice = position.dice or DiceStream.seeded(None)
    try:
        match = Match(game, origin, dice, position.manual_dice, steps, start, position.unfinished.inputs)
    except Mismatch as error:
        match = Match(game, origin, dice, position.manual_dice, steps, start)
        match.notice = f"The unfinished step no longer fits the rules ({error}), so it starts again."
    match.rules_version = record.versions.rules
    return match


def same_rules(record: Record) -> bool:
    return load_game(record.game).versions.rules == record.versions.rules


def verify(record: Record, source: str) -> str | None:
    """Plays the inputs again from the set-up. Returns the first thing that differs, if any."""
    game, origin, latest = _open(record, source)
    if record.sides != origin.setup.sides:
        return "its sides are not those of its set-up"
    state, scene = origin.state, record.opening
    try:
        runs = rerun(game, origin, (entry.inputs for entry in record.steps), narrate=True)
        for number, (run, entry) in enumerate(zip(runs, record.steps, strict=True), 1):
            scene = _after(scene, entry)
            if difference := _difference(run, entry, scene):
                return f"step {number}: {difference}"
            state = run.play.state
        entry = record.position.unfinished
        run = Run(game, origin, state, entry.inputs, narrate=True)
        if difference := _difference(run, entry, _after(scene, entry)):
            return f"the unfinished step: {difference}"
    except Mismatch as error:
        return str(error)
    if state != latest or state.outcome != record.position.outcome:
        return "the final state is not the one that the inputs give"
    return None


def _after(scene: Scene, entry: Entry) -> Scene:
    for frame in entry.frames:
        scene = scene.after(frame.change)
    return scene


def _difference(run: Run, entry: Entry, shown: Scene) -> str | None:
    """Somebody who watches a record sees its frames, so those must be true to its inputs."""
    if _facts(run.frames) != _facts(entry.frames):
        return "its events are not those that its inputs give"
    true, stored = ([(p.id, p.x, p.y) for p in s.pieces] for s in (run.game.scene(run.play, None), shown))
    return None if true == stored else "its models are not where its inputs put them"


def _facts(frames: tuple[Frame, ...]) -> list[object]:
    """What events must agree on. Their wording may be improved without changing the rules."""
    return [(f.event.rule, f.event.seat, f.event.dice) for f in frames if f.event]


def _open(record: Record, source: str) -> tuple[AnyGame, AnyPlay, BaseState]:
    try:
        game = load_game(record.game)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
    if record.versions.state > game.versions.state:
        raise InputError(f"{source} was saved by a newer Wartable, which it needs to be played on.")
    try:
        setup = msgspec.convert(record.setup, game.setup_type)
        state = msgspec.convert(record.position.state, game.state_type)
        origin = game.begin(setup)
        faults = game.faults(origin) or game.faults(origin.at(state))
    except msgspec.ValidationError as error:
        faults = [explain(error)]
    except _NONSENSE:
        faults = ["its set-up and its state do not fit together."]
    if faults:
        raise InputError(f"{source} is damaged: {faults[0]}")
    return game, origin, state


def _plain(value: Struct, order: Literal["deterministic"] | None = None) -> dict[str, Any]:
    plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(value, order=order))
    return plain


def _in_key_order(value: Any, model: Any) -> Any:
    """Sorting a set-up's sets, so that its bytes repeat, also sorts its keys, whose order players see."""
    if isinstance(value, dict):
        return {key: _in_key_order(value[key], model[key]) for key in model}
    return list(map(_in_key_order, value, model)) if isinstance(value, list) else value
