"""Compiled sight and paths."""

from wartable.table.kernels.legs import furthest, measure, path_cost
from wartable.table.kernels.routes import approach, route, search
from wartable.table.kernels.rows import Floats, Ints
from wartable.table.kernels.sightlines import sight, sight_within, sights
from wartable.table.kernels.standing import contacts, footing, footings

__all__ = [
    "Floats",
    "Ints",
    "approach",
    "contacts",
    "footing",
    "footings",
    "furthest",
    "measure",
    "path_cost",
    "route",
    "search",
    "sight",
    "sight_within",
    "sights",
]
