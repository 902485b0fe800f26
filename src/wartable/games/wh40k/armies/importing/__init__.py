"""Reads the lists that the official app, New Recruit, WarOrgan and ListForge export."""

from wartable.engine.errors import InputError, at
from wartable.engine.files import MAX_BYTES
from wartable.engine.lists import Reading
from wartable.games.wh40k.armies.importing.reader import read_text
from wartable.games.wh40k.armies.importing.roster_json import from_json


def read_list(text: str, source: str) -> Reading | None:
    """None if the text is no army list at all."""
    with at(source):
        text, texts = from_json(text) or (text, {})
        if len(text) > MAX_BYTES:
            raise InputError(f"It is larger than the limit of {MAX_BYTES // 1024} KB.")
        return read_text(text, texts)
