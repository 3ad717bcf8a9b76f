"""A better place gains more rating, whatever the ties."""

from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from civlog.replay.tournament.report import standings
from tests.domain.tournament.field import Field

PATTERNS = sorted(
    {
        tuple(1 + sum(other < own for other in places) for own in places)
        for seats in (2, 3, 4)
        for places in product(range(seats), repeat=seats)
    }
)


def rated_after(*games):
    seats = len(games[0])
    field = Field(seats, size=seats, rounds=len(games))
    for ranks in games:
        field.pair(tuple(range(1, seats + 1)))
        field.score(ranks)
    return [row.rating for row in sorted(standings(field.book), key=lambda row: row.entrant)]


def test_among_newcomers_every_pattern_of_ties_is_rated_in_the_order_of_its_places():
    assert len(PATTERNS) == 3 + 13 + 75
    for ranks in PATTERNS:
        rated = rated_after(ranks)
        assert sum(rated) == pytest.approx(25 * len(ranks), abs=0.02)
        for (rank, rating), (other, theirs) in combinations(zip(ranks, rated, strict=True), 2):
            assert (rank < other, rank == other) == (rating > theirs, rating == theirs), ranks


def test_two_who_share_first_place_of_five_gain_more_than_the_third():
    from civlog.replay.tournament.ratings import UNRATED, rate_game

    variance = (25 / 3) ** 2 + (25 / 300) ** 2
    step = variance / (5 * (variance + (25 / 6) ** 2)) ** 0.5
    # Weng and Lin: a place gains 1, less its chance of each place down to its own.
    first, second, third = (1 - sum(1 / (5 - n) for n in range(place)) for place in (1, 2, 3))
    gains = [mean - 25 for mean, _ in rate_game([UNRATED] * 5, [1, 1, 3, 4, 5])]
    shared = (first + second) / 2
    assert gains[:3] == pytest.approx([step * shared, step * shared, step * third])


_OF_FOUR = st.sampled_from([ranks for ranks in PATTERNS if len(ranks) == 4])


@settings(max_examples=30)
@given(st.lists(_OF_FOUR, max_size=3), _OF_FOUR, st.integers(0, 3))
def test_a_better_place_never_lowers_a_rating(earlier, ranks, seat):
    rivals = [rank for at, rank in enumerate(ranks) if at != seat]
    rated = []
    for own in range(1, 10):  # Above, level with and below each rival in turn.
        scores = [2 * rank for rank in rivals]
        scores.insert(seat, own)
        places = [1 + sum(other < score for other in scores) for score in scores]
        rated.append(rated_after(*earlier, places)[seat])
    assert rated == sorted(rated, reverse=True)
