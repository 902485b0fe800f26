"""What a unit would threaten, and be threatened by, at the end of a move. This is advice, and no rule."""

from wartable.engine.names import count
from wartable.engine.scene import Label, Mark
from wartable.games.damocles.combat import aiming
from wartable.games.damocles.ground import base, blocker, elevation, engaged, in_rear
from wartable.games.damocles.movement.allowance import charge_allowance, why_immobile
from wartable.games.damocles.play import Play
from wartable.games.damocles.state import Unit
from wartable.table import TOLERANCE, Body, ahead, clearance, distance


def outlook(play: Play, unit: Unit, end: Body) -> tuple[list[Label], list[Mark]]:
    reaches = [aiming.reach(play, unit, weapon) for _, weapon in aiming.ranged(play, unit)]
    if play.profile(unit).category == "artillery" and end.at != unit.at:
        reaches = []
    loose = "skirmisher" in play.profile(unit).keywords
    shots, threats, behind = [], [], False
    for enemy in play.bases(1 - unit.seat):
        if blocker(play, end.at, enemy.at, min(0, elevation(play, enemy)), (enemy.site,)):
            continue
        apart, in_front = clearance(end, base(play, enemy)) - TOLERANCE, ahead(end, enemy.at) >= -TOLERANCE
        closer = max(0.0, distance(unit.start, enemy.at) - distance(end.at, enemy.at))
        if (in_front or loose) and any(apart <= limit + closer * thrown for limit, thrown in reaches):
            shots.append(Mark("sight", (end.at, enemy.at), tone="good"))
        free = not (engaged(play, enemy) or why_immobile(play, enemy) or in_rear(play, enemy, end.at))
        if free and apart <= charge_allowance(play, enemy):
            threats.append(Mark("threat", (enemy.at, end.at), tone="bad"))
            behind = behind or not in_front
    labels = [Label(f"{count(len(shots), 'target')} in range", "shooting", "shoot", "good")] * bool(shots)
    text = f"Within charge reach of {count(len(threats), 'unit')}" + ", from the rear" * behind
    return labels + [Label(text, "charge", "charge", "bad" if behind else "warn")] * bool(
        threats
    ), shots + threats
