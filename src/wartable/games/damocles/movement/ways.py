"""What a path costs one unit, when it is legal, and how to find one."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Final

from msgspec import Struct

from wartable.engine.errors import Refusal
from wartable.engine.lazy import cached_property
from wartable.engine.scene import Label
from wartable.games.damocles.areas import Patch, patches
from wartable.games.damocles.ground import adjacent, base, bases_near, crosses, has_arcs
from wartable.games.damocles.play import Play
from wartable.games.damocles.positions import halves_move
from wartable.games.damocles.sites import AREAS, BLOCKERS, Site
from wartable.games.damocles.situation import ignores, is_titan
from wartable.games.damocles.standing import circles, why_not_stand
from wartable.games.damocles.state import Unit
from wartable.table import (
    TOLERANCE,
    Body,
    Gait,
    Path,
    Point,
    ahead,
    along,
    bearing,
    clearance,
    distance,
    inches,
)

if TYPE_CHECKING:
    from wartable.table.space import Mover

_CROSSABLE: Final = ("smooth-hill", "light-cover")
_MARGIN: Final = 4 * TOLERANCE  # so that a path that grazes an enemy's reach ends clear of it
_TURNS: Final = (0, *(side * angle for angle in range(10, 181, 10) for side in (1, -1)))

Wall = tuple[Body, float, Unit | Site]  # what a unit cannot cross, with the margin that it must leave


class Toll(Struct, frozen=True):
    length: float
    limit: float
    notes: tuple[Label, ...] = ()  # what has shortened the limit
    patches: tuple[Patch, ...] = ()

    @property
    def is_paid(self) -> bool:
        return self.length <= self.limit + TOLERANCE


class Route(Struct, frozen=True):
    path: Path
    facing: float
    toll: Toll


class Ways:
    """One unit about to go up to `allowance`. Paths list the points after the start.

    Only a Move is `wary` of going backwards. An oval is taken to travel lengthways.
    """

    def __init__(self, play: Play, unit: Unit, allowance: float, wary: bool = False) -> None:
        self.play, self.unit, self.allowance, self.wary = play, unit, allowance, wary
        self.body, self.home = unit.body, play.site_of(unit)
        # Leaving a Position, it starts from anywhere inside.
        self.head_start = self.home.radius - self.body.radius if self.home else 0.0
        self.span = max(allowance, 2 * self.body.radius) + self.head_start

    def _is_near(self, body: Body) -> bool:
        return clearance(self.body, body) < self.span + 3

    @cached_property
    def _near(self) -> list[Unit]:
        return [unit for unit, body in bases_near(self.play, self.body, self.span + 3) if self._is_near(body)]

    @cached_property
    def enemies(self) -> list[Unit]:
        unit = self.unit
        return [e for e in self._near if e.seat != unit.seat and (not unit.site or e.site != unit.site)]

    @cached_property
    def friends(self) -> list[Unit]:
        return [f for f in self._near if f.seat == self.unit.seat and f is not self.unit and not f.site]

    @cached_property
    def sites(self) -> list[Site]:
        return [site for site in self.play.state.sites if site is not self.home and self._is_near(site.body)]

    @cached_property
    def passable(self) -> list[tuple[Body, str]]:
        """What it can cross for 1″, each with its rule."""
        play = self.play
        found = [(friend.body, "passing-through") for friend in self._yielding]
        return found + [
            (s.body, "cross") for s in self.sites if self._can_cross(s) and not is_titan(play, self.unit)
        ]

    @cached_property
    def _yielding(self) -> list[Unit]:
        return [friend for friend in self.friends if self._lets_pass(friend)]

    def _lets_pass(self, friend: Unit) -> bool:
        return self.play.profile(friend).category in ("infantry", "rider")

    def _can_cross(self, site: Site) -> bool:
        return site.kind in _CROSSABLE and all(u.seat == self.unit.seat for u in self.play.occupants(site))

    def _walls(self, may_near: Sequence[Unit]) -> list[Wall]:
        play = self.play
        close = {enemy.id for enemy in (*may_near, *adjacent(play, self.unit))}
        walls: list[Wall] = [
            (base(play, e), 0.0 if e.id in close else play.scale + _MARGIN, e) for e in self.enemies
        ]
        return walls + self._harmless_walls

    @cached_property
    def _harmless_walls(self) -> list[Wall]:
        walls: list[Wall] = [(f.body, 0.0, f) for f in self.friends if not self._lets_pass(f)]
        return walls + [
            (s.body, 0.0, s) for s in self.sites if s.kind not in AREAS and not self._can_cross(s)
        ]

    def mover(self, careful: bool = False, may_near: Sequence[Unit] = ()) -> "Mover":
        """A `careful` one also goes round whatever would slow it."""
        key = ("mover", self.unit.id, self.span, careful, *(enemy.id for enemy in may_near))
        return self.play.cached(key, lambda: self._mover(careful, may_near))

    def _mover(self, careful: bool, may_near: Sequence[Unit]) -> "Mover":
        walls = [circle for body, margin, _ in self._walls(may_near) for circle in circles(body, margin)]
        soft = [circle for friend in self._yielding for circle in circles(friend.body)]
        soft += (site.body for site in self.sites if site.kind not in AREAS and self._can_cross(site))
        if careful:
            slowing = (
                s for s in self.sites if s.kind in AREAS and not ignores(self.play, self.unit, s.element)
            )
            walls += (*soft, *(s.body for s in slowing if clearance(self.body, s.body) >= -TOLERANCE))
        round_base = Body(self.body.x, self.body.y, 0.0, self.body.radius, 0.0)
        return self.play.space.mover(
            round_base, Gait(), [*soft, self.home.body] if self.home else soft, walls
        )

    def toll(self, path: Path, facing: float | None = None, into: Site | None = None) -> Toll:
        """`into` is the Position that the move enters or charges."""
        play, unit, legs = self.play, self.unit, list(pairwise((self.body.at, *path)))
        length, notes, limit = sum(distance(a, b) for a, b in legs), [], self.allowance
        if length < TOLERANCE:
            return Toll(0.0, limit)
        over = list(patches(play, self.body, path)) if play.state.sites or play.river else []
        slowing = [patch for patch in over if not ignores(play, unit, patch.element)]
        halved = next((patch.kind for patch in slowing if patch.underfoot), None) or self._halved(into)
        if halved:
            limit /= 2
            notes.append(Label("M is halved", halved, tone="warn"))
        costs = (
            [(1, "It brushes an Area", "areas")] if slowing and not any(p.underfoot for p in slowing) else []
        )
        radius = self.body.radius
        crossed = {rule for body, rule in self.passable for a, b in legs if crosses(body, a, b, radius)}
        costs += [(1, "It passes through friends", "passing-through")] * ("passing-through" in crossed)
        costs += [(1, "It crosses a Position", "cross")] * ("cross" in crossed)
        if self.wary and has_arcs(play, unit):
            end = self.body.moved(path[-1], facing)
            costs += [(unit.groups, "It moves to its rear", "backward-move")] * (
                ahead(self.body, end.at) < -TOLERANCE
            )
            costs += [(unit.groups, "It ends facing back", "backward-move")] * (
                ahead(end, self.body.at) > TOLERANCE
            )
        for cost, why, rule in costs:
            limit -= cost * play.scale
            notes.append(Label(f"{why}: −{inches(cost * play.scale)}", rule, tone="warn"))
        if self.home:
            limit = max(limit, 2 * self.body.radius) if self.wary else limit
            length -= self.head_start
        return Toll(length, max(0.0, limit), tuple(notes), tuple(over))

    def _halved(self, into: Site | None) -> str | None:
        profile = self.play.profile(self.unit)
        entering = halves_move(profile, into) if into else None
        return entering or (halves_move(profile, self.home, leaving=True) if self.home else None)

    @property
    def is_clumsy(self) -> bool:
        """Whether its M is too little to take its base out of its Position."""
        return (
            bool(self.home)
            and self.allowance / (2 if self._halved(None) else 1) < 2 * self.body.radius - TOLERANCE
        )

    def why_not_along(self, path: Path, may_near: Sequence[Unit] = ()) -> Refusal | None:
        legs, radius = list(pairwise((self.body.at, *path))), self.body.radius
        if not all(self.play.table.holds(Body(*point, 0.0, radius, 0.0)) for point in path[:-1]):
            return Refusal("move", "The base must stay on the table.")
        for body, margin, what in self._walls(may_near):
            room = radius + max(0.0, margin - _MARGIN + 2 * TOLERANCE)
            room -= TOLERANCE * (not margin)
            for a, b in legs:
                # The circles lie inside the base, so most need not be tried.
                touches = a != b and crosses(body, a, b, room)
                if touches and any(crosses(circle, a, b, room) for circle in circles(body)):
                    return self._refusal(what, bool(margin))
        return None

    def _refusal(self, what: Unit | Site, near: bool) -> Refusal:
        if near:
            return Refusal("engagement-range", f"This path comes within {inches(self.play.scale)} of {what}.")
        if isinstance(what, Site):
            return Refusal(what.kind if what.kind in BLOCKERS else "cross", f"{what} cannot be crossed.")
        return Refusal("passing-through", f"{what} cannot be passed through.")

    def why_not(self, path: Path, facing: float | None = None, rule: str = "move") -> Refusal | None:
        """For a move that ends clear of enemies."""
        if not (toll := self.toll(path, facing)).is_paid:
            why = "".join(f" {note.text}." for note in toll.notes)
            reason = (
                f"This path is {inches(toll.length, 2)}; {self.unit} can go {inches(toll.limit, 2)}.{why}"
            )
            return Refusal(toll.notes[0].rule or rule if toll.notes else rule, reason)
        return self._why_blocked(path, facing)

    def _why_blocked(self, path: Path, facing: float | None) -> Refusal | None:
        end = self.body.moved(path[-1], facing)
        return why_not_stand(self.play, self.unit, end, self.play.scale) or self.why_not_along(path)

    def towards(self, goal: Point, facing: float | None = None, via: Path = ()) -> Path:
        """As near to `goal` as it can legally end. Empty if it can get nowhere."""
        if not via and not self.why_not((goal,), facing):
            return (goal,)
        best: Path = ()
        for careful in (True, False) if self.passable or self.sites else (False,):
            mover, path = self.mover(careful), Path()
            for point in (*via, goal):
                path += mover.route([point], start=path[-1] if path else None) or (point,)
            path = self._trimmed(mover, path[:60], facing)
            if path and (not best or distance(path[-1], goal) < distance(best[-1], goal) - 0.05):
                best = path
            if best and best[-1] == goal:
                break
        return best

    def straight(self, goal: Point, facing: float | None = None) -> Path:
        """As far as it can go on the line to `goal`."""
        return self._trimmed(self.mover(), (goal,), facing)

    def _trimmed(self, mover: "Mover", path: Path, facing: float | None) -> Path:
        return [(), *self._legal_parts(mover, path, facing)][-1]

    def is_open(self, goal: Point, facing: float) -> bool:
        """Whether `straight` would get anywhere."""
        return any(self._legal_parts(self.mover(), (goal,), facing))

    def _legal_parts(self, mover: "Mover", path: Path, facing: float | None) -> Iterator[Path]:
        """Ever longer starts of a path."""
        last: Path = ()
        low, high, reach = 0.0, self.span, self.span
        for attempt in range(8):
            if (part := mover.furthest(path, reach)) != last:
                last, toll = part, self.toll(part, facing)
                is_legal = toll.is_paid and not self._why_blocked(part, facing)
            if is_legal:
                low = reach
                yield part
            else:
                high = reach
            if high - low < 0.1 or (low and attempt == 1 and toll.limit - toll.length < 0.1):
                break
            # The first toll is usually the whole story. After that, halve the doubt.
            allowed = toll.limit + self.head_start
            reach = allowed if attempt == 0 and low < allowed < high else (low + high) / 2

    def approach(self, goal: Body, into: Site | None = None, charging: bool = False) -> Route | None:
        """The shortest way into contact with a base, ending faced to it."""
        if clearance(self.body, goal) > self.span + 2 * self.body.stretch + TOLERANCE:
            return None
        ends = self._contacts(goal, charging)
        first = next(ends, None)
        if first is None:
            return None
        if route := self._route((first[0],), goal, into, first[1]):
            return route
        groups: dict[tuple[str, ...], tuple[list[Unit], list[Point]]] = {}
        for end, near in (first, *ends):
            groups.setdefault(tuple(enemy.id for enemy in near), (near, []))[1].append(end)
        routes = (
            self._route(path, goal, into, near)
            for near, points in groups.values()
            for careful in ((False, True) if self.passable or self.sites else (False,))
            if (path := self.mover(careful, near).route(points, self.span))
        )
        return min(filter(None, routes), key=lambda route: route.toll.length, default=None)

    def _contacts(self, goal: Body, charging: bool) -> Iterator[tuple[Point, list[Unit]]]:
        """Where it could stand touching `goal`, nearest first, and the enemies that it would then be near."""
        play, unit, side = self.play, self.unit, bearing(goal.at, self.body.at)
        own, start = self.body, self.body.at
        touching = goal.radius + goal.stretch + own.radius + own.stretch
        beside = bases_near(play, goal, 2 * (own.radius + own.stretch) + play.engagement)
        enemies = [(other, its) for other, its in beside if any(other is each for each in self.enemies)]
        for turn in _TURNS:
            apart = touching
            body = own.moved(along(goal.at, side + turn, apart), side + turn + 180)
            while goal.stretch and (spare := clearance(body, goal)) > TOLERANCE / 4:
                apart -= spare
                body = body.moved(along(goal.at, side + turn, apart))
            if distance(body.at, start) > self.span + TOLERANCE:
                if not goal.stretch:
                    return
            elif not why_not_stand(play, unit, body, None if charging else play.scale, among=beside):
                yield body.at, [enemy for enemy, its in enemies if clearance(body, its) <= play.engagement]

    def _route(self, path: Path, goal: Body, into: Site | None, near: list[Unit]) -> Route | None:
        toll = self.toll(path, into=into)
        if not toll.is_paid or self.why_not_along(path, near):
            return None
        return Route(path, bearing(path[-1], goal.at), toll)
