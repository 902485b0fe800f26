"""What the core rules announce. Whose turn and phase it is can be read from the state."""

from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from wartable.games.wh40k.attacks.changes import RollKind
from wartable.games.wh40k.state import Model, Unit

if TYPE_CHECKING:
    from wartable.games.wh40k.attacks.dice import Rolled
    from wartable.games.wh40k.attacks.numbers import Attack
    from wartable.games.wh40k.attacks.sequence import Shot, Strike
    from wartable.games.wh40k.attacks.wounds import Harm

MoveKind = Literal[
    "normal",
    "advance",
    "fall-back",
    "charge",
    "pile-in",
    "consolidate",
    "surge",
    "scout",
    "ingress",
    "disembark",
    "deploy",
]


class Moment(Struct, frozen=True):
    pass


class Formations(Moment, frozen=True):
    """Declare Battle Formations, before passengers and reserves are chosen."""


class BattleBegins(Moment, frozen=True):
    pass


class RoundBegins(Moment, frozen=True):
    pass


class TurnBegins(Moment, frozen=True):
    pass


class PhaseBegins(Moment, frozen=True):
    pass


class ShockStep(Moment, frozen=True):
    """08.03, before its rolls."""


class Commanding(Moment, frozen=True):
    """08.04: rules that are used "in the Command phase"."""


class PhaseEnds(Moment, frozen=True):
    pass


class TurnEnds(Moment, frozen=True):
    pass


class Scoring(Moment, frozen=True):
    """After all other rules of its time."""

    at: Literal["command", "turn", "battle"]


class OfUnit(Moment, frozen=True):
    unit: Unit


class Choosing(OfUnit, frozen=True):
    """A unit has been selected to move, shoot or fight.

    What can be used now is offered beside its options.
    """


class Targeted(OfUnit, frozen=True):
    """`unit` has selected its targets."""

    targets: tuple[Unit, ...]
    melee: bool
    shots: tuple["Shot", ...]  # those at these targets


class Pending(Struct):
    wounds: int


class Wounded(OfUnit, frozen=True):
    """A pool of attacks has wounded it, and no save is yet rolled. A rule may take from `pending`."""

    by: Unit
    attack: "Attack"
    shots: tuple["Shot", ...]
    pending: Pending


class Attacked(OfUnit, frozen=True):
    """`unit` has resolved its attacks, and its victims have been removed."""

    targets: tuple[Unit, ...]
    melee: bool
    strikes: tuple["Strike", ...]

    @property
    def harms(self) -> tuple["Harm", ...]:
        return tuple(harm for strike in self.strikes for harm in strike.harms)


class FallingBack(OfUnit, frozen=True):
    """It is about to. A rule stops it by marking it `stationary`."""


class Charging(OfUnit, frozen=True):
    """It has declared a charge, and not yet rolled."""


class Fighting(OfUnit, frozen=True):
    """It has been selected to fight, and has made no overrun move."""


class Consolidating(OfUnit, frozen=True):
    """It is about to."""


class Moved(OfUnit, frozen=True):
    kind: MoveKind
    foes: tuple[Unit, ...] = ()  # those that it was engaged with before


class Shaking(OfUnit, frozen=True):
    """It is about to make its battle-shock roll of the Command phase."""


class Verdict(Struct):
    passed: bool


class Faltering(OfUnit, frozen=True):
    """It has failed its roll in the Battle-shock step. A rule may overturn `verdict`."""

    verdict: Verdict


class Tested(OfUnit, frozen=True):
    """It has made a battle-shock roll."""

    passed: bool


class Threw(OfUnit, frozen=True):
    """It has rolled dice that may still be re-rolled.

    `poor` has the places of those that failed or were low.
    """

    kind: RollKind
    rolled: "Rolled"
    poor: tuple[int, ...]
    whole: bool = False  # they are re-rolled together
    stake: float = 0.0  # about what a re-roll gains, in points


class Fell(OfUnit, frozen=True):
    """A model is destroyed, and not yet removed. A rule keeps it by setting its life to `lingering`."""

    model: Model


class Destroyed(OfUnit, frozen=True):
    by: Unit | None


class Singled(OfUnit, frozen=True):
    """One of its rules has picked an enemy, and taken effect."""

    rule: str
    enemy: Unit


class Discounted(OfUnit, frozen=True):
    """A stratagem has cost less for its `discount`."""


class Acting(OfUnit, frozen=True):
    """It has started an action."""
