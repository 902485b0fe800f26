"""The finished steps of a match."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from wartable.engine.events import Frame
from wartable.engine.game import AnyGame
from wartable.engine.play import AnyPlay, Dealt
from wartable.engine.state import BaseState
from wartable.engine.step import Input, Mismatch, Run


class Step(Struct):
    """A finished step, which forks share.

    One just played has its `start`, and gets `frames` when somebody asks, so batch play pays nothing for
    them. One read from a record has `frames`, and gets its `start` if undo needs it.
    """

    inputs: tuple[Input, ...]
    start: BaseState | None = None
    frames: tuple[Frame, ...] | None = None
    cited: tuple[str, ...] = ()
    dealt: tuple[Dealt, ...] = ()

    def told(self, game: AnyGame, origin: AnyPlay) -> tuple[Frame, ...]:
        if self.frames is None:
            assert self.start
            self.frames = Run(game, origin, self.start, self.inputs, narrate=True).frames
        return self.frames


def rerun(
    game: AnyGame, origin: AnyPlay, steps: Iterable[tuple[Input, ...]], *, narrate: bool = False
) -> Iterator[Run]:
    """Plays finished steps again from the set-up. Raises `Mismatch`, with the step's number."""
    state = origin.state
    for number, inputs in enumerate(steps, 1):
        try:
            run = Run(game, origin, state, inputs, narrate=narrate)
            if run.waits_for:
                raise Mismatch("the rules ask for more than it holds")
        except Mismatch as error:
            raise Mismatch(f"step {number}: {error}") from None
        yield run
        state = run.play.state
