"""Losing wounds: who takes them, Feel No Pain, mortal wounds and hazard rolls (05.04, 06)."""

from collections import Counter

from wartable.engine.decisions import PASS, Option
from wartable.engine.events import Cue, Die
from wartable.engine.flow import Flow, Offer, ask, roll
from wartable.engine.names import count
from wartable.games.wh40k.abilities.holding import roll_changes
from wartable.games.wh40k.attacks.changes import net, on
from wartable.games.wh40k.attacks.dice import Rolled
from wartable.games.wh40k.attacks.situations import defence
from wartable.games.wh40k.keywords import is_big
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.profiles import NO_SAVE
from wartable.games.wh40k.state import Model, Unit
from wartable.table import distance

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

    def __init__(self, play: Play, unit: Unit, cause: Unit | None, psychic: bool = False) -> None:
        self.play, self.unit, self.cause, self.psychic = play, unit, cause, psychic
        self.lost = self.allocated = 0
        self.slain: list[Model] = []
        self._pain: list[Die] = []
        self._delegated = False

    def pick(self, models: list[Model]) -> Flow[Model]:
        """The owner's choice among these, of which a hurt one must be picked if there is any."""
        play = self.play
        allowed = [model for model in models if play.is_hurt(model)] or models
        if len(allowed) == 1:
            return allowed[0]
        proposed = _most_expendable(play, allowed, self.cause)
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
        if (needs := defence(self.play, model).pain_needs(mortal, self.psychic)) < NO_SAVE:
            faces = yield from roll(model.seat, "feel-no-pain", f"{self.unit}: Feel No Pain {needs}+", damage)
            self._pain += (Die(face, face >= needs) for face in faces)
            damage = sum(face < needs for face in faces)
        lost = min(damage, model.wounds)
        model.wounds -= lost
        self.lost += lost
        self.play.dealt.append((self.cause.id if self.cause else "", model.id, lost))
        if not model.wounds:
            self.slain.append(model)
            model.life, model.slayer = "dying", self.cause.id if self.cause else ""

    def next_for_mortal_wounds(self, among: list[Model] | None = None) -> Flow[Model | None]:
        living = [model for model in among or self.play.living(self.unit) if model.life == "alive"]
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


def wound_worth(play: Play, model: Model) -> float:
    """In points."""
    recruit = play.recruit(model)
    return recruit.points / len(recruit.models) / play.miniature(model).characteristics.wounds


def _most_expendable(play: Play, models: list[Model], enemy: Unit | None) -> Model:
    """Of the plainest models, the one furthest from the enemy whose loss leaves the unit coherent."""
    unit, kinds = play.unit(models[0].unit), Counter(play.miniature(model) for model in models)
    if unit.place != "table":
        return min(models, key=lambda model: (not play.is_bodyguard(model), model.recruit, -model.number))
    others = play.living(unit)
    foe = next(iter(play.living(enemy)), None) if enemy and enemy.place == "table" else None
    away = foe.body.at if foe else others[0].body.at

    def rank(model: Model) -> tuple[bool, int, bool, float]:
        return (
            not play.is_bodyguard(model),
            -kinds[play.miniature(model)],
            not model.number,
            -distance(model.body.at, away),
        )

    ranked = sorted(models, key=rank)
    safe = (
        model
        for model in ranked
        if play.survey.is_coherent([other for other in others if other is not model])
    )
    return next(safe, ranked[0])


def mortal_wounds(
    play: Play, unit: Unit, wounds: int, cause: Unit | None = None, psychic: bool = False
) -> Flow[Harm]:
    harm = Harm(play, unit, cause, psychic)
    for _ in range(wounds):
        if model := (yield from harm.next_for_mortal_wounds()):
            yield from harm.deal(model, 1, mortal=True)
    if harm.lost:
        play.changed()  # rules may ask how hurt it is
    harm.report("mortal-wounds")
    return harm


def hazard_rolls(play: Play, unit: Unit, rolls: int, rule: str) -> Flow[None]:
    living = play.living(unit)
    if not (rolls and living):
        return
    each = 3 if all(is_big(play.miniature(model).keywords) for model in living) else 1
    changes = on("escape", roll_changes(play, unit, "escape")) if rule == "desperate-escape" else []
    needs = HAZARD_NEEDS - net(changes)
    play.cited += (change.rule for change in changes)
    rolled = yield from Rolled.roll(play, unit, "hazard-rolls", f"{unit} makes hazard rolls", rolls)
    yield from rolled.offer_reroll(
        play,
        "hazard",
        rolled.fresh(lambda face: face < needs),
        each * wound_worth(play, living[0]) * 2 / 3,
    )
    wounds = each * sum(face < needs for face in rolled.faces)
    play.cited.append(rule)
    text = "{} makes {}, and suffers {}."
    play.report(
        "hazard-rolls",
        text,
        unit,
        count(rolls, "hazard roll"),
        count(wounds, "mortal wound"),
        seat=unit.seat,
        dice=rolled.shown(needs),
    )
    yield from mortal_wounds(play, unit, wounds)
