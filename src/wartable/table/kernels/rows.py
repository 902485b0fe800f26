"""The arrays that kernels take, and their columns."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Prism = tuple[float, float, float, float, float]  # x, y, z, radius and height
World = tuple[Floats, Floats, Floats]  # `parts`, `crowd` and `mover`

# A row of `parts`: these columns, then x, y and the next edge's outward normal for each corner.
CX, CY, SPAN, TOP, PIECE, COUNT, SOLID, FLOOR, SHEER, ROUGH, SCREENS, CORNERS = range(12)
# A row of `crowd`: another model.
X, Y, Z, R, ENEMY = range(5)
# The items of `mover`: its radius, the fields of its `Gait`, and the table's size.
RADIUS, ROUGH_COST, CLIMB_COST, FREE_DROP, CLEARANCE, HASTE, WIDTH, DEPTH = range(8)
# The items of `tally`, which the heights of the drops follow.
LENGTH, IN_ROUGH, CLIMBED, MET_ENEMY, MET_SHEER, DROP_COUNT, DROPS = range(7)
