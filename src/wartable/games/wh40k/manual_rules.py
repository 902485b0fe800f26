"""The rules that the players apply by hand: when each comes up, and who pays for it."""

import re
from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from wartable.engine.decisions import PASS
from wartable.engine.flow import Choice, Flow, ask
from wartable.engine.scene import Label, Notice
from wartable.engine.state import Ruling
from wartable.games.wh40k.abilities.announcing import cost_after, may_target
from wartable.games.wh40k.abilities.declaring import Holder, Triggers
from wartable.games.wh40k.abilities.holding import AGAINST, roll_changes
from wartable.games.wh40k.abilities.moments import Targeted
from wartable.games.wh40k.attacks.changes import net, on
from wartable.games.wh40k.display.cards import manual_id
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.profiles import Manual
from wartable.games.wh40k.state import Unit

MANUAL_RULES: Final = "manual-rules"
# These kinds of ruling are aimed at the enemy, and the rest at one's own side.
_HOSTILE: Final = ("mortal-wounds", "psychic-wounds", "shock-roll", "quarry")
_PHASE: Final = re.compile(r"(command|movement|shooting|charge|fight) phase")


def owned(play: Play, seat: int) -> dict[str, Manual]:
    """A side's manual rules, by their ids in the index, without those of its destroyed units."""

    def work_out() -> dict[str, Manual]:
        of_units = (rule for unit in play.units(seat) for r in play.recruits(unit) for rule in r.manual)
        return {manual_id(rule): rule for rule in (*play.setup.armies[seat].manual, *of_units)}

    return play.cached(("manual", seat), work_out)


def _title(rule: Manual) -> str:
    return f"{rule.name} ({rule.cost} CP)" if rule.kind == "stratagem" else rule.name


def _due(play: Play, seat: int) -> Iterator[Manual]:
    """Where the data names no phase, the pasted text may."""
    state, turn = play.state, "own" if play.state.active == seat else "enemy"
    for id, rule in owned(play, seat).items():
        phases = rule.phases or _PHASE.findall(rule.text.casefold())
        is_timely = state.phase in phases and rule.turn in (turn, "either")
        if is_timely and rule.cost <= state.sides[seat].cp and not _is_used(play, seat, id):
            yield rule


def _is_used(play: Play, seat: int, id: str) -> bool:
    """In this phase, of a stratagem."""
    return any(rule == id for rule, _ in play.state.sides[seat].used)


def _whose(play: Play, seat: int, rule: Manual) -> str:
    """The datasheets that have it, as the name of an ability says little by itself."""
    recruits = (recruit for unit in play.units(seat) for recruit in play.recruits(unit))
    names = dict.fromkeys(recruit.name for recruit in recruits if rule in recruit.manual)
    return f" ({', '.join(names)})" if names else ""


def reminders(play: Play) -> Iterator[Notice]:
    for seat in (0, 1):
        for rule in _due(play, seat):
            text = _title(rule) + _whose(play, seat, rule)
            label = Label(text, manual_id(rule), tone="warn" if rule.text else "plain")
            yield Notice(f"reminder-{seat}-{rule.id}", label, "reminder", seat)


def grounds(play: Play) -> dict[str, str]:
    return {id: _title(rule) for seat in (0, 1) for id, rule in owned(play, seat).items()}


def gainer(play: Play, ruling: Ruling) -> int:
    """The side whose rule it is. Where both have it, or it names none, that is the side that it helps."""
    owners = [seat for seat in (0, 1) if ruling.ground in owned(play, seat)]
    if len(owners) == 1:
        return owners[0]
    seat = int(ruling.target) if ruling.target.isdigit() else play.unit(ruling.target).seat
    is_hostile = ruling.kind in _HOSTILE or ruling.name == "HAZARDOUS"
    if ruling.kind == "modifier":
        is_hostile = ruling.name.startswith(AGAINST) == (ruling.value > 0)
    return 1 - seat if is_hostile else seat


def _own_target(play: Play, ruling: Ruling, seat: int) -> Unit | None:
    unit = None if ruling.target.isdigit() else play.unit(ruling.target)
    return unit if unit and unit.seat == seat else None


def _cost(play: Play, ruling: Ruling, seat: int) -> int:
    """A stratagem is used once in a phase, so a further ruling is more of its effect, and is free."""
    rule, unit = owned(play, seat)[ruling.ground], _own_target(play, ruling, seat)
    if rule.kind != "stratagem" or _is_used(play, seat, ruling.ground):
        return 0
    saved = net(on("discount", roll_changes(play, unit, "discount"))) if unit else 0
    return cost_after(rule.cost, saved)


def why_not_pay(play: Play, ruling: Ruling) -> str | None:
    seat = gainer(play, ruling)
    name = owned(play, seat)[ruling.ground].name
    cost, cp = _cost(play, ruling, seat), play.state.sides[seat].cp
    return f"{name} costs {cost} CP, and {play.side(seat)} has {cp}." if cost > cp else None


def pay(play: Play, ruling: Ruling) -> None:
    seat = gainer(play, ruling)
    if _is_used(play, seat, ruling.ground):
        return
    rule, side, cost = owned(play, seat)[ruling.ground], play.state.sides[seat], _cost(play, ruling, seat)
    play.report(
        MANUAL_RULES, "{} uses {}.", play.side(seat), _title(replace(rule, cost=cost)), seat=seat, tone="good"
    )
    if rule.kind == "stratagem":
        # Some stratagems are exceptions, and only the players have the text, so it is not refused.
        if (unit := _own_target(play, ruling, seat)) and not may_target(play, unit):
            text = "{} is battle-shocked or has had a stratagem in this phase, so few could target it."
            play.report("stratagems", text, unit, seat=seat, tone="warn")
        side.cp -= cost
        side.used += ((ruling.ground, unit.id if unit else ""),)


class _GoOn(Choice):
    forced_alone = False


def _pause(play: Play, holder: Holder, moment: Targeted) -> Flow[None] | None:
    """The attacker's dice would otherwise be rolled before the target's player could make a ruling."""
    is_due = moment.unit.seat != holder.seat and any(r.text and r.cost for r in _due(play, holder.seat))
    return _wait(holder.seat, moment) if is_due else None


def _wait(seat: int, moment: Targeted) -> Flow[None]:
    prompt = f"{moment.unit} attacks {' and '.join(map(str, moment.targets))}. Apply a manual stratagem?"
    offers = [_GoOn(PASS, "Go on", MANUAL_RULES)]
    yield from ask(
        seat, MANUAL_RULES, prompt.__str__, offers.copy, piece=moment.targets[0].id, window="manual"
    )


PAUSES: Final = (Triggers(MANUAL_RULES, Targeted, _pause, on="army"),)
