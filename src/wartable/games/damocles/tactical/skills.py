"""Using skills, and how long they last."""

from collections.abc import Callable, Iterator
from functools import partial

from wartable.engine.assigning import Assigning
from wartable.engine.decisions import PASS, Answer, Bin, Option
from wartable.engine.declarations import Declared
from wartable.engine.events import Cue
from wartable.engine.flow import Choice, Flow, Offer, ask
from wartable.games.damocles.actions import Action, Pick
from wartable.games.damocles.attacks import chances
from wartable.games.damocles.combat.wounds import heal, healable
from wartable.games.damocles.play import Play
from wartable.games.damocles.rolls import score_roll
from wartable.games.damocles.situation import rules_of
from wartable.games.damocles.state import Boon, Unit
from wartable.games.damocles.tactical.skill_targets import affected, targets_of
from wartable.games.damocles.tactical.summoning import can_redeploy, can_summon, redeploy, summon


def skills(play: Play, unit: Unit, anticipatory: bool = False) -> Iterator["Skill"]:
    printed = play.profile(unit).rules
    for id, x in rules_of(play, unit).items():
        rule = play.special[id]
        # To be the target of a skill is not to have it.
        own = id in printed or not any(boon.rule == id for boon in unit.boons)
        if not (own and rule.is_skill) or (rule.duration == "anticipatory") != anticipatory:
            continue
        if (rule.uses or anticipatory) and unit.uses.count(id) >= (rule.uses or 1):
            continue
        for target in targets_of(play, unit, rule):
            if _would_act(play, unit, rule, target):
                yield Skill(play, unit, rule, printed.get(id, x), target)


def _would_act(play: Play, unit: Unit, rule: Declared, target: Unit) -> bool:
    """Whether using it could change anything."""
    units = affected(play, unit, rule, target)
    if rule.modifies == "recovery":
        return any(healable(play, other) for other in units)
    if rule.modifies == "summoning":
        return can_summon(play, unit)
    if rule.modifies == "redeployment":
        return any(can_redeploy(play, other) for other in units)
    return not all(any(boon.rule == rule.id for boon in other.boons) for other in units)


class Skill(Action):
    def __init__(self, play: Play, unit: Unit, rule: Declared, x: int, target: Unit) -> None:
        super().__init__(play, unit, f"skill:{rule.id}:{target.id}")
        self.rule, self.x, self.target = rule, x, target

    def chance(self) -> float:
        return float(sum(chances(self.rule.skill_roll))) if self.rule.skill_roll > 1 else 1.0

    def _whom(self) -> str:
        whole = self.play.skirmish and self.rule.target == "enemy"
        return f"{self.target}'s warband" if whole else self.target.name

    def describe(self) -> Option:
        rule, target, unit = self.rule, self.target, self.unit
        left = rule.uses - unit.uses.count(rule.id)
        return Option(
            self.id,
            rule.name if target is unit else f"{rule.name}: {self._whom()}",
            rule.id,
            piece=unit.id,
            target=target.id if target is not unit and target.where == "table" else None,
            chance=self.chance() if rule.skill_roll > 1 else None,
            chance_of="to work" * (rule.skill_roll > 1),
            detail=f"{left} left in this battle" if rule.uses else "",
            warning="Apply it by hand, with a table ruling." if rule.is_manual else "",
            icon="skill",
        )

    def perform(self, answer: Answer) -> Flow[None]:
        play, unit, rule, target = self.play, self.unit, self.rule, self.target
        if rule.duration == "anticipatory":
            unit.uses += (rule.id,)
        if rule.skill_roll > 1 and not (
            yield from score_roll(play, unit.seat, "skill", f"{unit} rolls for {rule.name}", rule.skill_roll)
        ):
            return
        unit.uses += (rule.id,) * (bool(rule.uses) and rule.duration != "anticipatory")
        play.cited += (
            ["skill"]
            + ["skill-targeting"] * (target is not unit)
            + ["warband-skills"] * (play.skirmish and rule.target != "self")
        )
        _drop(play, lambda boon: boon.source == unit.id and play.special[boon.rule].duration == "temporary")
        units, amount = affected(play, unit, rule, target), rule.by * self.x
        shared = play.skirmish and rule.target in ("squad", "friend")
        if rule.modifies == "recovery":
            yield from self._heal(units, amount, shared)
        elif rule.modifies == "summoning":
            yield from summon(play, unit, rule, partial(self._say, ", and summons {}."))
        elif rule.modifies == "redeployment":
            yield from self._redeploy(units)
        elif shared and rule.modifies == "group-attacks":
            # A warband counts as two squads.
            self._bless((yield from self._share({other.id: 2 * self.x for other in units}, 2 * self.x)))
        else:
            self._bless({other.id: self.x for other in units})

    def _say(self, text: str, *values: object) -> None:
        cue = Cue("pulse", self.target.id) if self.target.where == "table" else None
        text = "{} uses {}" + text
        self.play.report(
            self.rule.id, text, self.unit, self.rule.name, *values, seat=self.unit.seat, tone="good", cue=cue
        )

    def _share(self, most: dict[str, int], pool: int) -> Flow[dict[str, int]]:
        bins, left = [], min(pool, sum(most.values()))
        for id, high in most.items():
            bins.append(Bin(id, self.play.unit(id).name, 0, high, min(high, left)))
            left -= bins[-1].usual
        offer, prompt = (
            Assigning("share", "Share it out", "warband-skills", tuple(bins)),
            f"Who benefits from {self.rule.name}?",
        )
        _, answer = yield from ask(self.unit.seat, "warband-skills", lambda: prompt, lambda: [offer])
        return {id: share for id, share in answer.shares if share}

    def _bless(self, amounts: dict[str, int]) -> None:
        for id, x in amounts.items():
            other = self.play.unit(id)
            other.boons = (
                *(b for b in other.boons if b.rule != self.rule.id),
                Boon(self.rule.id, x, self.unit.id),
            )
        self.play.changed()
        self._say("." if self.target is self.unit else " on {}.", self._whom())

    def _heal(self, units: list[Unit], amount: int, shared: bool) -> Flow[None]:
        amounts = {other.id: min(max(amount, 0), healable(self.play, other)) for other in units}
        if shared:
            amounts = yield from self._share(
                {id: most for id, most in amounts.items() if most} or amounts, max(amount, 0)
            )
        for id, wounds in amounts.items():
            other = self.play.unit(id)
            self._say(": {} recovers {} W.", other, heal(self.play, other, wounds))

    def _redeploy(self, units: list[Unit]) -> Flow[None]:
        """Of a warband, the player picks as many soldiers as it likes."""
        play, rule = self.play, self.rule
        first, stop = True, Choice(PASS, "No more", "warband-skills")
        while units := [other for other in units if can_redeploy(play, other)]:
            offers: list[Offer] = [*(Pick(play, other, rule.id) for other in units), *[stop] * (not first)]
            taken = (yield from self._choose(offers)) if len(offers) > 1 else offers[0]
            if not isinstance(taken, Pick):
                return
            yield from redeploy(play, taken.unit, rule, partial(self._say, " on {}."))
            units, first = [other for other in units if other is not taken.unit], False

    def _choose(self, offers: list[Offer]) -> Flow[Offer]:
        prompt = f"Who is redeployed by {self.rule.name}?"
        taken, _ = yield from ask(self.unit.seat, "warband-skills", lambda: prompt, lambda: offers)
        return taken


def _drop(play: Play, is_over: Callable[[Boon], bool]) -> None:
    for unit in play.state.units:
        if any(map(is_over, unit.boons)):
            unit.boons = tuple(boon for boon in unit.boons if not is_over(boon))
            play.changed()


def end_round_of_skills(play: Play) -> None:
    _drop(play, lambda boon: play.special[boon.rule].duration == "round")


def lapse(play: Play) -> None:
    """A temporary bonus ends when its Character is removed, or its target could no longer be chosen."""
    for unit in play.state.units:
        for boon in unit.boons:
            rule, source = play.special[boon.rule], play.unit(boon.source)
            if rule.duration != "temporary" or source is unit:
                continue
            targets = targets_of(play, source, rule) if source.where == "table" else []
            if not any(other is unit for target in targets for other in affected(play, source, rule, target)):
                unit.boons = tuple(other for other in unit.boons if other is not boon)
                play.changed()
                play.report("temporary-bonus", "{} loses {}.", unit, rule.name, seat=unit.seat)
