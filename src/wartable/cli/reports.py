"""Results, laid out for people."""

import re
from collections.abc import Sequence
from typing import Final

from msgspec import structs

from wartable.cli.output import bar, print_table, say
from wartable.engine.game import ArmyCheck, Odds, UnitRow
from wartable.engine.names import count, nearest, one_line, quote
from wartable.engine.record import Record
from wartable.engine.rules import Rule, RulesIndex
from wartable.lab.simulation import Simulation
from wartable.lab.statistics import wilson_interval

ROUNDS_TO_NOTHING: Final = 0.00005


def rules(found: Sequence[Rule]) -> None:
    for rule in found:
        say(f"{rule.name}  ({rule.id}, {rule.basis}, {rule.status})", "bold")
        say(rule.summary + f"\nRuling: {rule.ruling}" * bool(rule.ruling) + "\n")


def no_rule(words: Sequence[str], index: RulesIndex) -> None:
    """Suggests the words as the rules spell them, or else the nearest rule's name."""
    texts = (f"{rule.name} {rule.summary} {rule.ruling}" for rule in index)
    spellings = sorted({word.lower() for text in texts for word in re.findall(r"\w{4,}", text)})
    mended = " ".join(word if index.search(word) else nearest(word, spellings) or word for word in words)
    near = mended if index.search(mended) else nearest(" ".join(words), [rule.name for rule in index])
    say("No rule holds all of those words." + (f" Did you mean {quote(near)}?" if near else ""))


def army(check: ArmyCheck) -> None:
    say(f"{check.name}: {check.points} points", "bold")
    rows = ((_unit_name(check, unit), unit.models, unit.points) for unit in check.units)
    print_table(("Unit", "Models", "Points"), rows)
    if check.stated_points not in (None, check.points):
        say(f"The file says {check.stated_points} points.", "yellow")
    if check.priced_by:
        say(f"Points are from {check.priced_by}.")
    for note in check.notes:
        say(note, "yellow")
    for line in check.unread:
        say(f"Not understood: {line}", "yellow")
    for problem in check.problems:
        say(problem, "red")
    say("Legal." if check.legal else "Not legal.", "bold green" if check.legal else "bold red")


def _unit_name(check: ArmyCheck, unit: UnitRow) -> str:
    joined = "" if unit.attached_to is None else f", with {check.units[unit.attached_to].name}"
    return unit.name + f" ({check.leader_title.lower()})" * unit.leader + joined


def odds(answer: Odds) -> None:
    shown = [n for n, chance in enumerate(answer.wounds_lost) if chance >= ROUNDS_TO_NOTHING]
    chances = [(n, answer.wounds_lost[n]) for n in range(shown[0], shown[-1] + 1)]
    print_table(("Wounds lost", "Chance", ""), ((n, f"{chance:.2%}", bar(chance)) for n, chance in chances))
    say(f"Mean: {answer.mean_wounds_lost:.4f}")
    for key, value in structs.asdict(answer).items():
        if key not in Odds.__struct_fields__ and isinstance(value, float):
            figure = f"{value:.4f}" if key.startswith("mean_") else f"{value:.2%}"
            say(f"{key.replace('_', ' ').capitalize()}: {figure}")
        elif value and isinstance(value, list) and isinstance(value[0], str):
            say(f"{key.replace('_', ' ').capitalize()}: {'; '.join(value)}", "yellow")


def simulation(result: Simulation, sides: Sequence[str]) -> None:
    finished = result.games - result.errors

    def row(name: str, wins: int) -> tuple[object, ...]:
        share, (low, high) = wins / max(finished, 1), wilson_interval(wins, finished)
        return (name, wins, f"{share:.1%}", f"{low:.0%}–{high:.0%}", bar(share * 2 / 3))

    rows = [*map(row, sides, result.wins), row("Draws", result.draws)]
    print_table(("", "Games", "Share", "95% interval", ""), rows)
    totals = f"{count(result.games, 'game')}, {result.decisions:,} decisions"
    say(f"{totals} and {count(result.errors, 'error')} in {result.seconds:.1f} s.")
    for side, names in zip(sides, result.not_applied, strict=True):
        if names:
            say(f"Not applied for {side}: {'; '.join(names)}.", "yellow")
    for warning in result.warnings:
        say(warning, "yellow")


def log(record: Record) -> None:
    for event in (frame.event for frame in record.frames() if frame.event):
        dice = " ".join(f"[{die.face}]" for die in event.dice)
        needs = f"({event.working.needs})" if event.working else ""
        side = "" if event.seat is None or event.heading else f"{record.sides[event.seat]}:"
        text = " ".join(filter(None, (side, event.text, dice, needs)))
        say(one_line(text), "bold" if event.heading else "")
