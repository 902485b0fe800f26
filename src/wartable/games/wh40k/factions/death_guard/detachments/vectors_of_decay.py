"""Vectors of Decay, for Boarding Actions."""

from typing import Final

from wartable.engine.flow import Flow
from wartable.games.wh40k import durations
from wartable.games.wh40k.abilities.declaring import (
    Seen,
    attacking,
    declare,
    having,
    may,
    needs,
    plus,
    triggered,
    when_allocated,
)
from wartable.games.wh40k.abilities.effects import pick, random_value, shake, successes
from wartable.games.wh40k.abilities.moments import Attacked, Fell
from wartable.games.wh40k.abilities.notes import is_spent, spend
from wartable.games.wh40k.abilities.patterns import engaged
from wartable.games.wh40k.abilities.stratagems import stratagem
from wartable.games.wh40k.abilities.timings import ABOUT_TO_ATTACK, AFTER_ATTACKING, When, itself
from wartable.games.wh40k.abilities.weighing import OBJECTIVE, cost_of_wounds, shock_worth
from wartable.games.wh40k.boarding import hatchways, markers
from wartable.games.wh40k.boarding.moments import Contested, Opening
from wartable.games.wh40k.boarding.ship import across
from wartable.games.wh40k.deaths import suffer
from wartable.games.wh40k.factions.death_guard.gift import TARGET_IN_CONTAGION_RANGE, reaches_marker
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit

OFFERINGS: Final = "sevenfold-offerings"
DEMISE: Final = "grotesque-demise"
INFESTATION: Final = "infestation"
CORROSION: Final = "seeping-corrosion"
FILTH: Final = "fountaining-filth"

OPENING: Final = When(Opening, ("movement",), "own", itself)
CONTESTED: Final = When(Contested)


def _offered(models: int) -> Seen:
    def dead(play: Play, seat: int) -> int:
        return sum(bool(loss.model) and play.unit(loss.unit).seat == seat for loss in play.state.losses)

    return Seen(
        f"{models} enemy models have been destroyed", lambda s: dead(s.play, 1 - s.unit.seat) >= models
    )


def _is_astartes(play: Play, unit: Unit) -> bool:
    return play.is_a(unit, "DEATH GUARD") and not play.is_a(unit, "CULTISTS", "POXWALKERS")


def _bereaved(play: Play, unit: Unit, moment: Attacked) -> list[Unit]:
    hurt = [harm.unit for harm in moment.harms if harm.slain]
    return [enemy for enemy in moment.targets if enemy in hurt and play.living(enemy)]


def _horrify(play: Play, unit: Unit, moment: Attacked) -> Flow[None]:
    if enemy := (yield from pick(play, unit.seat, DEMISE, lambda: _bereaved(play, unit, moment))):
        yield from shake(play, enemy, DEMISE)


def _may_infest(play: Play, unit: Unit, moment: Contested) -> bool:
    is_ours = markers.is_secured_by(play, unit.seat, moment.site)
    return is_ours and not is_spent(play, INFESTATION, unit.seat) and reaches_marker(play, unit, moment.site)


def _infest(play: Play, unit: Unit, moment: Contested) -> Flow[None]:
    state = play.state
    spend(play, INFESTATION, unit.seat, durations.ROUND)
    if (yield from successes(play, unit.seat, INFESTATION, 1, 5)):
        next_turn = state.turn + (2 if state.active == unit.seat else 1)
        play.grant(markers.HELD_FAST, moment.site.id, markers.end_of_turn(next_turn), INFESTATION)
        play.report(INFESTATION, "{} stays Secured.", moment.site.name, seat=unit.seat, tone="good")


def _at_the_door(play: Play, unit: Unit, moment: Opening) -> list[Unit]:
    own = play.models(unit)
    return [
        enemy
        for enemy in play.on_table(1 - unit.seat)
        if any(across(moment.hatchway, a.body, b.body) for a in own for b in play.models(enemy))
    ]


def _is_opposed(play: Play, unit: Unit, moment: Opening) -> bool:
    return bool(hatchways.resisters(play, unit, moment.hatchway))


def _corrode(play: Play, unit: Unit, moment: Opening) -> Flow[None]:
    play.grant(CORROSION, unit)
    if enemy := (yield from pick(play, unit.seat, CORROSION, lambda: _at_the_door(play, unit, moment))):
        face = yield from random_value(play, unit, CORROSION, "D6")
        if face > 1:
            yield from suffer(play, enemy, 2 if face >= 5 else 1, CORROSION, unit)


def _corrosion_worth(play: Play, unit: Unit, moment: Opening) -> float:
    """A re-roll wins about one struggle in five."""
    wounds = (cost_of_wounds(play, enemy, 7 / 6) for enemy in _at_the_door(play, unit, moment))
    return max(wounds, default=0) + OBJECTIVE / 5


def _burst(play: Play, unit: Unit, moment: Fell) -> Flow[None]:
    if foe := (yield from pick(play, unit.seat, FILTH, lambda: engaged(play, (moment.model,), moment))):
        face = yield from random_value(play, unit, FILTH, "D6")
        if face > 1:
            yield from suffer(play, foe, face // 2, FILTH, unit, now=False)


VECTORS_OF_DECAY: Final = declare(
    # After five sevens, no Contagion Range has room to grow.
    (having(OFFERINGS, plus("contagion", 2), when=_offered(7 * n)) for n in range(1, 6)),
    # Stratagems
    stratagem("chinks-in-the-armour", 1, ABOUT_TO_ATTACK, "DEATH GUARD"),
    attacking("chinks-in-the-armour", needs("critical-hit", 5), when=TARGET_IN_CONTAGION_RANGE),
    stratagem(
        DEMISE,
        1,
        AFTER_ATTACKING,
        _is_astartes,
        only=_bereaved,
        effect=_horrify,
        worth=lambda play, unit, moment: max(shock_worth(play, e) for e in _bereaved(play, unit, moment)),
    ),
    stratagem(
        INFESTATION,
        1,
        CONTESTED,
        _is_astartes,
        only=_may_infest,
        effect=_infest,
        worth=lambda *_: OBJECTIVE / 3,
    ),
    stratagem(CORROSION, 1, OPENING, _is_astartes, only=_is_opposed, effect=_corrode, worth=_corrosion_worth),
    having(CORROSION, may(hatchways.SECOND_HEAVE)),
    # Enhancements
    having("foul-constitution", when_allocated(plus("damage", -1)), bearer=True),
    triggered(FILTH, Fell, _burst),
)
