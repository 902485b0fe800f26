"""What an attack needs and does. This takes fighters and named facts, so play, odds and bots share it."""

from fractions import Fraction
from functools import cache
from math import prod
from typing import Final, Literal

from msgspec import Struct

from wartable.engine.abilities import Query
from wartable.engine.events import Modifier, Working
from wartable.games.damocles import vocabulary as v
from wartable.games.damocles.fighters import DESTABILIZED, Book, Facts, Fighter
from wartable.games.damocles.profiles import Weapon
from wartable.games.damocles.sites import COVERS

HALF_ATTACK: Final = 2
MOST_SAVE: Final = 9
LARGE_MONSTER: Final = 45  # mm across its base
_SHELTERS: Final = (v.SAME_COVER, v.HIGH_GROUND, *COVERS)

Reroll = Literal["none", "failed", "failed-twice", "successful"]


class Guard(Struct, frozen=True):
    """Dodging or blocking: the score that a die needs, and where that comes from."""

    name: Literal["Dodge", "Block"]
    base: int
    modifiers: tuple[Modifier, ...]

    @property
    def needed(self) -> int:
        return self.base + sum([modifier.value for modifier in self.modifiers])

    def working(self) -> Working:
        stat = "Dodge" if self.name == "Dodge" else "Toughness"
        return Working("dodge-or-block", f"{stat} {self.base}", self.modifiers, needs(self.needed))


class Saves(Struct, frozen=True):
    """Rolls made in turn against each wound. Any success cancels it."""

    ordinary: tuple[int, ...] = ()
    exceptional: tuple[Modifier, ...] = ()

    @property
    def unsaved(self) -> Fraction:
        scores = (*self.ordinary, *(ward.value for ward in self.exceptional))
        return prod((Fraction(min(max(score, 2), 7) - 1, 6) for score in scores), start=Fraction(1))


class Attack(Struct, frozen=True):
    halves: int  # half dice, so 5 is two dice and a half attack
    dodge: Guard
    block: Guard
    reroll: Reroll = "none"
    armored: bool = False
    multiplier: int = 1
    perfect_multiplier: int = 1  # for a 6 and then a 6
    wound_die: int = 0  # its sides, if each success deals a die of wounds
    extra_wounds: int = 0
    saves: Saves = Saves()
    sources: tuple[str, ...] = ()  # the rules behind the dice count, re-rolls, wounds and Sv

    @property
    def guard(self) -> Guard:
        """The better defence."""
        return self.block if self.block.needed > self.dodge.needed else self.dodge

    @property
    def multiplies(self) -> bool:
        return max(self.multiplier, self.perfect_multiplier, self.wound_die, self.extra_wounds + 1) > 1

    def pools(self, guard: Guard) -> list[tuple[int, int]]:
        """Each number of dice, with the score that they need."""
        pools = ((self.halves // 2, guard.needed), (self.halves % 2, guard.needed + HALF_ATTACK))
        return [pool for pool in pools if pool[0]]

    def mean_wounds(self) -> float:
        """Against the better defence, after saves, and counting any excess."""
        each = self.multiplier * ((self.wound_die + 1) / 2 if self.wound_die else 1)
        total = 0.0
        for dice, needed in self.pools(self.guard):
            plain, perfect = _rough_chances(needed, self.reroll, self.armored)
            total += dice * (
                each * (plain + perfect * self.perfect_multiplier) + (plain + perfect) * self.extra_wounds
            )
        return total * _rough_unsaved(self.saves)


def needs(needed: int) -> str:
    if needed <= 6:
        return f"needs {max(needed, 2)}+"
    return f"needs a 6, then {needed - 5}+" if needed < 11 else "needs a 6, then a 6"


@cache
def chances(needed: int, reroll: Reroll = "none", armored: bool = False) -> tuple[Fraction, Fraction]:
    """One attack die's chances of a plain success, and of a perfect one: a 6 and then a 6."""
    if needed <= 11 or not armored:
        perfect = Fraction(1, 36)
        success = Fraction(7 - max(needed, 2), 6) if needed <= 6 else Fraction(max(12 - needed, 1), 36)
    else:
        perfect = success = Fraction(max(17 - needed, 1), 216)
    if reroll == "failed":
        success, perfect = success * (2 - success), perfect * (2 - success)
    elif reroll == "successful":
        success, perfect = success * success, success * perfect
    elif reroll == "failed-twice":
        easier = chances(needed - 1, "none", armored)
        perfect += (1 - success) * (1 - (1 - easier[1]) ** 2)
        success += (1 - success) * (1 - (1 - sum(easier)) ** 2)
    return success - perfect, perfect


@cache
def _rough_chances(needed: int, reroll: Reroll, armored: bool) -> tuple[float, ...]:
    return tuple(map(float, chances(needed, reroll, armored)))


@cache
def _rough_unsaved(saves: Saves) -> float:
    return float(saves.unsaved)


def attack(book: Book, attacker: Fighter, weapon: Weapon, target: Fighter, facts: Facts) -> Attack:
    """`facts` holds MELEE or SHOOTING, and whatever else is so of this attack."""
    if attacker.condition >= DESTABILIZED or _in_disarray(attacker):
        facts -= {v.CHARGING}
    if target.profile.is_large:
        facts |= {v.AGAINST_LARGE}
    sources: list[str] = []

    modified = book.abilities.queries_of(attacker.rules, weapon.rules)

    def own(query: type[Query]) -> list[int]:
        if query not in modified and not attacker.effects:
            return []
        found = book.modifiers(query, attacker, facts, weapon)
        sources.extend(modifier.rule for modifier in found)
        return [modifier.value for modifier in found]

    shared = _situation(book, attacker, weapon, target, facts)
    forced = book.modifiers(v.RerollSuccesses, target, facts)
    armour = book.modifiers(v.Armour, target, facts)
    sources += (modifier.rule for modifier in forced + armour + book.modifiers(v.Save, target, facts))
    each = weapon.attacks + sum(own(v.Attacks)) + sum(own(v.GroupAttacks)) / attacker.profile.models
    return Attack(
        halves=_halves(attacker, each, facts, sources),
        dodge=_guard(book, "Dodge", weapon.precision, target, facts, shared),
        block=_guard(book, "Block", _strength(weapon, facts), target, facts, shared),
        reroll=_reroll(len(own(v.RerollFailures)), bool(forced)),
        armored=bool(armour),
        multiplier=prod([max(x, 1) for x in own(v.Multiplier)]),
        perfect_multiplier=prod([max(x, 1) for x in own(v.PerfectMultiplier)]),
        wound_die=max([0, *own(v.WoundDie)]),
        extra_wounds=max(0, sum(own(v.ExtraWounds))),
        saves=saves(book, target, facts, sum(own(v.Piercing))),
        sources=tuple(sources),
    )


def saves(book: Book, target: Fighter, facts: Facts = frozenset(), piercing: int = 0) -> Saves:
    save = min(MOST_SAVE, min(MOST_SAVE, target.profile.save + book.value(v.Save, target, facts)) - piercing)
    return Saves(book.house.saves[save - 1] if save > 0 else (), tuple(book.modifiers(v.Ward, target, facts)))


def _in_disarray(unit: Fighter) -> bool:
    """Whether it has lost its charge and Stable bonuses."""
    return not unit.facts.isdisjoint((v.ENCIRCLED, v.DISORGANIZED))


def _halves(attacker: Fighter, each: float, facts: Facts, sources: list[str]) -> int:
    total = each * attacker.profile.models * attacker.groups
    fierce = v.CHARGING in facts and v.MELEE in facts and attacker.profile.category == "rider"
    for applies, factor, rule in (
        (attacker.condition >= DESTABILIZED, 0.5, "decimated"),
        (v.EXALTED in attacker.facts, 1.5, "exalted"),
        (fierce, 2, "fierce-charge"),
        (v.MAX_RANGE in facts, 0.5, "max-range"),
        (v.LOADED in facts, 2, "reload"),
        (v.ENTRENCHED in attacker.facts, 0.5, "entrenched"),
        (v.NARROW_PASS in facts and attacker.groups > 1, 0.5, "narrow-pass"),
    ):
        if applies:
            total *= factor
            sources.append(rule)
    return max(0, int(2 * total + 0.5 + 1e-9))


def _strength(weapon: Weapon, facts: Facts) -> int:
    return weapon.impact if weapon.impact is not None and v.CHARGING in facts else weapon.strength


def _situation(
    book: Book, attacker: Fighter, weapon: Weapon, target: Fighter, facts: Facts
) -> list[Modifier]:
    """What shifts dodging and blocking alike."""
    house, melee = book.house.modifiers, v.MELEE in facts
    exposed = melee and v.TRIANGLE in target.facts and v.ON_THE_CHARGE not in target.facts
    fitter = attacker.condition < target.condition and not _in_disarray(attacker)
    core = (
        (v.MEDIUM_RANGE in facts, "range", house.long_range if v.LONG_RANGE in facts else house.medium_range),
        (v.INTO_MELEE in facts, "into-melee", house.into_melee),
        (v.INDIRECT in facts, "indirect-shot", house.indirect),
        (v.BACKWARDS in facts, "harassment", 1),
        (v.OPPORTUNITY in facts, "opportunity-attack", 1),
        (v.REAR in facts, "rear-attack", house.rear),
        (melee and fitter, "better-condition", house.better_condition),
        (melee and attacker.profile.category == "titan", "titanic-strikes", house.titanic_strikes),
        (v.TRIANGLE in attacker.facts and v.CHARGING in facts, "triangle", -1),
        (exposed, "triangle", -1),
    )
    found = [Modifier(rule, value) for applies, rule, value in core if applies and value]
    found += _terrain(book, attacker, target, facts)
    found += (Modifier(m.rule, -m.value) for m in book.modifiers(v.AttackBonus, attacker, facts, weapon))
    return found + book.modifiers(v.Defence, target, facts)


def _terrain(book: Book, attacker: Fighter, target: Fighter, facts: Facts) -> list[Modifier]:
    if facts.isdisjoint(book.house.terrain) and facts.isdisjoint(_SHELTERS) and v.AT_HOME not in target.facts:
        return []
    melee, covered = v.MELEE in facts, not facts.isdisjoint(COVERS)
    shelter: list[tuple[bool, str, int]] = [
        (True, kind, ground.melee if melee else ground.shots)
        for kind, ground in book.house.terrain.items()
        if kind in facts
    ]
    if v.SAME_COVER in facts:
        shelter = [(True, "enemy-in-the-compound", 1)]
    hiding = covered and v.HIDING in target.facts
    large = attacker.profile.is_monster and attacker.profile.base[0] > LARGE_MONSTER
    found = (
        *shelter,
        (v.HIGH_GROUND in facts, "high-ground", -1),
        (hiding, "hiding", 2),
        (covered and not hiding and v.ENTRENCHED in target.facts, "entrenched", 1),
        (covered and "drone" in target.profile.keywords, "drone", -1),
        (large and "heavy-cover" in facts, "large-monster", -1),
        (not melee and v.AT_HOME in target.facts, "affinity", 1),
    )
    return [Modifier(rule, value) for applies, rule, value in found if applies and value]


def _guard(
    book: Book,
    name: Literal["Dodge", "Block"],
    edge: int,
    target: Fighter,
    facts: Facts,
    shared: list[Modifier],
) -> Guard:
    profile, dodging = target.profile, name == "Dodge"
    near, far = (profile.dodge, profile.far_dodge) if dodging else (profile.toughness, profile.far_toughness)
    base = near
    if far is not None:
        exposed = v.REAR in facts or v.HIGH_GROUND in facts
        base = min(near, far) if exposed else far if v.DISTANT in facts else near
    weapon = [Modifier("precision" if dodging else "strength", edge)] if edge else []
    if dodging and v.SHOOTING in facts:
        loose = profile.category == "infantry" and "skirmisher" in profile.keywords
        weapon += [Modifier("concealment", 1)] * (loose and not facts.isdisjoint(COVERS))
        weapon += [Modifier("night", 2)] * (v.NIGHT in target.facts)
    return Guard(
        name, base, (*weapon, *shared, *book.modifiers(v.Dodge if dodging else v.Toughness, target, facts))
    )


def _reroll(failures: int, successes: bool) -> Reroll:
    if bool(failures) == successes:
        return "none"
    return "successful" if successes else "failed" if failures == 1 else "failed-twice"
