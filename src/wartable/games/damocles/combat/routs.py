"""Rout rolls: their order, and what surviving or failing one brings."""

from collections.abc import Mapping
from typing import Final

from msgspec import structs

from wartable.engine.events import Cue, Die, Modifier
from wartable.engine.flow import Flow, roll
from wartable.games.damocles import vocabulary as v
from wartable.games.damocles.actions import pick
from wartable.games.damocles.combat.removal import lift_party
from wartable.games.damocles.combat.wounds import Loss, top_wounder
from wartable.games.damocles.fighters import condition_at
from wartable.games.damocles.ground import adjacent, encircled
from wartable.games.damocles.movement.ways import Ways
from wartable.games.damocles.nerves import Nerve, rout
from wartable.games.damocles.play import Play
from wartable.games.damocles.rolls import superiority
from wartable.games.damocles.situation import fighter
from wartable.games.damocles.state import LOST, Unit
from wartable.games.damocles.terms import DEFENDER
from wartable.table import Path, toward

LEFT_ALONE_DICE: Final = 2
FALL_BACK: Final = 3


def nerve_of(play: Play, unit: Unit) -> Nerve:
    top = top_wounder(unit)
    return rout(play.book, fighter(play, unit), top.terror if top else ())


def rout_rolls(play: Play, losses: list[Loss], beside: Mapping[str, list[Unit]]) -> Flow[None]:
    """`beside` gives the enemies that were within 1″ of each unit that was wounded in melee."""
    waiting = [loss for loss in losses if loss.routs]
    while waiting := [loss for loss in waiting if loss.unit.where == "table"]:
        loss = yield from _next(play, waiting)
        waiting = [other for other in waiting if other is not loss]
        unit = loss.unit
        for left in reversed(range(loss.routs)):
            if _is_victorious(play, unit, beside.get(unit.id, [])):
                play.report(
                    "victorious", "{} has no enemy left beside it, and does not waver.", unit, seat=unit.seat
                )
                break
            if not (yield from stands(play, unit, loss.melee)):
                if left and loss.melee:
                    yield from exalt_victor(play, unit)
                break


def _is_victorious(play: Play, unit: Unit, foes: list[Unit]) -> bool:
    """Its enemies must be destroyed or have fled. It is not enough that one side has fallen back."""
    return bool(foes) and all(foe.where != "table" for foe in foes) and not adjacent(play, unit)


def _next(play: Play, waiting: list[Loss]) -> Flow[Loss]:
    first, *rest = sorted(waiting, key=lambda loss: (-loss.routs, loss.unit.wounds))
    tied = (o for o in rest if (o.routs, o.unit.wounds) == (first.routs, first.unit.wounds))
    rival = next((other for other in tied if other.unit.seat != first.unit.seat), None)
    if not rest or not first.melee:
        return first
    if rival:
        values = (nerve_of(play, first.unit).bravery, nerve_of(play, rival.unit).bravery)
        winner = yield from superiority(play, first.unit, rival.unit, values)
        first = rival if winner is first.unit else first
    play.report("rout-order", "{} is the next to face a rout roll.", first.unit, seat=first.unit.seat)
    return first


def stands(play: Play, unit: Unit, melee: bool, dice: int | None = None) -> Flow[bool]:
    """One rout roll. A unit that does not stand is removed."""
    surrounded = encircled(play, unit)
    if unit.despairing and surrounded:
        play.report("energy-of-despair", "{} is past fear, and takes no rout roll.", unit, seat=unit.seat)
        return True
    held = yield from _roll(play, unit, "rout-roll", dice)
    if not held and not surrounded and not play.skirmish and v.LED in fighter(play, unit).facts:
        held = yield from _roll(play, unit, "regroup", dice)
        if held:
            _fall_back(play, unit)
    if held:
        _hearten(play, unit, nerve_of(play, unit).dice if dice is None else dice, bool(surrounded))
    else:
        lift_party(play, unit, "fled", melee)
    return held


def _roll(play: Play, unit: Unit, rule: str, dice: int | None) -> Flow[bool]:
    dice = nerve_of(play, unit).dice if dice is None else dice
    purpose = f"{'Second rout' if rule == 'regroup' else 'Rout'} roll for {unit}"
    if unit.formation == "square":
        play.report("square", "{} is in a square, so its rout roll has a die fewer.", unit, seat=unit.seat)
    faces = yield from roll(1 - unit.seat, "rout-roll", purpose, dice, unit.id)
    nerve = structs.replace(nerve_of(play, unit), dice=dice)
    held, shown = nerve.holds(sum(faces)), tuple(Die(face, nerve.holds(sum(faces))) for face in faces)
    if any(harm.terror for harm in unit.harm) and len(unit.harm) > 1 and (top := top_wounder(unit)):
        text = "{} has wounded it most, and alone can frighten it."
        play.report("top-wounder", text, play.unit(top.by), seat=unit.seat)
    text, working = "{}: it holds." if held else "{}: it breaks.", nerve.working()
    play.report(
        rule, text, purpose, seat=unit.seat, tone="good" if held else "bad", dice=shown, working=working
    )
    return held


def _hearten(play: Play, unit: Unit, dice: int, surrounded: bool) -> None:
    if surrounded:
        unit.despairing = True
        play.changed()
        play.report(
            "energy-of-despair",
            "{} is Exalted for as long as it is encircled.",
            unit,
            seat=unit.seat,
            tone="good",
        )
    desperate = (play.terms.desperation and unit.seat == DEFENDER) or play.hook.is_desperate(play, unit)
    if desperate and dice >= 2 and not unit.always_exalted:
        unit.always_exalted = True
        play.changed()
        play.report(
            "desperation", "{} is Exalted for the rest of the battle.", unit, seat=unit.seat, tone="good"
        )


def _fall_back(play: Play, unit: Unit) -> None:
    top, start, path = top_wounder(unit), unit.at, Path()
    for member in play.party(unit):
        member.rallied = play.state.round
    if top and not unit.site and unit.formation != "square":
        reach = FALL_BACK * play.scale
        if path := Ways(play, unit, reach).straight(toward(unit.at, play.unit(top.by).at, -reach)):
            play.put(unit, path[-1])
    text = "{} rallies to its Leader, and cannot charge, attack or shoot next round."
    play.report(
        "regroup", text, unit, seat=unit.seat, cue=Cue("move", unit.id, (start, *path)) if path else None
    )


def exalt(play: Play, unit: Unit, rule: str, why: str) -> None:
    if play.state.round + 1 not in unit.exalted:
        unit.exalted = (*unit.exalted[-1:], play.state.round + 1)
        play.report(rule, "{} {}, and will be Exalted next round.", unit, why, seat=unit.seat, tone="good")


def exalt_victor(play: Play, fallen: Unit) -> Flow[None]:
    attackers = (play.unit(harm.by) for harm in fallen.harm if harm.melee)
    victors = [u for u in attackers if u.where == "table" and play.state.round + 1 not in u.exalted]
    if victors:
        prompt = f"{fallen} fell with blows to spare. Which unit is Exalted next round?"
        exalt(
            play,
            (yield from pick(play, 1 - fallen.seat, "exalted", prompt, victors)),
            "exalted",
            "is not done yet",
        )


def warband_rolls(play: Play, losses: list[Loss]) -> Flow[None]:
    """One roll for a whole warband, for each step of condition that its total W has lost."""
    for loss in losses:
        unit, state = loss.unit, play.state
        members = [model for model in play.warband(unit) if model.form != "summons"]
        key = (unit.seat, play.recruit(unit).warband)
        # Those that flee from one roll can cost it another step.
        while (step := _warband_condition(play, members)) and (*key, step) not in state.warbands:
            state.warbands += tuple((*key, n) for n in range(1, step + 1) if (*key, n) not in state.warbands)
            yield from _warband_roll(play, loss, members, step)


def _warband_condition(play: Play, members: list[Unit]) -> int:
    left = sum(model.wounds for model in members if model.where not in LOST)
    return condition_at(left, sum(map(play.most_wounds, members))) if left else 0


def _warband_roll(play: Play, loss: Loss, members: list[Unit], step: int) -> Flow[None]:
    unit, top = loss.unit, top_wounder(loss.unit)
    dice = play.house.rout_dice[step] + (play.terms.surprise and play.state.round < 2)
    purpose = f"Rout roll for {unit}'s warband"
    faces = yield from roll(1 - unit.seat, "warband-morale", purpose, dice)
    play.report(
        "warband-morale",
        "{}: {} in all.",
        purpose,
        sum(faces),
        seat=unit.seat,
        tone="warn",
        dice=tuple(map(Die, faces)),
    )
    leaderless = any(play.recruit(m).warlord and m.form != "mount" and m.where in LOST for m in members)
    broken = []
    for model in (model for model in members if model.where == "table"):
        own = rout(play.book, fighter(play, model), top.terror if top else ())
        more = [Modifier("mismatched-condition", -2)] * (fighter(play, model).condition > step)
        more += [Modifier("loss-of-the-warlord", -2)] * leaderless
        nerve = structs.replace(own, dice=dice, modifiers=(*own.modifiers, *more))
        if not nerve.holds(sum(faces)):
            broken.append((model, nerve))
    for model, nerve in broken:
        play.report(
            "warband-morale", "{} breaks.", model, seat=model.seat, tone="bad", working=nerve.working()
        )
        lift_party(play, model, "fled", loss.melee)
