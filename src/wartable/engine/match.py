"""A game in progress."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any

from wartable.dice import DiceStream
from wartable.engine import rulings, secrecy
from wartable.engine.decisions import Answer, Decision
from wartable.engine.errors import IllegalAnswer, InputError
from wartable.engine.files import FilePath, write_bytes
from wartable.engine.flow import Roll
from wartable.engine.game import AnyGame, load_game
from wartable.engine.history import Step, rerun
from wartable.engine.lazy import cached_property
from wartable.engine.play import AnyPlay
from wartable.engine.scene import Scene
from wartable.engine.schema import check_seed
from wartable.engine.state import BaseState, Outcome, Ruling
from wartable.engine.step import Input, Mismatch, Run, Source
from wartable.engine.view import View


class Match:
    """Make one with `wartable.new_match` or `wartable.load`. Only what the docs list is public."""

    _forked_at: tuple[BaseState, tuple[Input, ...]]

    def __init__(
        self,
        game: AnyGame,
        origin: AnyPlay,
        dice: DiceStream,
        manual: bool = False,
        steps: tuple[Step, ...] = (),
        start: BaseState | None = None,
        inputs: tuple[Input, ...] = (),
    ) -> None:
        self.game, self.origin, self.dice, self.manual, self.steps = game, origin, dice, manual, steps
        # A match resumed under newer rules keeps its old number, as its early steps will not verify.
        self.rules_version = game.versions.rules
        self.notice: str | None = None  # something to tell the player about how it was loaded
        self._narrates = False
        self.run = self._run_from(start or origin.state, inputs)
        self._rolled = self._count_dice()
        self._play_on()

    @cached_property
    def run(self) -> Run:
        """A fork takes up its step only when it is first used. Every other match sets this."""
        return self._run_from(*self._forked_at)

    @property
    def outcome(self) -> Outcome | None:
        return self.run.start.outcome

    @property
    def over(self) -> bool:
        return self.run.start.outcome is not None

    @property
    def winner(self) -> int | None:
        return self.outcome.winner if self.outcome else None

    @property
    def decision(self) -> Decision | None:
        """What is being asked, or None once the match is over."""
        return None if self.over else self.run.question.decision

    @property
    def decisions(self) -> int:
        """How many decisions have been answered."""
        return len([e for e in self.inputs() if e.by != "stream" and not (e.ruling or e.concedes)])

    def view(self) -> View:
        """What the seat being asked may know."""
        return View(self.origin, self.steps, self.run)

    def scene(self, seat: int | None = None) -> Scene:
        if seat not in (0, 1, None):
            raise InputError("A seat is 0, 1, or None for a spectator.")
        return self.game.scene(secrecy.in_public(self.origin, self.run).play, seat)

    def apply(self, answer: Answer) -> None:
        """Plays on to the next decision. Raises `IllegalAnswer`, and changes nothing, if it is refused."""
        self.take(answer, "seat")

    def take(self, answer: Answer, by: Source) -> None:
        run = self.run
        offer, answer = run.question.accept(answer)
        if type(roll := run.waits_for) is Roll:
            self._roll(roll, answer.dice, by)
        else:
            run.answer(offer, answer, by)
        self._play_on()

    def overrule(self, ruling: Ruling, seat: int) -> None:
        """Makes a table ruling. Raises `IllegalAnswer`, and changes nothing, if it cannot be made."""
        _ = self.run.question  # refuses once the game is over
        ruling = rulings.well_formed(ruling)
        if refusal := rulings.check(self.game.rulings, self.run.play, ruling):
            raise IllegalAnswer(refusal)
        entry = Input(seat, rulings.TABLE_RULING, ruling=ruling)
        if self.run.inputs:
            self.run.rule(entry)
        else:
            self.run = self._run_from(self.run.start, (entry,))
        self._play_on()

    def concede(self, seat: int) -> None:
        _ = self.run.question  # refuses once the game is over
        # Secret answers go, or the record would show them to a player who may yet take this back.
        self.run = secrecy.in_public(self.origin, self.run, narrate=self._narrates)
        self.run.concede(seat)
        self._play_on()

    def narrate(self) -> None:
        """Makes frames as it is played from now on, which is cheaper if they will all be wanted."""
        self._narrates = True
        self.run = self._run_from(self.run.start, self.run.inputs)

    def set_manual(self, manual: bool) -> None:
        self.manual = manual
        self._play_on()

    def fork(self, seed: int | None = None) -> "Match":
        """An independent copy, with the same dice to come unless `seed` gives it others."""
        twin = object.__new__(Match)
        twin.__dict__.update(self.__dict__)
        twin._narrates = False
        if run := twin.__dict__.pop("run", None):
            twin._forked_at = (run.start, run.inputs)
        if seed is not None:
            twin.dice = DiceStream.seeded(check_seed(seed))
        return twin

    def undo(self) -> None:
        """Takes back the last answer and what followed, the dice stream included."""
        self.take_back(lambda entry: entry.by != "stream")

    def take_back(self, is_the_one: Callable[[Input], bool]) -> tuple[Input, ...]:
        """Returns to just before the last input that passes a test, and gives all that was removed."""
        logs = [*(step.inputs for step in self.steps), self.run.inputs]
        places = ((n, k) for n in reversed(range(len(logs))) for k in reversed(range(len(logs[n]))))
        found = next(((n, k) for n, k in places if is_the_one(logs[n][k])), None)
        if found is None:
            raise InputError("There is nothing to undo.")
        n, k = found
        start = self.run.start if n == len(self.steps) else self.start_of(n)
        self.steps, self.run = self.steps[:n], self._run_from(start, logs[n][:k])
        self._rolled = self._count_dice()
        self._play_on()
        return (*logs[n][k:], *(entry for log in logs[n + 1 :] for entry in log))

    def save(self, path: FilePath) -> None:
        """Writes the whole match, with its dice to come, as a record."""
        from wartable.engine.record import encode, record_of  # record.py builds matches

        write_bytes(path, encode(record_of(self)))

    def inputs(self) -> Iterator[Input]:
        return chain(*[step.inputs for step in self.steps], self.run.inputs)

    def rules_used(self) -> Counter[str]:
        """Counts only what has been played since the match was made or loaded."""
        return Counter(chain.from_iterable(step.cited for step in self.steps))

    def _run_from(self, start: BaseState, inputs: tuple[Input, ...] = ()) -> Run:
        return Run(self.game, self.origin, start, inputs, narrate=self._narrates)

    def _play_on(self) -> None:
        run = self.run
        while not run.start.outcome:
            if (wanted := run.waits_for) is None:
                frames = run.frames if self._narrates else None
                cited, dealt = tuple(run.play.cited), tuple(run.play.dealt)
                self.steps += (Step(run.inputs, run.start, frames, cited, dealt),)
                self.run = run = self._run_from(run.play.state)
            elif type(wanted) is Roll and not self.manual:
                self._roll(wanted, (), "stream")
            else:
                return

    def _roll(self, roll: Roll, typed: tuple[int, ...], by: Source) -> None:
        faces = typed or self.dice.faces(self._rolled, roll.count, roll.sides)
        self._rolled += roll.count
        self.run.roll(Input(roll.seat, roll.rule, None, faces, None, by))

    def _count_dice(self) -> int:
        return sum(len(entry.dice) for entry in self.inputs())

    def start_of(self, number: int) -> BaseState:
        """The state at the start of a finished step."""
        if self.steps[number].start is None:
            try:
                runs = list(rerun(self.game, self.origin, (step.inputs for step in self.steps)))
            except Mismatch:
                runs = []
            if not runs or runs[-1].play.state != self.run.start:
                raise InputError("That was played under other rules, so its earlier positions are lost.")
            for step, run in zip(self.steps, runs, strict=True):
                step.start = run.start
        start = self.steps[number].start
        assert start
        return start

    def __reduce__(self) -> tuple[Any, ...]:
        position = (self.dice, self.manual, self.steps, self.run.start, self.run.inputs)
        return _unpickle, (self.game.id, self.origin.setup, *position)

    def __repr__(self) -> str:
        first, second = self.origin.setup.sides
        return f"<Match {self.game.id}: {first} against {second}, {'over' if self.over else 'in play'}>"


def _unpickle(game_id: str, setup: object, *position: Any) -> Match:
    game = load_game(game_id)
    return Match(game, game.begin(setup), *position)
