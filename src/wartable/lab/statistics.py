"""How sure a result is."""

from math import sqrt

Z_95 = 1.959964


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    """The 95% interval for a rate. Unlike the normal one, it holds up near 0 and 1."""
    if not trials:
        return (0.0, 1.0)
    square = Z_95 * Z_95
    centre = (successes + square / 2) / (trials + square)
    spread = Z_95 * sqrt(successes * (trials - successes) / trials + square / 4) / (trials + square)
    return (max(0.0, centre - spread), min(1.0, centre + spread))
