"""The Charge phase (11)."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from typing import Final

from wartable.engine.decisions import PASS, Barred
from wartable.engine.errors import Refusal
from wartable.engine.events import Modifier, Working
from wartable.engine.flow import Choice, Flow, Offer, ask
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.holding import any_has, changes, move_of, roll_changes
from wartable.games.wh40k.attacks.changes import on, reroll_of
from wartable.games.wh40k.attacks.dice import Rolled
from wartable.games.wh40k.ground.formations import Formation, Terms
from wartable.games.wh40k.moves import Manoeuvre, bystanders, can_fly, is_aircraft, mover, skies_cost
from wartable.games.wh40k.picking import pick_unit
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit
from wartable.table import TOLERANCE, inches

CHARGE_RANGE: Final = 12
MOST_TARGETS: Final = 3
# Units further apart than this cannot both be reached by one coherent unit, whatever its size.
SPAN: Final = 16


def chance_of(needs: float) -> float:
    """That 2D6 covers a distance."""
    return sum(a + b >= needs - TOLERANCE for a in range(1, 7) for b in range(1, 7)) / 36


def in_reach(play: Play, unit: Unit) -> list[Unit]:
    """The enemies that it could charge, nearest first."""
    near = play.survey.near(unit, CHARGE_RANGE, 1 - unit.seat)
    return sorted(
        (e for e in near if can_fly(play, unit) or not is_aircraft(play, e)),
        key=partial(play.survey.gap, unit),
    )


def may_charge(play: Play, unit: Unit) -> bool:
    if unit.place != "table" or unit.has("no-charge") or is_aircraft(play, unit) or play.survey.foes(unit):
        return False
    if unit.has("advanced") and not any_has(play, unit, permits.CHARGE_AFTER_ADVANCING):
        return False
    if unit.has("fell-back") and not any_has(play, unit, permits.CHARGE_AFTER_FALLING_BACK):
        return False
    return bool(in_reach(play, unit)) and any(move_of(play, model) for model in play.models(unit))


def _prospects(play: Play, unit: Unit) -> str:
    nearest = in_reach(play, unit)[0]
    gap = play.survey.gap(unit, nearest)
    return f"{inches(gap)} from {nearest}: {chance_of(gap):.0%}"


def charge_step(play: Play) -> Flow[bool]:
    seat = play.state.active
    unit = yield from pick_unit(
        play,
        seat,
        "charge",
        "Declare a charge. Targets are picked after the roll.",
        lambda: (unit for unit in play.on_table(seat) if not unit.has("picked") and may_charge(play, unit)),
        decline="End the Charge phase",
        detail=partial(_prospects, play),
    )
    if unit:
        unit.mark("picked")
        yield from charge(play, unit)
    return bool(unit)


def charge(
    play: Play, unit: Unit, allowed: Callable[[Unit], bool] = lambda enemy: True, cap: int = CHARGE_RANGE
) -> Flow[None]:
    skies = can_fly(play, unit) and (yield from _takes_to_the_skies(play, unit))
    gaps = [play.survey.gap(unit, enemy) for enemy in in_reach(play, unit) if allowed(enemy)]
    result = yield from _roll(play, unit, min(gaps, default=0) + skies * skies_cost(play, unit), cap)
    reach = result - skies * skies_cost(play, unit)

    def offers() -> Iterator[Offer | Barred]:
        yield from _charge_moves(play, unit, [e for e in in_reach(play, unit) if allowed(e)], reach, skies)
        yield Choice(PASS, "Do not charge", "charge-move")

    prompt = f"{unit} may charge {inches(reach)}. Whom?"
    taken, answer = yield from ask(unit.seat, "charge-move", prompt.__str__, offers, piece=unit.id)
    if isinstance(taken, Manoeuvre):
        unit.mark("charged")
        yield from taken.carry_out(answer, "charges")
    else:
        play.report("charge", "{} makes no charge move.", unit, seat=unit.seat)


def _takes_to_the_skies(play: Play, unit: Unit) -> Flow[bool]:
    if not skies_cost(play, unit):
        return True
    offers = (
        Choice(PASS, "Charge along the ground", "charge"),
        Choice("skies", "Take to the skies", "flying", "Over models and terrain, for 2″."),
    )
    taken, _ = yield from ask(
        unit.seat, "flying", lambda: f"Does {unit} fly?", lambda: offers, piece=unit.id, window="skies"
    )
    return taken.id != PASS


def _roll(play: Play, unit: Unit, gap: float, cap: int) -> Flow[int]:
    own = roll_changes(play, unit, "charge")
    modifiers = tuple(Modifier(change.rule, change.value) for change in on("charge", own))
    needs = gap - sum(each.value for each in modifiers)
    rolled = yield from Rolled.roll(unit, "charge", f"{unit} rolls to charge {inches(gap)}", 2)
    if sum(rolled.faces) < needs - TOLERANCE and reroll_of("charge", own):
        yield from rolled.again((0, 1))
    if not rolled.was and sum(rolled.faces) < CHARGE_RANGE:
        stake = (
            chance_of(needs) * play.points(unit) / 2 * (sum(rolled.faces) < needs - TOLERANCE and gap <= cap)
        )
        yield from rolled.offer_reroll(play, "charge", (0, 1), stake, whole=True)
    result = min(cap, max(1, sum(rolled.faces) + sum(each.value for each in modifiers)))
    working = Working("charge", "2D6", modifiers, inches(result))
    play.report("charge", "{} rolls to charge.", unit, seat=unit.seat, dice=rolled.shown(), working=working)
    return result


def _hindrance(play: Play, unit: Unit, enemy: Unit) -> int:
    """What a target's own rules take off charges against it. They never add up."""
    return min(
        (c.value for c in on("charge", changes(play, "attacked", enemy, None, unit, what="charge"))),
        default=0,
    )


def _charge_moves(
    play: Play, unit: Unit, enemies: list[Unit], reach: int, skies: bool
) -> Iterator[Offer | Barred]:
    survey, near = play.survey, []
    for enemy in enemies:
        if survey.within(unit, enemy, reach + _hindrance(play, unit, enemy)):
            near.append(enemy)
        else:
            reason = (
                f"{enemy} is {inches(survey.gap(unit, enemy))} away, and the roll must cover all of that."
            )
            yield Barred(f"charge:{enemy.id}", "Charge", Refusal("charge-move", reason), enemy.id)
    sets = (targets for n in range(1, MOST_TARGETS + 1) for targets in combinations(near[:5], n))
    for targets in (each for each in sets if all(survey.gap(a, b) < SPAN for a, b in combinations(each, 2))):
        allowed = reach + min(_hindrance(play, unit, enemy) for enemy in targets)

        def formation(targets: tuple[Unit, ...] = targets, allowed: int = allowed) -> Formation:
            own = [mover(play, model, "charge", allowed, skies) for model in play.models(unit)]
            return Formation(
                play.space, own, bystanders(play, unit, "charge", targets=targets), Terms(closing="charge")
            )

        id, label = (
            "charge:" + "+".join(t.id for t in targets),
            "Charge" + "".join(f", with {t}" for t in targets[1:]),
        )
        offer = Manoeuvre(
            play,
            unit,
            "charge",
            formation,
            id=id,
            label=label,
            ready=True,
            target=targets[0],
            minor=len(targets) > 1,
        )
        if offer.usual:
            yield offer
        elif len(targets) == 1:
            reason = f"{unit} has no way to end engaged with {targets[0]} and no other unit."
            yield Barred(id, label, Refusal("charge-move", reason), targets[0].id)
