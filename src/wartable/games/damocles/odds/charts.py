"""Outcomes as charts, with the working behind them."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Final

from msgspec import structs

from wartable.engine.events import Working
from wartable.engine.forms import Bar, Chart
from wartable.engine.scene import Label
from wartable.games.damocles import vocabulary as v
from wartable.games.damocles.attacks import Attack
from wartable.games.damocles.content import RULES
from wartable.games.damocles.fighters import CONDITIONS, Book
from wartable.games.damocles.nerves import rout
from wartable.games.damocles.odds.exchange import Outcome, melee, shot
from wartable.games.damocles.odds.sides import Blow, Side, blow
from wartable.games.damocles.profiles import Weapon

MOST_BARS: Final = 25
TOO_SMALL_TO_SEE: Final = 0.0005


def shot_charts(book: Book, attacker: Side, target: Side) -> list[Chart]:
    return list(_suffered(book, _name(target, "target"), target, attacker, shot(book, attacker, target)))


def melee_charts(book: Book, attacker: Side, defender: Side) -> list[Chart]:
    ours, theirs = melee(book, attacker, defender)
    both_hold = max(0.0, sum(ours.conditions) - ours.victorious)
    bars = (
        Bar("Attacker wins", ours.victorious),
        Bar("Both hold", both_hold),
        Bar("Both fall", max(0.0, ours.wiped_out + ours.routed - theirs.victorious)),
        Bar("Defender wins", theirs.victorious),
    )
    notes = (
        Label("One Melee phase, rank by rank", "melee"),
        Label("Rout rolls owed at once are taken in order", "rout-order"),
        Label("A side whose enemy is gone takes none", "victorious"),
        Label("The scores shown are for the units as they start", "better-condition"),
    )
    return [
        Chart("The melee", bars, notes),
        *_suffered(book, _name(defender, "defender"), defender, attacker, theirs),
        *_suffered(book, _name(attacker, "attacker"), attacker, defender, ours),
    ]


def _name(side: Side, role: str) -> str:
    name = side.fighter.profile.name
    return name if name.startswith("The ") and name.endswith(("attacker", "defender")) else f"{name} ({role})"


def _suffered(book: Book, name: str, side: Side, enemy: Side, outcome: Outcome) -> Iterator[Chart]:
    unit = side.at(side.fighter.wounds)
    first = blow(book, enemy.fighter, enemy.weapons, unit, enemy.facts)
    notes = [Label(f"{outcome.mean_wounds_lost:.2f} W on average", "wounds")]
    working = []
    for weapon, attack in zip(enemy.weapons, first.attacks, strict=True):
        notes += _attack_notes(enemy, weapon, attack)
        shown = attack.guard.working()
        working.append(structs.replace(shown, base=f"{weapon.name} against {shown.base}"))
    if unit.profile.is_large:
        notes.append(Label("With W lost to critical damage rolls", "large-model"))
    yield Chart(
        f"{name}: W lost", _wound_bars(outcome.wounds_lost), tuple(dict.fromkeys(notes)), tuple(working)
    )
    bars = (
        *map(Bar, CONDITIONS, outcome.conditions),
        Bar("Routed", outcome.routed),
        Bar("No W left", outcome.wiped_out),
    )
    notes = [Label("Its condition by its W, if it is still in play", "condition")]
    notes += [Label("It takes one rout roll at most", "energy-of-despair")] * (v.ENCIRCLED in unit.facts)
    notes += [Label("Its Leader lets it roll again after a failed rout roll", "regroup")] * side.regroups
    yield Chart(f"{name}: how it ends", bars, tuple(notes), (_rout_working(book, side, first),))


def _attack_notes(side: Side, weapon: Weapon, attack: Attack) -> Iterator[Label]:
    rank = f"Rk {side.rank(weapon)}, " * (v.MELEE in side.facts)
    verb = attack.guard.name.lower()
    yield Label(f"{weapon.name}: {rank}{attack.halves / 2:g} A, and its target will {verb}", "attack-roll")
    if attack.halves % 2:
        yield Label("The half attack needs 2 more", "half-attack")
    for id in attack.sources:
        yield Label("A re-roll", "reroll") if id == "table-ruling" else Label(_valued(id, side, weapon), id)
    if (unsaved := attack.saves.unsaved) < 1:
        yield Label(f"{weapon.name}: saves let {unsaved} through", "save-roll")


def _valued(id: str, side: Side, weapon: Weapon) -> str:
    """A rule's name, with the attacker's number in place of its X."""
    name, x = RULES[id].name, weapon.rules.get(id) or side.fighter.rules.get(id)
    return name.removesuffix(" X") + f" {x}" * bool(x) if name.endswith(" X") else name


def _rout_working(book: Book, side: Side, first: Blow) -> Working:
    # It rolls only once it is hurt, so without the bonuses of a Stable unit.
    return rout(book, side.at(1), first.terror).working()


def _wound_bars(chances: Sequence[float]) -> tuple[Bar, ...]:
    """Tails too small to see join the bar beside them, and a wide spread is shown in bands."""
    low = sum(total < TOO_SMALL_TO_SEE for total in accumulate(chances))
    high = len(chances) - sum(total < TOO_SMALL_TO_SEE for total in accumulate(reversed(chances)))
    low = low if high > MOST_BARS else 0
    possible = max(wounds for wounds, chance in enumerate(chances) if chance) + 1
    edges = [0, *range(low, high, -(-(high - low) // MOST_BARS))[1:], possible]
    return tuple(
        Bar(str(start) if end == start + 1 else f"{start}–{end - 1}", sum(chances[start:end]))
        for start, end in pairwise(edges)
    )
