"""A scene as a small image, with a layer for each kind of thing."""

from functools import lru_cache
from typing import Final

import numpy as np
import shapely
from numpy.typing import NDArray

from wartable.engine.scene import Scene
from wartable.table import Outline, Point

CELLS: Final = 32
LAYERS: Final = 8
HEIGHT, COVER, OBJECTIVES, MARKERS, OWN_ZONE, ENEMY_ZONE, OWN_MODELS, ENEMY_MODELS = range(LAYERS)


def table_map(scene: Scene, seat: int) -> NDArray[np.float32]:
    """By layer, y and x. It spans the table, so a cell need not be square."""
    layers, size = np.zeros((LAYERS, CELLS, CELLS), np.float32), scene.size
    for feature in scene.terrain:
        for part in feature.parts:
            cells = _touched(size, part.outline, closed=True)
            layers[HEIGHT, cells] = np.maximum(layers[HEIGHT, cells], part.height)
            layers[COVER, cells] = 1
    for zone in scene.zones:
        side = OWN_ZONE if zone.seat == seat else ENEMY_ZONE
        layer = OBJECTIVES if zone.kind == "objective" else COVER if zone.seat is None else side
        layers[layer, _touched(size, zone.outline, closed=zone.kind != "edge")] = 1
    for marker in scene.markers:
        layers[MARKERS, *_cell(size, marker.x, marker.y)] += 1
    for piece in scene.pieces:
        layer = OWN_MODELS if piece.seat == seat else ENEMY_MODELS
        layers[layer, *_cell(size, piece.x, piece.y)] += len(piece.figures) or 1
    return layers


def _cell(size: Point, x: float, y: float) -> tuple[int, int]:
    row, column = (min(max(int(CELLS * share), 0), CELLS - 1) for share in (y / size[1], x / size[0]))
    return row, column


@lru_cache(maxsize=1024)
def _touched(size: Point, outline: Outline, closed: bool) -> NDArray[np.bool_]:
    """Every cell that a shape touches, as a wall is far thinner than a cell."""

    shape = shapely.Polygon(outline) if closed and len(outline) > 2 else shapely.LineString(outline)
    xs, ys = np.meshgrid(*(np.linspace(0, length, CELLS + 1) for length in size))
    return shapely.intersects(shape, shapely.box(xs[:-1, :-1], ys[:-1, :-1], xs[1:, 1:], ys[1:, 1:]))
