"""Rolling under a stat, and re-rolls."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from msgspec import Struct

from wartable.dice import at_most
from wartable.engine.decisions import PASS, Option
from wartable.engine.events import Die, Modifier, Working
from wartable.engine.flow import Choice, Flow, Offer, Roll, ask
from wartable.engine.lazy import cached_property
from wartable.games.deadgods.play import Play
from wartable.games.deadgods.state import Model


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
        self, play: Play, model: Model, check: Callable[[], Check], against: Model | None, fatal: bool
    ) -> None:
        self.play, self.model, self.against, self.fatal = play, model, against, fatal
        self._work_out, self._key = check, object()
        self.check = play.cached(self._key, check)
        self.faces: list[int] = []
        self.rerolled: dict[int, int] = {}  # each re-rolled die's first face

    def refresh(self) -> None:
        """Call this after every wait, as a table ruling may have changed what the roll needs."""
        self.check = self.play.cached(self._key, self._work_out)

    def successes(self) -> int:
        highest = self.check.highest
        return sum([face <= highest for face in self.faces])

    def is_free(self) -> bool:
        return bool(self.play.effects(self.model.id, "reroll", self.check.rule))

    def can_reroll(self) -> bool:
        could_differ = 0 < self.check.highest < 6 and len(self.rerolled) < len(self.faces)
        return could_differ and (self.model.momentum > 0 or self.is_free())

    def window(self) -> str:
        check = self.check
        if not any(face > check.highest and n not in self.rerolled for n, face in enumerate(self.faces)):
            return "reroll-success"
        if self.fatal and not self.successes():
            return "reroll-fatal"
        return "reroll-attack" if check.rule in ("melee", "shooting") else f"reroll-{check.rule}"

    def offers(self) -> Iterator[Offer]:
        self.refresh()
        if self.can_reroll():
            dice = [n for n in range(len(self.faces)) if n not in self.rerolled]
            first_showing = {self.faces[n]: n for n in reversed(dice)}
            yield from (Reroll(self, first_showing[face]) for face in sorted(first_showing, reverse=True))
        doomed = self.fatal and not self.successes()
        warning = f"{self.model} is Out of Action." if doomed else ""
        yield Choice(PASS, "Keep the roll", "reroll", warning=warning)

    def report(self, rule: str, template: str, *values: object) -> None:
        self.refresh()
        check = self.check
        dice = tuple([Die(f, f <= check.highest, self.rerolled.get(n)) for n, f in enumerate(self.faces)])
        self.play.report(rule, template, *values, seat=self.model.seat, dice=dice, working=check.working())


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
    attempt = Attempt(play, model, check, against, fatal)
    rule, seat = attempt.check.rule, model.seat
    attempt.faces += yield Roll(
        seat, rule, f"{model} rolls {purpose}", count, 6, model.id, attempt.check.highest
    )
    attempt.report(rule, "{} rolls {}.", model, purpose)

    def prompt() -> str:
        return f"{model} rolled {' and '.join(map(str, attempt.faces))} {purpose} ({attempt.check.needs})."

    while attempt.can_reroll():
        offer, _ = yield from ask(
            seat, "reroll", prompt, attempt.offers, piece=model.id, window=attempt.window()
        )
        if not isinstance(offer, Reroll):
            break
        free = attempt.is_free()
        model.momentum -= not free
        attempt.rerolled[offer.die] = attempt.faces[offer.die]
        again = Roll(seat, "reroll", f"{model} re-rolls", 1, 6, model.id, attempt.check.highest)
        (attempt.faces[offer.die],) = yield again
        attempt.report("reroll", "{} re-rolls." if free else "{} spends 1 Momentum to re-roll.", model)
    return attempt.successes()
