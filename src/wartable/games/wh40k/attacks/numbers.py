"""What an attack needs to hit, to wound and to get through, from profiles and facts alone."""

from collections.abc import Iterator, Sequence
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from wartable.dice import Dice
from wartable.engine.events import Modifier, Working
from wartable.games.wh40k.attacks import changes as facts
from wartable.games.wh40k.attacks.changes import (
    ON_CRITICAL_HIT,
    ON_CRITICAL_WOUND,
    Change,
    Reroll,
    RollKind,
    Situation,
    What,
    best,
    modified,
    net,
    on,
    reroll_of,
)
from wartable.games.wh40k.attacks.defences import Defence
from wartable.games.wh40k.keywords import Keywords, fits_any
from wartable.games.wh40k.profiles import Ability, WeaponProfile

MODELS_TO_A_BLAST: Final = 5
# Only a natural roll of this or more hits with indirect shooting.
INDIRECT_NEEDS: Final = 6
SPOTTED_NEEDS: Final = 4


class Check(Struct, frozen=True):
    """A hit or wound roll, in natural dice: `needs` or more passes, and `critical` or more is critical."""

    needs: int
    critical: int
    reroll: Reroll
    base: int
    sources: tuple[Change, ...]  # what the log cites
    final: bool = False  # nothing can re-roll it

    def rerolls(self, face: int) -> bool:
        """Whether a rule for the whole pool has this die rolled again."""
        below = {"ones": 2, "failed": self.needs, "non-critical": self.critical}
        return face < below.get(self.reroll, 0)

    def working(self, rule: str, base: str) -> Working:
        modifiers = tuple(
            Modifier(change.rule, change.value * (change.how == "add")) for change in self.sources
        )
        return Working(rule, base, modifiers, f"{self.needs}+")


class Attack(Struct, frozen=True):
    """Attacks that are equal in all of this are rolled as one pool (04.03.01)."""

    melee: bool
    hit: Check | None  # None hits automatically
    strength: int
    ap: int
    damage: Dice
    lethal: bool
    sustained: Dice | None
    devastating: bool
    precision: bool
    changes: tuple[Change, ...]  # to wound rolls, saves and damage
    psychic: bool = False
    # What such a result makes of it, if that differs (05.03.02).
    on_critical_hit: "Attack | None" = None
    on_critical_wound: "Attack | None" = None

    def wound(self, toughness: int) -> Check:
        base = _wound_needs(self.strength, toughness)
        return _check("wound", base, base, best("critical-wound", 6, self.changes), self.changes)

    def save_needs(self, model: Defence) -> int:
        """The least natural die that saves by either save. Past 6, nothing does."""
        invulnerable = model.invulnerable_melee if self.melee else model.invulnerable_ranged
        return max(2, min(invulnerable, model.save - self.ap - net(on("save-roll", self.changes)), 7))

    def damage_changes(self, model: Defence, mortal: bool = False) -> list[Change]:
        changes = (*self.changes, *model.damage)
        return on("damage", [each for each in changes if not each.allocated] if mortal else changes)

    def reroll(self, what: RollKind) -> Reroll:
        return found.reroll if (found := reroll_of(what, self.changes)) else "none"


class Gathering(Struct, frozen=True):
    """One weapon's attack dice: its A, with `changes`, and then its `extra` dice."""

    attacks: Dice
    changes: tuple[Change, ...]
    extra: tuple[tuple[str, Dice], ...]
    reroll: Reroll

    def after(self, rolled: int) -> int:
        return modified(rolled, self.changes)


def _wound_needs(strength: int, toughness: int) -> int:
    if strength > toughness:
        return 2 if strength >= 2 * toughness else 3
    if strength < toughness:
        return 6 if 2 * strength <= toughness else 5
    return 4


def abilities_of(profile: WeaponProfile, situation: Situation, target: Keywords) -> dict[str, Ability]:
    """Those that work on this target. Copies never stack, so each is the best of its kind (24.02)."""
    granted = (change.ability for change in situation.changes if change.ability)
    found: dict[str, Ability] = {}
    for ability in (*profile.abilities, *granted):
        if ability.against and fits_any(target, ability.against) == ability.lacking:
            continue
        held = found.get(ability.rule)
        if not (held and held.x and ability.x) or (ability.x.mean < held.x.mean) == (ability.rule == "anti"):
            found[ability.rule] = ability
    return found


def gathering_of(profile: WeaponProfile, situation: Situation, target: Keywords, models: int) -> Gathering:
    """`models` is how many the target had when it was selected."""
    held, extra = abilities_of(profile, situation, target), []
    for rule in ("blast", "cleave") if facts.SPLIT not in situation.facts else ("blast",):
        if (ability := held.get(rule)) and (x := ability.x) and (fives := models // MODELS_TO_A_BLAST):
            extra.append((rule, Dice(x.plus * fives, x.count * fives, x.sides)))
    if facts.HALF_RANGE in situation.facts and (ability := held.get("rapid-fire")) and ability.x:
        extra.append(("rapid-fire", ability.x))
    reroll = reroll_of("attacks", situation.changes)
    return Gathering(
        profile.attacks,
        tuple(on("attacks", situation.changes)),
        tuple(extra),
        reroll.reroll if reroll else "none",
    )


def attack_of(profile: WeaponProfile, situation: Situation, target: Keywords) -> Attack:
    held = abilities_of(profile, situation, target)
    changes = (*situation.changes, *_from_abilities(profile, held, situation))
    is_torrent = "torrent" in held or not profile.skill
    sustained = held.get("sustained-hits")
    attack = Attack(
        melee=profile.is_melee,
        hit=None if is_torrent else _hit(profile, held, situation.facts, changes),
        strength=modified(max(1, profile.strength), on("strength", changes)),
        ap=-modified(-profile.ap, on("ap", changes), least=0),
        damage=profile.damage,
        lethal="lethal-hits" in held and not is_torrent,
        sustained=sustained.x if sustained and not is_torrent else None,
        devastating="devastating-wounds" in held,
        precision="precision" in held and "CHARACTER" in target and not is_torrent,
        changes=tuple(c for c in changes if c.what in ("wound", "critical-wound", "save-roll", "damage")),
        psychic="psychic" in held,
    )
    if not any(change.what in ON_CRITICAL_HIT or change.what in ON_CRITICAL_WOUND for change in changes):
        return attack
    on_hit, on_wound = (_after(situation, result) for result in (ON_CRITICAL_HIT, ON_CRITICAL_WOUND))
    return replace(
        attack,
        on_critical_hit=attack_of(profile, on_hit, target) if on_hit and attack.hit else None,
        on_critical_wound=on_wound and attack_of(profile, on_wound, target),
    )


def _after(situation: Situation, result: dict[What, What]) -> Situation | None:
    """As it is for an attack that has scored a result, or None if that changes nothing."""
    if not any(change.what in result for change in situation.changes):
        return None
    changes = (replace(change, what=result.get(change.what, change.what)) for change in situation.changes)
    return replace(situation, changes=tuple(changes))


def _from_abilities(
    profile: WeaponProfile, held: dict[str, Ability], situation: Situation
) -> Iterator[Change]:
    now = situation.facts
    if (anti := held.get("anti")) and anti.x:
        yield Change("anti", "critical-wound", anti.x.plus, "set")
    if "twin-linked" in held:
        yield Change("twin-linked", "wound", how="reroll", reroll="failed")
    if "lance" in held and facts.CHARGED in now:
        yield Change("lance", "wound", 1)
    if (melta := held.get("melta")) and melta.x and facts.HALF_RANGE in now:
        yield Change("melta", "damage", round(melta.x.mean))
    if "psychic" in held:
        yield from (Change("psychic", "hit", how="ignore"), Change("psychic", "skill", how="ignore"))
    if facts.DAMAGED in now:
        yield Change("damaged", "hit", -1)
    if not profile.is_melee:
        yield from _when_shooting(held, situation)


def _when_shooting(held: dict[str, Ability], situation: Situation) -> Iterator[Change]:
    now = situation.facts
    sources = [change.rule for change in situation.changes if change.what == "cover"]
    if facts.COVER in now:
        sources.append("cover")
    if _is_indirect(held, now):
        sources.append("indirect-shooting")
    if sources and "ignores-cover" not in held:
        yield Change(sources[0], "skill", -1)
    if facts.PLUNGING in now:
        yield Change("plunging-fire", "skill", 1)
    if "heavy" in held and facts.STATIONARY in now:
        yield Change("heavy", "hit", 1)
    if facts.ENGAGED in now and not (facts.POINT_BLANK in now and "close-quarters" in held):
        yield Change("engaged-monsters", "hit", -2 if facts.BOTH_ENGAGED in now else -1)


def _is_indirect(held: dict[str, Ability], now: frozenset[str]) -> bool:
    return facts.INDIRECT in now and "indirect-fire" in held


def _hit(
    profile: WeaponProfile, held: dict[str, Ability], now: frozenset[str], changes: Sequence[Change]
) -> Check:
    if facts.SNAP in now and not profile.is_melee:
        return Check(6, 6, "none", profile.skill, (Change("snap-shooting", "hit"),), True)
    skill = min(6, max(2, profile.skill - net(on("skill", changes))))
    check = _check("hit", profile.skill, skill, best("critical-hit", 6, changes), changes)
    if (critical := max(check.needs, best("critical-if-hit", 6, changes))) < check.critical:
        check = replace(check, critical=critical, sources=(*check.sources, *on("critical-if-hit", changes)))
    if _is_indirect(held, now):
        least = SPOTTED_NEEDS if facts.SPOTTED in now else INDIRECT_NEEDS
        return Check(
            max(check.needs, least),
            max(check.critical, least),
            "none",
            check.base,
            (*check.sources, Change("indirect-shooting", "hit")),
            True,
        )
    return check


def _check(what: RollKind, base: int, needs: int, critical: int, changes: Sequence[Change]) -> Check:
    modifiers, reroll = on(what, changes), reroll_of(what, changes)
    needs = max(2, min(critical, needs - max(-1, min(1, net(modifiers)))))
    criticals = (
        change for change in changes if change.what == f"critical-{what}" and change.value == critical
    )
    sources = (
        *(on("skill", changes) if what == "hit" else ()),
        *modifiers,
        *criticals,
        *([reroll] if reroll else []),
    )
    return Check(needs, critical, reroll.reroll if reroll else "none", base, sources)


def is_low(dice: Dice, rolled: int, reroll: Reroll) -> bool:
    """Whether a roll for damage or attacks is one to re-roll."""
    return bool(dice.count) and (
        rolled == dice.plus + dice.count if reroll == "ones" else reroll != "none" and rolled < dice.mean
    )
