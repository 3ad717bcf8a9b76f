"""Scores a tournament's games that have ended.

A request that reads scores them in memory, and the next one that writes stores the same events.
So an event follows from stored data alone: it has its game's last time, and the games are taken
in the order in which their ends were committed.
"""

import math
from collections.abc import Iterator, Sequence
from typing import Final

from civlog.domain.arbitration.state import ADJUDICATED
from civlog.domain.errors import NotFound
from civlog.domain.game.events import Event
from civlog.domain.tournament.aggregate import Tournament
from civlog.domain.tournament.events import Ending, Numbers, Scored
from civlog.domain.tournament.rules import how_it_ended
from civlog.domain.tournament.state import Table, TournamentState
from civlog.replay.tournament.attendance import bot_seats, unplayed_seats
from civlog.service.persistence.projections import Listing
from civlog.service.persistence.side_streams import Sealed
from civlog.service.persistence.unit_of_work import UnitOfWork
from civlog.service.persistence.write import WriteConflict

_PAGE: Final = 100


def listing_of(uow: UnitOfWork, table: Table) -> Listing:
    listing = uow.listing(table.game)
    if listing is None:
        raise NotFound(f"the store has lost the game of {table}")
    return listing


def score_ended_games(uow: UnitOfWork, tournament: Tournament) -> None:
    """A duplicate round's games are scored together, or not yet."""
    book = tournament.book
    ended, live = _ended_and_live(uow, [table for table in book.waiting if table.game])
    if ended and not any(table.duplicate for table in live):
        stored = tournament.version - len(tournament.pending_events)
        if uow.store.recorder.last_version(tournament.id.hex) != stored:
            raise WriteConflict  # These games may have ended after an event that was not loaded.
        ended.sort(key=lambda each: _position_of_end(uow, each[1]))
        for table, listing in ended:
            (last,) = uow.history(listing.game, listing.version - 1, listing.version)
            time = max(last.time, book.events[-1].time)
            tournament.add(_scored(uow, book, table, listing, last), "operator", time=time)
    # A game that ends before the tournament's next commit fails it, since a reader may have been
    # shown that game's result first. Its seal is committed with its last event.
    uow.expected.versions |= {Sealed.id_for(table.game): 0 for table in live}


def _position_of_end(uow: UnitOfWork, listing: Listing) -> float:
    """A game that this request ends comes last."""
    return uow.store.recorder.position_of(listing.game, listing.version) or math.inf


def _ended_and_live(
    uow: UnitOfWork, tables: Sequence[Table]
) -> tuple[list[tuple[Table, Listing]], list[Table]]:
    """Reads until no more have ended, so that no game is left out that ended before another."""
    ended, live = list[tuple[Table, Listing]](), list(tables)
    while True:
        listings = [(table, listing_of(uow, table)) for table in live]
        live = [table for table, listing in listings if not listing.result]
        if len(live) == len(listings):
            return ended, live
        ended += [(table, listing) for table, listing in listings if listing.result]


def _scored(
    uow: UnitOfWork, book: TournamentState, table: Table, listing: Listing, last: Event
) -> Scored:
    assert listing.result
    by_hand, unplayed = last.kind == ADJUDICATED, unplayed_in(uow, book, table, listing)
    return Scored(
        round=table.round,
        table=table.number,
        ranks=listing.result.ranks,
        how="adjudicated" if by_hand else how_it_ended(table, unplayed),
        ending=Ending(listing.game, listing.version, listing.hash),
        reason=last.reason if by_hand else "",
        unplayed=unplayed,
    )


def unplayed_in(uow: UnitOfWork, book: TournamentState, table: Table, listing: Listing) -> Numbers:
    """By the game's seats."""

    def events() -> Iterator[Event]:
        for after in range(0, listing.version, _PAGE):
            yield from uow.history(listing.game, after, min(after + _PAGE, listing.version))

    players, anyone_out = len(table.entrants), bool(listing.conduct.out)
    return unplayed_seats(events(), players, bot_seats(book, table), anyone_out=anyone_out)
