"""The kinds of declaration. Each names its rule, and works for whoever holds that rule."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from wartable.dice import Dice
from wartable.engine.flow import Flow
from wartable.engine.scene import Ring
from wartable.games.wh40k.abilities.moments import Moment
from wartable.games.wh40k.abilities.permits import RANDOM_MOVE
from wartable.games.wh40k.attacks.changes import Change, Reroll, RollKind, Threshold, What
from wartable.games.wh40k.keywords import Keywords
from wartable.games.wh40k.printed import weapon_ability
from wartable.games.wh40k.profiles import Ability, Turn, WeaponProfile
from wartable.games.wh40k.state import Model, Phase, Unit

if TYPE_CHECKING:
    from wartable.games.wh40k.missions.errands import Errand
    from wartable.games.wh40k.play import Play

Role = Literal["attacking", "attacked", "having"]


class Clash(Struct, frozen=True):
    """What is known of a rule's holder with no table, so on the odds page too. Only attacks have the rest."""

    own: Keywords
    other: Keywords = frozenset()
    profile: WeaponProfile | None = None
    weapon: str = ""
    led: bool = False  # the holder is an attached unit
    facts: frozenset[str] = frozenset()
    model: Keywords = frozenset()  # those of the one model that is asked about, if any


class Scope(Struct, frozen=True):
    """A rule's holder in a battle. `other` is the unit that it attacks or is attacked by."""

    play: "Play"
    unit: Unit
    model: Model | None
    other: Unit | None
    clash: Clash = Clash(frozenset())


@dataclass(frozen=True)
class Known:
    """A condition that the profiles settle."""

    holds: Callable[[Clash], object]


@dataclass(frozen=True)
class Seen:
    """A condition that the battle settles.

    In the odds it is a toggle with this label, unless it is `settled` by the two units alone.
    """

    label: str
    holds: Callable[[Scope], object]
    settled: bool = False


Fact = Known | Seen


@dataclass(frozen=True)
class Alters:
    """With `bearer` it is for the models that have the rule, and otherwise for their whole unit (19.04)."""

    rule: str
    role: Role
    changes: tuple[Change, ...]
    when: tuple[Fact, ...]
    bearer: bool

    @cached_property
    def known(self) -> tuple[Known, ...]:
        return tuple(fact for fact in self.when if isinstance(fact, Known))

    @cached_property
    def seen(self) -> tuple[Seen, ...]:
        return tuple(fact for fact in self.when if isinstance(fact, Seen))


def alters(role: Role) -> Callable[..., Alters]:
    def declare(
        rule: str, *changes: Change, when: Fact | tuple[Fact, ...] = (), bearer: bool = False
    ) -> Alters:
        facts = when if isinstance(when, tuple) else (when,)
        return Alters(rule, role, tuple(replace(change, rule=rule) for change in changes), facts, bearer)

    return declare


attacking = alters("attacking")  # the holder's attacks
attacked = alters("attacked")  # attacks that target the holder
having = alters("having")  # the holder's own characteristics, rolls, core abilities and permissions


def plus(what: What, by: int, least: int = 0) -> Change:
    return Change("", what, by, least=least)


def when_allocated(change: Change) -> Change:
    """To D, as an attack is allocated to a model (05.04). DEVASTATING WOUNDS end an attack before that."""
    return replace(change, allocated=True)


def rerolls(what: RollKind, which: Reroll = "failed") -> Change:
    return Change("", what, how="reroll", reroll=which)


def needs(what: Threshold, roll: int) -> Change:
    return Change("", what, roll, "set")


def ignores(what: What) -> Change:
    """Modifiers to it."""
    return Change("", what, how="ignore")


def moves_by(dice: Dice) -> Change:
    """A random M. Until that is rolled, it counts as its mean."""
    return Change("", "move", round(dice.mean), "set", ability=Ability(RANDOM_MOVE, dice))


def gains(printed: str) -> Change:
    """A weapon ability."""
    return Change("", "ability", ability=weapon_ability(printed))


def may(rule: str, x: int | str | None = None) -> Change:
    """A core ability, or one of `permits`."""
    return Change("", "ability", ability=Ability(rule, None if x is None else Dice.parse(x)))


@dataclass(frozen=True)
class Gives:
    """Tells the odds, which have no table, that an army with `rule` could have a unit hold `grants`."""

    rule: str
    grants: str
    to: Literal["friend", "enemy"]
    only: tuple[str, ...] = ()  # the unit fits any of these keywords
    unless: tuple[str, ...] = ()
    needs: str = ""  # a rule that the unit must hold first
    facing: Callable[[Keywords], object] | None = None  # a test of its opponent
    bearer: str = ""  # it goes to one model, which has these keywords
    out_of_phase: bool = False  # its holder shoots outside its own Shooting phase
    phase: Phase | None = None  # it lasts only for this one


@dataclass(frozen=True)
class Confers:
    """While an army has `rule` anywhere, each unit that `reaches` says so of holds `grants`.

    `reaches` is given that army's seat. Auras are of this kind.
    """

    rule: str
    grants: str
    reaches: Callable[["Play", int, Unit], object]
    gives: Gives | None = None


class Holder(Struct, frozen=True):
    """Who has a triggered rule. An army's rule has a `unit` only at a moment of one of its units."""

    seat: int
    unit: Unit | None = None
    models: tuple[Model, ...] = ()


@dataclass(frozen=True)
class Triggers:
    """Something that happens by itself.

    `on` is "self" for the moment's own unit, "each" for every unit that holds it, and "army" for once.
    "mission" is like "army", for a mission's rule. `only` says whether it has anything to do, so that its
    player is not asked to put an idle rule in order.
    """

    rule: str
    moment: type[Moment]
    run: Callable[["Play", Holder, Any], Flow[None] | None]
    on: Literal["self", "each", "army", "mission"] = "self"
    phases: tuple[Phase, ...] = ()
    turn: Turn = "either"
    gives: Gives | None = None
    only: Callable[["Play", Holder, Any], object] = lambda play, holder, moment: True


def triggered(
    rule: str,
    moment: type[Moment],
    run: Callable[["Play", Unit, Any], Flow[None] | None],
    on: Literal["self", "each"] = "self",
    phases: tuple[Phase, ...] = (),
    turn: Turn = "either",
) -> Triggers:
    """For a unit's rule: `run` is given the unit that holds it."""

    def for_holder(play: "Play", holder: Holder, now: Moment) -> Flow[None] | None:
        assert holder.unit
        return run(play, holder.unit, now)

    return Triggers(rule, moment, for_holder, on, phases, turn)


@dataclass(frozen=True, kw_only=True)
class Usable:
    """A stratagem or, with no `cost`, an ability that its holder may use once in a phase.

    `targets` gives the seat's units that it could be used on now. `worth` is about what it gains, in points.
    """

    rule: str
    cost: int | None
    moment: type[Moment]
    targets: Callable[["Play", int, Any], Iterable[Unit]]
    effect: Callable[["Play", Unit, Any], Flow[None] | None]
    worth: Callable[["Play", Unit, Any], float]
    phases: tuple[Phase, ...] = ()
    turn: Turn = "either"
    window: str = "stratagems"
    once: bool = False  # in the battle
    keywords: tuple[str, ...] = ()  # that `targets` asks for, so that a companion can too
    counts_as: str = ""  # another mode of the same stratagem
    detail: Callable[["Play", Unit, Any], str] | None = None

    @property
    def counted(self) -> str:
        return self.counts_as or self.rule


@dataclass(frozen=True, kw_only=True)
class Action:
    """16.

    `sites` gives the ids and names of where a unit could start it, and `done` is told when it completes.
    """

    rule: str
    held: Callable[["Play", int], object]  # whether a seat's mission has it
    sites: Callable[["Play", Unit], Iterable[tuple[str, str]]]
    done: Callable[["Play", Unit, str], Flow[None] | None]
    worth: Callable[["Play", Unit, str], float]
    # With this it completes as the turn ends, if this then says so. Without, it completes at once.
    completes: Callable[["Play", Unit, str], object] | None = None


@dataclass(frozen=True)
class Shown:
    """For the table: a badge on each unit that holds `badge`, and a ring round each that has a `reach`."""

    rule: str
    badge: str = ""
    icon: str = ""
    reach: Callable[["Play", Unit], Iterable[Ring]] | None = None


@dataclass(frozen=True)
class Lure:
    """For bots: where a unit should end its move so that `rule` can be used, and what that is worth."""

    rule: str
    errands: Callable[["Play", Unit], Iterable["Errand"]]


Declaration = Alters | Confers | Triggers | Usable | Action | Shown | Lure


def declare(*parts: Declaration | Iterable[Declaration]) -> tuple[Declaration, ...]:
    """One list, from declarations and from builders that give several."""
    return tuple(each for part in parts for each in (part if isinstance(part, Iterable) else [part]))
