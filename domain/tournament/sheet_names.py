"""Matches the names on a score sheet to a table's entrants."""

from collections.abc import Sequence

from civlog.domain.tournament.entrants import name_key
from civlog.domain.tournament.events import Numbers
from civlog.domain.tournament.short_names import may_stand_for
from civlog.domain.tournament.state import Table, TournamentState


def named_seats(book: TournamentState, table: Table, names: Sequence[str]) -> Numbers:
    """For each of the sheet's seats, the table's; or 0 if its name doesn't single one out."""
    entrants = [book.entrants[number].name for number in table.entrants]
    seats = [_seat_of(name, entrants) for name in names]
    return tuple(seat if seats.count(seat) == 1 else 0 for seat in seats)


def _seat_of(name: str, entrants: Sequence[str]) -> int:
    seated = list(enumerate(entrants, 1))
    seats = [seat for seat, full in seated if name_key(full) == name_key(name)]
    seats = seats or [seat for seat, full in seated if may_stand_for(name, full)]
    return seats[0] if len(seats) == 1 else 0


def by_table_seat(values: Sequence[int], seats: Numbers) -> Numbers:
    """Values that are in the sheet's order, in the table's. No `seats` means the same order."""
    if not seats:
        return tuple(values)
    return tuple(values[seats.index(seat)] for seat in sorted(seats))
