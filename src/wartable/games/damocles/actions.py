"""What a unit can be asked to do, and the turns in which it is asked."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from wartable.engine.decisions import PASS, Answer, Barred, Option
from wartable.engine.errors import Refusal
from wartable.engine.flow import Choice, Flow, Offer, ask
from wartable.games.damocles.cards import icon_of
from wartable.games.damocles.play import Play
from wartable.games.damocles.state import Unit


class Action(Offer):
    """Its id is its kind, and then whatever it names, parted by colons."""

    def __init__(self, play: Play, unit: Unit, id: str) -> None:
        self.play, self.unit, self.id, self.group = play, unit, id, id.partition(":")[0]

    @abstractmethod
    def perform(self, answer: Answer) -> Flow[None]: ...


class Deed(Action):
    """An action that needs no class of its own. `shown` holds more fields of its option."""

    def __init__(
        self,
        play: Play,
        unit: Unit,
        id: str,
        label: str,
        rule: str,
        run: Callable[[], Flow[None] | None],
        **shown: Any,
    ) -> None:
        super().__init__(play, unit, id)
        self.label, self.rule, self.run, self.shown = label, rule, run, shown

    def describe(self) -> Option:
        return Option(self.id, self.label, self.rule, piece=self.unit.id, **self.shown)

    def perform(self, answer: Answer) -> Flow[None]:
        yield from self.run() or ()


class Pick(Offer):
    """One unit among several."""

    group = "unit"

    def __init__(
        self, play: Play, unit: Unit, rule: str, detail: Callable[[Unit], str] | None = None
    ) -> None:
        self.id, self.play, self.unit, self.rule, self.detail = f"unit:{unit.id}", play, unit, rule, detail

    def describe(self) -> Option:
        unit = self.unit
        detail = self.detail(unit) if self.detail else ""
        return Option(
            self.id, unit.name, self.rule, piece=unit.id, detail=detail, icon=icon_of(self.play.profile(unit))
        )


def pick(
    play: Play, seat: int, rule: str, prompt: str, units: Sequence[Unit], setup: bool = False
) -> Flow[Unit]:
    offers = [Pick(play, unit, rule) for unit in units]
    chosen, _ = yield from ask(seat, rule, lambda: prompt, lambda: offers, setup=setup)
    return chosen.unit


def agree(
    seat: int,
    rule: str,
    prompt: str,
    yes: Choice,
    no: str,
    piece: str | None = None,
    window: str | None = None,
) -> Flow[bool]:
    offers = (yes, Choice(PASS, no, rule))
    taken, _ = yield from ask(seat, rule, lambda: prompt, lambda: offers, piece=piece, window=window)
    return taken is yes


def act(
    unit: Unit, rule: str, prompt: str, actions: Callable[[], Iterable[Offer | Barred]], setup: bool = False
) -> Flow[None]:
    action, answer = yield from ask(unit.seat, rule, lambda: prompt, actions, piece=unit.id, setup=setup)
    if isinstance(action, Action):
        yield from action.perform(answer)


def spend(play: Play, unit: Unit, *, together: bool = False) -> None:
    """Counts an activation. A squad's Characters move with it, and otherwise act for themselves."""
    for member in play.party(unit) if together else (unit,):
        member.activations += 1
        member.activated, member.last_active = True, play.state.round
    unit.hidden = False
    play.changed()


def hold(play: Play, seat: int, rule: str) -> None:
    state = play.state
    state.held = (True, state.held[1]) if seat == 0 else (state.held[0], True)
    play.report(rule, "{} holds." if rule == "hold" else "{} passes.", play.side(seat), seat=seat)


def next_unit(
    play: Play,
    rule: str,
    prompt: str,
    eligible: Callable[[int], list[Unit]],
    *,
    stop: Choice,
    detail: Callable[[Unit], str] | None = None,
    window: Callable[[list[Unit]], str | None] = lambda _: None,
    why_not: Callable[[Unit], Refusal | None] = lambda _: None,
    setup: bool = False,
) -> Flow[tuple[bool, Unit | None]]:
    """Gives a player a turn. Returns whether the phase goes on, and the unit to activate, if any.

    `why_not` explains a unit that has not acted and yet cannot.
    """
    state = play.state
    first = state.turn if state.sole is None else state.sole
    assert first is not None
    turns = ((seat, eligible(seat)) for seat in (first, 1 - first) if not state.held[seat])
    seat, units = next((turn for turn in turns if turn[1]), (first, []))
    if not units:
        return False, None

    def offers() -> Iterator[Offer]:
        yield from (Pick(play, unit, rule, detail) for unit in units)
        yield stop

    def barred() -> Iterator[Barred]:
        for unit in play.present(seat):
            if not unit.activations and unit not in units and (refusal := why_not(unit)):
                yield Barred(f"unit:{unit.id}", unit.name, refusal, unit.id)

    chosen, _ = yield from ask(
        seat, rule, lambda: prompt, offers, window=window(units), setup=setup, remote=barred
    )
    state.turn = 1 - seat
    if isinstance(chosen, Pick):
        return True, chosen.unit
    hold(play, seat, stop.describe().rule)
    return True, None
