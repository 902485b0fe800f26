"""An offer to put something down on the table."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import cache
from random import Random

from wartable.engine.decisions import Answer
from wartable.engine.errors import Refusal
from wartable.engine.flow import Spatial
from wartable.table import Path, Point, Pose, distance
from wartable.table.regions import Region, area_where


class Placing(Spatial):
    """A subclass says why a pose is illegal, and lists places among which one is legal."""

    rule: str

    @abstractmethod
    def why_not(self, pose: Pose) -> Refusal | None: ...

    @abstractmethod
    def spots(self) -> Iterator[Pose]:
        """Places to try, best first. They need not be legal."""

    def first_legal(self) -> Pose | None:
        return next((pose for pose in self.spots() if not self.why_not(pose)), None)

    def complete(self, answer: Answer) -> Answer:
        return Answer(self.id, pose=answer.pose or self.first_legal())

    def check(self, answer: Answer) -> Refusal | None:
        return self.why_not(answer.pose) if answer.pose else Refusal(self.rule, "There is no room for it.")

    def sample(self, random: Random) -> Answer:
        spots = list(self.spots())
        while spots:
            if not self.why_not(pose := spots.pop(random.randrange(len(spots)))):
                return Answer(self.id, pose=pose)
        return Answer(self.id)

    def fit(self, at: Pose, via: Path) -> Answer:
        """Snaps to a legal place close by, as fingers are not exact."""
        near = (Pose(at.x + dx, at.y + dy, at.facing) for dx, dy in _nudges())
        return Answer(self.id, pose=next((pose for pose in near if not self.why_not(pose)), at))

    def legal_area(self, low: Point, high: Point, step: float) -> Region:
        return area_where(lambda x, y: not self.why_not(Pose(x, y)), low, high, step)


@cache
def _nudges() -> list[Point]:
    square = ((x / 5, y / 5) for x in range(-5, 6) for y in range(-5, 6))
    return sorted(square, key=lambda nudge: distance(nudge, (0, 0)))
