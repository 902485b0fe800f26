"""What a table companion shows, and what can be tapped. A client draws any game from these."""

from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct

from wartable.engine.events import Working
from wartable.engine.flow import Flow
from wartable.engine.forms import Pick
from wartable.engine.play import AnyPlay
from wartable.engine.rulings import TABLE_RULING
from wartable.engine.scene import Card, Label

# "owed" panels are the rolls that are due, and "bar" is always in view.
Tab = Literal["setup", "turn", "army", "score", "owed", "bar"]
Done = Flow[object] | None  # a tap may call for dice, and never asks a question


class Feed(Struct, frozen=True):
    """What each step of a control adds to a dial, so that a phone with no connection can show that too."""

    dial: str
    by: int


class _Control(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="type", tag=str.lower):
    key: str
    label: Label
    minor: bool = False  # shown only when its panel is open


class Dial(_Control, frozen=True, kw_only=True):
    """A count. Its taps say by how much it changes, so those of two phones add up in any order."""

    value: int
    low: int
    high: int
    note: str = ""
    leap: int = 0  # a bigger step down, such as a whole model's wounds
    headline: bool = False  # it is also shown at the top of every tab
    feed: Feed | None = None


class Tick(_Control, frozen=True, kw_only=True):
    """Its taps are 1 for on and 0 for off."""

    value: bool
    feed: Feed | None = None


class Press(_Control, frozen=True, kw_only=True):
    """A button. One with a `feed` can wait for a connection, as dials and ticks can."""

    primary: bool = False
    feed: Feed | None = None


class OneOf(_Control, frozen=True, kw_only=True):
    """A tap's key is its own, "=" and a pick's value."""

    value: str
    picks: tuple[Pick, ...]
    secret: bool = False  # where its panel's seat has a phone of its own, no other may make it


class Panel(Struct):
    id: str
    tab: Tab
    title: Label
    seat: int | None
    folded: bool
    notes: list[Label]
    working: list[Working]
    controls: list[Dial | Tick | Press | OneOf]
    card: Card | None = None  # its `piece` names it in the attack form


class Action(Struct, frozen=True):
    """What a tap does with its amount. `amounts` are some that are worth trying."""

    act: Callable[[int], Flow[None]]
    amounts: tuple[int, ...]


class Pad:
    """The panels for one state, and the action behind each control. Nothing else can be tapped.

    It is `shown` unless it is built only to make a tap, when what is dear to describe can be left out.
    """

    def __init__(self, play: AnyPlay, shown: bool) -> None:
        self.play = play
        self.shown = shown
        self.panels: list[Panel] = []
        self.actions: dict[str, Action] = {}

    def panel(
        self, tab: Tab, id: str, title: Label | str, seat: int | None = None, folded: bool = False
    ) -> "Filling":
        label = Label(title) if isinstance(title, str) else title
        self.panels.append(Panel(id, tab, label, seat, folded, [], [], []))
        return Filling(self, self.panels[-1])


class Filling:
    """Adds to a panel. A control's key is its panel's id, "/" and its name, unless its name has a "/"."""

    def __init__(self, pad: Pad, panel: Panel) -> None:
        self._pad = pad
        self.panel = panel

    def note(self, *labels: Label) -> None:
        self.panel.notes += labels

    def dial(
        self,
        name: str,
        label: Label,
        value: int,
        limits: tuple[int, int],
        set_to: Callable[[int], Done],
        *,
        note: str = "",
        leap: int = 0,
        headline: bool = False,
        minor: bool = False,
        feed: Feed | None = None,
    ) -> None:
        low, high = limits

        def act(amount: int) -> Flow[None]:
            new = min(high, max(low, value + amount))
            self._log(label, f"{label.text} {value} → {new}")
            if new != value:
                yield from set_to(new) or ()

        key = self._offer(name, Action(act, (-3, -1, 1, 2)))
        self.panel.controls.append(
            Dial(
                key=key,
                label=label,
                minor=minor,
                value=value,
                low=low,
                high=high,
                note=note,
                leap=leap,
                headline=headline,
                feed=feed,
            )
        )

    def tick(
        self,
        name: str,
        label: Label,
        value: bool,
        set_to: Callable[[bool], Done],
        *,
        minor: bool = False,
        feed: Feed | None = None,
    ) -> None:
        def act(amount: int) -> Flow[None]:
            self._log(label, f"{label.text}, {'yes' if amount else 'no'}")
            if bool(amount) != value:
                yield from set_to(bool(amount)) or ()

        key = self._offer(name, Action(act, (int(not value),)))
        self.panel.controls.append(Tick(key=key, label=label, minor=minor, value=value, feed=feed))

    def press(
        self,
        name: str,
        label: Label,
        do: Callable[[], Done],
        *,
        primary: bool = False,
        minor: bool = False,
        feed: Feed | None = None,
    ) -> None:
        key = self._offer(name, self._once(label, label.text, do))
        self.panel.controls.append(Press(key=key, label=label, minor=minor, primary=primary, feed=feed))

    def one_of(
        self,
        name: str,
        label: Label,
        value: str,
        picks: Sequence[Pick],
        choose: Callable[[str], Done],
        *,
        secret: bool = False,
    ) -> None:
        def action(pick: Pick) -> Action:
            return self._once(label, f"{label.text}: {pick.label}", lambda: choose(pick.value))

        for pick in picks:
            self._offer(f"{name}={pick.value}", action(pick))
        if picks:
            self.panel.controls.append(
                OneOf(key=self._key(name), label=label, value=value, picks=(*picks,), secret=secret)
            )

    def _once(self, label: Label, text: str, do: Callable[[], Done]) -> Action:
        def act(amount: int) -> Flow[None]:
            cited = len(self._pad.play.cited)
            yield from do() or ()
            if len(self._pad.play.cited) == cited:  # the rules had nothing to say of their own
                self._log(label, text)

        return Action(act, (1,))

    def _key(self, name: str) -> str:
        return name if "/" in name else f"{self.panel.id}/{name}"

    def _offer(self, name: str, action: Action) -> str:
        self._pad.actions[self._key(name)] = action
        return self._key(name)

    def _log(self, label: Label, text: str) -> None:
        play, panel = self._pad.play, self.panel
        rule = label.rule or panel.title.rule or TABLE_RULING
        play.report(rule, "{}: {}.", panel.title.text, text, seat=panel.seat)
