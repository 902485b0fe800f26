"""Duels between Characters, fought die by die."""

from typing import Final

from msgspec import structs

from wartable.engine.events import Cue
from wartable.engine.flow import Flow
from wartable.engine.rolloff import roll_off
from wartable.games.damocles import vocabulary as v
from wartable.games.damocles.attacks import HALF_ATTACK
from wartable.games.damocles.combat.blows import Blow, choose_guard, choose_timing, roll_attacks, wounds_from
from wartable.games.damocles.combat.resolving import aftermath
from wartable.games.damocles.combat.routs import exalt
from wartable.games.damocles.combat.wounds import Loss, note_harm, wound
from wartable.games.damocles.play import Play

_LOYAL: Final = frozenset({v.REAR})


def duel(play: Play, challenge: Blow, reply: Blow, ranks: tuple[int, int]) -> Flow[None]:
    blows = [structs.replace(blow, duel=True, denied=_LOYAL, halves=None) for blow in (challenge, reply)]
    a, b = challenge.attacker, reply.attacker
    play.report("duel", "{} and {} fight a duel.", a, b, heading=True)
    if ranks[0] == ranks[1]:
        second_opens = (yield from roll_off(play, "duel", "opens the duel")) == b.seat
    else:
        second_opens = ranks[1] < ranks[0]
    blows = blows[::-1] if second_opens else blows
    if (yield from _exchange(play, blows)) and a.where == b.where == "table" and not play.state.outcome:
        play.report("blood-calls-to-blood", "Both have drawn blood, and they go again.", tone="warn")
        yield from _exchange(play, [structs.replace(blow, denied=_LOYAL | {v.CHARGING}) for blow in blows])
    for victor, other in ((a, b), (b, a)):
        if victor.where == "table" and other.where != "table":
            exalt(play, victor, "not-today", "has won its duel")


def _exchange(play: Play, blows: list[Blow]) -> Flow[bool]:
    """Returns whether each wounded the other."""
    choices, used, drew = [], [0, 0], [False, False]
    for blow in blows:
        choices.append(((yield from choose_guard(play, blow)), (yield from choose_timing(play, blow))))
    losses = [Loss(blow.target, melee=True) for blow in blows]
    active = 0
    while all(blow.attacker.wounds for blow in blows):
        # What each may still roll depends on its condition now.
        left = [blow.attack(play).halves - spent for blow, spent in zip(blows, used, strict=True)]
        if max(left) <= 0:
            break
        active = active if left[active] > 0 else 1 - active
        used[active] += min(2, left[active])
        success, wounds = yield from _one_die(play, blows[active], *choices[active], half=left[active] == 1)
        if wounds:
            note_harm(play, blows[active], wounds)
            loss = yield from wound(play, blows[active].target, wounds, melee=True)
            losses[active].routs += loss.routs
            drew[active] = True
        active = active if success else 1 - active
    yield from aftermath(play, losses)
    return all(drew)


def _one_die(play: Play, blow: Blow, blocks: bool, at_once: bool, half: bool) -> Flow[tuple[bool, int]]:
    attacker, target, numbers = blow.attacker, blow.target, blow.attack(play)
    guard, cue = (
        numbers.block if blocks else numbers.dodge,
        Cue("strike", attacker.id, (attacker.at, target.at)),
    )
    play.report(
        "duel", "{} swings at {}: {}.", attacker, target, blow.weapon.name, seat=attacker.seat, cue=cue
    )
    play.cited += numbers.sources
    results = yield from roll_attacks(play, attacker, numbers, guard, 1, guard.needed + HALF_ATTACK * half)
    return bool(results), (yield from wounds_from(play, blow, numbers, results, at_once))
