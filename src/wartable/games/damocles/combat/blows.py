"""Rolling one weapon's attack on one target, up to the wounds that it will deal."""

from collections.abc import Hashable, Iterator
from typing import Final

from msgspec import Struct, structs

from wartable.engine.decisions import PASS, Option
from wartable.engine.events import Cue, Die, Modifier, Working
from wartable.engine.flow import Choice, Flow, Offer, ask, roll
from wartable.engine.names import count
from wartable.games.damocles import vocabulary as v
from wartable.games.damocles.actions import agree
from wartable.games.damocles.attacks import HALF_ATTACK, Attack, Guard, Saves, attack, chances, needs
from wartable.games.damocles.content import RULES
from wartable.games.damocles.fighters import Facts, Fighter
from wartable.games.damocles.play import Play
from wartable.games.damocles.profiles import Weapon
from wartable.games.damocles.rolls import IMPROVED
from wartable.games.damocles.sites import COVERS
from wartable.games.damocles.situation import attack_facts, fighter
from wartable.games.damocles.state import Unit

FAILED, PLAIN, PERFECT = range(3)
_SQUAD_BONUSES: Final = frozenset({v.TRIANGLE, v.ON_THE_CHARGE, v.IN_LINE, v.SQUARE})
_DICE_CHANGED: Final = {
    "decimated": "{} is decimated, and has half its A.",
    "exalted": "{} is Exalted, and has half as many A again.",
    "fierce-charge": "{} charges fiercely, with twice its A.",
    "max-range": "{} shoots beyond its Rg, with half its A.",
    "reload": "{} has reloaded, and has twice its A.",
    "entrenched": "{} is entrenched, and has half its A.",
    "narrow-pass": "Only one group of {} can get at the enemy.",
}


class Blow(Struct, frozen=True):
    """An attack that has been declared. Its numbers are worked out when they are needed."""

    attacker: Unit
    weapon: Weapon
    target: Unit
    melee: bool
    given: Facts = frozenset()  # facts that the table does not show
    denied: Facts = frozenset()
    halves: int | None = None  # its share, if the dice are split
    duel: bool = False

    def facts(self, play: Play) -> Facts:
        return (attack_facts(play, self.attacker, self.target, self.melee) | self.given) - self.denied

    def attack(self, play: Play) -> Attack:
        attacker, target = self._fighter(play, self.attacker), self._fighter(play, self.target)
        facts, weapon = self.facts(play), self.weapon
        # A squad's shots are weighed again at each decision, and seldom differ.
        key = (_kind(self.attacker), attacker.key, weapon.key, _kind(self.target), target.key, facts)
        whole = play.remembered(key, attack, play.book, attacker, weapon, target, facts)
        return whole if self.halves is None else structs.replace(whole, halves=self.halves)

    def _fighter(self, play: Play, unit: Unit) -> Fighter:
        own = fighter(play, unit)
        return structs.replace(own, facts=own.facts - _SQUAD_BONUSES) if self.duel else own


def _kind(unit: Unit) -> Hashable:
    """It stands for the unit's profile."""
    return unit.seat, unit.recruit, unit.form


UNSHELTERED: Final = frozenset({*COVERS, "steep-hill"})


def dice_text(halves: int) -> str:
    whole = f"{halves // 2 or ''}{'½' * (halves % 2)}" or "0"
    return f"{whole} {'die' if halves in (1, 2) else 'dice'}"


def summary(numbers: Attack) -> str:
    return f"{dice_text(numbers.halves)}, {needs(numbers.guard.needed)}, about {numbers.mean_wounds():.1f} W"


def chance_to_wound(numbers: Attack) -> float:
    """Of at least one success that is not saved, counting each success as one wound."""
    none = 1.0
    for dice, needed in numbers.pools(numbers.guard):
        each = sum(chances(needed, numbers.reroll, numbers.armored)) * numbers.saves.unsaved
        none *= (1 - float(each)) ** dice
    return 1 - none


class Defend(Offer):
    def __init__(self, id: str, guard: Guard) -> None:
        self.id, self.group, self.guard = id, id, guard

    def describe(self) -> Option:
        guard, detail = self.guard, f"Each attack {needs(self.guard.needed)}"
        return Option(self.id, guard.name, "dodge-or-block", detail=detail, working=(guard.working(),))


def strike(play: Play, blow: Blow) -> Flow[int]:
    """Returns the wounds that get through. They are not applied yet."""
    attacker, target = blow.attacker, blow.target
    rule, verb = ("melee", "strikes") if blow.melee else ("shooting", "shoots at")
    cue = Cue("strike" if blow.melee else "shot", attacker.id, (attacker.at, target.at))
    play.report(rule, "{} {} {}: {}.", attacker, verb, target, blow.weapon.name, seat=attacker.seat, cue=cue)
    blocks = yield from choose_guard(play, blow)
    at_once = yield from choose_timing(play, blow)
    numbers = blow.attack(play)
    guard = numbers.block if blocks else numbers.dodge
    explain(play, blow, numbers)
    results: list[int] = []
    for dice, needed in numbers.pools(guard):
        results += yield from roll_attacks(play, attacker, numbers, guard, dice, needed)
    return (yield from wounds_from(play, blow, numbers, results, at_once))


def explain(play: Play, blow: Blow, numbers: Attack) -> None:
    """Names the rules that change an attack without changing the score that it needs."""
    unit = blow.attacker
    for rule in dict.fromkeys(numbers.sources):
        if rule in _DICE_CHANGED:
            play.report(rule, _DICE_CHANGED[rule], unit, seat=unit.seat)
        else:
            play.report(rule, "{} applies.", (play.special.get(rule) or RULES[rule]).name, seat=unit.seat)


def choose_guard(play: Play, blow: Blow) -> Flow[bool]:
    """Returns whether the target blocks."""

    def offers() -> Iterator[Defend]:
        numbers = blow.attack(play)
        other = numbers.dodge if numbers.guard is numbers.block else numbers.block
        yield Defend(PASS, numbers.guard)
        if other.needed != numbers.guard.needed:
            yield Defend(other.name.lower(), other)

    target, prompt = blow.target, lambda: f"{blow.attacker} attacks {blow.target}. Dodge or block?"
    taken, _ = yield from ask(
        target.seat, "dodge-or-block", prompt, offers, piece=target.id, window="dodge-or-block"
    )
    blocks = taken.guard.name == "Block"
    play.report("dodge-or-block", "{} blocks." if blocks else "{} dodges.", target, seat=target.seat)
    return blocks


def choose_timing(play: Play, blow: Blow) -> Flow[bool]:
    """Returns whether the target saves once against each success, and not against each wound."""
    target = blow.target
    if not (play.profile(target).save or fighter(play, target).rules or play.state.effects):
        return False
    numbers = blow.attack(play)
    if not numbers.multiplies or numbers.saves == Saves():
        return False
    prompt = f"{blow.weapon.name} can deal several wounds at a time. When does {target} save?"
    once = Choice("once", "Once for each success", "save-timing", "All or nothing")
    at_once = yield from agree(
        target.seat, "save-timing", prompt, once, "Against each wound", target.id, "save-timing"
    )
    against = "success" if at_once else "wound"
    play.report("save-timing", "{} will save against each {}.", target, against, seat=target.seat)
    return at_once


def roll_attacks(
    play: Play, unit: Unit, numbers: Attack, guard: Guard, dice: int, needed: int
) -> Flow[list[int]]:
    """Returns the successes, each plain or perfect."""
    half = needed == guard.needed + HALF_ATTACK
    what = "a half attack" if half else count(dice, "attack")
    first = yield from _sequence(
        play, unit, numbers, guard, dice, needed, "half-attack" if half else "attack-roll", what
    )
    successes = [result for result in first if result]
    again = len(successes) if numbers.reroll == "successful" else dice - len(successes)
    if numbers.reroll == "none" or not again:
        return successes
    if numbers.reroll == "failed-twice":
        both = yield from _sequence(
            play, unit, numbers, guard, 2 * again, needed - 1, "reroll", "each failure twice more"
        )
        return successes + [best for pair in zip(both[::2], both[1::2], strict=True) if (best := max(pair))]
    what = "its successes again" if numbers.reroll == "successful" else "its failures again"
    second = yield from _sequence(play, unit, numbers, guard, again, needed, "reroll", what)
    return [result for result in second if result] + successes * (numbers.reroll == "failed")


def _working(guard: Guard, needed: int) -> Working:
    """Accounts for a half attack's harder score, and for the easier one of a double re-roll."""
    half = HALF_ATTACK * (needed > guard.needed)
    more = (Modifier("half-attack", half), Modifier("reroll", needed - guard.needed - half))
    return structs.replace(guard, modifiers=(*guard.modifiers, *(m for m in more if m.value))).working()


def _sequence(
    play: Play, unit: Unit, numbers: Attack, guard: Guard, dice: int, needed: int, rule: str, what: str
) -> Flow[list[int]]:
    """A result for each die, after any improved rolls."""
    faces = yield from roll(unit.seat, rule, f"{unit} rolls {what}", dice, unit.id)
    least = min(max(needed, 2), 6)
    working = _working(guard, needed)
    shown = tuple(Die(face, face >= least) for face in faces) if play.narrator else ()
    play.report(rule, "{} rolls {}.", unit, what, seat=unit.seat, dice=shown, working=working)
    results = [PLAIN if face >= least else FAILED for face in faces]
    going = [n for n, face in enumerate(faces) if face == 6]
    if needed <= 6 and numbers.perfect_multiplier == 1:
        return results
    armored = numbers.armored and needed > 11
    for added in (IMPROVED, 2 * IMPROVED)[: 1 + armored]:
        if not going:
            break
        faces = yield from roll(unit.seat, "improved-roll", f"{unit} improves its 6s", len(going), unit.id)
        for n, face in zip(going, faces, strict=True):
            success = face == 6 or face + added >= needed
            results[n] = FAILED if not success else PERFECT if face == 6 or added > IMPROVED else PLAIN
        shown = tuple(Die(face, results[n] != FAILED) for n, face in zip(going, faces, strict=True))
        rule = "armored" if added > IMPROVED else "improved-roll"
        play.report(rule, "It rolls again for each 6.", seat=unit.seat, dice=shown)
        going = [n for n, face in zip(going, faces, strict=True) if face == 6]
    return results


def wounds_from(play: Play, blow: Blow, numbers: Attack, results: list[int], at_once: bool) -> Flow[int]:
    if at_once:
        saved = yield from save(play, blow.target, numbers.saves, len(results))
        results = [result for result, gone in zip(results, saved, strict=True) if not gone]
    wounds = yield from multiply(play, blow.attacker, numbers, results)
    if at_once:
        return wounds
    return wounds - sum((yield from save(play, blow.target, numbers.saves, wounds)))


def multiply(play: Play, unit: Unit, numbers: Attack, results: list[int]) -> Flow[int]:
    if not numbers.multiplies or not results:
        return len(results)
    faces: tuple[int, ...] = ()
    if numbers.wound_die > 1:
        faces = yield from roll(
            unit.seat, "wound-multiplier", f"{unit}'s wounds", len(results), unit.id, numbers.wound_die
        )
    wounds = sum(
        face * numbers.multiplier * (numbers.perfect_multiplier if result == PERFECT else 1)
        + numbers.extra_wounds
        for face, result in zip(faces or (1,) * len(results), results, strict=True)
    )
    if wounds != len(results) or faces:
        play.report(
            "wound-multiplier",
            "That comes to {}.",
            count(wounds, "wound"),
            seat=unit.seat,
            dice=tuple(map(Die, faces)),
        )
    return wounds


def save(play: Play, unit: Unit, saves: Saves, wounds: int) -> Flow[list[bool]]:
    """Returns whether each wound is saved."""
    saved = [False] * wounds
    rolls = [
        *(("save-roll", score) for score in saves.ordinary),
        *((w.rule, w.value) for w in saves.exceptional),
    ]
    for rule, score in rolls:
        if not (left := [n for n in range(wounds) if not saved[n]]):
            break
        faces = yield from roll(unit.seat, "save-roll", f"{unit} saves", len(left), unit.id)
        for n, face in zip(left, faces, strict=True):
            saved[n] = face >= max(score, 2)
        dice = tuple(Die(face, face >= max(score, 2)) for face in faces)
        working = Working(rule, "Save", (), f"needs {max(score, 2)}+")
        play.report(
            rule,
            "{} saves {}.",
            unit,
            sum(saved[n] for n in left),
            seat=unit.seat,
            dice=dice,
            working=working,
        )
    return saved
