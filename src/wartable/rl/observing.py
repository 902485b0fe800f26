"""Turns a seat's scene and decision into arrays. It knows no game. docs/bot-authors.md lists the columns."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import cos, radians, sin
from statistics import fmean
from typing import Final
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from wartable.engine.decisions import PASS, Answer, Decision, Option
from wartable.engine.errors import InputError
from wartable.engine.scene import Card, Label, Piece, Scene
from wartable.rl.mapping import CELLS, LAYERS, table_map
from wartable.table import Point

Array = NDArray[np.float32]

LARGEST: Final = 10_000.0
STATS: Final = 8
TAGS: Final = 32
TRACKS: Final = 4
UNIT_COLUMNS: Final = 12 + STATS + TAGS
CANDIDATE_COLUMNS: Final = 13
_NUMBER: Final = re.compile(r"\d+(\.\d+)?")


class Observer:
    def __init__(self, rules: Sequence[str], max_units: int, max_candidates: int) -> None:
        self._rules = {id: number for number, id in enumerate(rules, 1)}
        self._max_units = max_units
        self._rows: tuple[dict[str, int], dict[str, int]] = ({}, {})
        self.shapes: dict[str, tuple[int, ...]] = {
            "decision": (8,),
            "tracks": (3, TRACKS),
            "units": (2 * max_units, UNIT_COLUMNS),
            "map": (LAYERS, CELLS, CELLS),
            "candidates": (max_candidates, CANDIDATE_COLUMNS),
        }

    def forget(self) -> None:
        """For a new game. Within one, a unit keeps its row."""
        self._rows = ({}, {})

    def observe(
        self, scene: Scene, seat: int, decision: Decision | None, candidates: Sequence[Answer]
    ) -> dict[str, Array]:
        seen = {name: np.zeros(shape, np.float32) for name, shape in self.shapes.items()}
        rows = self._fill_units(seen["units"], scene, seat)
        seen["map"][:] = table_map(scene, seat)
        for row, owner in enumerate((seat, 1 - seat, None)):
            values = [track.value for track in scene.tracks if track.seat == owner][:TRACKS]
            seen["tracks"][row, : len(values)] = values
        seen["decision"][:3] = (seat, *scene.size)
        if decision:
            rule, unit = self._rules.get(decision.rule, 0), rows.get(decision.piece or "", -1)
            seen["decision"][3:] = (True, rule, unit, decision.setup, decision.window is not None)
            options = {option.id: option for option in decision.options}
            for row, answer in enumerate(candidates):
                seen["candidates"][row] = self._candidate(answer, options[answer.option], rows)
        return {name: array.clip(-LARGEST, LARGEST) for name, array in seen.items()}

    def _fill_units(self, units: Array, scene: Scene, seat: int) -> dict[str, int]:
        """Returns the row for each id of a unit or a model."""
        pieces: dict[str, list[Piece]] = defaultdict(list)
        rows: dict[str, int] = {}
        for piece in scene.pieces:
            pieces[piece.squad or piece.id].append(piece)
        for card in scene.cards:
            if card.piece and card.seat is not None:
                row = self._row(card.seat, card.piece) + self._max_units * (card.seat != seat)
                units[row] = _unit(card, pieces[card.piece])
                rows |= dict.fromkeys((card.piece, *(piece.id for piece in pieces[card.piece])), row)
        return rows

    def _row(self, seat: int, id: str) -> int:
        row = self._rows[seat].setdefault(id, len(self._rows[seat]))
        if row >= self._max_units:
            raise InputError(f"A side has more than {self._max_units} units. Give env() a larger max_units.")
        return row

    def _candidate(self, answer: Answer, option: Option, rows: dict[str, int]) -> list[float]:
        place = destination(answer)
        facing = answer.pose.facing if answer.pose else answer.facing
        return [
            self._rules.get(option.rule, 0),
            rows.get(option.piece or "", -1),
            rows.get(option.target or "", -1),
            -1 if option.chance is None else option.chance,
            place is not None,
            *(place or (0, 0)),
            *_heading(facing),
            option.id == PASS,
            option.spends,
            option.minor,
            bool(option.warning),
        ]


def destination(answer: Answer) -> Point | None:
    if answer.models:
        return fmean(each.x for each in answer.models), fmean(each.y for each in answer.models)
    if answer.pose:
        return answer.pose.x, answer.pose.y
    return answer.path[-1] if answer.path else None


def _unit(card: Card, pieces: list[Piece]) -> list[float]:
    place = [0.0] * 10
    if pieces:
        middle = [fmean(axis) for axis in zip(*((p.x, p.y, p.z, p.radius) for p in pieces), strict=True)]
        health = fmean(p.gauge.value / p.gauge.limit if p.gauge else 1.0 for p in pieces)
        models = sum(len(piece.figures) or 1 for piece in pieces)
        first = pieces[0]
        place = [*middle, *_heading(first.facing), models, health, first.spent, first.active]
    stats = [_number(stat.value) for stat in card.stats[:STATS]]
    stats += [0.0] * (STATS - len(stats))
    return [not card.gone, bool(pieces), *place, *stats, *_tags((*card.rules, *card.status))]


def _heading(facing: float | None) -> tuple[float, float]:
    return (0.0, 0.0) if facing is None else (cos(radians(facing)), sin(radians(facing)))


@lru_cache(maxsize=1024)
def _number(text: str) -> float:
    """The first in a stat such as "6″", "3+" or "5/7", and 0 for a dash."""
    found = _NUMBER.search(text)
    return float(found[0]) if found else 0.0


def _tags(labels: Iterable[Label]) -> list[float]:
    """A game has hundreds of rules and a unit only a few, so they are hashed into a few columns."""
    tags = [0.0] * TAGS
    for label in labels:
        if label.rule:
            tags[crc32(label.rule.encode()) % TAGS] += 1 if label.count is None else label.count
    return tags
