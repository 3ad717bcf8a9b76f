"""Gives an entrant's seats to a player, or takes them away. Each yields what to commit."""

from collections.abc import Iterator

from eventsourcing.domain import Aggregate

from civlog.domain.tournament.state import Table
from civlog.service.handlers.tournaments import games
from civlog.service.handlers.tournaments.context import TournamentContext
from civlog.service.persistence.seat_assignments import SeatAssignments
from civlog.service.persistence.side_streams import SeatPasses, SideEvent


def _places(
    context: TournamentContext, entrant: int
) -> Iterator[tuple[Table, int, SeatAssignments]]:
    for table in context.book.tables:
        if (
            table.game
            and entrant in table.entrants
            and (seating := context.uow.seating(table.game))
        ):
            yield table, table.entrants.index(entrant) + 1, seating


def taken(context: TournamentContext, entrant: int, player: str) -> Iterator[SeatAssignments]:
    """Someone who joins after the pairing finds their seat kept, unless the arbiter refilled it."""
    for table, seat, seating in _places(context, entrant):
        if not seating.is_taken(seat) and player not in seating.players:
            seating.claim(seat, "", player, table.game)
            yield seating


def vacated(
    context: TournamentContext, entrant: int, player: str, reason: str
) -> Iterator[Aggregate | SideEvent]:
    """Finished games too, since they may be private or under embargo."""
    for table, seat, seating in _places(context, entrant):
        if seating.players.get(player) == seat:
            seating.vacate(seat, invitation_hash="")
            yield seating
            listing = context.listing(table)
            if not listing.result and seat not in listing.conduct.out:
                yield games.ruled(context, listing, f"replace {seat}", reason)
                yield context.uow.passes(table.game).replacing(seat, SeatPasses())
