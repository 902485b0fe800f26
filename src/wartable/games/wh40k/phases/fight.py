"""The Fight phase (12)."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Final

from msgspec.structs import replace

from wartable.engine.assigning import Assigning
from wartable.engine.decisions import PASS, Bin
from wartable.engine.flow import Choice, Flow, Offer, ask
from wartable.games.wh40k import durations
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.announcing import Use, announce, uses
from wartable.games.wh40k.abilities.holding import all_have, any_has
from wartable.games.wh40k.abilities.moments import Choosing, Consolidating, Fighting
from wartable.games.wh40k.abilities.notes import is_spent, spend
from wartable.games.wh40k.attacks import changes as facts
from wartable.games.wh40k.attacks.numbers import gathering_of
from wartable.games.wh40k.attacks.sequence import Shot
from wartable.games.wh40k.attacks.volleys import Volley, best_together, by_hand, goes_with, make_attacks
from wartable.games.wh40k.deaths import bury, remove
from wartable.games.wh40k.keywords import fits_any
from wartable.games.wh40k.moves import can_fly, is_aircraft
from wartable.games.wh40k.ordering import choose_next
from wartable.games.wh40k.phases.closing import PILE_IN_RANGE, close_in, within
from wartable.games.wh40k.picking import pick_unit
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Model, Unit

BY_HAND: Final = "by-hand"


def _in_turn(play: Play) -> list[Unit]:
    return [*play.on_table(play.state.active), *play.on_table(1 - play.state.active)]


def _next_to_move(play: Play, rule: str, verb: str, may_move: Callable[[Unit], object]) -> Flow[Unit | None]:
    """The player whose turn it is moves all their units, and cannot come back once the other has begun."""
    waiting = [unit for unit in _in_turn(play) if not unit.has("picked") and may_move(unit)]
    if not waiting:
        return None
    seat = waiting[0].seat
    own = [unit for unit in waiting if unit.seat == seat]
    chosen = None
    if len(own) > 1 and not is_spent(play, rule, seat):
        chosen = yield from choose_next(seat, rule, f"Which unit {verb} next?", own)
        if not chosen:  # the usual order stands for the rest
            spend(play, rule, seat, durations.PHASE)
    unit = chosen or own[0]
    unit.mark("picked")
    if seat != play.state.active:
        for passed in play.on_table(play.state.active):
            passed.mark("picked")
    return unit


def pile_in_step(play: Play) -> Flow[bool]:
    unit = yield from _next_to_move(
        play, "pile-in", "piles in", lambda unit: unit.has("charged") or play.survey.foes(unit)
    )
    if unit:
        yield from close_in(play, unit, "pile-in")
        return True
    for each in _in_turn(play):
        each.unmark("picked")
        if play.survey.foes(each):
            each.mark("was-engaged")
    play.state.picker = play.state.active
    return False


def is_eligible(play: Play, unit: Unit) -> bool:
    return (
        unit.place == "table"
        and not unit.has("fought")
        and (unit.has("was-engaged", "charged") or bool(play.survey.foes(unit)))
    )


def fights_first(play: Play, unit: Unit) -> bool:
    return unit.has("charged") or all_have(play, unit, "fights-first")


def ready(play: Play, seat: int) -> list[Unit]:
    """One that is over 5″ from every enemy could do nothing, so it passes until that changes (12.04.01)."""
    return [
        unit for unit in play.on_table(seat) if is_eligible(play, unit) and within(play, unit, PILE_IN_RANGE)
    ]


def next_to_pick(play: Play) -> tuple[int, list[Unit]]:
    """The seat that picks next, and the units that it may pick."""
    order = (play.state.picker, 1 - play.state.picker)
    units = {seat: ready(play, seat) for seat in order}
    for seat in order:
        if first := [unit for unit in units[seat] if fights_first(play, unit)]:
            return seat, [unit for unit in first if any_has(play, unit, permits.MUST_FIGHT_NEXT)] or first
    return next(((seat, units[seat]) for seat in order if units[seat]), (order[0], []))


def fight_step(play: Play) -> Flow[bool]:
    for each in _in_turn(play):
        if is_eligible(play, each):
            each.mark("may-consolidate")
    seat, _ = next_to_pick(play)
    unit = yield from pick_unit(
        play,
        seat,
        "fight-order",
        "Which unit fights next?",
        lambda: [u for u in next_to_pick(play)[1] if u.seat == seat],
    )
    if unit:
        play.state.picker = 1 - seat
        if fights_first(play, unit):
            play.cited.append("fights-first")
        yield from fight(play, unit)
    return bool(unit)


def blows_at(play: Play, unit: Unit, target: Unit) -> list[Shot]:
    """Every melee weapon and profile of the models that are engaged with it."""
    keywords = play.keywords(target)
    now = frozenset([facts.CHARGED] if unit.has("charged") else [])
    if (is_aircraft(play, unit) and not can_fly(play, target)) or not play.living(target):
        return []
    engaged = zip(play.models(unit), play.survey.engaged(unit, target), strict=True)
    able = (
        m
        for m, is_engaged in engaged
        if is_engaged and ("AIRCRAFT" not in keywords or "FLY" in play.miniature(m).keywords)
    )
    return [
        Shot(model, n, profile, target, now)
        for model in able
        for n, weapon in enumerate(play.miniature(model).weapons)
        for profile in weapon.profiles
        if profile.is_melee
        and n not in model.spent
        and (not profile.hunts or fits_any(keywords, profile.hunts))
    ]


def _all_blows(play: Play, unit: Unit) -> list[Shot]:
    return [shot for foe in play.survey.foes(unit) for shot in blows_at(play, unit, foe)]


def _volleys(play: Play, unit: Unit, foe: Unit) -> Iterator[Volley]:
    """With its best weapons, and then with each other profile of those."""
    if not (possible := blows_at(play, unit, foe)):
        return
    usual = Volley(play, unit, foe, possible, "Fight", "fight", f"fight:{foe.id}")
    yield usual
    used = {shot.source: shot.profile for shot in usual.shots}
    others: dict[str, list[Shot]] = {}
    for shot in possible:
        if used.get(shot.source, shot.profile) != shot.profile:
            others.setdefault(shot.title(play), []).append(shot)
    for n, (title, wanted) in enumerate(others.items(), 2):
        shots = [shot for shot in possible if shot in wanted or goes_with(play, shot, wanted)]
        yield Volley(play, unit, foe, shots, f"Fight with {title}", "fight", f"fight:{foe.id}:{n}")


def _offers(play: Play, unit: Unit) -> Iterator[Offer]:
    if not (possible := _all_blows(play, unit)):
        yield Choice(PASS, "It has nobody to strike", "fight")
        return
    for foe in play.survey.foes(unit):
        yield from _volleys(play, unit, foe)
    if len(possible) > len(best_together(play, possible)):
        yield Choice(BY_HAND, "Choose weapon by weapon", "select-weapons", minor=True)
    yield from uses(play, unit.seat, Choosing(unit))


def _completed(play: Play, unit: Unit, shots: list[Shot]) -> list[Shot]:
    """Those that are still legal (04.03.03), and the best blows of every other model: one that can, must."""
    possible = _all_blows(play, unit)
    legal = {shot.key for shot in possible}
    kept = [shot for shot in shots if shot.key in legal]
    return [*kept, *best_together(play, possible, kept)]


def fight(play: Play, unit: Unit) -> Flow[None]:
    unit.mark("fought", "may-consolidate")
    play.changed()
    yield from announce(play, Fighting(unit))
    if not (play.survey.foes(unit) and unit.has("was-engaged")):
        play.cited.append("overrun")
        yield from close_in(play, unit, "pile-in")
    while True:
        taken, _ = yield from ask(
            unit.seat,
            "fight",
            lambda: f"Whom does {unit} strike?",
            partial(_offers, play, unit),
            piece=unit.id,
        )
        if not isinstance(taken, Use):
            break
        yield from taken.carry_out()
        yield from bury(play)
    if taken.id == BY_HAND:
        possible = _all_blows(play, unit)
        shots = _completed(play, unit, (yield from by_hand(play, unit, possible)))
        shots = yield from _split(play, unit, shots, possible)
    else:
        shots = _completed(play, unit, taken.shots if isinstance(taken, Volley) else [])
    if shots:
        play.cited.append("fight")
        yield from make_attacks(play, unit, shots, partial(_completed, play, unit))
    yield from _remove_lingering(play, play.models(unit))


def _remove_lingering(play: Play, models: list[Model]) -> Flow[None]:
    if lingering := [model for model in models if model.life == "lingering"]:
        play.cited.append("fight-on-death")
        yield from remove(play, lingering)
        yield from bury(play)


def _split(play: Play, unit: Unit, shots: list[Shot], possible: list[Shot]) -> Flow[list[Shot]]:
    """04.03.02. A weapon with a random A keeps to one target."""
    found = []
    for shot in shots:
        same = [s for s in possible if s.source == shot.source and s.profile == shot.profile]
        dice = gathering_of(shot.profile, shot.situation(play), play.keywords(shot.target), 0)
        attacks = 0 if dice.attacks.count else dice.after(dice.attacks.plus)
        if len(same) < 2 or attacks < 2:
            found.append(shot)
            continue
        bins = tuple(
            Bin(s.target.id, s.target.name, 0, attacks, attacks if s.target is shot.target else 0)
            for s in same
        )
        offers = [Assigning("split", f"Attacks of {shot.title(play)}", "select-targets", bins)]
        prompt = f"How does {play.miniature(shot.model).name} share its attacks?"
        _, answer = yield from ask(unit.seat, "select-targets", prompt.__str__, offers.copy, piece=unit.id)
        shares = {id: n for id, n in answer.shares if n}
        parts = (s for s in same if s.target.id in shares)
        found += (
            s if len(shares) == 1 else replace(s, attacks=shares[s.target.id], facts=s.facts | {facts.SPLIT})
            for s in parts
        )
    return found


def consolidate_step(play: Play) -> Flow[bool]:
    unit = yield from _next_to_move(play, "consolidation", "consolidates", lambda u: u.has("may-consolidate"))
    if not unit:
        yield from _remove_lingering(play, play.state.models)
        return False
    was_engaged = bool(play.survey.foes(unit))
    yield from announce(play, Consolidating(unit))
    yield from close_in(play, unit, "consolidate")
    while not was_engaged and unit.place == "table":
        foe = yield from pick_unit(
            play,
            1 - unit.seat,
            "consolidation",
            "Which unit fights back first?",
            lambda: [f for f in play.survey.foes(unit) if not f.has("fought")],
        )
        if not foe:
            break
        yield from fight(play, foe)
    return True
