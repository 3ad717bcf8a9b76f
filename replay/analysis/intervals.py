"""Intervals for the results of rollouts: 1 for a win, 0 for a loss, or a share of a win.

`error` is how often an interval may miss the truth. A share is counted as a part of a win and a
part of a loss, which overstates its variance and so widens the interval.
"""

import math
from collections.abc import Callable, Sequence
from statistics import NormalDist, fmean
from typing import Final

from msgspec import Struct

ERROR: Final = 0.05
_HALVINGS: Final = 30
_NEGLIGIBLE: Final = 1e-12


class Interval(Struct, frozen=True):
    value: float
    low: float
    high: float


def chance(values: Sequence[float], error: float = ERROR) -> Interval:
    """Clopper and Pearson's exact interval."""
    count, wins = len(values), math.fsum(values)
    low = _least_chance(math.floor(wins), count, error / 2)
    high = 1 - _least_chance(math.floor(count - wins), count, error / 2)
    return Interval(wins / count, low, high)


def difference(values: Sequence[float], others: Sequence[float], error: float = ERROR) -> Interval:
    """Of values that are paired by their luck: Tango's score interval, corrected for continuity."""
    changes = [value - other for value, other in zip(values, others, strict=True)]
    gains = math.fsum(change for change in changes if change > 0)
    losses = math.fsum(-change for change in changes if change < 0)
    count, z = len(changes), NormalDist().inv_cdf(1 - error / 2)
    low = _least_difference(gains, losses, count, z)
    high = 0 - _least_difference(losses, gains, count, z)
    return Interval(fmean(changes), low, high)


def _least_chance(wins: int, count: int, error: float) -> float:
    return _bound(0, wins / count, lambda p: _tail(wins, count, p) < error) if wins else 0.0


def _tail(wins: int, count: int, p: float) -> float:
    """The chance of at least so many wins, where `p` is at most their share."""
    log_ways = math.lgamma(count + 1) - math.lgamma(wins + 1) - math.lgamma(count - wins + 1)
    term = math.exp(log_ways + wins * math.log(p) + (count - wins) * math.log1p(-p))
    total = 0.0
    while term > _NEGLIGIBLE:
        total += term
        term *= (count - wins) / (wins + 1) * p / (1 - p)
        wins += 1
    return total


def _least_difference(gains: float, losses: float, count: int, z: float) -> float:
    def is_too_low(truth: float) -> bool:
        b = (2 * count - gains + losses) * truth - gains - losses
        root = math.sqrt(max(0, b * b + 8 * count * losses * truth * (1 - truth)))
        likeliest_loss = (root - b) / (4 * count)
        variance = count * max(0, 2 * likeliest_loss + truth * (1 - truth))
        return gains - losses - count * truth - 1 > z * math.sqrt(variance)

    return _bound(-1, (gains - losses) / count, is_too_low)


def _bound(low: float, high: float, is_too_low: Callable[[float], bool]) -> float:
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        low, high = (middle, high) if is_too_low(middle) else (low, middle)
    return float(low)
