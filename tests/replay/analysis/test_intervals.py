import random
from math import comb

import pytest

from civlog.replay.analysis.intervals import chance, difference


@pytest.mark.parametrize("count", [16, 96])
def test_intervals_of_wins_and_losses_cover_95_times_in_100(count):
    found = [chance([1.0] * wins + [0.0] * (count - wins)) for wins in range(count + 1)]
    coverages = [
        sum(
            comb(count, wins) * truth**wins * (1 - truth) ** (count - wins)
            for wins, interval in enumerate(found)
            if interval.low <= truth <= interval.high
        )
        for truth in (n / 50 for n in range(1, 50))
    ]
    assert min(coverages) > 0.92
    assert 0.945 < sum(coverages) / len(coverages) < 0.97


def test_intervals_of_estimates_and_of_their_differences_cover_too():
    generator, chances, gains = random.Random(0), 0, 0
    for _ in range(400):
        luck = [generator.uniform(0.1, 0.7) for _ in range(48)]
        better = [value + generator.uniform(-0.1, 0.2) for value in luck]
        one, gain = chance(luck), difference(better, luck)
        chances += one.low <= 0.4 <= one.high
        gains += gain.low <= 0.05 <= gain.high
        assert gain.high - gain.low < one.high - one.low, "pairing takes the shared luck out"
    assert 0.92 < chances / 400 < 0.99
    assert 0.92 < gains / 400 < 0.99


def test_a_few_equal_results_are_no_certainty():
    won, level = chance([1.0] * 4), difference([0.5] * 4, [0.5] * 4)
    assert won.low < 0.6 < won.value == won.high == 1
    assert level.low < 0 == level.value < level.high
