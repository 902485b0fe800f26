"""Estimates what each profile is worth, from games between random lists."""

from collections.abc import Iterator
from random import Random
from typing import Final

from msgspec import Struct

from wartable.dice import derive
from wartable.engine.errors import InputError
from wartable.engine.names import count
from wartable.lab.batch import Fixture, Pairing
from wartable.lab.fitting import worths
from wartable.lab.lists import Muster, Recruiter
from wartable.lab.plan import Plan
from wartable.lab.report import Findings, Heading, Sheet, rows
from wartable.lab.runner import Runner
from wartable.lab.statistics import Estimate
from wartable.lab.studies.base import Study

MOST_PAIRINGS: Final = 4000  # further games go round them again, so that memory stays flat
# Lists differ in size, or the games could not tell what a point is worth.
LEAST_SHARE: Final = 0.7
NAMED: Final = 6  # profiles in a sentence of the verdict


class _Trial(Struct):
    pairing: Pairing
    spent: list[float]  # on each profile by the first list, less the second's, as shares of the budget
    points: list[int]  # on each by both
    score: float = 0
    games: int = 0


class FairCosts(Study):
    """The armies give the profiles to price, and the factions and size of the random lists."""

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        self.need(armies=1, bots=1)
        self._recruiters = [Recruiter(self.game, army, plan.house_rules) for army in plan.armies]
        wanted = {unit.profile for each in self._recruiters for unit in each.own.units}
        self._costs: dict[str, int] = {}
        for unit in (unit for each in self._recruiters for unit in each.market):
            if unit.plain and unit.points and unit.profile in wanted:
                self._costs[unit.profile] = min(unit.points, self._costs.get(unit.profile, unit.points))
        if len(self._costs) < 2:
            raise InputError("The armies must hold at least two profiles that cost something.")
        self.title = f"Fair costs of {len(self._costs)} profiles"
        first = self._list(self._recruiters[0], Random(0), "A random list")
        for each in self._recruiters:
            self.try_out(self.pairing(first.army, self._list(each, Random(0), each.own.army.source).army))
        self._trials: list[_Trial] = []

    def _list(self, recruiter: Recruiter, random: Random, name: str) -> Muster:
        made = recruiter.at_random(self._costs, random.uniform(LEAST_SHARE, 1), random, name)
        if not made:
            raise InputError(f"No legal list like {recruiter.own.army.source} was found at random.")
        return made

    def _trial(self, number: int) -> _Trial:
        random = Random(derive("lists", self.plan.seed, number))
        one, other = (
            self._list(random.choice(self._recruiters), random, f"Random list {2 * number + n}")
            for n in (1, 2)
        )
        for made in (one, other):
            self.note("The random lists", made.check)
        pairs = list(zip(one.spent(self._costs), other.spent(self._costs), strict=True))
        budget = self._recruiters[0].budget
        pairing = self.pairing(one.army, other.army, number)
        return _Trial(pairing, [(a - b) / budget for a, b in pairs], [a + b for a, b in pairs])

    def _fixtures(self) -> Iterator[Fixture]:
        for game in range(self.planned):
            lap, number = divmod(game, MOST_PAIRINGS)
            if not lap:
                self._trials.append(self._trial(number))
            yield Fixture(self._trials[number].pairing, lap + number % 2)

    def run(self, runner: Runner) -> None:
        for game, (_, result) in enumerate(runner.play(self._fixtures())):
            if not result.error:
                trial = self._trials[game % MOST_PAIRINGS]
                trial.score += result.score
                trial.games += 1

    def findings(self) -> Findings:
        if not (trials := [trial for trial in self._trials if trial.games]):
            return Findings([], {})
        weights = [sum(points) for points in zip(*(trial.points for trial in trials), strict=True)]
        found = worths(
            [t.spent for t in trials], [t.score for t in trials], [t.games for t in trials], weights
        )
        if not found:
            return Findings(["These games are too few to tell what a point is worth."], {})
        ranked = sorted(zip(self._costs, found, strict=True), key=lambda each: -round(each[1].value, 4))
        columns = (
            Heading("profile", "Profile"),
            Heading("worth", "Worth for its cost", "share", interval=True),
            Heading("cost", "Cost", "whole"),
            Heading("fair", "Fair cost", "decimal", interval=True),
        )
        lines = [
            (name, worth, self._costs[name], Estimate(*(self._costs[name] * share for share in worth)))
            for name, worth in ranked
        ]
        cheap = [name for name, worth in ranked if worth.low > 1]
        dear = [name for name, worth in reversed(ranked) if worth.high < 1]
        verdict = [
            f"{word}: {_some(names)}." for word, names in (("Too cheap", cheap), ("Too dear", dear)) if names
        ]
        note = (
            "For a profile's smallest unit, with no options. The costs of an average list add up as before."
            " About one fairly priced profile in 20 will seem not to be."
        )
        return Findings(
            verdict or ["These games show no profile to be too cheap or too dear."],
            {"costs": Sheet("Fair costs", columns, rows(columns, lines), note, "worth", 1)},
        )


def _some(names: list[str]) -> str:
    return ", ".join(names[:NAMED]) + f" and {count(len(names) - NAMED, 'other')}" * (len(names) > NAMED)
