"""Attacks that their hit or wound rolls have changed form a pool of their own (05.03.02)."""

from typing import Final, TypeVar

from msgspec import Struct

from wartable.engine.decisions import PASS
from wartable.engine.flow import Choice, Flow, ask
from wartable.engine.names import count
from wartable.games.wh40k.attacks.numbers import Attack
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit

RULE: Final = "changed-attacks"
T = TypeVar("T")


class Hits(Struct, frozen=True):
    attack: Attack
    rolled: int  # those that must roll to wound
    automatic: int = 0


class Wounds(Struct, frozen=True):
    attack: Attack
    saved: int  # those that allow a save
    devastating: int = 0


def of_hits(
    play: Play, unit: Unit, attack: Attack, plain: int, criticals: int, lethal: bool
) -> Flow[list[Hits]]:
    rolled, automatic = (0, criticals) if lethal else (criticals, 0)
    if not (attack.on_critical_hit and criticals):
        return [Hits(attack, plain + rolled, automatic)]
    pools = [Hits(attack, plain), Hits(attack.on_critical_hit, rolled, automatic)]
    return (yield from _in_order(play, unit, pools, count(criticals, "critical hit"), bool(plain)))


def of_wounds(play: Play, unit: Unit, attack: Attack, plain: int, criticals: int) -> Flow[list[Wounds]]:
    saved, devastating = (0, criticals) if attack.devastating else (criticals, 0)
    if not (attack.on_critical_wound and criticals):
        return [Wounds(attack, plain + saved, devastating)]
    pools = [Wounds(attack, plain), Wounds(attack.on_critical_wound, saved, devastating)]
    # Devastating wounds always come last (24.10).
    return (
        yield from _in_order(play, unit, pools, count(criticals, "critical wound"), bool(plain and saved))
    )


def _in_order(play: Play, unit: Unit, pools: list[T], changed: str, has_choice: bool) -> Flow[list[T]]:
    play.report(RULE, "A pool of its own is made of {}.", changed, seat=unit.seat)
    if not has_choice:
        return pools
    offers = (Choice(PASS, "The others first", RULE), Choice("critical", f"The {changed} first", RULE))
    taken, _ = yield from ask(
        unit.seat, RULE, lambda: "Which pool is resolved first?", lambda: offers, window="pool-order"
    )
    return pools if taken.id == PASS else pools[::-1]
