"""The twists. Each is among the rules of both armies.

Those that change the primaries are in `choosing`, and Nowhere to Hide is in `Play.space`.
"""

from typing import Final

from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.declaring import Seen, having, may
from wartable.games.wh40k.abilities.facts import is_a

NIGHT_SIGHT: Final = 18

# Passing through terrain is for normal, advance and charge moves, and this twist leaves out the last.
_NOT_CHARGING: Final = Seen("It is not the Charge phase", lambda scope: scope.play.state.phase != "charge")

TWISTS: Final = (
    having("ruinscape", may(permits.THROUGH_TERRAIN), when=_NOT_CHARGING),
    having("night-fighting", may(permits.SEEN_ONLY_WITHIN, NIGHT_SIGHT)),
    having(
        "martial-pride",
        may(permits.ACT_AFTER_ADVANCING),
        may(permits.SHOOT_WHILE_ACTING),
        when=is_a("BATTLELINE"),
    ),
)
