"""What each place on the table is worth to one unit that is about to move."""

from math import atan2, degrees
from statistics import median
from typing import Final, NamedTuple

from wartable.games.damocles.areas import patches
from wartable.games.damocles.ground import blocker, elevation, high_ground, in_rear
from wartable.games.damocles.sites import COVERS, Site
from wartable.games.damocles.situation import ignores
from wartable.games.damocles.state import Unit
from wartable.games.damocles.tactics.errands import Errands
from wartable.games.damocles.tactics.judge import Judge, apart
from wartable.games.damocles.tactics.roads import Road, road
from wartable.games.damocles.tactics.troops import NO_FACTS, Troop, clash
from wartable.table import Path, Point, ahead, along, bearing, distance

SUPPORT_RANGE: Final = 5
QUARRIES: Final = 6  # how many of the nearest enemies are weighed
LINE_SLACK: Final = 2
FORMS_UP_UNTIL: Final = 4
# The weights of a charge that a place opens, of one that it is open to, of a bare rear, and of breaking line.
OPENING: Final = 0.2
THREAT: Final = 0.6
BARE_REAR: Final = 0.5
OUT_OF_LINE: Final = 1.6


class Foe(NamedTuple):
    troop: Troop
    span: float  # from centre to centre when the bases touch
    gain: float  # from charging it
    loss: float  # from being charged by it, times the chance that it gets the opening


class Field:
    def __init__(self, judge: Judge, unit: Unit) -> None:
        self.judge, self.play, self.unit = judge, judge.play, unit
        self.own = own = judge.troop(unit)
        self.errand = Errands(judge).of.get(unit.id)
        horizon = own.kit.move + max(own.kit.reach, own.kit.range)
        near = (e for e in judge.enemies if apart(own, e) <= max(horizon, own.kit.move + e.kit.reach))
        self.foes = [self._foe(enemy) for enemy in near]
        self.guns = [e for e in judge.enemies if e.kit.is_shooter and not e.foes]
        self.helpers = [f for f in judge.friends if f is not own and not (f.foes or f.kit.is_shooter)]
        self.quarry = self._quarry()
        self.aim, self.pull = self._aim()
        self.road = road(self.play, unit, self.aim, own.kit.move) if self.pull else Road(self.aim)
        self.goal = self.road.heading
        self.line = self._line()

    def _foe(self, enemy: Troop) -> Foe:
        own, gain, loss = self.own, 0.0, 0.0
        after = apart(own, enemy) - own.kit.move
        if after <= own.kit.reach:
            gain = clash(own, enemy, met=not enemy.foes)
        if after <= enemy.kit.reach and not enemy.foes and enemy.unit.formation != "square":
            loss = max(0.0, clash(enemy, own, met=True)) * (0.6 if enemy.unit.activations else 1.0)
        return Foe(enemy, enemy.radius + own.radius, gain, loss)

    def _quarry(self) -> Troop | None:
        """The enemy that it would most like to be fighting, allowing for the walk."""
        own, judge = self.own, self.judge
        gains = {foe.troop: foe.gain for foe in self.foes if foe.gain}

        def appeal(enemy: Troop) -> float:
            if own.kit.is_shooter:
                value, reach = enemy.toll(own.kit.volley(enemy.kit, own.kit.range)), own.kit.range
            else:
                gain = gains[enemy] if enemy in gains else clash(own, enemy, met=not enemy.foes)
                value, reach = max(gain + 0.4 * own.worth, 0.05 * own.worth) * enemy.bounty, own.kit.reach
            return value / (1.5 + max(0.0, apart(own, enemy) - reach) / (own.kit.move or 1)) ** 2

        enemies = sorted(judge.intruders if judge.holds else judge.enemies, key=lambda e: apart(own, e))
        prized = (enemy for enemy in enemies[QUARRIES:] if enemy.bounty >= 2)
        return max((*enemies[:QUARRIES], *prized), key=appeal, default=None)

    def _aim(self) -> tuple[Point, float]:
        own, quarry, pull = self.own, self.quarry, self.judge.urge * self.own.points
        if self.errand:
            return self.errand.goal, pull * self.errand.pull
        if not quarry or (self.judge.holds and self.unit.site and not quarry.foes):
            return own.at, 0.0
        if own.kit.is_shooter:
            return quarry.at, pull * (0.1 if self.shot(own.at, self.play.site_of(self.unit)) else 1.0)
        if quarry.foes and not quarry.unit.site and apart(own, quarry) < own.kit.reach + own.kit.move:
            # Its front is taken, so go round to its rear.
            behind = -(quarry.radius + own.radius + 2 * self.play.scale)
            return along(quarry.at, quarry.unit.body.facing, behind), pull
        return quarry.at, pull * (0.5 if self.judge.holds else 1.0) * quarry.bounty / own.bounty

    def _line(self) -> float | None:
        """How far from the enemy the line will be once it has moved, while it has still to meet it."""
        judge = self.judge
        if self.errand or len(self.helpers) < 2 or not self.quarry or self.quarry.bounty > 2:
            return None
        if self.play.state.round > FORMS_UP_UNTIL or any(friend.foes for friend in judge.friends):
            return None
        return median(judge.nearest(f)[0] - f.kit.move * (not f.unit.activations) for f in self.helpers)

    def shot(self, at: Point, site: Site | None = None, floor: int = 0) -> float:
        """At the closest enemy in sight, as any other needs a control roll."""
        own, play = self.own, self.play
        if not own.kit.range:
            return 0.0
        extra, height = (
            site.radius - own.radius if site else 0.0,
            high_ground(play, site, floor) if site else 0,
        )
        ranges = ((distance(at, foe.troop.at) - foe.span - extra, foe.troop) for foe in self.foes)
        for gap, enemy in sorted(ranges, key=lambda pair: pair[0]):
            lowest, ends = (
                min(height, elevation(play, enemy.unit)),
                (site.id if site else None, enemy.unit.site),
            )
            if not blocker(play, at, enemy.at, lowest, ends):
                wounds = own.kit.volley(enemy.kit, gap + 0.05, enemy.shelter)
                return enemy.toll(wounds * (0.4 if enemy.foes else 1.0) * (1.3 if height > lowest else 1.0))
        return 0.0

    def facing(self, at: Point) -> float:
        """Towards its quarry, and towards whoever could charge it there."""
        x = y = 0.0
        looks = [((self.quarry or self.judge.nearest(self.own)[1] or self.own).at, 1.0)]
        for enemy, span, _, _ in self.foes:
            if distance(at, enemy.at) - span <= enemy.kit.reach:
                looks.append((enemy.at, 0.5 if enemy.foes else 1.5))
        for point, weight in looks:
            length = distance(at, point) or 1.0
            x, y = x + weight * (point[0] - at[0]) / length, y + weight * (point[1] - at[1]) / length
        if self.errand and len(looks) == 1 and distance(at, self.aim) > self.own.kit.move:
            return bearing(self.own.at, self.goal)
        return degrees(atan2(y, x)) % 360 if x or y else self.unit.body.facing

    def worth(self, at: Point, site: Site | None = None, floor: int = 0) -> float:
        """Of ending the move there, against staying put in open and empty ground."""
        own, scale = self.own, self.play.scale
        threat = chance = 0.0
        extra = site.radius - own.radius if site else 0.0
        for enemy, span, gain, loss in self.foes:
            gap = distance(at, enemy.at) - span - extra
            if gap <= enemy.kit.reach:
                threat = max(threat, loss)
            if gap <= own.kit.reach and gain > chance:
                chance = gain * (1.3 if in_rear(self.play, enemy.unit, at) else 1.0)
        if threat:
            near = sum(
                distance(at, f.at) - f.radius - own.radius < SUPPORT_RANGE * scale for f in self.helpers
            )
            threat /= 1 + 0.5 * near
        moves = distance(at, own.at) > 0.1
        shot = 0.0 if moves and own.kit.is_artillery else self.shot(at, site, floor)
        value = self.progress(at) + shot + OPENING * chance - THREAT * threat
        if self.line is not None and moves:
            least = min(distance(at, e.at) - e.radius for e in self.judge.enemies) - own.radius - extra
            too_far = min(max(0.0, self.line - LINE_SLACK * scale - least), own.kit.move)
            value -= OUT_OF_LINE * self.pull * too_far
        return value + (self._shelter(site, floor, threat) if site else 0.0)

    def progress(self, at: Point) -> float:
        return self.pull * (distance(self.own.at, self.goal) - distance(at, self.goal))

    def _shelter(self, site: Site, floor: int, threat: float) -> float:
        own, ground = self.own, self.play.ground(site)
        if self.errand and self.errand.site and self.errand.site.id == site.id:
            return self.pull * 3 * own.kit.move * (0.9 if floor else 1.0)
        if self.errand or not (own.kit.is_shooter or self.judge.holds):
            return -self.pull * own.kit.move / 2  # it would be slow to come out
        spared, shelter = 0.0, frozenset([site.kind])
        for gun in self.guns if site.kind in COVERS else ():
            gap = distance(site.at, gun.at) - site.radius - gun.radius - gun.kit.move
            spared = max(
                spared, gun.kit.volley(own.kit, gap, NO_FACTS) - gun.kit.volley(own.kit, gap, shelter)
            )
        return own.toll(spared) + 0.2 * threat * ground.melee + 0.03 * own.points

    def exposure(self, at: Point, facing: float) -> float:
        """The cost of leaving its rear to those who could charge it."""
        body, own = self.unit.body.moved(at, facing), self.own
        behind = (
            enemy
            for enemy, span, _, _ in self.foes
            if not enemy.foes
            and ahead(body, enemy.at) < 0
            and distance(at, enemy.at) - span <= enemy.kit.reach
        )
        return max((BARE_REAR * max(0.0, clash(enemy, own, rear=True)) for enemy in behind), default=0.0)

    def peril(self, path: Path) -> float:
        """The cost of the Areas that it would cross, and of ending Disorganized in one."""
        play, unit = self.play, self.unit
        if not (play.state.sites or play.river):
            return 0.0
        crossed = [p for p in patches(play, unit.body, path) if not ignores(play, unit, p.element)]
        if not crossed:
            return 0.0
        deadly = any(patch.underfoot and patch.kind == "dangerous-area" for patch in crossed)
        unavoidable = play.river or self.road.is_dangerous
        cost = deadly * (0.01 if unavoidable else 0.15) * self.own.worth
        end = unit.body.moved(path[-1])
        exposed = any(distance(end.at, foe.troop.at) - foe.span <= foe.troop.kit.reach for foe in self.foes)
        return cost + 0.02 * self.own.worth * (exposed and any(patches(play, end)))
