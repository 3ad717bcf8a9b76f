"""Gives an entrant's seats to a player, or takes them away. Each yields what to commit."""

from collections.abc import Iterator

from eventsourcing.domain import Aggregate

from civlog.domain.tournament.book import Table
from civlog.service.entries import Entry, SeatPasses
from civlog.service.seating import Seating
from civlog.service.tournaments import games
from civlog.service.tournaments.desk import Desk


def _places(desk: Desk, entrant: int) -> Iterator[tuple[Table, int, Seating]]:
    for table in desk.book.tables:
        if table.game and entrant in table.entrants and (seating := desk.store.seating(table.game)):
            yield table, table.entrants.index(entrant) + 1, seating


def taken(desk: Desk, entrant: int, player: str) -> Iterator[Seating]:
    """Someone who joins after the pairing finds their seat kept, unless the arbiter refilled it."""
    for table, seat, seating in _places(desk, entrant):
        if not seating.is_taken(seat) and player not in seating.players:
            seating.claim(seat, "", player, table.game)
            yield seating


def vacated(desk: Desk, entrant: int, player: str, reason: str) -> Iterator[Aggregate | Entry]:
    """Finished games too, since they may be private or under embargo."""
    for table, seat, seating in _places(desk, entrant):
        if seating.players.get(player) == seat:
            seating.vacate(seat, invitation_hash="")
            yield seating
            listing = desk.listing(table)
            if not listing.result and seat not in listing.conduct.out:
                yield games.ruled(desk, listing, f"replace {seat}", reason)
                yield desk.store.passes(table.game).replacing(seat, SeatPasses())
