"""Duels between Characters, fought die by die."""

from collections.abc import Sequence

from msgspec import Struct, structs

from wartable.engine.events import Cue
from wartable.engine.flow import Flow
from wartable.engine.rolloff import roll_off
from wartable.games.damocles import vocabulary as v
from wartable.games.damocles.attacks import HALF_ATTACK
from wartable.games.damocles.combat.blows import (
    Blow,
    choose_guard,
    choose_timing,
    explain,
    roll_attacks,
    wounds_from,
)
from wartable.games.damocles.combat.resolving import aftermath
from wartable.games.damocles.combat.routs import exalt
from wartable.games.damocles.combat.wounds import Loss, note_harm, wound
from wartable.games.damocles.play import Play


class _Arm(Struct):
    """One weapon in one exchange."""

    blow: Blow
    share: float = 1.0  # of its dice
    used: int = 0  # half dice
    blocks: bool = False
    at_once: bool = False

    def left(self, play: Play) -> int:
        """In half dice. It depends on its bearer's condition now."""
        return int(self.blow.attack(play).halves * self.share + 0.5) - self.used


def duel(
    play: Play, challenge: Blow, reply: Blow, ranks: tuple[int, int], more: Sequence[Blow] = ()
) -> Flow[None]:
    """`more` are the blows of the duellists' other weapons, which follow those of their first."""
    a, b = challenge.attacker, reply.attacker
    play.state.duel = (a.id, b.id)
    play.report("duel", "{} and {} fight a duel.", a, b, heading=True)
    # A challenger that has shared its dice out brings only that part of them.
    share = (
        1.0 if challenge.halves is None else challenge.halves / max(1, _loyal(challenge).attack(play).halves)
    )
    sides = [
        [_Arm(_loyal(first), part), *(_Arm(_loyal(o)) for o in more if o.attacker is first.attacker)]
        for first, part in ((challenge, share), (reply, 1.0))
    ]
    if ranks[0] == ranks[1]:
        second_opens = (yield from roll_off(play, "duel", "opens the duel")) == b.seat
    else:
        second_opens = ranks[1] < ranks[0]
    sides = sides[::-1] if second_opens else sides
    if (yield from _exchange(play, sides)) and a.where == b.where == "table" and not play.state.outcome:
        play.report("blood-calls-to-blood", "Both have drawn blood, and they go again.", tone="warn")
        yield from _exchange(play, [[_Arm(_loyal(o.blow, v.CHARGING), o.share) for o in s] for s in sides])
    for victor, other in ((a, b), (b, a)):
        if victor.where == "table" and other.where != "table":
            exalt(play, victor, "not-today", "has won its duel")
    play.state.duel = None


def _loyal(blow: Blow, *denied: str) -> Blow:
    return structs.replace(blow, duel=True, denied=frozenset([v.REAR, *denied]), halves=None)


def _exchange(play: Play, sides: list[list[_Arm]]) -> Flow[bool]:
    """Returns whether each wounded the other."""
    for arm in (*sides[0], *sides[1]):
        arm.blocks = yield from choose_guard(play, arm.blow)
        arm.at_once = yield from choose_timing(play, arm.blow)
    losses = [Loss(side[0].blow.target, melee=True) for side in sides]
    active, drew = 0, [False, False]
    while all(loss.unit.wounds for loss in losses):
        ready = [next((arm for arm in side if arm.left(play) > 0), None) for side in sides]
        active = active if ready[active] else 1 - active
        if not (next_arm := ready[active]):
            break
        blow, half = next_arm.blow, next_arm.left(play) == 1
        if not next_arm.used:
            explain(play, blow, blow.attack(play))
        next_arm.used += 2 - half
        success, wounds = yield from _one_die(play, blow, next_arm.blocks, next_arm.at_once, half)
        if wounds:
            note_harm(play, blow, wounds)
            loss = yield from wound(play, blow.target, wounds, melee=True)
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
