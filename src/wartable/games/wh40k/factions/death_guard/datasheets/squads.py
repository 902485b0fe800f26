"""Plague Marines, Terminators, Poxwalkers and Chaos Spawn."""

from collections.abc import Iterable
from typing import Final

from wartable.engine.flow import Flow
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.declaring import (
    Declaration,
    Holder,
    Known,
    Scope,
    Seen,
    Triggers,
    attacking,
    having,
    may,
    needs,
    plus,
)
from wartable.games.wh40k.abilities.effects import return_bodyguards, successes
from wartable.games.wh40k.abilities.facts import LEADING, RANGED, model_is
from wartable.games.wh40k.abilities.holding import all_have
from wartable.games.wh40k.abilities.moments import Attacked
from wartable.games.wh40k.abilities.patterns import after_shooting, enemy_aura
from wartable.games.wh40k.abilities.reach import bearers
from wartable.games.wh40k.attacks.sequence import Strike
from wartable.games.wh40k.deaths import suffer
from wartable.games.wh40k.factions.death_guard.datasheets.afflicting import afflict
from wartable.games.wh40k.factions.death_guard.gift import TARGET_AFFLICTED
from wartable.games.wh40k.keywords import is_big
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Model, Unit

CURSE: Final = "curse-of-the-walking-pox"
ICHOR: Final = "lethal-ichor"
MOST_ICHOR: Final = 6


def raise_poxwalkers(play: Play, unit: Unit, slain: Iterable[Model]) -> Flow[None]:
    """For enemies whose deaths count towards the Curse of the Walking Pox."""
    if bearers(play, unit, CURSE):
        risen = sum(not is_big(play.miniature(model).keywords) for model in slain)
        yield from return_bodyguards(play, unit, risen, CURSE)


def _curse(play: Play, holder: Holder, moment: Attacked) -> Flow[None]:
    own = (strike for strike in moment.strikes if play.is_bodyguard(strike.shots[0].model))
    yield from raise_poxwalkers(play, moment.unit, (model for strike in own for model in strike.slain))


def _cuts(play: Play, holder: Holder, moment: Attacked) -> list[Strike]:
    is_struck = moment.melee and moment.unit.seat != holder.seat
    return [each for each in moment.strikes if is_struck and ICHOR in play.recruits(each.target)[0].rules]


def _bleed(play: Play, holder: Holder, moment: Attacked) -> Flow[None]:
    """It is the army's trigger, as the Spawn may all be dead by now."""
    enemy = moment.unit
    cuts = _cuts(play, holder, moment)
    dice = min(MOST_ICHOR, sum(harm.allocated for each in cuts for harm in each.harms))
    if dice and play.living(enemy):
        wounds = yield from successes(play, holder.seat, ICHOR, dice, 4)
        yield from suffer(play, enemy, wounds, ICHOR, cuts[0].target)


def _is_big_or_led(scope: Scope) -> bool:
    return len(scope.unit.models) >= 5 or not all(map(scope.play.is_bodyguard, scope.play.models(scope.unit)))


def _is_deep_striking(scope: Scope) -> bool:
    play, unit = scope.play, scope.unit
    return (play.state.phase, play.state.active) == ("movement", unit.seat) and all_have(
        play, unit, "deep-strike"
    )


BIG_OR_LED: Final = Seen("The unit is led, or began with five or more models", _is_big_or_led)
NO_WEAPON: Final = Known(lambda clash: not clash.profile)
DEEP_STRIKING: Final = Seen("The unit is making a Deep Strike in its Movement phase", _is_deep_striking)

SQUADS: Final[tuple[Declaration, ...]] = (
    # Plague Marines
    after_shooting("infused-with-the-blessings-of-nurgle", afflict),
    # Plague Marines and Deathshroud Terminators
    enemy_aura("icon-of-despair", 6, "despairing"),
    having("despairing", plus("leadership", -1)),
    # Blightlord Terminators
    attacking(
        "blistering-fusillade",
        plus("strength", 1),
        plus("ap", 1),
        when=(RANGED, BIG_OR_LED, TARGET_AFFLICTED),
    ),
    # Deathshroud Terminators
    having("silent-bodyguard", needs("feel-no-pain", 4), when=(LEADING, model_is("CHARACTER"))),
    attacking(
        "death-approaches", may(permits.ARRIVE_NEAR, 6), when=(NO_WEAPON, DEEP_STRIKING, TARGET_AFFLICTED)
    ),
    # Poxwalkers
    Triggers(CURSE, Attacked, _curse),
    # Chaos Spawn
    Triggers(ICHOR, Attacked, _bleed, on="army", only=_cuts),
)
