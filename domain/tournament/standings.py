"""Points, tie-breaks and places. All are exact, so that every auditor gets the same."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Final

from civlog.domain.tournament.state import Round, Table, TournamentState

TIE_BREAKS: Final = ("knockout", "points", "buchholz", "sonneborn-berger", "head-to-head", "wins")


@dataclass
class Tally:
    """One entrant's. All but `knockout` leave the knockout's games out, unless it has no others."""

    entrant: int
    rank: int = 0
    points: Fraction = Fraction()
    buchholz: Fraction = Fraction()
    sonneborn_berger: Fraction = Fraction()
    head_to_head: Fraction = Fraction()
    wins: int = 0
    played: int = 0
    byes: int = 0
    knockout: tuple[int, ...] = (1,)
    """Lower is better."""
    duels: list[tuple[int, Fraction, Fraction]] = field(default_factory=list)
    """Each opponent, how much of the game that opponent was, and the score against them."""

    @property
    def _scores(self) -> tuple[Fraction, ...]:
        return -self.points, -self.buchholz, -self.sonneborn_berger

    @property
    def order(self) -> tuple[tuple[int, ...], tuple[Fraction, ...], Fraction, int]:
        return self.knockout, self._scores, -self.head_to_head, -self.wins


def tallies(book: TournamentState) -> list[Tally]:
    """Best first. Entrants whom no tie-break parts share a rank, in the order of their entry."""
    of = {number: Tally(number) for number in book.entrants}
    for each in book.rounds:
        if each.is_knockout:
            for entrant, reached in _reached(book, each):
                of[entrant].knockout = reached
        if not each.is_knockout or book.terms.format == "knockout":
            _count(book, each, of)
    for tally in of.values():
        for opponent, share, score in tally.duels:
            tally.buchholz += share * of[opponent].points
            tally.sonneborn_berger += share * score * of[opponent].points
    for tally in of.values():
        level = [duel for duel in tally.duels if of[duel[0]]._scores == tally._scores]
        tally.head_to_head = sum((share * score for _, share, score in level), Fraction())
    ranked = sorted(of.values(), key=lambda tally: tally.order)
    for index, tally in enumerate(ranked):
        tied = index and ranked[index - 1].order == tally.order
        tally.rank = ranked[index - 1].rank if tied else index + 1
    return ranked


def _count(book: TournamentState, round: Round, of: dict[int, Tally]) -> None:
    for entrant in round.byes:
        of[entrant].byes += 1
        of[entrant].points += 1 if book.terms.table_size == 2 else Fraction(1, 2)
    for table in (table for table in round.tables if table.ranks):
        placed = list(zip(table.entrants, table.ranks, strict=True))
        share, contest = Fraction(1, len(placed) - 1), table.contest
        for entrant, rank in placed:
            tally = of[entrant]
            tally.played += entrant in contest
            tally.wins += rank == 1 and table.ranks.count(1) == 1
            for opponent, theirs in placed:
                if opponent != entrant:
                    score = Fraction((rank < theirs) + (rank <= theirs), 2)
                    tally.duels.append((opponent, share, score))
                    tally.points += share * score


def _finishing_order(round: Round, table: Table) -> list[int]:
    """In a knockout, a tie goes to the higher seed."""
    rank = dict(zip(table.entrants, table.ranks, strict=True))
    return sorted(rank, key=lambda entrant: (rank[entrant], round.paired.seeds.index(entrant)))


def survivors(book: TournamentState, round: Round) -> list[int]:
    """Those whom a knockout round has not put out, best seed first."""
    out: set[int] = set()
    is_final = len(round.tables) == 1 and not round.byes
    for table in (table for table in round.tables if table.ranks):
        through = 2 if book.terms.table_size == 4 and len(table.entrants) > 2 else 1
        out.update(_finishing_order(round, table)[1 if is_final else through :])
    return [entrant for entrant in round.paired.seeds if entrant not in out]


def _reached(book: TournamentState, round: Round) -> Iterator[tuple[int, tuple[int, ...]]]:
    through = survivors(book, round)
    orders = [_finishing_order(round, table) for table in round.tables if table.ranks]
    places = {entrant: place for order in orders for place, entrant in enumerate(order)}
    for seed, entrant in enumerate(round.paired.seeds):
        place = 0 if entrant in through else places[entrant]
        # Seeds that were drawn by lot are no merit.
        merit = 0 if book.terms.format == "knockout" else seed
        # Whoever goes through and then withdraws gives a walkover to those who stay.
        left = entrant in through and book.entrants[entrant].withdrawn
        yield entrant, (-round.paired.round, place, left, merit)
