"""Entrants' ratings, by Weng and Lin's Plackett-Luce model as `openskill` has it."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from statistics import fmean
from typing import Final

from civlog.domain.tournament.state import TournamentState

REVISION: Final = 2
"""An export names it, and is audited by it. Revision 1 leaves ties to the library."""

Rating = tuple[float, float]
"""A mean and a deviation."""

UNRATED: Final[Rating] = 25, 25 / 3


def ratings(book: TournamentState, revision: int = REVISION) -> dict[int, Rating]:
    rated = dict.fromkeys(book.entrants, UNRATED)
    for table in book.tables:
        if contest := table.contest:
            before, ranks = [rated[entrant] for entrant in contest], list(contest.values())
            after = _rate(before, ranks) if revision == 1 else rate_game(before, ranks)
            rated.update(zip(contest, after, strict=True))
    return rated


def rate_game(before: Sequence[Rating], ranks: Sequence[int]) -> list[Rating]:
    """The average over every way to break the ties.

    The library divides a place's gain among those who share it, so that with places 1 1 3 4 5
    the third gains more than the winners.
    """
    outcomes = [_rate(before, order) for order in _tie_breaks(ranks)]
    return [
        (fmean(mean for mean, _ in own), fmean(deviation for _, deviation in own))
        for own in zip(*outcomes, strict=True)
    ]


def _tie_breaks(ranks: Sequence[int]) -> Iterator[Sequence[int]]:
    seats = range(len(ranks))
    for order in permutations(seats):
        if [ranks[seat] for seat in order] == sorted(ranks):
            yield [order.index(seat) + 1 for seat in seats]


def _rate(before: Sequence[Rating], ranks: Sequence[int]) -> list[Rating]:
    from openskill.models import PlackettLuce  # Late, as few commands rate.

    # Spelt out, so that a new default in the library can't change a published rating.
    model = PlackettLuce(*UNRATED, beta=25 / 6, tau=25 / 300)
    after = model.rate([[model.rating(*own)] for own in before], ranks=list(map(float, ranks)))
    return [(team[0].mu, team[0].sigma) for team in after]
