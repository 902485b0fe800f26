"""Reads from a finished match how it went for each unit."""

from collections import Counter, defaultdict

from msgspec import Struct

from wartable.engine.match import Match


class Showing(Struct, frozen=True, array_like=True):
    wounds: int  # dealt to the enemy
    destroyed: float  # enemy points
    left: float  # the share of its own points


def showings(match: Match) -> tuple[tuple[Showing, ...], ...]:
    """By seat. The points that a target has lost are shared among its attackers by the wounds they dealt."""
    subject = match.game.lab()
    ended = {part.id: part for part in subject.parts(match.run.play)}
    known = {part.id: part for part in subject.parts(match.origin)} | ended
    attackers: defaultdict[str, Counter[tuple[int, int]]] = defaultdict(Counter)
    for by, to, dealt in (blow for step in match.steps for blow in step.dealt):
        if dealt and by in known and to in ended and known[by].seat != ended[to].seat:
            attackers[to][known[by].seat, known[by].unit] += dealt

    wounds = Counter[tuple[int, int]]()
    destroyed, points, left = (defaultdict[tuple[int, int], float](float) for _ in range(3))
    for part in ended.values():
        points[part.seat, part.unit] += part.points
        left[part.seat, part.unit] += part.points * part.left
        shares = attackers[part.id]
        wounds.update(shares)
        for unit, dealt in shares.items():
            destroyed[unit] += part.points * (1 - part.left) * dealt / shares.total()

    def showing(unit: tuple[int, int]) -> Showing:
        if points[unit]:
            share = left[unit] / points[unit]
        else:  # it was free
            share = max((p.left for p in ended.values() if (p.seat, p.unit) == unit), default=0)
        return Showing(wounds[unit], round(destroyed[unit], 3), round(share, 3))

    sizes = [len(subject.fielded(match.origin, seat)) for seat in (0, 1)]
    return tuple(tuple(showing((seat, n)) for n in range(sizes[seat])) for seat in (0, 1))


def first_seat(match: Match) -> int | None:
    subject = match.game.lab()
    rounds = (subject.round(step.start) for step in match.steps)
    return next((seat for number, seat in rounds if number >= 1), None)


def last_round(match: Match) -> int:
    return max(match.game.lab().round(match.run.start)[0], 0)
