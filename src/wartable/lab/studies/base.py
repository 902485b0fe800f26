"""What every study shares."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from itertools import tee
from typing import Final

from wartable.dice import derive
from wartable.engine.errors import InputError
from wartable.engine.files import Document
from wartable.engine.game import ArmyCheck, load_game
from wartable.engine.play import AnyPlay
from wartable.lab.batch import Fixture, Pairing, edition_of
from wartable.lab.plan import Plan
from wartable.lab.report import Findings, Heading, Report, Sheet, rows, warnings_of
from wartable.lab.runner import Runner
from wartable.lab.statistics import Differences, rate

HALF: Final = "A draw scores half a win."


class Study(ABC):
    """It asks for the same games in the same order whenever it is run, which is all that resuming needs."""

    title: str

    def __init__(self, plan: Plan) -> None:
        self.plan, self.game = plan, load_game(plan.game)
        self.subject = self.game.lab()
        self.planned = plan.games  # the most that it will play
        self._manual: dict[str, dict[str, None]] = {}
        self._warnings: dict[str, None] = {}
        for army in plan.armies:
            self.note(army.source, self.game.check_army(army, plan.house_rules))

    @abstractmethod
    def run(self, runner: Runner) -> None: ...

    @abstractmethod
    def findings(self) -> Findings:
        """From the games so far."""

    def report(self, runner: Runner) -> Report:
        found, house = self.findings(), ", with house rules" * bool(self.plan.house_rules)
        return Report(
            game=self.plan.game,
            kind=self.plan.kind,
            title=self.title,
            verdict=found.verdict,
            tables=found.tables,
            army=found.army,
            games=runner.games,
            errors=runner.errors,
            failures=list(runner.failures),
            seconds=runner.seconds,
            bots=list(self.plan.bots),
            not_applied={army: list(rules) for army, rules in self._manual.items() if rules},
            setting=f"Scenario: {self.plan.scenario.name}{house}. Seed: {self.plan.seed}.",
            warnings=list(self._warnings),
        )

    def note(self, name: str, check: ArmyCheck) -> None:
        """Of a list that plays."""
        self._manual.setdefault(name, {}).update(dict.fromkeys(check.manual))
        self._warnings |= dict.fromkeys(warnings_of(name, check))

    def pairing(
        self, first: Document, second: Document, *series: object, bots: tuple[str, str] | None = None
    ) -> Pairing:
        """Pairings of one series share their tables and dice."""
        plan = self.plan
        seed = derive(plan.seed, *series) if series else plan.seed
        players = bots or (plan.bots[0], plan.bots[-1])
        edition = edition_of(plan.game)
        return Pairing(
            plan.game, edition, (first, second), players, plan.scenario, plan.house_rules, seed, studied=True
        )

    def try_out(self, pairing: Pairing) -> AnyPlay:
        """Refuses armies that cannot meet."""
        play: AnyPlay = self.game.begin(
            self.game.set_up(pairing.scenario, pairing.armies, pairing.house_rules, 0)
        )
        return play

    def need(self, *, armies: int, bots: int = 2, games: int = 1) -> None:
        """At least so many armies and games, and at most so many bots."""
        plan = self.plan
        if len(plan.armies) < armies:
            raise InputError(f"A {plan.kind} study needs at least {armies} armies.")
        if len(plan.bots) > bots:
            each = "one bot" if bots == 1 else "one bot, or one for the first army and one for the rest"
            raise InputError(f"A {plan.kind} study takes {each}.")
        if plan.games < games:
            raise InputError(f"This {plan.kind} study needs at least {games} games.")


class Comparison:
    """Two lists or sets of rules, each played on the same seeds against a field."""

    def __init__(self, names: tuple[str, str], field: Iterable[Document]) -> None:
        self.differences = Differences()
        self._names, self._field = names, [army.source for army in field]
        self._pairs = [0] * len(self._field)
        self._scores = [[0.0, 0.0] for _ in self._field]

    def play(self, runner: Runner, pairs: Iterable[tuple[int, Fixture, Fixture]]) -> Iterator[int]:
        """Each pair has its opponent's number. Yields the count of pairs after each that does not fail."""
        ahead, behind = tee(pairs)
        results = runner.play(fixture for _, *both in ahead for fixture in both)
        for (opponent, _, _), (_, old), (_, new) in zip(behind, results, results, strict=True):
            if not (old.error or new.error):
                self._pairs[opponent] += 1
                self._scores[opponent][0] += old.score
                self._scores[opponent][1] += new.score
                self.differences.seen[new.score - old.score] += 1
                yield sum(self._pairs)

    def tables(self) -> dict[str, Sheet]:
        pairs = sum(self._pairs)
        overall = (
            Heading("version", "Version"),
            Heading("score", "Score", "share", interval=True),
            Heading("games", "Games", "whole"),
        )
        lines = [
            (name, rate(sum(scores[n] for scores in self._scores), pairs), pairs)
            for n, name in enumerate(self._names)
        ]
        apart = (
            Heading("opponent", "Opponent"),
            Heading("change", "Change", "change"),
            Heading("before", self._names[0], "share"),
            Heading("after", self._names[1], "share"),
            Heading("pairs", "Pairs", "whole"),
        )
        each = [
            (name, (new - old) / n, old / n, new / n, n)
            for name, (old, new), n in zip(self._field, self._scores, self._pairs, strict=True)
            if n
        ]
        return {
            "scores": Sheet("Against the field", overall, rows(overall, lines), HALF, "score", 0.5),
            "opponents": Sheet("By opponent", apart, rows(apart, each), "", "change", 0),
        }
