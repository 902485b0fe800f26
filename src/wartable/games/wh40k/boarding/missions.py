"""The missions of the three boards, which are our own."""

from dataclasses import replace
from typing import Final

from wartable.games.wh40k.missions import conditions as c
from wartable.games.wh40k.missions.clauses import BATTLE, COMMAND, Clause

_COMMAND: Final = replace(
    COMMAND,
    text="End of your Command phase from round 2 (of the last turn, for whoever takes it)",
    first_is_prompt=True,
)
_USUAL: Final = (
    Clause(_COMMAND, 5, c.objectives(1)),
    Clause(_COMMAND, 5, c.objectives(2)),
    Clause(_COMMAND, 5, c.MORE),
)
_EACH_SECURED: Final = c.each(
    "each Secured marker", lambda now: sum(now.play.objective(site.id).secured for site in now.held)
)

BOARDING_MISSIONS: Final[dict[str, tuple[Clause, ...]]] = {
    "take-the-guns": (*_USUAL, Clause(BATTLE, 10, c.EACH_OBJECTIVE)),
    "seize-the-reactor": (*_USUAL, Clause(_COMMAND, 5, c.CENTRE), Clause(BATTLE, 10, c.CENTRE)),
    "lock-down-the-hold": (*_USUAL, Clause(_COMMAND, 5, _EACH_SECURED, most=10)),
}
