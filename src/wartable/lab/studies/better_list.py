"""Looks for a list that does better against the field than the first army does."""

from collections.abc import Iterator
from math import sqrt
from random import Random
from typing import Final

from wartable.dice import derive
from wartable.engine.errors import InputError
from wartable.lab.batch import Fixture, Pairing
from wartable.lab.fitting import promise
from wartable.lab.lists import Muster, Recruiter, changes, listed
from wartable.lab.plan import Plan
from wartable.lab.report import Findings, Heading, Sheet, Value, in_words, rows
from wartable.lab.runner import Runner
from wartable.lab.studies.base import Comparison, Study

CONFIRMING: Final = 0.3  # of the games
LEAST_GAMES: Final = 24
MOST_STAGES: Final = 16
STAGE_SCALE: Final = 60  # n stages need this many games, times the square of n
MOST_HALVINGS: Final = 5  # so a stage has up to 32 lists
SIFTED: Final = 6  # variations made for each one that races
GAMES_FOR_A_LIST: Final = 2  # in a first heat; many lists with few games each beat the reverse


class BetterList(Study):
    """Each stage races the best list so far against variations of it, dropping the worse half each heat.

    A winner owes some of its score to luck, so only the fresh games that follow are evidence.
    """

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        self.need(armies=2, games=LEAST_GAMES)
        own, *self._field = plan.armies
        self.title = f"A better list than {own.source}"
        self._recruiter = Recruiter(self.game, own, plan.house_rules)
        self._best = self._recruiter.own
        if not self._best.check.legal:
            raise InputError(f"{own.source} is not legal. {' '.join(self._best.check.problems)}")
        for army in self._field:
            self.try_out(self.pairing(own, army))
        self._pairs = int(plan.games * CONFIRMING / 2)
        searching = plan.games - 2 * self._pairs
        self._stages = min(max(int(sqrt(searching / STAGE_SCALE)), 1), MOST_STAGES)
        each = searching // self._stages
        sizes = range(2, MOST_HALVINGS + 1)
        self._heats = max((n for n in sizes if n * 2**n * GAMES_FOR_A_LIST <= each), default=2)
        self._heat_games = each // self._heats // 2**self._heats * 2**self._heats
        self.planned = self._stages * self._heats * self._heat_games + 2 * self._pairs
        self._tried = 0
        self._profiles = list(dict.fromkeys(unit.profile for unit in self._recruiter.market))
        # For each list that has raced: its shares of the budget, and its score and games.
        self._spent: list[list[float]] = []
        self._results: list[tuple[float, int]] = []
        self._history: list[tuple[Value, ...]] = []
        self._comparison = Comparison((own.source, "The list found"), self._field)

    def run(self, runner: Runner) -> None:
        for stage in range(1, self._stages + 1):
            self._race(runner, stage)
        if self._is_new():
            for _ in self._comparison.play(runner, self._confirming()):
                pass

    def _is_new(self) -> bool:
        return self._best.labels != self._recruiter.own.labels

    def _race(self, runner: Runner, stage: int) -> None:
        lists, played = [self._best, *self._variations(stage)], 0
        scores, counts, alive = [0.0] * len(lists), [0] * len(lists), list(range(len(lists)))
        start = (stage - 1) * GAMES_FOR_A_LIST  # so that short first heats still go round the whole field

        def mean(n: int) -> float:
            return scores[n] / counts[n] if counts[n] else -1

        while len(alive) > 1:
            games = range(played, played + self._heat_games // 2 ** (len(alive) - 1).bit_length())
            series = {n: self._series(lists[n], "search", stage) for n in alive}
            fixtures = (self._fixture(series[n], start + game)[1] for game in games for n in alive)
            for k, (_, result) in enumerate(runner.play(fixtures)):
                if not result.error:
                    scores[alive[k % len(alive)]] += result.score
                    counts[alive[k % len(alive)]] += 1
            # The sort is stable, so the holder keeps its place in a tie.
            alive, played = (
                sorted(sorted(alive), key=lambda n: -mean(n))[: (len(alive) + 1) // 2],
                games.stop,
            )
        self._spent += map(self._shares, lists)
        self._results += zip(scores, counts, strict=True)
        gone, bought = map(listed, changes(self._best.units, lists[alive[0]].units))
        self._history.append((stage, gone, bought, mean(alive[0]) if counts[alive[0]] else None, len(lists)))
        self._best = lists[alive[0]]

    def _variations(self, stage: int) -> list[Muster]:
        """After the first stage, the most promising of many."""
        random, wanted = Random(derive("lists", self.plan.seed, stage)), 2**self._heats - 1
        distinct: dict[tuple[str, ...], Muster] = {}
        for _ in range(wanted * (SIFTED if self._results else 2)):
            if not (made := self._recruiter.varied(self._best.units, random, "A trial list")):
                break
            distinct.setdefault(tuple(made.labels), made)
        found = list(distinct.values())
        if self._results and found:
            hopes = promise(self._spent, self._results, [self._shares(made) for made in found])
            found = [found[n] for n in sorted(range(len(found)), key=lambda n: -hopes[n])]
        return [self._entered(made) for made in found[:wanted]]

    def _entered(self, made: Muster) -> Muster:
        self._tried += 1
        self.note("The lists tried", made.check)
        return self._recruiter.muster(made.units, f"Trial list {self._tried}")

    def _shares(self, made: Muster) -> list[float]:
        return [points / self._recruiter.budget for points in made.spent(self._profiles)]

    def _series(self, made: Muster, *name: object) -> list[Pairing]:
        return [self.pairing(made.army, army, *name, n) for n, army in enumerate(self._field)]

    def _fixture(self, series: list[Pairing], game: int) -> tuple[int, Fixture]:
        lap, opponent = divmod(game, len(series))
        return opponent, Fixture(series[opponent], lap + opponent)

    def _confirming(self) -> Iterator[tuple[int, Fixture, Fixture]]:
        old, new = (self._series(made, "confirm") for made in (self._recruiter.own, self._best))
        for game in range(self._pairs):
            yield *self._fixture(old, game), self._fixture(new, game)[1]

    def findings(self) -> Findings:
        if not self._history:
            return Findings([], {})
        name, tables = self.plan.armies[0].source, {"search": self._search_table()}
        if not self._tried:
            return Findings([f"No legal variation of {name} was found."], tables)
        if not any(games for _, games in self._results):
            return Findings(["Every game failed, so no list could be judged."], tables)
        if not self._is_new():
            return Findings([f"None of the {self._tried} lists tried did better than {name}."], tables)
        army = self._best.army.data | {"name": f"{name[:50]}, revised"}
        gone, bought = map(listed, changes(self._recruiter.own.units, self._best.units))
        swap = f"It gives up {gone or 'nothing'}, and takes {bought or 'nothing'}."
        tables = {"list": self._list_table()} | tables
        differences = self._comparison.differences
        if not differences.seen:
            return Findings(["The best list so far is not yet confirmed.", swap], tables, army)
        gain = differences.at_the_end()
        answer = "is better" if gain.low > 0 else "is worse" if gain.high < 0 else "is not shown to be better"
        verdict = f"On fresh seeds the list found {answer}: its score differs by {in_words(gain, 'change')}."
        return Findings([verdict, swap], self._comparison.tables() | tables, army)

    def _list_table(self) -> Sheet:
        columns = (Heading("unit", "Unit"), Heading("points", "Points", "whole"), Heading("new", "New"))
        _, bought = changes(self._recruiter.own.units, self._best.units)
        lines = []
        for unit, row in reversed(list(zip(self._best.units, self._best.check.units, strict=True))):
            title = self._best.check.leader_title
            label = unit.label + f" ({title})" * (row.leader and title not in unit.label)
            lines.append((label, row.points, "yes" * (bought[unit.label] > 0)))
            bought[unit.label] -= 1
        note = f"{self._best.check.points:,} points in all."
        return Sheet("The list found", columns, rows(columns, reversed(lines)), note)

    def _search_table(self) -> Sheet:
        columns = (
            Heading("stage", "Stage", "whole"),
            Heading("removed", "Gave up"),
            Heading("added", "Took"),
            Heading("score", "Score", "share"),
            Heading("lists", "Lists", "whole"),
        )
        note = "Each stage's winner. These scores flatter, as the lists were picked for them."
        return Sheet("The search", columns, rows(columns, self._history), note)
