"""What a rule is handed: the set-up, the state, and a way to say what happened."""

from collections import deque
from collections.abc import Callable, Hashable
from typing import Any, ClassVar, Final, Generic, Self, TypeVar, TypeVarTuple

from wartable.engine.events import Cue, Die, Event, Working
from wartable.engine.scene import Scene, Tone
from wartable.engine.state import BaseSetup, BaseState, Effect

Setup = TypeVar("Setup", bound=BaseSetup)
State = TypeVar("State", bound=BaseState)
T = TypeVar("T")
Args = TypeVarTuple("Args")
Dealt = tuple[str, str, int]  # the ids of an attacker and its target, and the wounds
REMEMBERED_SCENES: Final = 2
REMEMBERED_VALUES: Final = 20_000  # a search meets new keys without end
_UNKNOWN: Final[Any] = object()


class BasePlay(Generic[Setup, State]):
    caching: ClassVar[bool] = True  # tests turn this off to prove that it changes nothing

    def __init__(self, setup: Setup, state: State) -> None:
        self.setup = setup
        # Shared by every state of the match. A step begins with the scene that the last one ended on.
        self.scenes: deque[tuple[State, Scene]] = deque(maxlen=REMEMBERED_SCENES)
        self._memo: dict[Hashable, Any] = {}
        self._latest: dict[Hashable, tuple[object, Any]] = {}
        self._begin(state)

    def at(self, state: State) -> Self:
        """The same match in another state. What a subclass worked out from the set-up is shared."""
        twin = object.__new__(type(self))
        # One by one, as Python 3.11 reads attributes far more slowly from a copied `__dict__`.
        for name, value in vars(self).items():
            setattr(twin, name, value)
        twin._begin(state)
        return twin

    def remember_with(self, other: Self) -> None:
        """Shares what is `remembered` with another match of an equal set-up."""
        self._memo = other._memo

    def _begin(self, state: State) -> None:
        self.state = state
        self.cited: list[str] = []
        self.dealt: list[Dealt] = []  # for the lab, and no part of the state
        self.narrator: Callable[[Event], None] | None = None
        self._cache: dict[Hashable, Any] = {}

    def side(self, seat: int) -> str:
        return self.setup.sides[seat]

    def report(
        self,
        rule: str,
        template: str,
        *values: object,
        seat: int | None = None,
        tone: Tone = "plain",
        heading: bool = False,
        dice: tuple[Die, ...] = (),
        working: Working | None = None,
        cue: Cue | None = None,
    ) -> None:
        """Logs an event, after the state has changed. The text is built only if somebody is listening."""
        self.cited.append(rule)
        if working and working.modifiers:
            self.cited += [modifier.rule for modifier in working.modifiers]
        if self.narrator:
            self.narrator(Event(rule, template.format(*values), seat, tone, heading, dice, working, cue))

    def cached(self, key: Hashable, work_out: Callable[[*Args], T], *args: *Args) -> T:
        """Keeps a value until `changed` is called."""
        value: T = self._cache.get(key, _UNKNOWN)
        if value is _UNKNOWN or not self.caching:
            value = self._cache[key] = work_out(*args)
        return value

    def remembered(self, key: Hashable, work_out: Callable[[*Args], T], *args: *Args) -> T:
        """For what depends only on the set-up and `key`. Every state and fork of the match shares it."""
        value: T = self._memo.get(key, _UNKNOWN)
        if value is _UNKNOWN or not self.caching:
            if len(self._memo) >= REMEMBERED_VALUES:
                self._memo.clear()
            value = self._memo[key] = work_out(*args)
        return value

    def recalled(self, name: Hashable, basis: object, work_out: Callable[[], T]) -> T:
        """Keeps one value from state to state, until its `basis` differs. Give copies of what can change."""
        latest = self._latest.get(name)
        if not (latest and self.caching and (latest[0] is basis or latest[0] == basis)):
            latest = self._latest[name] = (basis, work_out())
        value: T = latest[1]
        return value

    def changed(self) -> None:
        """Call this when a position or an effect changes."""
        self._cache.clear()

    def effects(self, target: str, kind: str, name: str | None = None) -> list[Effect]:
        if not (effects := self.state.effects):
            return []
        return [e for e in effects if e.target == target and e.kind == kind and name in (None, e.name)]

    def expire(self, until: str, target: str | None = None) -> None:
        if effects := self.state.effects:
            self.state.effects = tuple(
                e for e in effects if e.until != until or target not in (None, e.target)
            )
            self.changed()


AnyPlay = BasePlay[Any, Any]
