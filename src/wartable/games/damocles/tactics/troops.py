"""What one unit can expect to do to another, in points, without looking at the table."""

from collections.abc import Callable, Hashable
from typing import Final

from wartable.engine.lazy import cached_property
from wartable.games.damocles import vocabulary as v
from wartable.games.damocles.attacks import attack
from wartable.games.damocles.combat.aiming import ranged, stock
from wartable.games.damocles.fighters import DESTABILIZED, Facts, Fighter, condition_at
from wartable.games.damocles.ground import base, engaged
from wartable.games.damocles.movement.allowance import CHARGE_BONUS
from wartable.games.damocles.play import Play
from wartable.games.damocles.profiles import Profile, Weapon
from wartable.games.damocles.situation import MEDIUM_RANGE
from wartable.games.damocles.state import Unit

# A unit usually flees with about this share of its W left.
BREAKS_AT: Final = 0.3
_YARDSTICK: Final = Fighter(Profile("Yardstick", "infantry", 5, 5, 6, 3, 8, models=8), {}, 24)
_ROUNDS: Final = (1.0, 0.7, 0.4)  # the weight of each round of a melee, as friends may soon join in
NO_FACTS: Final[Facts] = frozenset()


class Kit:
    """A unit and its Characters in one condition. All of a side's units that are alike share one."""

    def __init__(self, play: Play, party: list[Unit]) -> None:
        self._book, self._scale, profile = play.book, play.scale, play.profile(party[0])
        self._fighters = [_typical(play, member) for member in party]
        self._guns = [weapon for _, weapon in ranged(play, party[0])]
        self._blows: dict[tuple[Kit, Facts], float] = {}
        self._volleys: dict[tuple[Kit, Facts], list[tuple[float, float, float]]] = {}
        self.move = min(play.profile(member).move for member in party) * play.scale
        self.reach = 2 * self.move if profile.category == "rider" else self.move + CHARGE_BONUS * play.scale
        self.range = max((weapon.range for weapon in self._guns), default=0) * play.scale
        self.rank = min((w.rank for w in profile.weapons if not w.range), default=9)
        self.is_artillery = profile.category == "artillery"
        shots = max((self._shot(weapon, _YARDSTICK, NO_FACTS) for weapon in self._guns), default=0.0)
        blows = self._strike(self._fighters[0], _YARDSTICK, frozenset([v.MELEE]))
        self.is_shooter = self.range >= 10 * play.scale and shots >= 0.8 * blows

    def blows(self, other: "Kit", facts: Facts) -> float:
        """The wounds that it deals in a round of melee."""
        key = (other, facts)
        if (wounds := self._blows.get(key)) is None:
            target = other._fighters[0]
            wounds = sum(self._strike(own, target, facts | {v.MELEE}) for own in self._fighters)
            self._blows[key] = wounds
        return wounds

    def volley(self, other: "Kit", apart: float, shelter: Facts = NO_FACTS) -> float:
        """The wounds of its best shot from this far."""
        key = (other, shelter)
        if key not in self._volleys:
            target, facts = other._fighters[0], shelter | {v.DISTANT}
            self._volleys[key] = [
                (
                    weapon.range * self._scale + self.move / 2 * self._is_thrown(weapon),
                    self._shot(weapon, target, facts),
                    self._shot(weapon, target, facts | {v.MEDIUM_RANGE}),
                )
                for weapon in self._guns
            ]
        near, best = apart <= MEDIUM_RANGE * self._scale, 0.0
        for limit, close, far in self._volleys[key]:
            if apart <= limit:
                best = max(best, close if near else far)
        return best

    def _is_thrown(self, weapon: Weapon) -> bool:
        return self._book.value(v.Thrown, self._fighters[0], frozenset([v.SHOOTING]), weapon) > 0

    def _shot(self, weapon: Weapon, target: Fighter, facts: Facts) -> float:
        return attack(self._book, self._fighters[0], weapon, target, facts | {v.SHOOTING}).mean_wounds()

    def _strike(self, own: Fighter, target: Fighter, facts: Facts) -> float:
        main = extra = 0.0
        for weapon in own.profile.weapons:
            if not weapon.range:
                wounds = attack(self._book, own, weapon, target, facts).mean_wounds()
                main, extra = (main, extra + wounds) if weapon.secondary else (max(main, wounds), extra)
        return main + extra


def _step(play: Play, unit: Unit) -> int:
    return min(DESTABILIZED, condition_at(unit.wounds, play.most_wounds(unit)))


def _typical(play: Play, unit: Unit) -> Fighter:
    """With no passing bonus, and the most W that its condition allows, so that few Kits are needed."""
    profile, wounds = play.profile(unit), play.most_wounds(unit) * (4 - _step(play, unit)) // 4
    return Fighter(profile, profile.rules, max(wounds, 1), unit.groups)


def _likeness(play: Play, unit: Unit) -> Hashable:
    def first_of_its_kind() -> int:
        recruits = play.setup.forces[unit.seat].recruits
        return [getattr(recruit, unit.form) for recruit in recruits].index(play.profile(unit))

    kind = play.remembered(("kind", unit.seat, unit.recruit, unit.form), first_of_its_kind)
    spent = tuple(w.name for w in play.profile(unit).weapons if unit.shots.count(w.name) >= stock(w) > 0)
    return kind, unit.form, unit.groups, _step(play, unit), spent


def _kit(play: Play, party: list[Unit]) -> Kit:
    # Every decision asks about every unit, and few have changed since the last.
    as_it_is = [(m.seat, m.recruit, m.form, m.groups, m.wounds, m.shots) for m in party]
    return play.remembered(("kit-of", *as_it_is), _shared_kit, play, party)


def _shared_kit(play: Play, party: list[Unit]) -> Kit:
    key = ("kit", party[0].seat, *(_likeness(play, member) for member in party))
    return play.remembered(key, Kit, play, party)


class Troop:
    """One base as it stands now. Most are only measured to, so the rest is found when it is wanted."""

    def __init__(self, play: Play, unit: Unit, bounty_on: Callable[[Unit], float]) -> None:
        self.play, self.unit, self._bounty_on = play, unit, bounty_on
        body = base(play, unit)
        self.at, self.radius = (body.x, body.y), body.radius + body.stretch / 2
        self.shelter: Facts = frozenset([play.site(unit.site).kind]) if unit.site else NO_FACTS

    @cached_property
    def kit(self) -> Kit:
        return _kit(self.play, self.play.party(self.unit))

    @cached_property
    def bounty(self) -> float:
        """It multiplies what its loss is worth."""
        return self._bounty_on(self.unit)

    @cached_property
    def points(self) -> float:
        """A summoned unit costs nothing, but is worth about as much as its summoner's skill."""
        play, unit = self.play, self.unit
        return sum([member.points for member in play.party(unit)]) or play.recruit(unit).points / 2

    @cached_property
    def worth(self) -> float:
        return self.points * (0.4 + 0.6 * self.unit.wounds / self.play.most_wounds(self.unit)) * self.bounty

    @cached_property
    def stamina(self) -> float:
        wounds, most = self.unit.wounds, self.play.most_wounds(self.unit)
        return max(wounds - BREAKS_AT * most, min(wounds, 0.2 * most))

    @cached_property
    def foes(self) -> list[Unit]:
        return engaged(self.play, self.unit)

    def toll(self, wounds: float) -> float:
        """What it is worth to deal it these."""
        return self.worth * min(1.0, wounds / self.stamina)


_CHARGING: Final = frozenset([v.CHARGING])
_REAR: Final = frozenset([v.REAR])
_DOOR: Final = frozenset([v.NARROW_PASS])


def clash(
    charger: Troop, target: Troop, *, charges: bool = True, met: bool = False, rear: bool = False
) -> float:
    """What a melee is worth to the charger. A target that `met` it counts as charging too."""
    door = _DOOR if charger.shelter or target.shelter else NO_FACTS
    ours, theirs = target.shelter | door | (_REAR if rear else NO_FACTS), charger.shelter | door
    dealt, taken = charger.kit.blows(target.kit, ours), target.kit.blows(charger.kit, theirs)
    first = charger.kit.blows(target.kit, ours | _CHARGING) if charges else dealt
    reply = target.kit.blows(charger.kit, theirs | _CHARGING) if met and not rear else taken
    # Its blows are shared among all who fight it, and encirclement breaks it sooner.
    share = 1 / (1 + 2 * sum([foe is not charger.unit for foe in target.foes]))
    lasts, ours_lasts = target.stamina * (0.7 if rear else 1.0), charger.stamina
    order = target.kit.rank - charger.kit.rank
    own = other = 1.0
    value = 0.0
    for weight in _ROUNDS:
        hit, hurt = first / lasts * (0.6 + 0.4 * own), reply * share / ours_lasts * (0.6 + 0.4 * other)
        if order > 0:
            hurt *= max(0.0, 1 - 0.6 * hit / other)
        elif order < 0:
            hit *= max(0.0, 1 - 0.6 * hurt / own)
        hit, hurt = min(hit, other), min(hurt, own)
        value += weight * (hit * target.worth - hurt * charger.worth)
        own, other, first, reply = own - hurt, other - hit, dealt, taken
        if own <= 0 or other <= 0:
            break
    return value
