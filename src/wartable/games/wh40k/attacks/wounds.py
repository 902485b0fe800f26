"""Losing wounds: who takes them, Feel No Pain, mortal wounds and hazard rolls (05.04, 06)."""

from collections import Counter

from wartable.engine.decisions import PASS, Option
from wartable.engine.events import Cue, Die
from wartable.engine.flow import Flow, Offer, ask, roll
from wartable.engine.names import count
from wartable.games.wh40k.attacks.dice import Rolled
from wartable.games.wh40k.attacks.situations import defence
from wartable.games.wh40k.keywords import is_big
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.profiles import NO_SAVE
from wartable.games.wh40k.state import Model, Unit

HAZARD_NEEDS = 3


class Casualty(Offer):
    group = "casualty"

    def __init__(self, play: Play, model: Model, proposed: bool) -> None:
        self.id, self.play, self.model = PASS if proposed else model.id, play, model

    def describe(self) -> Option:
        model = self.play.miniature(self.model)
        weapons = ", ".join(dict.fromkeys(weapon.name for weapon in model.weapons))
        if self.id == PASS:
            return Option(
                PASS, "Let the referee pick", "inflict-damage", detail=f"First a {model.name}: {weapons}"
            )
        return Option(self.id, model.name, "inflict-damage", piece=self.model.id, detail=weapons, minor=True)


class Harm:
    """The wounds that one unit loses to one pool or rule, gathered so that the log can tell them at once."""

    def __init__(self, play: Play, unit: Unit, cause: Unit | None) -> None:
        self.play, self.unit, self.cause = play, unit, cause
        self.lost = 0
        self.slain: list[Model] = []
        self._pain: list[Die] = []
        self._delegated = False

    def pick(self, models: list[Model]) -> Flow[Model]:
        """The owner's choice among these, of which a hurt one must be picked if there is any."""
        play = self.play
        allowed = [model for model in models if play.is_hurt(model)] or models
        if len(allowed) == 1:
            return allowed[0]
        proposed = play.most_expendable(allowed)
        if self._delegated:
            return proposed
        taken, _ = yield from ask(
            self.unit.seat,
            "inflict-damage",
            lambda: f"Which model of {self.unit} takes the wound?",
            lambda: (Casualty(play, proposed, True), *(Casualty(play, model, False) for model in allowed)),
            window="casualties",
        )
        self._delegated = taken.id == PASS
        return taken.model

    def deal(self, model: Model, damage: int, mortal: bool) -> Flow[None]:
        """Feel No Pain is rolled for all of it, and what the model cannot lose is wasted."""
        own = defence(self.play, model)
        if (needs := own.mortal_feel_no_pain if mortal else own.feel_no_pain) < NO_SAVE:
            faces = yield from roll(model.seat, "feel-no-pain", f"{self.unit}: Feel No Pain {needs}+", damage)
            self._pain += (Die(face, face >= needs) for face in faces)
            damage = sum(face < needs for face in faces)
        lost = min(damage, model.wounds)
        model.wounds -= lost
        self.lost += lost
        if not model.wounds:
            self.slain.append(model)
            self.play.fell(model, self.cause)

    def next_for_mortal_wounds(self) -> Flow[Model | None]:
        living = self.play.living(self.unit)
        others = [model for model in living if "CHARACTER" not in self.play.miniature(model).keywords]
        return (yield from self.pick(others or living)) if living else None

    def report(self, rule: str, dice: tuple[Die, ...] = ()) -> None:
        play, unit = self.play, self.unit
        if self._pain:
            ignored = count(sum(bool(die.success) for die in self._pain), "wound")
            play.report(
                "feel-no-pain", "{} shrugs off {}.", unit, ignored, seat=unit.seat, dice=tuple(self._pain)
            )
        if self.lost or dice:
            play.report(
                rule,
                "{} loses {}{}.",
                unit,
                count(self.lost, "wound"),
                self,
                seat=unit.seat,
                tone="bad",
                dice=dice,
                cue=Cue("pulse", unit.id),
            )

    def __str__(self) -> str:
        names = Counter(self.play.miniature(model).name for model in self.slain)
        if not self.play.living(self.unit):
            return ", and is destroyed"
        return (
            ". Slain: " + ", ".join(f"{n} × {name}" if n > 1 else name for name, n in names.items())
            if names
            else ""
        )


def mortal_wounds(play: Play, unit: Unit, wounds: int, cause: Unit | None = None) -> Flow[Harm]:
    harm = Harm(play, unit, cause)
    for _ in range(wounds):
        if model := (yield from harm.next_for_mortal_wounds()):
            yield from harm.deal(model, 1, mortal=True)
    harm.report("mortal-wounds")
    return harm


def hazard_rolls(play: Play, unit: Unit, rolls: int, rule: str) -> Flow[None]:
    living = play.living(unit)
    if not (rolls and living):
        return
    each = 3 if all(is_big(play.miniature(model).keywords) for model in living) else 1
    rolled = yield from Rolled.roll(unit, "hazard-rolls", f"{unit} makes hazard rolls", rolls)
    wounds = each * sum(face < HAZARD_NEEDS for face in rolled.faces)
    play.cited.append(rule)
    text = "{} makes {}, and suffers {}."
    play.report(
        "hazard-rolls",
        text,
        unit,
        count(rolls, "hazard roll"),
        count(wounds, "mortal wound"),
        seat=unit.seat,
        dice=rolled.shown(HAZARD_NEEDS),
    )
    yield from mortal_wounds(play, unit, wounds)
