"""Leadership and battle-shock (01.06, 01.07)."""

from wartable.engine.events import Modifier, Working
from wartable.engine.flow import Flow
from wartable.games.wh40k.abilities.announcing import announce
from wartable.games.wh40k.abilities.holding import any_has, leadership_of, roll_changes
from wartable.games.wh40k.abilities.moments import Faltering, Tested, Verdict
from wartable.games.wh40k.abilities.permits import ACT_WHILE_SHOCKED
from wartable.games.wh40k.attacks.changes import RollKind, on, reroll_of
from wartable.games.wh40k.attacks.dice import Rolled
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit


def is_half_strength(play: Play, unit: Unit) -> bool:
    """At it, or below."""
    left, full = play.strength(unit)
    return 2 * left <= full


def is_below_half(play: Play, unit: Unit) -> bool:
    left, full = play.strength(unit)
    return 2 * left < full


def leadership_roll(play: Play, unit: Unit, rule: str = "leadership", *given: Modifier) -> Flow[bool]:
    """What changes battle-shock rolls leaves other leadership rolls alone."""
    kind: RollKind = "battle-shock" if rule == "battle-shock" else "leadership-roll"
    changes = roll_changes(play, unit, kind)
    modifiers = (*given, *(Modifier(change.rule, change.value) for change in on(kind, changes)))
    leadership = leadership_of(play, unit)
    needs = leadership - sum(each.value for each in modifiers)
    rolled = yield from Rolled.roll(play, unit, rule, f"{unit} tests its nerve", 2)
    if sum(rolled.faces) < needs and reroll_of(kind, changes):
        yield from rolled.again((0, 1))
    passed = sum(rolled.faces) >= needs
    working = Working(rule, f"Ld {leadership}+", modifiers, f"{needs}+")
    text = "{} keeps its nerve." if passed else "{} loses its nerve."
    play.cited.append("leadership")
    play.report(rule, text, unit, seat=unit.seat, dice=rolled.shown(), working=working)
    return passed


def battle_shock_roll(play: Play, unit: Unit, *given: Modifier, clears: bool = False) -> Flow[None]:
    """Only a roll in the Battle-shock step (08.03) `clears` a shock, whichever rule calls for it."""
    if not play.living(unit):
        return
    unit.mark("shock-rolled")
    passed = yield from leadership_roll(play, unit, "battle-shock", *given)
    if clears and not passed:
        verdict = Verdict(False)
        yield from announce(play, Faltering(unit, verdict))
        passed = verdict.passed
    if not passed:
        shock(play, unit)
    elif clears and unit.shocked:
        unit.shocked = False
        play.changed()
        play.report("battle-shock", "{} is no longer battle-shocked.", unit, seat=unit.seat, tone="good")
    yield from announce(play, Tested(unit, passed))


def shock(play: Play, unit: Unit) -> None:
    text = "{} is still battle-shocked." if unit.shocked else "{} is battle-shocked."
    unit.shocked = True
    if not any_has(play, unit, ACT_WHILE_SHOCKED):
        unit.action = None
    play.changed()
    play.report("battle-shock", text, unit, seat=unit.seat, tone="bad")
