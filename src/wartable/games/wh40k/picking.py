"""Asking a player to pick a unit."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Final

from wartable.engine.decisions import PASS, Option
from wartable.engine.flow import Choice, Flow, Offer, ask
from wartable.games.wh40k.display.icons import icon_for
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit

SEVERAL: Final = "several"
DONE: Final = "done"


class Picked(Offer):
    group = "unit"

    def __init__(
        self, play: Play, unit: Unit, rule: str, detail: Callable[[Unit], str], aimed: bool = False
    ) -> None:
        self.id = f"unit:{unit.id}"
        self.play, self.unit = play, unit
        self._rule, self._detail, self._aimed = rule, detail, aimed

    def describe(self) -> Option:
        unit, icon = self.unit, icon_for(self.play.keywords(self.unit))
        piece, target = (None, unit.id) if self._aimed and unit.place == "table" else (unit.id, None)
        return Option(
            self.id, unit.name, self._rule, piece=piece, target=target, detail=self._detail(unit), icon=icon
        )


class Weighed(Choice):
    """A choice that says about what it gains, in points, so that `quick` can make it."""

    def __init__(self, id: str, label: str, rule: str, worth: Callable[[], float], detail: str = "") -> None:
        super().__init__(id, label, rule, detail)
        self._worth = worth

    def worth(self) -> float:
        return self._worth()


def pick_unit(
    play: Play,
    seat: int,
    rule: str,
    prompt: str,
    units: Callable[[], Iterable[Unit]],
    *,
    decline: str = "",
    detail: Callable[[Unit], str] = lambda unit: "",
    window: str | None = None,
    setup: bool = False,
) -> Flow[Unit | None]:
    """`decline` is the label for picking none, if that is allowed. With no unit to pick nothing is asked."""

    def offers() -> list[Picked | Choice]:
        found: list[Picked | Choice] = [
            Picked(play, unit, rule, detail, unit.seat != seat) for unit in units()
        ]
        return [*found, Choice(PASS, decline or "Go on", rule)] if decline or not found else found

    taken, _ = yield from ask(seat, rule, lambda: prompt, offers, window=window, setup=setup)
    return taken.unit if isinstance(taken, Picked) else None


def names_of(units: Sequence[Unit]) -> str:
    *others, last = map(str, units)
    return f"{', '.join(others)} and {last}" if others else last


def several(rule: str) -> Choice:
    """The option that leads to `pick_targets`."""
    return Choice(SEVERAL, "Pick several targets", rule, minor=True)


def pick_targets(
    play: Play, unit: Unit, rule: str, enemies: list[Unit], is_legal: Callable[[list[Unit]], object]
) -> Flow[list[Unit]]:
    """Any set of them that it can move to, or none if the player gives up."""
    picked: list[Unit] = []

    def offers() -> Iterator[Picked | Choice]:
        if picked and is_legal(picked):
            yield Choice(DONE, "These are all", rule)
        yield from (Picked(play, each, rule, lambda _: "", True) for each in enemies if each not in picked)
        yield _GiveUp(PASS, "Cancel", rule)

    def prompt() -> str:
        if not picked:
            return f"Pick the first target of {unit}."
        hint = "" if is_legal(picked) else f" {unit} has no legal move to just these."
        return f"Picked: {names_of(picked)}.{hint}"

    while True:
        taken, _ = yield from ask(unit.seat, rule, prompt, offers)
        if not isinstance(taken, Picked):
            return picked if taken.id == DONE else []
        picked.append(taken.unit)


class _GiveUp(Choice):
    forced_alone = False  # so that the player reads why
