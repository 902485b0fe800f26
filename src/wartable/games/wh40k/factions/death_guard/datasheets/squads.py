"""Plague Marines, Terminators, Poxwalkers and Chaos Spawn."""

from typing import Final

from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.declaring import (
    Declaration,
    Known,
    Scope,
    Seen,
    attacking,
    having,
    may,
    needs,
    plus,
)
from wartable.games.wh40k.abilities.facts import LEADING, RANGED
from wartable.games.wh40k.abilities.holding import all_have
from wartable.games.wh40k.abilities.patterns import enemy_aura
from wartable.games.wh40k.factions.death_guard.gift import TARGET_AFFLICTED


def _is_big_or_led(scope: Scope) -> bool:
    return len(scope.unit.models) >= 5 or not all(map(scope.play.is_bodyguard, scope.play.models(scope.unit)))


def _is_deep_striking(scope: Scope) -> bool:
    play, unit = scope.play, scope.unit
    return (play.state.phase, play.state.active) == ("movement", unit.seat) and all_have(
        play, unit, "deep-strike"
    )


BIG_OR_LED: Final = Seen("The unit is led, or began with five or more models", _is_big_or_led)
THE_LEADER: Final = Seen(
    "The model is the unit's leader", lambda s: s.model and not s.play.is_bodyguard(s.model)
)
NO_WEAPON: Final = Known(lambda clash: not clash.profile)
DEEP_STRIKING: Final = Seen("The unit is making a Deep Strike in its Movement phase", _is_deep_striking)

SQUADS: Final[tuple[Declaration, ...]] = (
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
    having("silent-bodyguard", needs("feel-no-pain", 4), when=(LEADING, THE_LEADER)),
    attacking(
        "death-approaches", may(permits.ARRIVE_NEAR, 6), when=(NO_WEAPON, DEEP_STRIKING, TARGET_AFFLICTED)
    ),
)
