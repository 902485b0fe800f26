"""Quick estimates of what units can do to each other, in points."""

from functools import lru_cache

from wartable.games.wh40k.attacks.changes import Situation
from wartable.games.wh40k.attacks.defences import Defence, defence_of
from wartable.games.wh40k.attacks.estimates import chosen_weapons, mean_wounds
from wartable.games.wh40k.attacks.wounds import wound_worth
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.profiles import Miniature
from wartable.games.wh40k.state import Unit


@lru_cache(maxsize=20_000)
def _wounds(model: Miniature, melee: bool, target: Miniature, crowd: int) -> tuple[tuple[int, float], ...]:
    """The range of each of its best weapons, and the wounds that it takes with no modifier."""
    first: Defence = defence_of(target, True)
    weapons = chosen_weapons(model, melee, Situation(), [first])
    return tuple(
        (p.range, mean_wounds(p, Situation(), first, first.toughness, target.keywords, crowd))
        for _, p in weapons
    )


def _worth(play: Play, unit: Unit, target: Unit, melee: bool, gap: float) -> float:
    if not (victims := play.living(target)):
        return 0.0
    first, crowd = victims[len(victims) // 3], len(victims) // 5 * 5
    each = (
        _wounds(play.miniature(model), melee, play.miniature(first), crowd) for model in play.living(unit)
    )
    wounds = sum(harm for weapons in each for reach, harm in weapons if melee or reach >= gap)
    return min(wounds, sum(model.wounds for model in victims)) * wound_worth(play, first)


def melee_worth(play: Play, unit: Unit, target: Unit) -> float:
    return play.cached(("melee", unit.id, target.id), lambda: _worth(play, unit, target, True, 0))


def shooting_worth(play: Play, unit: Unit, target: Unit, gap: float) -> float:
    return _worth(play, unit, target, False, gap)


def threatened_by_guns(play: Play, unit: Unit) -> float:
    """What the enemy's guns within range would cost it, if all could see it."""
    enemies = play.on_table(1 - unit.seat)
    return min(
        play.points(unit), sum(shooting_worth(play, e, unit, play.survey.gap(e, unit)) for e in enemies) / 2
    )
