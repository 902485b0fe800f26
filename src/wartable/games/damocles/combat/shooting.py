"""The Shooting and Bombardment phases."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Final

from msgspec import structs

from wartable.engine.decisions import PASS, Answer, Barred, Option
from wartable.engine.errors import Refusal
from wartable.engine.flow import Choice, Flow, Offer, ask
from wartable.engine.names import count
from wartable.engine.scene import Mark
from wartable.games.damocles import vocabulary as v
from wartable.games.damocles.actions import Action, Deed, hold, next_unit, pick, spend
from wartable.games.damocles.combat import aiming
from wartable.games.damocles.combat.blows import Blow, chance_to_wound, summary
from wartable.games.damocles.combat.covers import Batter
from wartable.games.damocles.combat.reactions import is_surprised, may_react, react
from wartable.games.damocles.combat.resolving import resolve
from wartable.games.damocles.combat.targets import Split
from wartable.games.damocles.fighters import Facts
from wartable.games.damocles.ground import face, gap
from wartable.games.damocles.house import look_up
from wartable.games.damocles.movement.allowance import speed
from wartable.games.damocles.play import Play
from wartable.games.damocles.profiles import Weapon
from wartable.games.damocles.rolls import control_of, control_roll, score_roll
from wartable.games.damocles.situation import value
from wartable.games.damocles.state import Unit
from wartable.table import TOLERANCE, inches

MOST_ACTIVATIONS: Final = 2
MAX_RANGE_FROM: Final = 18
MAX_RANGE_BONUS: Final = 6
HOLD: Final = Choice(PASS, "Hold", "hold", "No more of your units act in this phase")


def shooting_step(play: Play) -> Flow[bool]:
    rule = "bombardment" if _bombarding(play) else "shooting"

    def eligible(seat: int) -> list[Unit]:
        return [] if is_surprised(play, seat) else [u for u in play.present(seat) if _can_act(play, u)]

    def window(units: list[Unit]) -> str | None:
        return None if any(_has_enemy_to_shoot(play, unit) for unit in units) else "idle-shots"

    def detail(unit: Unit) -> str:
        shots = [shot for shot in shots_of(play, unit) if isinstance(shot, Shot)]
        return (
            f"Best shot: about {max(s.blow.attack(play).mean_wounds() for s in shots):.1f} W" if shots else ""
        )

    prompt = "Choose a unit to bombard with." if _bombarding(play) else "Choose a unit to shoot with."
    goes_on, unit = yield from next_unit(
        play,
        rule,
        prompt,
        eligible,
        stop=HOLD,
        detail=detail,
        window=window,
        why_not=partial(_why_idle, play),
    )
    if unit:
        yield from _activate(play, unit, rule)
    return goes_on


def _why_idle(play: Play, unit: Unit) -> Refusal | None:
    if not any(weapon.range for weapon in play.profile(unit).weapons):
        return None
    if not (weapons := aiming.ranged(play, unit)):
        return Refusal("munitions", f"{unit} has nothing left to shoot.")
    unseen = (refusal for _, weapon in weapons for refusal in aiming.sightings(play, unit, weapon).values())
    return aiming.why_not_shoot(play, unit) or next(filter(None, unseen), None)


def _bombarding(play: Play) -> bool:
    return play.state.phase == "bombardment"


def weapons_of(play: Play, unit: Unit) -> list[tuple[int, Weapon]]:
    """Those that it may use for its next activation in this phase."""
    weapons = aiming.ranged(play, unit)
    if not weapons or unit.idle or aiming.why_not_shoot(play, unit):
        return []
    if not _bombarding(play):
        allowed = unit.activations == 0 or unit.activations < min(
            MOST_ACTIVATIONS, 1 + value(play, v.ExtraShots, unit)
        )
        return weapons if allowed else []
    # A shorter weapon may take only the last of the activations.
    salvoes = {w.name: look_up(play.house.bombardment, w.range) for w in play.profile(unit).weapons}
    left = max(salvoes.values()) - unit.activations
    return [(n, weapon) for n, weapon in weapons if 0 < left <= salvoes[weapon.name]]


def _can_reload(play: Play, unit: Unit, weapon: Weapon) -> bool:
    return weapon.attacks == 0.5 and weapon.name not in unit.loaded


def _has_enemy_to_shoot(play: Play, unit: Unit) -> bool:
    weapons = weapons_of(play, unit)
    return any(_can_reload(play, unit, w) or aiming.has_target(play, unit, w) for _, w in weapons)


def _can_act(play: Play, unit: Unit) -> bool:
    if _has_enemy_to_shoot(play, unit):
        return True
    return bool(play.state.sites) and any(any(_batters(play, unit, *each)) for each in weapons_of(play, unit))


def _loaded(unit: Unit, weapon: Weapon) -> Facts:
    return frozenset([v.LOADED] * (weapon.name in unit.loaded))


def _batters(play: Play, unit: Unit, number: int, weapon: Weapon) -> Iterator[Batter]:
    for site in aiming.covers_in_sight(play, unit, weapon):
        batter = Batter(play, unit, f"batter:{number}:{site.id}", weapon, site, _loaded(unit, weapon))
        if batter.attack().block.needed <= 6:
            yield batter


def shots_of(play: Play, unit: Unit) -> Iterator[Offer | Barred]:
    for number, weapon in weapons_of(play, unit):
        blows = []
        for id, refusal in aiming.sightings(play, unit, weapon).items():
            if refusal:
                yield Barred(f"shoot:{number}:{id}", weapon.name, refusal, id)
            else:
                blows.append(Blow(unit, weapon, play.unit(id), False, _loaded(unit, weapon)))
                yield Shot(play, f"shoot:{number}:{id}", blows[-1])
        if len(blows) > 1 and not play.profile(unit).is_group:
            halves = min(blow.attack(play).halves for blow in blows)
            if halves >= 4:
                yield Split(f"split:{number}", f"Share out {weapon.name}", blows, halves)
        yield from _batters(play, unit, number, weapon)
        if _can_reload(play, unit, weapon):
            detail = "Its next shot has twice the dice"
            yield Deed(
                play,
                unit,
                f"reload:{number}",
                f"Reload {weapon.name}",
                "reload",
                partial(_reload, play, unit, weapon),
                detail=detail,
                icon="shoot",
            )


def _out_of_range(play: Play, unit: Unit) -> Iterator[Barred]:
    for number, weapon in weapons_of(play, unit):
        seen, limit = aiming.sightings(play, unit, weapon), inches(aiming.reach(play, unit, weapon)[0])
        for enemy in play.bases(1 - unit.seat):
            if enemy.id not in seen:
                reason = f"{enemy} is {inches(gap(play, unit, enemy))} away; the range is {limit}."
                yield Barred(f"shoot:{number}:{enemy.id}", weapon.name, Refusal("shooting", reason), enemy.id)


def _activate(play: Play, unit: Unit, rule: str) -> Flow[None]:
    def offers() -> Iterator[Offer | Barred]:
        yield from shots_of(play, unit)
        yield HOLD

    taken, answer = yield from ask(
        unit.seat,
        rule,
        lambda: f"What does {unit} shoot at?",
        offers,
        piece=unit.id,
        remote=lambda: _out_of_range(play, unit),
    )
    if taken is HOLD:
        return hold(play, unit.seat, "hold")
    if unit.activations and not _bombarding(play):
        play.report("reactivation", "{} is activated a second time.", unit, seat=unit.seat)
    spend(play, unit)
    if isinstance(taken, Split):
        play.report("splitting-dice", "{} shares its dice out.", unit, seat=unit.seat)
        yield from shoot(play, taken.shared(answer))
    elif isinstance(taken, Action):
        yield from taken.perform(answer)
        if isinstance(taken, Batter):
            _use(play, unit, taken.weapon, exhausts=True)
    return None


class Shot(Action):
    def __init__(self, play: Play, id: str, blow: Blow) -> None:
        super().__init__(play, blow.attacker, id)
        self.blow = blow

    def obeys(self) -> float:
        """The chance that it is allowed this target."""
        play, unit, blow = self.play, self.unit, self.blow
        if blow.target in aiming.closest(play, unit, aiming.targets(play, unit, blow.weapon)):
            return 1.0
        return float(control_of(play, unit, aiming.is_threatened(play, unit)).chance)

    def describe(self) -> Option:
        play, blow, obeys = self.play, self.blow, self.obeys()
        numbers, left = blow.attack(play), aiming.shots_left(play, self.unit, blow.weapon)
        return Option(
            self.id,
            blow.weapon.name,
            "shooting",
            piece=self.unit.id,
            target=blow.target.id,
            chance=chance_to_wound(numbers),
            chance_of="to wound",
            detail=summary(numbers) + (f"; {count(left, 'shot')} left" if left and left < 4 else ""),
            warning=f"Not the closest: {obeys:.0%} to pass the control roll" if obeys < 1 else "",
            icon="shoot",
            working=(numbers.guard.working(),),
            marks=(Mark("sight", (self.unit.at, blow.target.at), tone="good"),),
        )

    def perform(self, answer: Answer) -> Flow[None]:
        return shoot(self.play, [self.blow])


def shoot(play: Play, blows: list[Blow]) -> Flow[None]:
    unit, weapon = blows[0].attacker, blows[0].weapon
    nearest = aiming.closest(play, unit, aiming.targets(play, unit, weapon))
    if any(blow.target not in nearest for blow in blows):
        hard = aiming.is_threatened(play, unit)
        if not (yield from control_roll(play, unit, "priority-threat", "to pick its target", hard)):
            target = yield from pick(
                play, unit.seat, "priority-threat", f"{unit} must shoot at the closest. Which?", nearest
            )
            blows = [structs.replace(blows[0], target=target, halves=None)]
    if any(_outreaches(play, unit, weapon, blow.target) for blow in blows):
        text = "{}'s advance carries its {} further."
        play.report("throwing-weapon", text, unit, weapon.name, seat=unit.seat)
    fired, replies = blows, []
    if _bombarding(play):
        play.report("bombardment", "{} bombards, and draws no reaction.", unit, seat=unit.seat)
        fired = yield from _velocity_saves(play, blows)
    else:
        for blow in blows:
            replies += yield from _return_fire(play, blow)
    volleys = [(shots, _exhausts(play, shots)) for shots in (blows, *([reply] for reply in replies))]
    yield from resolve(play, [*fired, *replies])
    for shots, exhausts in volleys:
        _finish(play, shots, exhausts)


def _outreaches(play: Play, unit: Unit, weapon: Weapon, target: Unit) -> bool:
    return gap(play, unit, target) > aiming.reach(play, unit, weapon)[0] + TOLERANCE


def _exhausts(play: Play, blows: Sequence[Blow]) -> bool:
    """A last shot at an enemy that has just closed in leaves the unit able to fight."""
    unit = blows[0].attacker
    return unit.began_engaged or any(gap(play, unit, blow.target) > play.engagement for blow in blows)


def _finish(play: Play, blows: Sequence[Blow], exhausts: bool) -> None:
    """The shooter turns only now, as an exchange is resolved with both units as they stood."""
    unit = blows[0].attacker
    _use(play, unit, blows[0].weapon, exhausts)
    if unit.where == "table" and not unit.squad:
        face(play, unit, max(blows, key=lambda blow: blow.halves or 0).target.at)


def _use(play: Play, unit: Unit, weapon: Weapon, exhausts: bool) -> None:
    unit.shots += (weapon.name,) * play.house.munitions
    unit.loaded = tuple(name for name in unit.loaded if name != weapon.name)
    if not _bombarding(play):
        unit.fresh, unit.exhausted = False, unit.exhausted or exhausts
    play.changed()
    if aiming.shots_left(play, unit, weapon) == 0 and unit.where == "table":
        play.report(
            "munitions", "{} has no {} left to shoot.", unit, weapon.name, seat=unit.seat, tone="warn"
        )


def _reload(play: Play, unit: Unit, weapon: Weapon) -> None:
    unit.loaded += (weapon.name,)
    unit.exhausted = not _bombarding(play)
    play.changed()
    play.report("reload", "{} reloads {}.", unit, weapon.name, seat=unit.seat)


def _velocity_saves(play: Play, blows: list[Blow]) -> Flow[list[Blow]]:
    landing = []
    for blow in blows:
        target = play.host(blow.target)
        needed = look_up(play.house.velocity, speed(play, target) / play.scale)
        if not needed or not (
            yield from score_roll(
                play, target.seat, "velocity-save", f"{target}'s velocity save", needed, target.id
            )
        ):
            landing.append(blow)
    return landing


class ReturnFire(Shot):
    def obeys(self) -> float:
        return 1.0

    def describe(self) -> Option:
        chance = float(control_of(self.play, self.unit).chance)
        option = super().describe()
        label = f"Shoot back: {option.label}"
        return structs.replace(
            option, label=label, rule="exchange-of-fire", chance=chance, chance_of="to react"
        )


def _return_fire(play: Play, shot: Blow) -> Flow[list[Blow]]:
    unit, shooter = shot.target, shot.attacker
    if not may_react(play, unit) or aiming.why_not_shoot(play, unit):
        return []
    replies: list[Offer] = []
    for number, weapon in aiming.ranged(play, unit):
        further = MAX_RANGE_BONUS * play.scale * (weapon.range >= MAX_RANGE_FROM)
        open_to = aiming.targets(play, unit, weapon, further)
        # A Character that cannot be singled out draws the fire onto its squad.
        target = shooter if shooter in open_to else play.host(shooter)
        if target in open_to:
            stretched = further and _outreaches(play, unit, weapon, target)
            given = _loaded(unit, weapon) | ({v.MAX_RANGE} if stretched else set())
            replies.append(
                ReturnFire(play, f"shoot:{number}:{target.id}", Blow(unit, weapon, target, False, given))
            )
    offers = (*replies, Choice(PASS, "Do not react", "reaction"))
    prompt = f"{shooter} shoots at {unit}. Does it react?"
    taken, _ = yield from ask(
        unit.seat, "exchange-of-fire", lambda: prompt, lambda: offers, piece=unit.id, window="return-fire"
    )
    if isinstance(taken, ReturnFire) and (yield from react(play, unit, "exchange-of-fire", "to shoot back")):
        return [taken.blow]
    return []
