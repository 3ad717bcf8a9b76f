"""How often an interval misses, summed exactly over every outcome."""

from itertools import product
from math import comb

import pytest

from civlog.replay.analysis.intervals import chance, difference


@pytest.mark.parametrize("count", [2, 16, 96])
def test_a_chances_interval_misses_at_most_5_times_in_100(count):
    found = [chance([1.0] * wins + [0.0] * (count - wins)) for wins in range(count + 1)]
    for truth in (n / 200 for n in range(201)):
        missed = sum(
            comb(count, wins) * truth**wins * (1 - truth) ** (count - wins)
            for wins, interval in enumerate(found)
            if not interval.low <= truth <= interval.high
        )
        assert missed <= 0.05


@pytest.mark.parametrize("count", [2, 4, 16, 40])
def test_a_differences_interval_misses_at_most_5_times_in_100(count):
    found = {
        (up, down): difference([1] * up + [0] * (count - up), [0] * (count - down) + [1] * down)
        for up in range(count + 1)
        for down in range(count + 1 - up)
    }
    for gain, loss in product((0, 0.02, 0.1, 0.25, 0.5, 0.75, 0.9), repeat=2):
        if gain + loss <= 1:
            missed = sum(
                comb(count, up)
                * comb(count - up, down)
                * (gain**up * loss**down * (1 - gain - loss) ** (count - up - down))
                for (up, down), interval in found.items()
                if not interval.low <= gain - loss <= interval.high
            )
            assert missed <= 0.05


def test_a_run_of_wins_has_the_bound_at_which_it_happens_once_in_40():
    won = chance([1.0] * 10)
    assert (won.low**10, won.value, won.high) == pytest.approx((0.025, 1, 1))


def test_a_difference_is_clear_when_the_sign_test_finds_it_so():
    """Five heads or five tails in a row come once in 16, and six once in 32."""
    five, six = (difference([1.0] * count, [0.0] * count) for count in (5, 6))
    assert five.low < 0 < six.low


def test_pairing_takes_the_shared_luck_out():
    luck = [0.0, 1.0] * 48
    paired, unpaired = difference(luck, luck), difference(luck, luck[::-1])
    assert unpaired.low < paired.low < 0 < paired.high < unpaired.high


def test_shared_wins_count_as_their_share():
    shared = chance([0.5] * 96)
    assert 0.35 < shared.low < shared.value == 0.5 < shared.high < 0.65
