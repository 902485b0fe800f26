"""How sure a result is."""

from collections import Counter
from math import exp, log, sqrt
from typing import Final, NamedTuple

Z_95: Final = 1.959964
_STAKES: Final = (0.02, 0.05, 0.1, 0.2, 0.35, 0.55, 0.8)
_RICH: Final = 40  # a fair game multiplies a stake by this at most once in 40: 2.5% on each side


class Estimate(NamedTuple):
    """With its 95% interval."""

    value: float
    low: float
    high: float


def wilson_interval(successes: float, trials: int) -> tuple[float, float]:
    """The 95% interval for a rate. Unlike the normal one, it holds up near 0 and 1."""
    if not trials:
        return (0.0, 1.0)
    square = Z_95 * Z_95
    centre = (successes + square / 2) / (trials + square)
    spread = Z_95 * sqrt(successes * (trials - successes) / trials + square / 4) / (trials + square)
    return (max(0.0, centre - spread), min(1.0, centre + spread))


def rate(successes: float, trials: int) -> Estimate | None:
    """If draws count as halves, the interval is a little wider than it need be."""
    return Estimate(successes / trials, *wilson_interval(successes, trials)) if trials else None


def gap(one: Estimate, other: Estimate) -> Estimate:
    """Between two independent rates, by Newcombe's method."""
    value = one.value - other.value
    below = sqrt((one.value - one.low) ** 2 + (other.high - other.value) ** 2)
    above = sqrt((one.high - one.value) ** 2 + (other.value - other.low) ** 2)
    return Estimate(value, value - below, value + above)


class Mean:
    """Of a stream of numbers, none of which is kept."""

    def __init__(self) -> None:
        self.count, self.value, self._squares = 0, 0.0, 0.0

    def add(self, number: float) -> None:
        self.count += 1
        step = number - self.value
        self.value += step / self.count
        self._squares += step * (number - self.value)

    @property
    def margin(self) -> float:
        """Half of Student's interval, with his t from a series. It needs two numbers."""
        freedom = self.count - 1
        t = sum(term / freedom**n for n, term in enumerate((Z_95, 2.372, 2.822, 2.556, 1.590)))
        return t * sqrt(self._squares / freedom / self.count)


class Differences:
    """Between the scores of two games on one seed, so each is from -1 to 1."""

    def __init__(self) -> None:
        self.seen = Counter[float]()

    @property
    def mean(self) -> float:
        return sum(each * times for each, times in self.seen.items()) / max(self.seen.total(), 1)

    def at_the_end(self) -> Estimate:
        """For a number of pairs that was fixed beforehand. Two made-up pairs keep it honest for a few."""
        seen = [*self.seen.items(), (-1, 0.5), (0, 1), (1, 0.5)]
        pairs = sum(times for _, times in seen)
        centre = sum(each * times for each, times in seen) / pairs
        margin = Z_95 * sqrt(sum(times * (each - centre) ** 2 for each, times in seen)) / pairs
        return Estimate(self.mean, max(centre - margin, -1), min(centre + margin, 1))

    def at_any_time(self) -> Estimate:
        """A confidence sequence: 95% of the time it holds the true mean however often it is looked at.

        A mean is ruled out once gamblers who bet against it, at odds that it would make fair, are rich.
        By Ville's inequality that seldom happens to the true one.
        """
        return Estimate(self.mean, self._bound(1), -self._bound(-1))

    def _bound(self, sign: int) -> float:
        low, high = -1.0, sign * self.mean
        while high - low > 1e-4:
            middle = (low + high) / 2
            low, high = (middle, high) if self._is_too_low(middle, sign) else (low, middle)
        return low

    def _is_too_low(self, mean: float, sign: int) -> bool:
        logs = (
            sum(n * log(1 + stake * (sign * each - mean) / (1 + mean)) for each, n in self.seen.items())
            for stake in _STAKES
        )
        return sum(exp(min(each, 50)) for each in logs) / len(_STAKES) >= _RICH
