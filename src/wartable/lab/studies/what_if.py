"""Does one change help the first army against the rest?"""

from collections.abc import Iterator, Sequence
from typing import Final

from msgspec.structs import replace

from wartable.dice import derive
from wartable.engine.errors import InputError, at
from wartable.engine.files import Document
from wartable.engine.names import count, find, fold, one_line
from wartable.engine.schema import overlaid
from wartable.engine.studying import Purchase
from wartable.lab.batch import Fixture
from wartable.lab.lists import Muster, Recruiter, changes, cost, listed
from wartable.lab.plan import Alteration, Plan
from wartable.lab.report import Findings, Heading, Sheet, in_words, rows
from wartable.lab.runner import Runner
from wartable.lab.statistics import Estimate
from wartable.lab.studies.base import Comparison, Study

LOOK_EVERY: Final = 10  # pairs


class WhatIf(Study):
    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        self.need(armies=2, games=2)
        assert plan.change
        self.planned -= plan.games % 2
        self.title = f"What if: {plan.armies[0].source}"
        self._changes: list[str] = []
        with at("The change"):
            armies, house = self._altered(plan.change)
            self._new = [
                replace(self.pairing(armies[0], army, n), house_rules=house)
                for n, army in enumerate(armies[1:])
            ]
            for pairing in self._new:
                self.try_out(pairing)
        self._old = [self.pairing(plan.armies[0], army, n) for n, army in enumerate(plan.armies[1:])]
        for pairing in self._old:
            self.try_out(pairing)
        for army in armies:
            self.note(army.source, self.game.check_army(army, house))
        self._comparison = Comparison(("As it is", "Changed"), plan.armies[1:])

    def _altered(self, change: Alteration) -> tuple[list[Document], Document | None]:
        armies, house = list(self.plan.armies), self.plan.house_rules
        if change.house_rules and (settings := _settings(change.house_rules)):
            house = Document(
                dict(overlaid(house.data if house else {}, change.house_rules.data)),
                "The rules",
                change.house_rules.unread,
            )
            self._changes.append(f"The house rules change: {', '.join(settings)}.")
        if change.army:
            armies[0] = change.army
            self._changes.append(f"{armies[0].source} plays in place of {self.plan.armies[0].source}.")
        spare = self._spare(armies, house) if change.costs else {}
        if change.costs:
            profiles = {unit.profile: unit.profile for a in armies for unit in self.subject.market(a, house)}
            costs = {find(name, profiles, "profile"): points for name, points in change.costs.items()}
            armies, house = self.subject.repriced(armies, house, costs)
            self._changes += (f"{name} costs {count(points, 'point')}." for name, points in costs.items())
        told = len(self._changes)
        if change.remove or change.add:
            armies[0] = self._swapped(armies[0], house, change)
            spare.pop(0, None)
        # A cost matters through what a list can afford.
        for n, points in spare.items():
            recruiter = Recruiter(self.game, armies[n], house)
            armies[n] = self._told(recruiter, recruiter.refitted(points))
        if change.costs and not change.army and len(self._changes) == told:
            self._changes.append("Every list stays as it is, as none must shed a unit or can buy one.")
        if not self._changes:
            raise InputError("Give an army, units to remove or add, costs or house rules.")
        armies[0] = Document(armies[0].data, armies[0].source + " (changed)" * (not change.army))
        return armies, house

    def _spare(self, armies: list[Document], house: Document | None) -> dict[int, int]:
        """The points that each has not spent. One that is already illegal is left as it is."""
        return {
            n: self.subject.budget(army, house) - cost(self.subject.bought(army, house))
            for n, army in enumerate(armies)
            if self.game.check_army(army, house).legal
        }

    def _swapped(self, army: Document, house: Document | None, change: Alteration) -> Document:
        recruiter = Recruiter(self.game, army, house)
        units = list(recruiter.own.units)
        for name in change.remove:
            units.remove(find(name, _by_name(units), f"unit in {army.source} called"))
        units += (find(name, _by_name(recruiter.market), "unit to add") for name in change.add)
        made = recruiter.muster(units)
        if not made.check.legal and (recruiter.own.check.legal or change.costs):
            raise InputError(f"{army.source} would not be legal. {' '.join(made.check.problems)}")
        return self._told(recruiter, made)

    def _told(self, recruiter: Recruiter, made: Muster) -> Document:
        deeds = zip(("gives up", "takes"), changes(recruiter.own.units, made.units), strict=True)
        if words := [f"{verb} {listed(labels)}" for verb, labels in deeds if labels]:
            self._changes.append(f"{made.army.source} {', and '.join(words)}.")
        return made.army

    def _pairs(self) -> Iterator[tuple[int, Fixture, Fixture]]:
        """Opponents and seats are drawn, as stopping at any time needs pairs that are all alike."""
        for n in range(self.planned // 2):
            opponent, seat = divmod(derive("opponent", self.plan.seed, n) % (2 * len(self._old)), 2)
            number = 2 * n + seat
            yield opponent, Fixture(self._old[opponent], number), Fixture(self._new[opponent], number)

    def run(self, runner: Runner) -> None:
        for pairs in self._comparison.play(runner, self._pairs()):
            if pairs % LOOK_EVERY == 0 and self._answer(self._comparison.differences.at_any_time()):
                return

    def _answer(self, effect: Estimate) -> str:
        if effect.low > 0 or effect.high < 0:
            return f"The change {'helps' if effect.low > 0 else 'hurts'} {self.plan.armies[0].source}."
        if max(-effect.low, effect.high) <= self.plan.margin:
            return f"The change makes less than {self.plan.margin:.1%} of difference."
        return ""

    def findings(self) -> Findings:
        differences = self._comparison.differences
        if not differences.seen:
            return Findings(list(self._changes), {})
        effect, pairs = differences.at_any_time(), differences.seen.total()
        answer = self._answer(effect) or "These games do not show whether the change helps."
        columns = (
            Heading("army", "Army"),
            Heading("change", "Change in score", "change", interval=True),
            Heading("pairs", "Pairs", "whole"),
        )
        note = "A pair is two games on one seed. The interval holds wherever the study stops."
        lines = [(self.plan.armies[0].source, effect, pairs)]
        return Findings(
            [f"{answer} Its score moves by {in_words(effect, 'change')}.", " ".join(self._changes)],
            {"effect": Sheet("Effect", columns, rows(columns, lines), note, "change", 0)}
            | self._comparison.tables(),
        )


def _by_name(units: Sequence[Purchase]) -> dict[str, Purchase]:
    """A profile alone names its cheapest unit."""
    dearest_first = sorted(units, key=lambda unit: -unit.points)
    return {unit.profile: unit for unit in dearest_first} | {unit.label: unit for unit in units}


def _settings(house: Document) -> list[str]:
    """A table is too long to spell out."""

    def told(key: str, value: object) -> str:
        if isinstance(value, bool):
            return f"{key} {'on' if value else 'off'}"
        return f"{key} to {value}" if isinstance(value, str | int | float) else key

    given = ((str(key).replace("_", " "), value) for key, value in house.data.items())
    return [one_line(told(key, value)) for key, value in given if fold(key) != "game"]
