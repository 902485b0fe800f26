"""Army against army."""

from collections import Counter
from collections.abc import Iterator

from wartable.engine.errors import InputError
from wartable.lab.batch import Fixture, Result
from wartable.lab.plan import Plan
from wartable.lab.report import Findings, Heading, Sheet, Value, in_words, rows
from wartable.lab.runner import Runner
from wartable.lab.statistics import Estimate, Mean, gap, rate
from wartable.lab.studies.base import HALF, Study


class _Unit:
    def __init__(self, name: str, points: int) -> None:
        self.name, self.points = name, points
        self.wounds, self.destroyed, self.left, self.survived = Mean(), Mean(), Mean(), Mean()


class Matchup(Study):
    """It plays the games that `simulate` does for the same seed."""

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        if len(plan.armies) != 2:
            raise InputError("A matchup study needs exactly two armies.")
        self.need(armies=2)
        self._pairing = self.pairing(*plan.armies)
        origin = self.try_out(self._pairing)
        bots = self._pairing.bots
        self._names = [
            army.source + f" ({bot})" * (bots[0] != bots[1])
            for army, bot in zip(plan.armies, bots, strict=True)
        ]
        self.title = " against ".join(self._names)
        self._units = [
            [_Unit(unit.name, unit.points) for unit in self.subject.fielded(origin, seat)] for seat in (0, 1)
        ]
        self._winners, self._rounds, self._endings = Counter[int | None](), Counter[int](), Counter[str]()
        # The first army's, by which army went first and by its own seat.
        self._by_first, self._by_seat = (Mean(), Mean()), (Mean(), Mean())

    def run(self, runner: Runner) -> None:
        for fixture, result in runner.play(Fixture(self._pairing, n) for n in range(self.planned)):
            if not result.error:
                self._add(fixture, result)

    def _add(self, fixture: Fixture, result: Result) -> None:
        self._winners[result.winner] += 1
        self._rounds[result.rounds] += 1
        self._endings[result.ending] += 1
        self._by_seat[fixture.swapped].add(result.score)
        if result.first is not None:
            self._by_first[result.first].add(result.score)
        for units, showings in zip(self._units, result.units, strict=True):
            for unit, showing in zip(units, showings, strict=True):
                unit.wounds.add(showing.wounds)
                unit.destroyed.add(showing.destroyed)
                unit.left.add(showing.left)
                unit.survived.add(showing.left > 0)

    def findings(self) -> Findings:
        if not self._winners:
            return Findings([], {})
        tables = {
            "wins": self._wins(),
            "first-turn": self._split("First turn", self._by_first, ("going first", "going second")),
            "units": self._unit_table(),
            "rounds": self._shares("Length in rounds", Heading("rounds", "Rounds", "whole"), self._lengths()),
            "endings": self._shares("How games end", Heading("ending", "Ending"), self._ending_names()),
        }
        if roles := self.plan.scenario.roles:
            tables["roles"] = self._split("Roles", self._by_seat, (f"as {roles[0]}", f"as {roles[1]}"))
        return Findings(list(self._verdict()), tables)

    def _verdict(self) -> Iterator[str]:
        wins, games = self._winners, self._winners.total()
        leader = int(wins[1] > wins[0])
        share, decided = rate(wins[leader], games), rate(wins[leader], wins[0] + wins[1])
        assert share
        is_clear = decided is not None and decided.low > 0.5
        yield f"{self._names[leader]} wins {in_words(share)} of the games. " + (
            "It is the stronger." if is_clear else "That does not show which army is the stronger."
        )
        first, second = map(_score, self._by_first)
        if first and second:
            advantage = gap(first, second)
            doubt = ", which may be chance" * (advantage.low <= 0 <= advantage.high)
            yield f"Going first changes an army's score by {in_words(advantage, 'change')}{doubt}."
        elif first or second:
            yield f"{self._names[not first]} always went first, so the worth of that cannot be told."
        yield f"A game lasts {sum(n * times for n, times in self._rounds.items()) / games:.1f} rounds."

    def _wins(self) -> Sheet:
        columns = (
            Heading("army", "Winner"),
            Heading("share", "Share", "share", interval=True),
            Heading("games", "Games", "whole"),
        )
        sides = zip((*self._names, "Nobody (a draw)"), (0, 1, None), strict=True)
        lines = [(name, rate(self._winners[n], self._winners.total()), self._winners[n]) for name, n in sides]
        return Sheet("Wins", columns, rows(columns, lines), plot="share", par=0.5)

    def _split(self, title: str, scores: tuple[Mean, Mean], words: tuple[str, str]) -> Sheet:
        columns = (
            Heading("case", "Case"),
            Heading("score", "Score", "share", interval=True),
            Heading("games", "Games", "whole"),
        )
        cases = zip(words, scores, strict=True)
        lines = [(f"{self._names[0]}, {case}", _score(mean), mean.count) for case, mean in cases]
        return Sheet(title, columns, rows(columns, lines), HALF, "score", 0.5)

    def _unit_table(self) -> Sheet:
        columns = (
            Heading("unit", "Unit"),
            Heading("return", "Return on points", "share", interval=True),
            Heading("army", "Army"),
            Heading("points", "Points", "whole"),
            Heading("wounds", "Wounds dealt", "decimal"),
            Heading("destroyed", "Points destroyed", "decimal"),
            Heading("survives", "Survives", "share"),
            Heading("left", "Strength left", "share"),
        )
        lines = [
            (
                u.name,
                _return(u),
                army,
                u.points,
                *(m.value for m in (u.wounds, u.destroyed, u.survived, u.left)),
            )
            for army, units in zip(self._names, self._units, strict=True)
            for u in units
        ]
        units = [unit for side in self._units for unit in side]
        usual = round(sum(u.destroyed.value for u in units) / max(sum(u.points for u in units), 1), 2)
        note = (
            "Means for one game. Return is the enemy points that a unit destroys, over its own, and averages"
            f" {usual:.0%}. It leaves out all else that a unit does, such as taking objectives."
        )
        return Sheet("Units", columns, rows(columns, lines), note, "return", usual, group="army")

    def _lengths(self) -> list[tuple[Value, int]]:
        return [(n, self._rounds[n]) for n in range(min(self._rounds), max(self._rounds) + 1)]

    def _ending_names(self) -> list[tuple[Value, int]]:
        rules = self.game.rules
        return [(rules[id].name if id in rules else id, n) for id, n in self._endings.most_common()]

    def _shares(self, title: str, first: Heading, counts: list[tuple[Value, int]]) -> Sheet:
        columns = (first, Heading("share", "Share", "share"), Heading("games", "Games", "whole"))
        lines = [(name, n / self._winners.total(), n) for name, n in counts]
        return Sheet(title, columns, rows(columns, lines), plot="share")


def _score(mean: Mean) -> Estimate | None:
    return rate(mean.value * mean.count, mean.count)


def _return(unit: _Unit) -> Estimate | None:
    if not unit.points or unit.destroyed.count < 2:
        return None
    value, margin = unit.destroyed.value / unit.points, unit.destroyed.margin / unit.points
    return Estimate(value, max(value - margin, 0.0), value + margin)
