"""Rolling pools of dice, each of which may be re-rolled once."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Final

from wartable.dice import Dice
from wartable.engine.decisions import PASS
from wartable.engine.events import Die
from wartable.engine.flow import Choice, Flow, ask, roll
from wartable.engine.state import Effect
from wartable.games.wh40k.abilities.announcing import announce
from wartable.games.wh40k.abilities.moments import Threw
from wartable.games.wh40k.attacks.changes import Reroll, RollKind
from wartable.games.wh40k.attacks.numbers import Check, is_low
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit

# Before a roll's rule, it names the effect of a ruling that sets a die of the unit's next such roll.
SET_DIE: Final = "set:"


@dataclass
class Rolled:
    """A pool of D6 that one unit rolls for one purpose."""

    unit: Unit
    rule: str
    purpose: str
    faces: list[int]
    was: dict[int, int]  # by place, the first face of each die that has been re-rolled

    @classmethod
    def roll(
        cls, play: Play, unit: Unit, rule: str, purpose: str, count: int, sides: int = 6
    ) -> Flow["Rolled"]:
        rolled = cls(unit, rule, purpose, [*(yield from roll(unit.seat, rule, purpose, count))], {})
        for effect in play.effects(unit.id, "modifier", SET_DIE + rule)[:count]:
            rolled._set_lowest(play, effect, sides)
        return rolled

    def _set_lowest(self, play: Play, effect: Effect, sides: int) -> None:
        """It then does whatever that face would (01.05.08), and is not rolled again."""
        place = min(self.fresh(lambda face: True), key=self.faces.__getitem__)
        value = min(effect.value, sides)
        self.was[place], self.faces[place] = self.faces[place], value * 6 // sides
        effects = list(play.state.effects)
        effects.remove(effect)
        play.state.effects = tuple(effects)
        play.report("set-dice", "A die of {} is treated as a {}.", self.unit, value, seat=self.unit.seat)

    def fresh(self, wanted: Callable[[int], bool]) -> list[int]:
        return [n for n, face in enumerate(self.faces) if n not in self.was and wanted(face)]

    def again(self, places: Iterable[int]) -> Flow[None]:
        places = [n for n in places if n not in self.was]
        faces = yield from roll(self.unit.seat, "re-rolls", f"{self.purpose} again", len(places))
        for n, face in zip(places, faces, strict=True):
            self.was[n], self.faces[n] = self.faces[n], face

    def offer_reroll(
        self, play: Play, kind: RollKind, poor: Iterable[int], stake: float, whole: bool = False
    ) -> Flow[None]:
        if places := tuple(poor):
            yield from announce(play, Threw(self.unit, kind, self, places, whole, stake))

    def shown(self, needs: int | None = None) -> tuple[Die, ...]:
        return tuple(
            Die(f, None if needs is None else f >= needs, self.was.get(n)) for n, f in enumerate(self.faces)
        )


def roll_check(
    play: Play, unit: Unit, rule: str, purpose: str, count: int, check: Check, prize: str = ""
) -> Flow[Rolled]:
    """`prize` names what a critical would bring, if anything: then dice that passed may be re-rolled too."""
    if check.needs <= 6:
        purpose += f", needing {check.needs}+"
    rolled = yield from Rolled.roll(play, unit, rule, purpose, count)
    if check.reroll == "one":
        yield from rolled.again(rolled.fresh(lambda face: face < check.needs)[:1])
    elif check.reroll != "none":
        places, plain = rolled.fresh(check.rerolls), rolled.fresh(lambda face: face < check.critical)
        if check.reroll == "failed" and prize and len(plain) > len(places):
            offers = (
                Choice(PASS, "Re-roll the failures", "re-rolls"),
                Choice("fish", f"Re-roll all {len(plain)} that are not critical", "re-rolls", f"For {prize}"),
            )
            taken, _ = yield from ask(
                unit.seat, "re-rolls", lambda: f"{purpose}. Which dice?", lambda: offers, window="fishing"
            )
            places = places if taken.id == PASS else plain
        yield from rolled.again(places)
    return rolled


class Throws:
    """Rolls for a random value, such as Damage, again and again, and keeps the dice for the log."""

    def __init__(
        self,
        play: Play,
        unit: Unit,
        rule: str,
        purpose: str,
        kind: RollKind | None = None,
        reroll: Reroll = "none",
        stake: float = 0,
    ) -> None:
        """`kind` is set for a roll that a stratagem could re-roll, and `stake` is what each pip is worth."""
        self.play, self.kind, self.stake = play, kind, stake
        self.unit, self.rule, self.purpose, self.reroll = unit, rule, purpose, reroll
        self.shown: list[Die] = []

    def values(self, dice: Dice, times: int = 1) -> Flow[list[int]]:
        if not dice.count:
            return [dice.plus] * times
        count = dice.count * times
        rolled = yield from Rolled.roll(self.play, self.unit, self.rule, self.purpose, count, dice.sides)
        totals = self._totals(dice, rolled)
        low = sorted(
            (n for n in range(times) if is_low(dice, totals[n], self.reroll)), key=totals.__getitem__
        )
        if low and self.reroll == "one":
            low, self.reroll = low[:1], "none"
        yield from rolled.again(n * dice.count + k for n in low for k in range(dice.count))
        if self.kind:
            poor = sorted(
                rolled.fresh(lambda face: face < (4 if dice.sides == 6 else 3)), key=rolled.faces.__getitem__
            )
            gain = (3.5 - rolled.faces[poor[0]]) * dice.sides / 6 if poor else 0
            yield from rolled.offer_reroll(self.play, self.kind, poor, gain * self.stake)
        self.shown += rolled.shown()
        return self._totals(dice, rolled)

    def value(self, dice: Dice) -> Flow[int]:
        return (yield from self.values(dice))[0]

    @staticmethod
    def _totals(dice: Dice, rolled: Rolled) -> list[int]:
        """A D3 is a D6, halved and rounded up."""
        scores = [face if dice.sides == 6 else (face + 1) // 2 for face in rolled.faces]
        return [dice.plus + sum(scores[n : n + dice.count]) for n in range(0, len(scores), dice.count)]
