"""Notes what is wrong in an army file, by place, and carries on with the nearest sound value."""

from collections.abc import Mapping
from typing import TypeVar

from wartable.engine.errors import InputError
from wartable.engine.files import where
from wartable.engine.names import find, fold, one_line
from wartable.games.damocles.armies.dials import Dial
from wartable.games.damocles.armies.sheets import NAME_LENGTH

T = TypeVar("T")
Place = tuple[str | int, ...]


class Mistakes:
    """A view of one place in a file. `mistakes / "units" / 0` is a view of a place inside it."""

    def __init__(self, found: dict[Place, list[str]] | None = None, place: Place = ()) -> None:
        self._found = {} if found is None else found
        self.place = place

    def __truediv__(self, step: str | int) -> "Mistakes":
        return Mistakes(self._found, (*self.place, step))

    def __bool__(self) -> bool:
        """Whether anything is wrong here or inside."""
        return any(place[: len(self.place)] == self.place for place in self._found)

    def add(self, key: str, message: str) -> None:
        self._found.setdefault((*self.place, key), []).append(message)

    def at(self, key: str) -> tuple[str, ...]:
        return tuple(self._found.get((*self.place, key), ()))

    def listed(self) -> list[str]:
        """All of the file's, each with its place."""
        return [f"{where(place)}: {text}" for place, texts in self._found.items() for text in texts]

    def number(self, sheet: object, dial: Dial) -> int:
        value: int | None = getattr(sheet, dial.key)
        if value is None:
            self.add(dial.key, f"{dial.label} is missing.")
        elif value != dial.clamp(value):
            self.add(dial.key, f"{dial.label} must be from {dial.low} to {dial.high}, not {value}.")
        return dial.clamp(value or 0)

    def text(self, key: str, typed: str, most: int = NAME_LENGTH) -> str:
        if len(typed) > most:
            self.add(key, f"It is longer than the limit of {most} characters.")
        return one_line(typed[:most])

    def name(self, key: str, typed: str, what: str) -> str:
        if not fold(typed):
            self.add(key, f"{what} needs a name, with a letter or a digit.")
        return self.text(key, typed) or "Unnamed"

    def word(self, key: str, typed: str, among: Mapping[str, T], what: str) -> T | None:
        if not typed:
            choices = f" Choose from: {', '.join(among)}." if 0 < len(among) <= 16 else ""
            self.add(key, f"The {what} is missing.{choices}")
            return None
        try:
            return find(typed, among, what)
        except InputError as error:
            self.add(key, str(error))
            return None
