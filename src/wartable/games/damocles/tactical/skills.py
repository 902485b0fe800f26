"""Skills: who can be their target, and what they do."""

from collections.abc import Callable, Iterator
from typing import Final

from wartable.engine.assigning import Assigning
from wartable.engine.decisions import Answer, Bin, Option
from wartable.engine.declarations import Declared
from wartable.engine.events import Cue
from wartable.engine.flow import Choice, Flow, ask
from wartable.games.damocles.actions import Action, agree
from wartable.games.damocles.attacks import chances
from wartable.games.damocles.combat.wounds import heal, healable
from wartable.games.damocles.ground import base, engaged, gap
from wartable.games.damocles.play import Play
from wartable.games.damocles.rolls import score_roll
from wartable.games.damocles.setting_down import Landing, has_room, in_zone
from wartable.games.damocles.situation import COMMAND_RANGE, rules_of
from wartable.games.damocles.standing import nearest_spot
from wartable.games.damocles.state import LOST, Boon, Unit
from wartable.games.damocles.tactical.arrivals import anywhere, arrive
from wartable.games.damocles.units import base_of, reshape
from wartable.games.damocles.zones import around
from wartable.table import TOLERANCE, inches

LONE_RANGE: Final = 6
_LEADS_FROM_OUTSIDE: Final = ("monster", "vehicle", "artillery")


def skills(play: Play, unit: Unit, anticipatory: bool = False) -> Iterator["Skill"]:
    for id, x in rules_of(play, unit).items():
        rule = play.special[id]
        own = id in play.profile(unit).rules or not any(boon.rule == id for boon in unit.boons)
        if not (own and rule.is_skill) or (rule.duration == "anticipatory") != anticipatory:
            continue
        if (rule.uses or anticipatory) and unit.uses.count(id) >= (rule.uses or 1):
            continue
        for target in targets_of(play, unit, rule):
            if _would_act(play, unit, rule, target):
                yield Skill(play, unit, rule, x, target)


def targets_of(play: Play, unit: Unit, rule: Declared) -> list[Unit]:
    """In Skirmish Mode a skill acts on a whole warband, which one model stands for."""
    early = rule.duration == "anticipatory"

    def near(other: Unit, reach: float) -> bool:
        return early or (other.where == "table" and gap(play, unit, other) <= reach * play.scale + TOLERANCE)

    if rule.target == "self":
        return [unit]
    if rule.target == "enemy":
        found = [other for other in play.army(1 - unit.seat) if not other.squad and near(other, rule.within)]
        return (
            list({play.recruit(o).warband: o for o in reversed(found)}.values()) if play.skirmish else found
        )
    friends = [other for other in play.army(unit.seat) if _is_led_by(play, other, unit)]
    if rule.target == "fallen":
        return [other for other in friends if other.where in LOST and other.form != "summons"]
    if play.skirmish:
        return [unit] if _warband_of(play, unit, early) else []
    if rule.target == "friend":
        return [other for other in friends if near(other, rule.within)]
    if unit.squad:
        return [play.host(unit)] if unit.leads_from <= play.state.round or early else []
    return (
        [o for o in friends if near(o, LONE_RANGE)]
        if play.profile(unit).category in _LEADS_FROM_OUTSIDE or early
        else []
    )


def _is_led_by(play: Play, other: Unit, unit: Unit) -> bool:
    own, theirs = play.profile(unit), play.profile(other)
    whole = theirs.is_group or play.skirmish or (own.category in _LEADS_FROM_OUTSIDE and not unit.squad)
    return whole and not theirs.is_character and theirs.category in ("infantry", own.category)


def _warband_of(play: Play, unit: Unit, early: bool = False) -> list[Unit]:
    soldiers = (model for model in play.warband(unit) if _is_led_by(play, model, unit))
    reach = COMMAND_RANGE * play.scale + TOLERANCE
    return [m for m in soldiers if early or (m.where == "table" and gap(play, unit, m) <= reach)]


def affected(play: Play, unit: Unit, rule: Declared, target: Unit) -> list[Unit]:
    if not play.skirmish or rule.target in ("self", "fallen"):
        return [target]
    if rule.target == "enemy":
        return [model for model in play.warband(target) if model.where not in LOST]
    return _warband_of(play, unit, rule.duration == "anticipatory")


def _would_act(play: Play, unit: Unit, rule: Declared, target: Unit) -> bool:
    """Whether using it could change anything."""
    units = affected(play, unit, rule, target)
    if rule.modifies == "recovery":
        return any(other.where == "table" and healable(play, other) for other in units)
    if rule.modifies == "summoning":
        return unit.where == "table" and bool(play.recruit(unit).summons)
    if rule.modifies == "redeployment":
        free = units[0].where == "table" and not engaged(play, units[0]) and not units[0].squad
        return units[0].where in LOST or (free and not play.carries(units[0]))
    working = (any(boon.rule == rule.id for boon in other.boons) for other in units)
    return target.where not in LOST and not all(working)


class Skill(Action):
    def __init__(self, play: Play, unit: Unit, rule: Declared, x: int, target: Unit) -> None:
        super().__init__(play, unit, f"skill:{rule.id}:{target.id}")
        self.rule, self.x, self.target = rule, x, target

    def chance(self) -> float:
        return float(sum(chances(self.rule.skill_roll))) if self.rule.skill_roll > 1 else 1.0

    def describe(self) -> Option:
        rule, target, unit = self.rule, self.target, self.unit
        left = rule.uses - unit.uses.count(rule.id)
        return Option(
            self.id,
            rule.name if target is unit else f"{rule.name}: {target}",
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
            yield from self._summon()
        elif rule.modifies == "redeployment":
            yield from self._redeploy(units[0])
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
        self._say("." if self.target is self.unit else " on {}.", self.target)

    def _heal(self, units: list[Unit], amount: int, shared: bool) -> Flow[None]:
        amounts = {other.id: min(max(amount, 0), healable(self.play, other)) for other in units}
        if shared:
            amounts = yield from self._share(
                {id: most for id, most in amounts.items() if most} or amounts, max(amount, 0)
            )
        for id, wounds in amounts.items():
            other = self.play.unit(id)
            self._say(": {} recovers {} W.", other, heal(self.play, other, wounds))

    def _summon(self) -> Flow[None]:
        play, unit, profile = self.play, self.unit, self.play.recruit(self.unit).summons
        assert profile
        id, reach, own = play.new_id("u"), self.rule.within * play.scale, base(play, unit)
        number = 1 + sum(other.form == "summons" and other.seat == unit.seat for other in play.state.units)
        body = base_of(play.house, profile, 1)
        new = Unit(
            id, unit.seat, f"{profile.name} {number}", unit.recruit, "summons", 1, 0.0, 0, body, "reserve"
        )
        box = around(own.at, own.radius + own.stretch + reach + 2 * (body.radius + body.stretch))
        landing = Landing(
            "summoned-units", f"within {inches(reach)} of {unit}", (box,), play.scale, near=(own, reach)
        )
        play.state.units.append(new)
        reshape(play, new, "summons", 1, profile.wounds * profile.models)
        self._say(", and summons {}.", new)
        new.activations, new.due = 1, play.state.round + 1
        if has_room(play, new, landing):
            yield from arrive(play, new, landing)

    def _redeploy(self, target: Unit) -> Flow[None]:
        play = self.play
        if target.where in LOST:
            reshape(play, target, target.form, target.groups, play.most_wounds(target))
            target.where, target.harm, target.exalted, target.loaded = "reserve", (), (), ()
            landing = in_zone(play, target, "redeployed-units")
        else:
            yield from self._part_from_characters(target)
            for member in play.party(target):
                member.where, member.site, member.floor = "reserve", None, 0
            landing = anywhere(play, "redeployed-units")
        target.activations, target.due = 1, play.state.round + 1
        play.changed()
        self._say(" on {}.", target)
        if has_room(play, target, landing):
            yield from arrive(play, target, landing)

    def _part_from_characters(self, squad: Unit) -> Flow[None]:
        """Only a Character with the same rule may go along."""
        play = self.play
        for character in list(play.characters(squad)):
            prompt, go = (
                f"Does {character} go with {squad}?",
                Choice("follow", "Go along", "redeployed-units"),
            )
            able = self.rule.id in play.profile(character).rules
            if not (
                able
                and (yield from agree(squad.seat, "redeployed-units", prompt, go, "Stay here", character.id))
            ):
                character.squad, character.hidden = None, False
                play.changed()
                if not character.site:
                    squad.where = "reserve"
                    play.changed()
                    play.put(character, nearest_spot(play, character, squad.at, play.scale) or squad.at)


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
