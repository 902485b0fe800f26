"""Secret choices are asked in turn within one step, and revealed together.

They stay secret until the step ends or calls for dice. Until then everyone sees the table as it stood before
the first of them, and a seat thinks about a copy of the step in which its opponent's are made up.
"""

from itertools import takewhile
from random import Random

from wartable.engine.play import AnyPlay
from wartable.engine.step import Run


def in_public(origin: AnyPlay, run: Run, *, narrate: bool = False) -> Run:
    """The step as far as anybody may see it."""
    if not run.is_secret and (run.play.narrator or not narrate):
        return run
    shown = takewhile(lambda entry: not (entry.secret and run.is_secret), run.inputs)
    return Run(run.game, origin, run.start, shown, narrate=narrate)


def redrawn(origin: AnyPlay, run: Run, seed: int) -> Run:
    """The step as the seat being asked knows it, with its opponent's secret answers drawn at random."""
    if not run.is_secret:
        return run
    seat = run.question.ask.seat
    random = Random(seed)
    twin = Run(run.game, origin, run.start)

    def guess() -> None:
        while twin.is_secret and twin.question.ask.seat != seat:
            offer = random.choice(list(twin.question.offers.values()))
            twin.answer(*twin.question.accept(offer.sample(random)), "proxy")

    for entry in run.inputs:
        if entry.seat == seat or not entry.secret:
            guess()
            twin.feed(entry)
    guess()
    return twin
