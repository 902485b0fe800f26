"""What a rule can allow with `may`, beside the core abilities. Some take a number."""

from typing import Final

MOBILE: Final = "mobile"
THROUGH_TERRAIN: Final = "through-terrain"
THROUGH_MODELS: Final = "through-models"
SHOOT_AFTER_FALLING_BACK: Final = "shoot-after-falling-back"
CHARGE_AFTER_FALLING_BACK: Final = "charge-after-falling-back"
CHARGE_AFTER_ADVANCING: Final = "charge-after-advancing"
ACT_AFTER_ADVANCING: Final = "act-after-advancing"
ACT_WHILE_SHOCKED: Final = "act-while-shocked"
SHOOT_WHILE_ACTING: Final = "shoot-while-acting"
SHOOT_WHILE_ENGAGED: Final = "shoot-while-engaged"
NO_SHIELD: Final = "no-shield"  # being engaged with it does not keep an enemy from being shot at
ASSAULT_DISEMBARK: Final = "assault-disembark"  # on a transport: its passengers may charge after it has moved
SHOCK_DISEMBARK: Final = "shock-disembark"  # on a transport: they may get out after it has advanced
ARRIVE_EARLY: Final = "arrive-early"  # as though it were round X
ARRIVE_NEAR: Final = "arrive-near"  # as the holder's attack on an enemy: it need keep only X″ from that enemy
SHOT_ONLY_WITHIN: Final = "shot-only-within"  # X″
SEEN_ONLY_WITHIN: Final = "seen-only-within"  # X″
AUTOMATIC_DEMISE: Final = "automatic-demise"
MUST_ESCAPE: Final = "must-escape"  # it falls back only by Desperate Escape
PINS_NOBODY: Final = "pins-nobody"  # its foes may be shot, and battle-shock does not make them desperate
NO_ADVANCE_WITHIN: Final = "no-advance-within"  # enemies cannot begin or end one within X″ of the model
NO_ARRIVAL_WITHIN: Final = "no-arrival-within"  # enemies cannot arrive within X″ of the model
SCREENING: Final = "screening"  # granted to a unit: those that it partly hides have cover
ROAM: Final = "roam"  # it consolidates into any enemy that its move reaches, or else in any direction
MUST_FIGHT_NEXT: Final = "must-fight-next"
SPLIT: Final = "split"  # into two units, before formations are declared
REDEPLOY: Final = "redeploy"  # X units of its army, once both sides have deployed
RANDOM_MOVE: Final = "random-move"  # its M is X, which has dice. Use `moves_by` to declare it
AGAIN: Final = "again:"  # followed by a stratagem's id: uses on other units do not bar one on this unit
UNCOUNTED: Final = "uncounted:"  # the same: a use on this unit does not bar one on another
FREE: Final = "free:"  # followed by a stratagem's id: it costs X less on this unit
