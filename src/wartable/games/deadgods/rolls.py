"""Rolling under a stat, and re-rolls."""

from collections.abc import Callable
from fractions import Fraction
from typing import Final

from msgspec import Struct

from wartable.dice import at_most
from wartable.engine.decisions import PASS, Option
from wartable.engine.events import Die, Modifier, Working
from wartable.engine.flow import Ask, Choice, Flow, Offer, Roll
from wartable.engine.lazy import cached_property
from wartable.games.deadgods.play import Play
from wartable.games.deadgods.state import Model

_KEEP: Final = Choice(PASS, "Keep the roll", "reroll")


class Check(Struct, frozen=True, dict=True):
    """A roll that succeeds under `value`. `stat` is empty where the number is fixed."""

    rule: str
    stat: str
    value: int
    modifiers: tuple[Modifier, ...] = ()

    @cached_property
    def highest(self) -> int:
        """The highest face that succeeds."""
        return self.value - 1 - sum(modifier.value for modifier in self.modifiers)

    @cached_property
    def successes(self) -> int:
        """How many of the six faces succeed."""
        return min(max(self.highest, 0), 6)

    @property
    def chance(self) -> Fraction:
        return at_most(self.highest)

    @property
    def needs(self) -> str:
        faces = self.successes
        return {0: "no roll succeeds", 1: "needs a 1", 6: "cannot fail"}.get(faces, f"needs 1–{faces}")

    def working(self) -> Working:
        return self._working

    @cached_property
    def _working(self) -> Working:
        base = f"Under {self.stat} {self.value}" if self.stat else f"Under {self.value}"
        return Working(self.rule, base, self.modifiers, self.needs)


class Attempt:
    """Dice that are on the table, and may still be re-rolled. `fatal` means failure removes the model."""

    def __init__(
        self,
        play: Play,
        model: Model,
        check: Callable[[], Check],
        purpose: str,
        against: Model | None,
        fatal: bool,
    ) -> None:
        self.play, self.model, self.purpose, self.against, self.fatal = play, model, purpose, against, fatal
        self._work_out, self._effects, self.check = check, play.state.effects, check()
        self.faces: list[int] = []
        self.rerolled: dict[int, int] = {}  # each re-rolled die's first face

    def refresh(self) -> None:
        """Call this after every wait, as a table ruling may have changed what the roll needs."""
        if self._effects is not self.play.state.effects or not self.play.caching:
            self._effects, self.check = self.play.state.effects, self._work_out()

    def successes(self) -> int:
        highest, count = self.check.highest, 0
        for face in self.faces:
            count += face <= highest
        return count

    def is_free(self) -> bool:
        return bool(self.play.state.effects and self.play.effects(self.model.id, "reroll", self.check.rule))

    def can_reroll(self) -> bool:
        could_differ = 0 < self.check.highest < 6 and len(self.rerolled) < len(self.faces)
        return could_differ and (self.model.momentum > 0 or self.is_free())

    def window(self) -> str:
        check = self.check
        for die, face in enumerate(self.faces):
            if face > check.highest and die not in self.rerolled:
                if self.fatal and not self.successes():
                    return "reroll-fatal"
                return "reroll-attack" if check.rule in ("melee", "shooting") else f"reroll-{check.rule}"
        return "reroll-success"

    def prompt(self) -> str:
        faces = " and ".join(map(str, self.faces))
        return f"{self.model} rolled {faces} {self.purpose} ({self.check.needs})."

    def offers(self) -> list[Offer]:
        """A re-roll for each face that shows, highest first."""
        self.refresh()
        offers: list[Offer] = []
        if self.can_reroll():
            first_showing: dict[int, int] = {}
            for die, face in enumerate(self.faces):
                if die not in self.rerolled and face not in first_showing:
                    first_showing[face] = die
            for face in sorted(first_showing, reverse=True):
                offers.append(Reroll(self, first_showing[face]))
        if self.fatal and not self.successes():
            return [
                *offers,
                Choice(PASS, "Keep the roll", "reroll", warning=f"{self.model} is Out of Action."),
            ]
        return [*offers, _KEEP]

    def report(self, rule: str, template: str) -> None:
        """`template` takes the model and the purpose."""
        self.refresh()
        play, check, model = self.play, self.check, self.model
        dice = self._dice() if play.narrator else ()
        play.report(rule, template, model, self.purpose, seat=model.seat, dice=dice, working=check.working())

    def _dice(self) -> tuple[Die, ...]:
        return tuple(Die(f, f <= self.check.highest, self.rerolled.get(n)) for n, f in enumerate(self.faces))


class Reroll(Offer):
    group = "reroll"

    def __init__(self, attempt: Attempt, die: int) -> None:
        self.id, self.attempt, self.die = f"reroll:{die + 1}", attempt, die

    def describe(self) -> Option:
        attempt, check = self.attempt, self.attempt.check
        face, left = attempt.faces[self.die], attempt.model.momentum
        return Option(
            self.id,
            f"Re-roll the {face}",
            "reroll",
            chance=float(check.chance),
            chance_of="to succeed",
            detail="Free, by table ruling" if attempt.is_free() else f"Costs 1 of {left} Momentum",
            icon="momentum",
            minor=face <= check.highest,
            working=(check.working(),),
        )


def roll_under(
    play: Play,
    model: Model,
    check: Callable[[], Check],
    purpose: str,
    count: int = 1,
    *,
    against: Model | None = None,
    fatal: bool = False,
) -> Flow[int]:
    """Returns how many dice succeed, after any re-rolls."""
    attempt = Attempt(play, model, check, purpose, against, fatal)
    rule, seat = attempt.check.rule, model.seat
    attempt.faces += yield Roll(
        seat, rule, f"{model.name} rolls {purpose}", count, 6, model.id, attempt.check.highest
    )
    attempt.report(rule, "{} rolls {}.")
    while attempt.can_reroll():
        offer, _ = yield Ask(seat, "reroll", attempt.prompt, attempt.offers, model.id, attempt.window())
        if not isinstance(offer, Reroll):
            break
        free = attempt.is_free()
        model.momentum -= not free
        attempt.rerolled[offer.die] = attempt.faces[offer.die]
        again = Roll(seat, "reroll", f"{model} re-rolls", 1, 6, model.id, attempt.check.highest)
        (attempt.faces[offer.die],) = yield again
        attempt.report("reroll", "{} re-rolls." if free else "{} spends 1 Momentum to re-roll.")
    return attempt.successes()
