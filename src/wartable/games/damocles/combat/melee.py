"""The Melee phase: one melee at a time, in order of rank."""

from collections.abc import Iterator
from typing import Final

from msgspec import structs

from wartable.engine.decisions import Answer, Option
from wartable.engine.flow import Choice, Flow, Offer, ask
from wartable.engine.scene import Mark
from wartable.games.damocles import vocabulary as v
from wartable.games.damocles.actions import Pick, agree, pick
from wartable.games.damocles.combat.blows import Blow, chance_to_wound, summary
from wartable.games.damocles.combat.covers import Batter
from wartable.games.damocles.combat.duels import duel
from wartable.games.damocles.combat.resolving import resolve
from wartable.games.damocles.combat.routs import exalt
from wartable.games.damocles.combat.targets import Split, room_mates, why_indistinguishable, with_characters
from wartable.games.damocles.ground import adjacent, encircled, engaged, in_rear
from wartable.games.damocles.play import Play
from wartable.games.damocles.profiles import Weapon
from wartable.games.damocles.sites import COVERS
from wartable.games.damocles.situation import fighter
from wartable.games.damocles.state import Unit

DISORGANIZED_RANK: Final = 3
Arm = tuple[Unit, Weapon]


def melee_step(play: Play) -> Flow[bool]:
    state, found = play.state, melees(play)
    if not found:
        _exalt_the_unopposed(play)
        return False
    assert state.turn is not None
    seat, offers = state.turn, [Fight(units) for units in found]
    chosen, _ = yield from ask(
        seat, "melee", lambda: "Which melee is fought next?", lambda: offers, window="melee-order"
    )
    state.turn = 1 - seat
    yield from Melee(play, chosen.units, seat).fight()
    return True


def _exalt_the_unopposed(play: Play) -> None:
    """For those whose enemies were shot down or walked away before the Melee phase."""
    for unit in (*play.present(0), *play.present(1)):
        if not unit.was_engaged or unit.fought or unit.exhausted or unit.rallied == play.state.round:
            continue
        armed = can_strike(play, unit) and any(not weapon.range for weapon in play.profile(unit).weapons)
        struck = any(h.by == unit.id and h.melee for foe in play.army(1 - unit.seat) for h in foe.harm)
        if armed and not struck and not adjacent(play, unit):
            exalt(play, unit, "exalted", "had no enemy left to strike")


def melees(play: Play) -> list[list[Unit]]:
    """The groups of engaged units that have still to fight."""
    found, seen = [], set()
    for first in play.bases(0):
        if first.id in seen or not engaged(play, first):
            continue
        group = [first]
        seen.add(first.id)
        for unit in group:
            fresh = [foe for foe in engaged(play, unit) if foe.id not in seen]
            seen.update(foe.id for foe in fresh)
            group += fresh
        if not all(unit.fought for unit in group):
            found.append(group)
    return found


def can_strike(play: Play, unit: Unit) -> bool:
    return not (unit.hidden or unit.busy or unit.rallied == play.state.round - 1)


def main_weapons(play: Play, unit: Unit) -> list[Weapon]:
    return [weapon for weapon in play.profile(unit).weapons if not weapon.range and not weapon.secondary]


def rank_of(play: Play, unit: Unit, weapon: Weapon) -> int:
    disorganized = v.DISORGANIZED in fighter(play, unit).facts
    return max(weapon.rank, DISORGANIZED_RANK) if disorganized else weapon.rank


def melee_targets(play: Play, unit: Unit) -> list[Unit]:
    foes = engaged(play, unit)
    foes = room_mates(play, unit) or [foe for foe in foes if not in_rear(play, unit, foe.at)] or foes
    if play.profile(unit).is_character:
        return list(with_characters(play, unit, foes))
    return [foe for foe in foes if not why_indistinguishable(play, unit, foe, foes)]


class Fight(Offer):
    group = "melee"

    def __init__(self, units: list[Unit]) -> None:
        self.id, self.units = f"melee:{units[0].id}", units

    def describe(self) -> Option:
        sides = (", ".join(unit.name for unit in self.units if unit.seat == seat) for seat in (0, 1))
        return Option(self.id, " against ".join(sides), "melee", piece=self.units[0].id, icon="melee")


class Strike(Offer):
    """With `id` naming a weapon, the target is only the likeliest one."""

    def __init__(self, play: Play, id: str, blow: Blow) -> None:
        self.id, self.group, self.play, self.blow = id, id.partition(":")[0], play, blow

    def describe(self) -> Option:
        blow, numbers = self.blow, self.blow.attack(self.play)
        return Option(
            self.id,
            blow.weapon.name,
            "melee",
            piece=blow.attacker.id,
            target=blow.target.id,
            chance=chance_to_wound(numbers),
            chance_of="to wound",
            detail=f"Rk {rank_of(self.play, blow.attacker, blow.weapon)}, {summary(numbers)}",
            icon="melee",
            working=(numbers.guard.working(),),
            marks=(Mark("sight", (blow.attacker.at, blow.target.at), tone="good"),),
        )


def choose_weapon(play: Play, unit: Unit, target: Unit) -> Flow[Weapon]:
    weapons = enumerate(main_weapons(play, unit), 1)
    offers = [Strike(play, f"weapon:{n}", Blow(unit, weapon, target, True)) for n, weapon in weapons]
    taken, _ = yield from ask(
        unit.seat, "melee-weapons", lambda: f"Which weapon does {unit} use?", lambda: offers, piece=unit.id
    )
    return taken.blow.weapon


class Melee:
    def __init__(self, play: Play, bases: list[Unit], chooser: int) -> None:
        self.play, self.opener = play, play.state.first if play.skirmish else chooser
        self.units = [member for unit in bases for member in play.party(unit) if not member.fought]
        self.ready: list[Arm] = []  # weapons that have still to strike
        self.unused: list[Unit] = []
        self.struck: set[str] = set()
        self.doors: dict[tuple[str, str], str] = {}  # who attacks each target from each Position

    def fight(self) -> Flow[None]:
        play = self.play
        for unit in self.units:
            unit.fought = unit.was_engaged = True
            self._announce(unit)
            if not unit.exhausted and can_strike(play, unit):
                if main_weapons(play, unit):
                    self.ready.append(
                        (unit, (yield from choose_weapon(play, unit, melee_targets(play, unit)[0])))
                    )
                self.ready += ((unit, w) for w in play.profile(unit).weapons if w.secondary and not w.range)
        rank = 0
        while not play.state.outcome and (ready := [arm for arm in self.ready if arm[0].where == "table"]):
            rank = max(rank, min(rank_of(play, *arm) for arm in ready))
            yield from self._rank([arm for arm in ready if rank_of(play, *arm) <= rank])
        for unit in self.unused:
            if unit.where == "table" and not play.state.outcome:
                exalt(play, unit, "exalted", "had no enemy left to strike")

    def _announce(self, unit: Unit) -> None:
        play = self.play
        if unit.squad:
            return
        if rule := encircled(play, unit):
            play.report(rule, "{} is encircled, and counts as one condition worse.", unit, seat=unit.seat)
        if v.DISORGANIZED in fighter(play, unit).facts:
            play.report("disorganized", "{} is Disorganized, and is slow to strike.", unit, seat=unit.seat)
        if unit.exhausted:
            play.report("melee", "{} is Exhausted, and does not strike.", unit, seat=unit.seat)

    def _rank(self, arms: list[Arm]) -> Flow[None]:
        play, blows, batters = self.play, [], []
        seat = self.opener
        while not play.state.outcome and (arm := (yield from self._next(arms, seat))):
            seat, self.ready = 1 - arm[0].seat, [other for other in self.ready if other is not arm]
            declared = yield from self._declare(*arm)
            if isinstance(declared, Batter):
                batters.append(declared)
            elif play.skirmish:
                play.cited.append("skirmish-melee")
                yield from resolve(play, declared)
            else:
                blows += declared
        yield from resolve(play, [b for b in blows if b.attacker.where == b.target.where == "table"])
        for batter in batters:
            if batter.unit.where == "table" and play.site(batter.site.id).kind == batter.site.kind:
                yield from batter.perform(Answer(batter.id))
        for unit, _ in arms:
            if unit.id in self.struck:
                unit.fresh, unit.last_active = False, play.state.round
        play.changed()

    def _next(self, arms: list[Arm], seat: int) -> Flow[Arm | None]:
        """The sides take turns. Only in Skirmish Mode does the order matter enough to be chosen."""
        play = self.play
        left = [arm for arm in arms if arm[0].where == "table" and any(arm is other for other in self.ready)]
        able = [arm for arm in left if engaged(play, arm[0])]
        own = [arm for arm in able if arm[0].seat == seat] or able
        if not (play.skirmish and own):
            return next(iter(own or left), None)
        offers = list({unit.id: Pick(play, unit, "skirmish-melee") for unit, _ in own}.values())
        taken, _ = yield from ask(
            own[0][0].seat,
            "skirmish-melee",
            lambda: "Which model strikes next?",
            lambda: offers,
            window="melee-order",
        )
        return next(arm for arm in own if arm[0] is taken.unit)

    def _declare(self, unit: Unit, weapon: Weapon) -> Flow[list[Blow] | Batter]:
        play = self.play
        if not engaged(play, unit):
            self.unused += [unit] * (unit.rallied != play.state.round)
            return []
        if not (
            targets := [target for target in melee_targets(play, unit) if self._door_is_free(unit, target)]
        ):
            play.report("narrow-pass", "{} cannot get at the enemy past its friends.", unit, seat=unit.seat)
            return []
        prompt = f"Whom does {unit} strike with {weapon.name}?"
        taken, answer = yield from ask(
            unit.seat, "melee", lambda: prompt, lambda: self._offers(unit, weapon, targets), piece=unit.id
        )
        self.struck.add(unit.id)
        if isinstance(taken, Batter):
            return taken
        assert isinstance(taken, Strike | Split)
        if weapon.secondary:
            play.report("melee-weapons", "{} also strikes with {}.", unit, weapon.name, seat=unit.seat)
        if isinstance(taken, Split):
            play.report("splitting-dice", "{} shares its dice out.", unit, seat=unit.seat)
        blows = []
        for blow in [taken.blow] if isinstance(taken, Strike) else taken.shared(answer):
            if not unit.where == blow.target.where == "table":
                continue  # a duel over another share of its dice has seen to that
            met = yield from self._at_the_gates(blow)
            if unit.site and unit.site != met.target.site:
                self.doors[unit.site, met.target.id] = unit.id
            if not (yield from self._challenge(met)):
                blows.append(met)
        return blows

    def _door_is_free(self, unit: Unit, target: Unit) -> bool:
        return (
            not unit.site or self.play.skirmish or self.doors.get((unit.site, target.id), unit.id) == unit.id
        )

    def _offers(self, unit: Unit, weapon: Weapon, targets: list[Unit]) -> Iterator[Offer]:
        play = self.play
        # The defender picks who meets an attack on a Position, so one of them stands for all.
        stand_ins = {
            t.site if t.site not in (None, unit.site) and not t.squad else t.id: t for t in reversed(targets)
        }
        blows = [Blow(unit, weapon, target, True) for target in reversed(stand_ins.values())]
        yield from (Strike(play, f"strike:{blow.target.id}", blow) for blow in blows)
        if len(blows) > 1:
            whole = (structs.replace(blow, denied=frozenset([v.NARROW_PASS])) for blow in blows)
            if (halves := min(blow.attack(play).halves for blow in whole)) >= 4:
                yield Split(
                    "split", "Share the dice out", blows, halves, lambda blow: blow.attack(play).halves // 2
                )
        for site in dict.fromkeys(play.site(t.site) for t in targets if t.site and t.site != unit.site):
            batter = Batter(play, unit, f"batter:{site.id}", weapon, site, frozenset([v.NARROW_PASS]))
            friendly = any(other.seat == unit.seat for other in play.occupants(site))
            if site.kind in COVERS and not friendly and batter.attack().block.needed <= 6:
                yield batter

    def _at_the_gates(self, blow: Blow) -> Flow[Blow]:
        play, target = self.play, blow.target
        if target.site in (None, blow.attacker.site) or target.squad:
            return blow
        guards = [foe for foe in engaged(play, blow.attacker) if foe.site == target.site]
        play.cited += ["strongest-at-the-gates"] * (len(guards) > 1)
        prompt = f"{blow.attacker} attacks {play.site_of(target)}. Who meets it?"
        return structs.replace(
            blow, target=(yield from pick(play, target.seat, "strongest-at-the-gates", prompt, guards))
        )

    def _challenge(self, blow: Blow) -> Flow[bool]:
        """Returns whether the attack became a duel, which has then been fought."""
        play, unit, target = self.play, blow.attacker, blow.target
        if not (play.profile(unit).is_character and play.profile(target).is_character):
            return False
        weapon = next((w for other, w in self.ready if other is target and not w.secondary), None)
        if not weapon or not target.fresh or target.id in self.struck:
            return False
        prompt, yes = (
            f"{unit} singles out {target}. Does it fight back in a duel?",
            Choice("duel", "Duel", "duel"),
        )
        if not (yield from agree(target.seat, "duel", prompt, yes, "Refuse", target.id, "duel")):
            return False
        foes = {unit.id: target, target.id: unit}
        rest = (
            arm for arm in self.ready if arm[0].id in foes and not (arm[0] is target and arm[1] is weapon)
        )
        more = [Blow(own, other, foes[own.id], True) for own, other in rest]
        self.ready = [arm for arm in self.ready if arm[0].id not in foes]
        ranks = (rank_of(play, unit, blow.weapon), rank_of(play, target, weapon))
        yield from duel(play, blow, Blow(target, weapon, unit, True), ranks, more)
        target.fresh, target.exhausted, target.last_active = False, True, play.state.round
        play.changed()
        return True
