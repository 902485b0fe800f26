"""Every army against every other, or every bot."""

from collections.abc import Iterator
from itertools import combinations, islice
from itertools import count as laps

from wartable.engine.errors import InputError
from wartable.lab.batch import Fixture, Pairing
from wartable.lab.fitting import AVERAGE_RATING, ratings
from wartable.lab.plan import Plan
from wartable.lab.report import Findings, Heading, Sheet, in_words, rows
from wartable.lab.runner import Runner
from wartable.lab.statistics import Estimate, rate
from wartable.lab.studies.base import HALF, Study

Meeting = tuple[int, int]


class RoundRobin(Study):
    """With several bots, they are the entrants, and each game is a mirror match of one of the armies."""

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        self._of_bots = len(plan.bots) > 1
        self._names = list(plan.bots) if self._of_bots else [army.source for army in plan.armies]
        if len(set(self._names)) < max(len(self._names), 2):
            raise InputError(
                "A round robin needs at least two armies and one bot, or several different bots."
            )
        self.title = f"Round robin of {len(self._names)} {'bots' if self._of_bots else 'armies'}"
        meetings = list(combinations(range(len(self._names)), 2))
        self._lap = [(meeting, pairing) for meeting in meetings for pairing in self._pairings(*meeting)]
        self.need(armies=1, bots=len(plan.bots), games=2 * len(self._lap))
        self.planned -= plan.games % (2 * len(self._lap))  # so that every pair has both seats equally
        for army in plan.armies:
            self.try_out(self.pairing(army if self._of_bots else plan.armies[0], army))
        self._meetings: dict[Meeting, tuple[float, int]] = {}

    def _pairings(self, one: int, other: int) -> Iterator[Pairing]:
        armies, bots = self.plan.armies, self.plan.bots
        if self._of_bots:
            for n, army in enumerate(armies):
                yield self.pairing(army, army, one, other, n, bots=(bots[one], bots[other]))
        else:
            yield self.pairing(armies[one], armies[other], one, other)

    def run(self, runner: Runner) -> None:
        fixtures = (Fixture(pairing, lap) for lap in laps() for _, pairing in self._lap)
        for n, (_, result) in enumerate(runner.play(islice(fixtures, self.planned))):
            if not result.error:
                meeting = self._lap[n % len(self._lap)][0]
                score, games = self._meetings.get(meeting, (0.0, 0))
                self._meetings[meeting] = (score + result.score, games + 1)

    def _against(self, one: int, other: int) -> tuple[float, int]:
        score, games = self._meetings.get((min(one, other), max(one, other)), (0.0, 0))
        return (score if one < other else games - score), games

    def findings(self) -> Findings:
        if not self._meetings:
            return Findings([], {})
        names, rated = self._names, ratings(len(self._names), self._meetings)
        seen = {n for meeting in self._meetings for n in meeting}
        order = sorted(range(len(names)), key=lambda n: (n not in seen, -round(rated[n].value, 4)))
        met = {n: [self._against(n, other) for other in order] for n in order}
        games = {n: sum(played for _, played in met[n]) for n in order}
        scores = {n: rate(sum(score for score, _ in met[n]), games[n]) for n in order}
        entrant = Heading("name", "Bot" if self._of_bots else "Army")
        columns = (
            entrant,
            Heading("rating", "Rating", "whole", interval=True),
            Heading("score", "Score", "share", interval=True),
            Heading("games", "Games", "whole"),
        )
        standings = rows(
            columns, ((names[n], rated[n] if n in seen else None, scores[n], games[n]) for n in order)
        )
        across = (entrant, *(Heading(f"against {names[n]}", names[n], "share") for n in order))
        grid = rows(across, ((names[n], *(won / of if of else None for won, of in met[n])) for n in order))
        note = f"A lead of 100 in rating means a score of about 64%. {HALF}"
        return Findings(
            _verdict([(names[n], score) for n in order if (score := scores[n])]),
            {
                "ratings": Sheet("Ratings", columns, standings, note, "rating", AVERAGE_RATING),
                "meetings": Sheet("Head to head", across, grid, "Each row's score.", par=0.5, heat=True),
            },
        )


def _verdict(ranked: list[tuple[str, Estimate]]) -> list[str]:
    (first, best), (second, next_best), (last, worst) = ranked[0], ranked[1], ranked[-1]
    if best.value == next_best.value:
        lead = f"{first} is level with {second} at the top, with a score of {in_words(best)}."
    else:
        doubt = f" Its lead over {second} may be chance." * (best.low <= next_best.high)
        lead = f"{first} leads, with a score of {in_words(best)}.{doubt}"
    if worst.value == best.value:
        return [lead]
    place = "joint last" if worst.value == ranked[-2][1].value else "last"
    return [lead, f"{last} is {place}, with a score of {in_words(worst)}."]
