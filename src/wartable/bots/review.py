"""How a finished game went: the chance of winning after each step, and how much of each change was dice."""

from collections.abc import Iterator
from random import Random
from statistics import fmean

from msgspec import Struct

from wartable.engine.decisions import PASS
from wartable.engine.errors import InputError
from wartable.engine.events import Frame
from wartable.engine.foresight import this_step
from wartable.engine.history import Step
from wartable.engine.lookahead import STRATA, Lookahead
from wartable.engine.match import Match
from wartable.engine.step import Run


class Passage(Struct, frozen=True):
    """One step of the battle. Chances are seat 0's."""

    step: int
    round: int
    frames: tuple[int, int]  # how many of the match's have been shown before it, and after
    before: float
    after: float
    dice: float  # the part of the change that came of its rolls
    text: str


def passages(match: Match, first: int = 0) -> Iterator[Passage]:
    """From step `first` on, without the set-up."""
    if not match.over:
        raise InputError("A game can be reviewed once it is over.")
    game, origin, foresight = match.game, match.origin, match.game.foresight()
    shown, chance = sum(len(step.told(game, origin)) for step in match.steps[:first]), None
    for number, step in enumerate(match.steps[first:], first):
        start, frames = origin.at(match.start_of(number)), step.told(game, origin)
        shown += len(frames)
        if not foresight.round(start):
            continue
        end = match.run.start if number + 1 == len(match.steps) else match.start_of(number + 1)
        before = foresight.chance(start) if chance is None else chance
        chance = foresight.chance(origin.at(end))
        dice = chance - _expected(match, step) if _was_rolled(step) else 0.0
        span = (shown - len(frames), shown)
        actor = f"{start.side(step.inputs[0].seat)}: " if step.inputs else ""
        yield Passage(number, foresight.round(start), span, before, chance, dice, actor + _headline(frames))


def _was_rolled(step: Step) -> bool:
    """A ruling or a concession cannot be played again on other dice."""
    return any(each.dice for each in step.inputs) and not any(
        each.ruling or each.concedes for each in step.inputs
    )


def _expected(match: Match, step: Step) -> float:
    """The chance after the step on other dice, with the players' own answers wherever they still fit."""
    assert step.start
    run = Run(match.game, match.origin, step.start)
    ahead = Lookahead(match.origin, run, this_step, Random(0))
    # Which windows open depends on the dice, so those that were declined are left to the tactics.
    rolled = next(n for n, each in enumerate(step.inputs) if each.dice)
    answers = [
        each.answer
        for n, each in enumerate(step.inputs)
        if each.answer and (n < rolled or each.answer.option != PASS)
    ]
    first = ahead.chance(answers, 0)
    return fmean([first, *(ahead.chance(answers, future) for future in range(1, STRATA) if ahead.rolled)])


def _headline(frames: tuple[Frame, ...]) -> str:
    """What was done, and the last thing to come of it."""
    events = [frame.event for frame in frames if frame.event]
    attacks = [event for event in events if event.cue and event.cue.kind in ("shot", "strike")]
    deeds = (attacks or [event for event in events if event.cue])[-1:]
    results = [event for event in events if event.tone != "plain" and not event.dice][-1:]
    headings = [event for event in events[-1:] if event.heading]
    return " ".join(dict.fromkeys(event.text for event in deeds + results + headings or events[-1:]))
