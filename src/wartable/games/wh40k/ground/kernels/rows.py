"""The arrays that the kernels read, and the numbers of the rules that they apply."""

from typing import NamedTuple

from wartable.table.kernels import Floats

# A model's row. SX and SY lead from its centre to one end of its spine. AREAS has a bit for each it is in.
X, Y, Z, R, HEIGHT, SX, SY, FACING, UNIT, AREAS, SMOKE = range(11)
# More columns, for those around a move: the gap to leave it, whether it bars the way, and which target it is.
KEEP, BARS, AIM = range(11, 14)
# More columns, for those that move. They are the fields of a `Mover`, and HOLDS has a bit for each AIM.
REACH, STEP, FLIES, CLIMBS, PINNED, HOLDS, CLOSEST = range(11, 18)
# A wall's row. Between SOLID and TOP it hides part of a model, and never all.
AX, AY, BX, BY, HALF, TOP, SOLID, DENSE = range(8)
# The first column of a maze that is neither a place nor a thickness.
WAYS = HALF + 1
# How a move must close with its targets.
OPEN, CHARGE, PILE_IN, SURGE = range(4)

ENGAGEMENT, ENGAGEMENT_HEIGHT = 2.0, 5.0
NEIGHBOUR, SPREAD, COHERENT_HEIGHT = 2.0, 9.0, 5.0


class World(NamedTuple):
    """All that one move must reckon with. From `inside` on, these are its `Terms`."""

    width: float
    depth: float
    walls: Floats
    floors: Floats
    maze: Floats
    crowd: Floats
    inside: Floats
    outside: Floats
    margin: float
    edge: float
    near: float
    closing: int
    upstairs: bool
