"""The Charge phase (11)."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from math import ceil, inf
from typing import Final

from wartable.engine.decisions import PASS, Barred
from wartable.engine.errors import Refusal
from wartable.engine.events import Modifier, Working
from wartable.engine.flow import Choice, Flow, Offer, ask
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.announcing import announce
from wartable.games.wh40k.abilities.holding import any_has, changes, move_of, roll_changes
from wartable.games.wh40k.abilities.moments import Charging
from wartable.games.wh40k.attacks.changes import on, reroll_of
from wartable.games.wh40k.attacks.dice import Rolled
from wartable.games.wh40k.ground.formations import Formation, Terms
from wartable.games.wh40k.moves import Manoeuvre, bystanders, can_fly, is_aircraft, mover, skies_cost
from wartable.games.wh40k.phases.closing import Onset, approachable, between
from wartable.games.wh40k.picking import SEVERAL, names_of, pick_targets, pick_unit, several
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit
from wartable.table import TOLERANCE, inches

CHARGE_RANGE: Final = 12
# Each set among this many targets, the nearest, is offered. A player picks any other set unit by unit.
MOST_COMBINED: Final = 3
# Units further apart than this cannot both be reached by one coherent unit, whatever its size.
SPAN: Final = 16


def chance_of(needs: float) -> float:
    """That 2D6 covers a distance."""
    return sum(a + b >= needs - TOLERANCE for a in range(1, 7) for b in range(1, 7)) / 36


def in_reach(play: Play, unit: Unit) -> list[Unit]:
    """The enemies that it could charge, nearest first."""
    near = play.survey.near(unit, CHARGE_RANGE, 1 - unit.seat)
    return sorted(approachable(play, unit, near), key=partial(play.survey.gap, unit))


def may_charge(play: Play, unit: Unit) -> bool:
    if unit.place != "table" or unit.has("no-charge") or is_aircraft(play, unit) or play.survey.foes(unit):
        return False
    if unit.has("advanced") and not any_has(play, unit, permits.CHARGE_AFTER_ADVANCING):
        return False
    if unit.has("fell-back") and not any_has(play, unit, permits.CHARGE_AFTER_FALLING_BACK):
        return False
    return bool(in_reach(play, unit)) and any(move_of(play, model) for model in play.models(unit))


def _bonuses(play: Play, unit: Unit) -> tuple[Modifier, ...]:
    return tuple(Modifier(each.rule, each.value) for each in on("charge", roll_changes(play, unit, "charge")))


def _hindrance(play: Play, unit: Unit, enemy: Unit) -> int:
    """What a target's own rules take off charges against it. It adds to no other penalty."""
    own = changes(play, "attacked", enemy, None, unit, what="charge")
    worst = min((change.value for change in on("charge", own)), default=0)
    return worst and min(0, worst - sum(min(0, each.value) for each in _bonuses(play, unit)))


def _needs(play: Play, unit: Unit, enemy: Unit) -> float:
    """What the dice must show for a charge along the ground to select it."""
    bonus = sum(each.value for each in _bonuses(play, unit)) + _hindrance(play, unit, enemy)
    return play.survey.gap(unit, enemy) - bonus


def prospects(play: Play, unit: Unit, enemy: Unit) -> str:
    return f"{inches(play.survey.gap(unit, enemy))} from {enemy}: {chance_of(_needs(play, unit, enemy)):.0%}"


def charge_step(play: Play) -> Flow[bool]:
    seat = play.state.active
    unit = yield from pick_unit(
        play,
        seat,
        "charge",
        "Declare a charge. Targets are picked after the roll.",
        lambda: (unit for unit in play.on_table(seat) if not unit.has("picked") and may_charge(play, unit)),
        decline="End the Charge phase",
        detail=lambda unit: prospects(play, unit, in_reach(play, unit)[0]),
    )
    if unit:
        unit.mark("picked")
        yield from announce(play, Charging(unit))
        if unit.place == "table":
            yield from charge(play, unit)
    return bool(unit)


def charge(
    play: Play, unit: Unit, allowed: Callable[[Unit], bool] = lambda enemy: True, cap: int = CHARGE_RANGE
) -> Flow[None]:
    """Rolls, and then offers a move to the enemies that are `allowed`. No roll counts for over `cap`."""
    skies = can_fly(play, unit) and (yield from _takes_to_the_skies(play, unit))
    cost = skies_cost(play, unit) if skies else 0

    def enemies() -> list[Unit]:
        return [enemy for enemy in in_reach(play, unit) if allowed(enemy)]

    hopes = [_needs(play, unit, e) + cost for e in enemies() if play.survey.within(unit, e, cap - cost)]

    def reach_on(dice: int, *targets: Unit) -> int:
        total = dice + sum(each.value for each in _bonuses(play, unit))  # a ruling may come after the roll
        hindrance = min((_hindrance(play, unit, target) for target in targets), default=0)
        return min(cap, max(1, total + hindrance)) - cost

    def can_charge_on(dice: int) -> bool:
        moves = _charge_moves(play, unit, enemies(), partial(reach_on, dice), skies)
        return any(isinstance(move, Manoeuvre) for move in moves)

    reach = partial(reach_on, (yield from _roll(play, unit, hopes, cap, can_charge_on)))

    def offers() -> Iterator[Offer | Barred]:
        if picked and (offer := move_to(picked)):
            yield offer
        else:
            yield from _charge_moves(play, unit, enemies(), reach, skies)
        if len(within_reach()) > MOST_COMBINED and picked is None:
            yield several("charge-move")
        yield Choice(PASS, "Do not charge", "charge-move")

    def within_reach() -> list[Unit]:
        return [enemy for enemy in enemies() if play.survey.within(unit, enemy, reach(enemy))]

    def move_to(targets: list[Unit]) -> Manoeuvre | None:
        return _charge_move(play, unit, tuple(targets), reach(*targets), skies, minor=False)

    def prompt() -> str:
        return f"{unit} may charge {inches(reach())}. Whom?"

    picked: list[Unit] | None = None
    taken, answer = yield from ask(unit.seat, "charge-move", prompt, offers, piece=unit.id)
    if taken.id == SEVERAL:
        picked = yield from pick_targets(play, unit, "charge-move", within_reach(), move_to)
        taken, answer = yield from ask(unit.seat, "charge-move", prompt, offers, piece=unit.id)
    if isinstance(taken, Manoeuvre):
        unit.mark("charged")
        yield from taken.carry_out(answer, "charges")
    elif within_reach():
        play.report("charge", "{} makes no charge move.", unit, seat=unit.seat)
    else:
        play.report("charge", "{} falls short.", unit, seat=unit.seat, tone="bad")


def _takes_to_the_skies(play: Play, unit: Unit) -> Flow[bool]:
    if not skies_cost(play, unit):
        return True
    offers = (
        Choice(PASS, "Charge along the ground", "charge"),
        Choice("skies", "Take to the skies", "flying", "It crosses models and terrain, and goes 2″ less."),
    )
    taken, _ = yield from ask(
        unit.seat,
        "flying",
        lambda: f"Does {unit} take to the skies for this charge?",
        lambda: offers,
        piece=unit.id,
        window="skies",
    )
    return taken.id != PASS


def _roll(
    play: Play, unit: Unit, hopes: list[float], cap: int, can_charge_on: Callable[[int], bool]
) -> Flow[int]:
    """`hopes` are what the dice must show to cover each gap. It returns what they show."""
    least = min(hopes, default=inf)
    purpose = f"{unit} rolls to charge"
    if hopes:
        purpose += f", needing {max(2, ceil(least - TOLERANCE))}"
    rolled = yield from Rolled.roll(play, unit, "charge", purpose, 2)
    missed = [needs for needs in hopes if sum(rolled.faces) < needs - TOLERANCE]
    has_failed = len(missed) == len(hopes)
    if not has_failed and not can_charge_on(sum(rolled.faces)):  # the way round is longer than the gap
        better = range(sum(rolled.faces) + 1, CHARGE_RANGE + 1)
        least = next((dice for dice in better if can_charge_on(dice)), inf)
        has_failed, missed = True, [least] if least < inf else []
    if missed and reroll_of("charge", roll_changes(play, unit, "charge")):
        if has_failed or (yield from _gambles(unit, sum(rolled.faces), min(missed))):
            yield from rolled.again((0, 1))
    elif hopes and sum(rolled.faces) < CHARGE_RANGE:
        stake = chance_of(least) * play.points(unit) / 2 if has_failed else 0
        yield from rolled.offer_reroll(play, "charge", (0, 1), stake, whole=True)
        if missed and not rolled.was and reroll_of("charge", roll_changes(play, unit, "charge")):
            yield from rolled.again((0, 1))  # a ruling has just granted it
    modifiers = _bonuses(play, unit)
    total = sum(rolled.faces) + sum(each.value for each in modifiers)
    working = Working("charge", "2D6", modifiers, inches(min(cap, max(1, total))))
    play.report("charge", "{} rolls to charge.", unit, seat=unit.seat, dice=rolled.shown(), working=working)
    return sum(rolled.faces)


def _gambles(unit: Unit, rolled: int, further: float) -> Flow[bool]:
    """Whether to use a free re-roll, although the roll already reaches one enemy."""
    offers = (
        Choice(PASS, f"Keep the {rolled}", "charge"),
        Choice("re-roll", "Roll again", "re-rolls", f"{chance_of(further):.0%} to reach a further enemy."),
    )
    prompt = f"{unit} reaches some enemies, and not others. Does it re-roll?"
    taken, _ = yield from ask(unit.seat, "re-rolls", prompt.__str__, lambda: offers, piece=unit.id)
    return taken.id != PASS


def _target_sets(play: Play, near: list[Unit]) -> Iterator[tuple[Unit, ...]]:
    yield from ((enemy,) for enemy in near)
    for size in range(2, MOST_COMBINED + 1):
        for targets in combinations(near[:MOST_COMBINED], size):
            if all(play.survey.gap(one, other) < SPAN for one, other in combinations(targets, 2)):
                yield targets


def _formation(play: Play, unit: Unit, targets: tuple[Unit, ...], reach: int, skies: bool) -> Formation:
    own = [mover(play, model, "charge", reach, skies) for model in play.models(unit)]
    return Formation(
        play.space, own, bystanders(play, unit, "charge", targets=targets), Terms(closing="charge")
    )


def _charge_move(
    play: Play, unit: Unit, targets: tuple[Unit, ...], reach: int, skies: bool, minor: bool
) -> Manoeuvre | None:
    """None if the referee finds no legal way to make it."""
    key = ("charge move", unit.id, *(target.id for target in targets), reach, skies, minor)
    return play.cached(key, _seek_move, play, unit, targets, reach, skies, minor)


def _seek_move(
    play: Play, unit: Unit, targets: tuple[Unit, ...], reach: int, skies: bool, minor: bool
) -> Manoeuvre | None:
    if not all(play.survey.within(unit, target, reach) for target in targets):
        return None
    offer = Onset(
        play,
        unit,
        "charge",
        partial(_formation, play, unit, targets, reach, skies),
        partial(between, play, targets),
        id="charge:" + "+".join(target.id for target in targets),
        label=f"Charge {names_of(targets)}",
        ready=True,
        target=targets[0],
        minor=minor,
    )
    return offer if offer.usual else None


def _charge_moves(
    play: Play, unit: Unit, enemies: list[Unit], reach: Callable[..., int], skies: bool
) -> Iterator[Offer | Barred]:
    """`reach` gives the maximum distance against some targets."""
    survey, near = play.survey, []
    for enemy in enemies:
        if survey.within(unit, enemy, reach(enemy)):
            near.append(enemy)
        else:
            gap = inches(survey.gap(unit, enemy))
            reason = f"{enemy} is {gap} away, and the roll must cover all of that."
            yield Barred(f"charge:{enemy.id}", "Charge", Refusal("charge-move", reason), enemy.id)
    for targets in _target_sets(play, near):
        first, *others = targets
        if offer := _charge_move(play, unit, targets, reach(*targets), skies, minor=bool(others)):
            yield offer
        elif not others:
            reason = f"{unit} has no way to end engaged with {first} and no other unit."
            yield Barred(f"charge:{first.id}", f"Charge {first}", Refusal("charge-move", reason), first.id)
