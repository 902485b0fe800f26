"""Losing and recovering W, and critical damage."""

from msgspec import Struct

from wartable.engine.events import Cue, Die, Modifier
from wartable.engine.flow import Flow, roll
from wartable.engine.names import count
from wartable.games.damocles import vocabulary as v
from wartable.games.damocles.attacks import saves
from wartable.games.damocles.combat.blows import Blow, save
from wartable.games.damocles.fighters import CONDITIONS, condition_at, quarters_lost
from wartable.games.damocles.play import Play
from wartable.games.damocles.situation import fighter
from wartable.games.damocles.state import Harm, Unit


class Loss(Struct):
    """What some wounds did to a unit. It is still on the table, even with no W left."""

    unit: Unit
    routs: int = 0  # rolls owed
    excess: int = 0
    melee: bool = False


def condition(play: Play, unit: Unit) -> int:
    """By its W alone."""
    return condition_at(unit.wounds, play.most_wounds(unit))


def top_wounder(unit: Unit) -> Harm | None:
    return max(unit.harm, key=lambda harm: harm.wounds, default=None)


def note_harm(play: Play, blow: Blow, wounds: int) -> None:
    """Call this before any of the wounds of that moment are applied."""
    attacker, target = blow.attacker, blow.target
    play.dealt.append((attacker.id, target.id, min(wounds, target.wounds)))
    own, facts = fighter(play, attacker), blow.facts(play)
    terror, criticals = (
        tuple(play.book.modifiers(q, own, facts, blow.weapon)) for q in (v.Terror, v.ExtraCriticals)
    )
    before = next((harm for harm in target.harm if harm.by == attacker.id), Harm(attacker.id, 0, False))
    harm = Harm(
        attacker.id,
        before.wounds + wounds,
        blow.melee or before.melee,
        terror or before.terror,
        criticals or before.criticals,
    )
    target.harm = (*(other for other in target.harm if other is not before), harm)


def wound(play: Play, unit: Unit, wounds: int, melee: bool = False) -> Flow[Loss]:
    before, had = condition(play, unit), unit.wounds
    if unit.large:
        excess = yield from _wound_large(play, unit, wounds)
    else:
        excess, unit.wounds = max(0, wounds - had), max(0, had - wounds)
        _report(play, unit, had - unit.wounds, before)
    return Loss(unit, owed_routs(play, unit, before), excess, melee)


def owed_routs(play: Play, unit: Unit, before: int) -> int:
    """One for each step of condition that it has lost for the first time."""
    after = condition(play, unit) if unit.wounds else 0
    owed = max(0, after - max(before, unit.routs))
    unit.routs = max(unit.routs, after) if owed else unit.routs
    return owed


def _report(play: Play, unit: Unit, lost: int, before: int) -> None:
    play.changed()
    if not lost:
        return play.report("wounds", "{} is unharmed.", unit, seat=unit.seat)
    after, cue = condition(play, unit), Cue("pulse", unit.id)
    play.report(
        "wounds",
        "{} loses {} W, and has {} left.",
        unit,
        lost,
        unit.wounds,
        seat=unit.seat,
        tone="bad",
        cue=cue,
    )
    if unit.wounds and after > before:
        play.report("condition", "{} is {}.", unit, CONDITIONS[after], seat=unit.seat, tone="warn")
    return None


def _wound_large(play: Play, unit: Unit, wounds: int) -> Flow[int]:
    """Deals them one at a time, each to the model with the most W. Returns the excess."""
    each, before, dealt = play.profile(unit).wounds, condition(play, unit), 0
    if not wounds:
        _report(play, unit, 0, before)
    while wounds and unit.large:
        model = max(range(len(unit.large)), key=lambda n: unit.large[n][0])
        left, rolled = unit.large[model]
        left, wounds, dealt = left - 1, wounds - 1, dealt + 1
        threshold = quarters_lost(left, each) if left else 0
        _set_model(unit, model, left, max(rolled, threshold))
        if threshold > rolled or not wounds or not unit.large:
            _report(play, unit, dealt, before)
            before, dealt = condition(play, unit), 0
        if threshold > rolled:
            top = top_wounder(unit)
            extra = top.criticals if top else ()
            if (yield from criticals(play, unit, "large-model", threshold, extra)):
                _kill_model(play, unit, model)
    return wounds


def _set_model(unit: Unit, model: int, wounds: int, rolled: int) -> None:
    unit.large = (*unit.large[:model], *[(wounds, rolled)] * bool(wounds), *unit.large[model + 1 :])
    unit.wounds = sum(left for left, _ in unit.large)


def _kill_model(play: Play, unit: Unit, model: int) -> None:
    had = unit.wounds
    if unit.large:
        _set_model(unit, model, 0, 0)
    else:
        unit.wounds = (unit.wounds - 1) // play.profile(unit).wounds * play.profile(unit).wounds
    unit.beyond_healing += 1
    play.changed()
    text, cue = "Critical damage kills a model: {} loses {} W.", Cue("pulse", unit.id)
    play.report("critical-damage", text, unit, had - unit.wounds, seat=unit.seat, tone="bad", cue=cue)


def criticals(
    play: Play, unit: Unit, rule: str, dice: int, extra: tuple[Modifier, ...] = ()
) -> Flow[list[int]]:
    """Returns which dice kill: the 1s that are not saved."""
    dice = max(0, dice + sum(modifier.value for modifier in extra))
    play.cited += (modifier.rule for modifier in extra)
    faces = yield from roll(1 - unit.seat, "critical-damage", f"Critical damage to {unit}", dice, unit.id)
    shown = tuple(Die(face, face == 1) for face in faces)
    play.report(
        rule, "{} takes {}. A 1 kills.", unit, count(dice, "critical damage roll"), seat=unit.seat, dice=shown
    )
    ones = [n for n, face in enumerate(faces) if face == 1]
    saved = yield from save(play, unit, saves(play.book, fighter(play, unit)), len(ones))
    return [n for n, gone in zip(ones, saved, strict=True) if not gone]


def hazard(play: Play, unit: Unit) -> Flow[list[Loss]]:
    """A critical damage roll for each model on its base."""
    losses = []
    for member in play.party(unit):
        if member.wounds:
            for model in reversed((yield from criticals(play, member, "hazard", play.models(member)))):
                _kill_model(play, member, model)
            losses.append(Loss(member))
    return losses


def shed(play: Play, unit: Unit, wounds: int) -> None:
    """Takes W away with no roll of any kind, for a table ruling. It must have more than that."""
    if not unit.large:
        unit.wounds -= wounds
    for _ in range(wounds if unit.large else 0):
        model = max(range(len(unit.large)), key=lambda n: unit.large[n][0])
        left, rolled = unit.large[model]
        _set_model(unit, model, left - 1, max(rolled, quarters_lost(left - 1, play.profile(unit).wounds)))
    play.changed()


def healable(play: Play, unit: Unit) -> int:
    """A large model that has died stays dead, and so does any that critical damage killed."""
    each = play.profile(unit).wounds
    most = len(unit.large) * each if unit.large else play.most_wounds(unit) - unit.beyond_healing * each
    return max(0, most - unit.wounds)


def heal(play: Play, unit: Unit, wounds: int) -> int:
    """Returns how many it recovers."""
    wounds = min(wounds, healable(play, unit))
    if unit.large:
        for _ in range(wounds):
            model = min(range(len(unit.large)), key=lambda n: unit.large[n][0])
            _set_model(unit, model, unit.large[model][0] + 1, unit.large[model][1])
    else:
        unit.wounds += wounds
    play.changed()
    return wounds
