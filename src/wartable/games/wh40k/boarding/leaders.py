"""Leaders who join nobody, and Battlefield Command, by which they lend an ability."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Final

from wartable.engine.decisions import PASS
from wartable.engine.flow import Choice, Flow, ask
from wartable.games.wh40k import durations
from wartable.games.wh40k.abilities.announcing import may_target
from wartable.games.wh40k.abilities.declaring import Alters, Declaration, Usable
from wartable.games.wh40k.abilities.facts import LEADING
from wartable.games.wh40k.abilities.moments import Moment, PhaseBegins
from wartable.games.wh40k.abilities.notes import is_spent, note, noted, spend
from wartable.games.wh40k.abilities.stratagems import stratagem
from wartable.games.wh40k.abilities.timings import end_of, start_of
from wartable.games.wh40k.abilities.weighing import charge_harm, harm, its_attacks, its_ground
from wartable.games.wh40k.catalogue.datasheets import datasheet
from wartable.games.wh40k.content import RULES
from wartable.games.wh40k.phases import charge
from wartable.games.wh40k.picking import Weighed
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit

COMMAND: Final = "battlefield-command"
PEERLESS: Final = "peerless-leader"
LENT: Final = "lent:"  # before a Leader ability's id: the same, for a unit that has it on loan
EARSHOT: Final = 6


def on_loan(declarations: Iterable[Declaration]) -> Iterator[Alters]:
    """A copy of each "while leading" rule that needs no Leader in the unit."""
    for each in declarations:
        if isinstance(each, Alters) and LEADING in each.when and not each.bearer:
            yield replace(each, rule=LENT + each.rule, when=tuple(f for f in each.when if f is not LEADING))


def _abilities(play: Play, leader: Unit) -> list[str]:
    book = play.book

    def is_lent(rule: str) -> bool:
        triggers = (each for some in book.triggers.values() for each in some)
        return any(rule in some for some in book.alters.values()) or any(t.rule == rule for t in triggers)

    rules = play.recruits(leader)[0].rules
    return play.cached(("lendable", leader.id), lambda: [rule for rule in rules if is_lent(LENT + rule)])


def _bodyguards(play: Play, leader: Unit) -> list[Unit]:
    commanded, own = noted(play, COMMAND, leader.seat), play.recruits(leader)[0]
    if leader.id in commanded or not play.is_a(leader, "CHARACTER") or not _abilities(play, leader):
        return []
    sheet = datasheet(own.faction, own.datasheet)
    return [
        unit
        for unit in play.survey.near(leader, EARSHOT, leader.seat)
        if (play.recruits(unit)[0].datasheet in sheet.joins or play.is_a(unit, *sheet.joins_keywords))
        and unit.id not in commanded
        and may_target(play, unit)
    ]


def _prospects(play: Play, unit: Unit, moment: Moment) -> float:
    """How well things stand for it, in what is left of this turn."""
    foes = play.survey.foes(unit)
    found = its_ground(play, unit, moment)
    found += max((harm(play, unit, foe, melee=True) for foe in foes), default=0)
    found -= sum(harm(play, foe, unit, melee=True) for foe in foes)
    if play.state.phase == "shooting" and play.state.active == unit.seat:
        near = charge.in_reach(play, unit) if charge.may_charge(play, unit) else []
        found += its_attacks(play, unit, moment) + max((charge_harm(play, unit, e) for e in near), default=0)
    return found


def _loan_worth(play: Play, unit: Unit, rule: str, moment: Moment) -> float:
    if not isinstance(moment, PhaseBegins) or play.state.phase not in ("shooting", "fight"):
        return 0.0
    return _prospects(play.supposing(LENT + rule, unit), unit, moment) - _prospects(play, unit, moment)


def _loans(play: Play, leader: Unit, moment: Moment) -> list[Choice]:
    return [
        Weighed(
            f"{rule}:{unit.id}",
            f"Lend {RULES[rule].name} to {unit}",
            rule,
            partial(_loan_worth, play, unit, rule, moment),
            RULES[rule].summary,
        )
        for unit in _bodyguards(play, leader)
        for rule in _abilities(play, leader)
    ]


def _command(play: Play, leader: Unit, moment: Moment) -> Flow[None]:
    seat, until = leader.seat, durations.next_turn(leader.seat)
    taken, _ = yield from ask(
        seat,
        COMMAND,
        lambda: f"Whom does {leader} command?",
        lambda: _loans(play, leader, moment) or [Choice(PASS, "Nobody is left", COMMAND)],
    )
    if taken.id == PASS:
        return
    rule, _colon, id = taken.id.rpartition(":")
    play.state.sides[seat].used += ((PEERLESS, id),)  # it has been a stratagem's target too
    play.grant(LENT + rule, id, until, source=rule)
    for each in (leader.id, id):
        note(play, COMMAND, seat, each, until)
    play.cited.append("unattached-leaders")
    play.report(COMMAND, "{} lends {} to {}.", leader, RULES[rule].name, play.unit(id), seat=seat)


def _worth(play: Play, leader: Unit, moment: Moment) -> float:
    return max(loan.worth() for loan in _loans(play, leader, moment) if isinstance(loan, Weighed))


def _command_freely(play: Play, leader: Unit, moment: Moment) -> Flow[None]:
    spend(play, PEERLESS, leader.seat, durations.ROUND)
    yield from _command(play, leader, moment)


def _is_peerless(play: Play, leader: Unit) -> bool:
    return not leader.shocked and not is_spent(play, PEERLESS, leader.seat)


_ANY_TIME: Final = (start_of(), end_of())
BATTLEFIELD_COMMAND: Final[tuple[Usable, ...]] = stratagem(
    COMMAND, 1, _ANY_TIME, _bodyguards, effect=_command, worth=_worth
)
PEERLESS_LEADER: Final[tuple[Usable, ...]] = stratagem(
    PEERLESS, None, _ANY_TIME, _is_peerless, _bodyguards, effect=_command_freely, worth=_worth
)
