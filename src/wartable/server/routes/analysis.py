"""What search makes of a decision, and of a finished game."""

import time
from statistics import fmean
from typing import Annotated, Final

from litestar import Router, post
from litestar.di import NamedDependency
from litestar.params import JSONBody
from msgspec import Meta, Struct

from wartable.bots.review import Passage, passages
from wartable.bots.search import Line, SearchBot
from wartable.server import proposals
from wartable.server.guards import COSTLY
from wartable.server.hall import Hall
from wartable.server.keys import Rights
from wartable.server.messages import Proposal, Turn

SECONDS: Final = 1.5  # that one request may think for
MOST_CHOICES: Final = 3
SCEPTICISM: Final = 4  # the futures that count for as much as the evaluation of where the game stands


class Choice(Struct):
    proposal: Proposal
    chance: float  # of winning


class Reviewing(Turn):
    step: Annotated[int, Meta(ge=0, le=1_000_000)] = 0


class Review(Struct):
    """A long game takes several requests. `next` is the step to ask for, until it is None."""

    passages: list[Passage]
    next: int | None
    steps: int


@post("/{id:str}/choices", status_code=200, sync_to_thread=True, opt=COSTLY)
def choices(
    hall: NamedDependency[Hall], rights: NamedDependency[Rights], data: JSONBody[Turn]
) -> list[Choice]:
    """The best few answers, best first. There are none where the decision is slight."""
    with hall.at(rights, data.serial) as sitting:
        # A copy, so that the player can answer while this thinks.
        view, seed = sitting.view(rights.seats).sample(0).view(), sitting.random().getrandbits(32)
    lines = [line for line in SearchBot(seed, effort=2.0, seconds=SECONDS).lines(view) if line.chances]
    unlike: dict[tuple[str, str], Line] = {}  # two moves for one reason would read the same
    for line in lines:
        unlike.setdefault((line.suggestion.answer.option, line.suggestion.reason), line)
    usual = next((line for line in lines if line.is_usual), None)
    if not usual or len(unlike) < 2:
        return []
    standing = view.standing()

    def choice(line: Line) -> Choice:
        # Lines are played into different numbers of futures, so only their gains compare.
        chance = standing + _trust(usual) * (fmean(usual.chances) - standing)
        chance += _trust(line) * line.gain(usual)[0]
        proposal = proposals.proposal(view, line.suggestion.answer, line.suggestion.reason)
        return Choice(proposal, min(max(chance, 0.0), 1.0))

    return sorted(map(choice, list(unlike.values())[:MOST_CHOICES]), key=lambda each: -each.chance)


def _trust(line: Line) -> float:
    """A few futures are mostly dice, and would make the chance leap from one decision to the next."""
    return 1.0 if line.is_exact else len(line.chances) / (len(line.chances) + SCEPTICISM)


@post("/{id:str}/review", status_code=200, sync_to_thread=True, opt=COSTLY)
def review(hall: NamedDependency[Hall], rights: NamedDependency[Rights], data: JSONBody[Reviewing]) -> Review:
    ends, found = time.monotonic() + SECONDS / 3, []
    with hall.at(rights, data.serial) as sitting:
        steps = len(sitting.match.steps)
        for passage in passages(sitting.match, data.step):
            found.append(passage)
            if time.monotonic() > ends:
                return Review(found, passage.step + 1, steps)
    return Review(found, None, steps)


ROUTER = Router("/matches", route_handlers=[choices, review])
