"""Which enemies a unit may single out, and sharing dice among them."""

from collections.abc import Callable, Iterator, Sequence

from msgspec import structs

from wartable.engine.assigning import Assigning
from wartable.engine.decisions import Answer, Bin
from wartable.engine.errors import Refusal
from wartable.games.damocles.combat.blows import Blow
from wartable.games.damocles.ground import gap
from wartable.games.damocles.play import Play
from wartable.games.damocles.state import Unit
from wartable.table import TOLERANCE, inches


def with_characters(play: Play, attacker: Unit, bases: Sequence[Unit]) -> Iterator[Unit]:
    """Only a Character can pick out one that is inside a squad."""
    for unit in bases:
        yield unit
        if play.profile(attacker).is_character:
            yield from (character for character in play.characters(unit) if not character.hidden)


def room_mates(play: Play, unit: Unit) -> list[Unit]:
    """In Skirmish Mode, the enemies in its own Room, which it must attack before any others."""
    if not (play.skirmish and unit.site):
        return []
    inside = play.occupants(play.site(unit.site), unit.floor)
    return [other for other in inside if other.seat != unit.seat and other.room == unit.room]


def why_indistinguishable(play: Play, attacker: Unit, target: Unit, others: Sequence[Unit]) -> Refusal | None:
    """`others` are the targets that it could otherwise pick."""
    profile = play.profile(target)
    if not profile.is_character or target.squad:
        return None
    apart = gap(play, attacker, target)
    for other in others:
        alike = play.profile(other).category == profile.category and not play.profile(other).is_character
        if alike and apart > gap(play, attacker, other) - play.scale + TOLERANCE:
            reason = f"{target} cannot be told from {other}, as it is not {inches(play.scale)} closer."
            return Refusal("indistinguishable", reason)
    return None


class Split(Assigning):
    """One weapon's dice, shared among targets. The target with the most also gets any half attack."""

    def __init__(
        self,
        id: str,
        label: str,
        blows: Sequence[Blow],
        halves: int,
        most: Callable[[Blow], int] | None = None,
    ) -> None:
        self.blows, self.halves, left, bins = blows, halves, halves // 2, []
        for blow in blows:
            high = min(halves // 2, most(blow)) if most else halves // 2
            bins.append(Bin(blow.target.id, blow.target.name, 0, high, min(left, high)))
            left -= bins[-1].usual
        super().__init__(id, label, "splitting-dice", tuple(bins), minor=True)
        self.group = "split"

    def shared(self, answer: Answer) -> list[Blow]:
        shares = dict(answer.shares)
        favourite = max(self.blows, key=lambda blow: shares.get(blow.target.id, 0))
        dealt = ((b, 2 * shares.get(b.target.id, 0) + self.halves % 2 * (b is favourite)) for b in self.blows)
        return [structs.replace(blow, halves=halves) for blow, halves in dealt if halves]
