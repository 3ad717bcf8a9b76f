"""Intervals for means of rollouts, whose values may be wins and losses or anything between.

Each adds a few imagined rollouts at the extremes, after Agresti and Coull, and Agresti and Min.
So a run of equal results never passes for certainty. Estimates vary far less than wins and losses
do, so the imagined rollouts weigh less among them.
"""

import math
from collections.abc import Sequence
from typing import Final

from msgspec import Struct

Z_95: Final = 1.96
_WEIGHT_AMONG_ESTIMATES: Final = 0.15


class Interval(Struct, frozen=True):
    value: float
    low: float
    high: float


def chance(values: Sequence[float]) -> Interval:
    """Of values from 0 to 1."""
    weight = _weight(values) * Z_95**2 / 2
    return _interval(values, {0: weight, 1: weight}, Z_95)


def difference(values: Sequence[float], others: Sequence[float], z: float = Z_95) -> Interval:
    """Of values that are paired by their luck."""
    gains = [value - other for value, other in zip(values, others, strict=True)]
    weight = _weight([*values, *others])
    return _interval(gains, {-1: weight / 2, 0: weight, 1: weight / 2}, z)


def _weight(values: Sequence[float]) -> float:
    return max(_WEIGHT_AMONG_ESTIMATES, sum(value in (0, 1) for value in values) / len(values))


def _interval(values: Sequence[float], imagined: dict[int, float], z: float) -> Interval:
    weighted = [*((value, 1.0) for value in values), *imagined.items()]
    count = sum(weight for _, weight in weighted)
    centre = sum(value * weight for value, weight in weighted) / count
    margin = (
        z * math.sqrt(sum(weight * (value - centre) ** 2 for value, weight in weighted)) / count
    )
    mean = math.fsum(values) / len(values)
    low, high = max(min(imagined), centre - margin), min(max(imagined), centre + margin)
    return Interval(mean, float(min(low, mean)), float(max(high, mean)))
