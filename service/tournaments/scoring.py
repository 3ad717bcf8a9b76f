"""The RPC by which the organiser enters a table's result, or amends it."""

from civlog.domain.errors import IllegalAction, InvalidInput, clipped
from civlog.domain.tournament.book import Table
from civlog.domain.tournament.events import Amended, Ending, Numbers, Recorded, Scored
from civlog.domain.tournament.regulations import ranks_of
from civlog.service.access import Caller
from civlog.service.tournaments import games, messages
from civlog.service.tournaments.desk import Desk
from civlog.service.tournaments.results import unplayed_in
from civlog.service.tournaments.sheet_results import access_on_recording, seats_and_ranks, sheet_for
from civlog.v1 import tournament_pb2 as tp


def enter_result(caller: Caller, request: tp.EnterResultRequest) -> tp.EnterResultResponse:
    desk = Desk.of_organiser(caller, request.tournament)
    book, earlier = desk.book, desk.earlier(request.idempotency_key, request)
    round = request.round or len(book.rounds) or 1
    if earlier and isinstance(earlier.fact, Scored | Amended | Recorded):
        round = earlier.fact.round
    elif table := games.ruled_earlier(desk, request.table):
        round = table.round
    else:
        _enter(desk, book.table(round, request.table), request)
    shown = messages.round(book, book.rounds[round - 1])
    return tp.EnterResultResponse(tournament=messages.summary(book), round=shown)


def _enter(desk: Desk, table: Table, request: tp.EnterResultRequest) -> None:
    reason = " ".join(request.reason.split())
    absent = {desk.seat_of(table, word) for word in request.absent}
    if request.game:
        _enter_sheet(desk, table, request, absent, reason)
    elif request.seats:
        raise InvalidInput("the seats are those of a score sheet, so name its game too")
    elif table.game and not table.scored:
        _adjudicate(desk, table, ranks_of(request.places, table), absent, reason)
    else:
        ranks = ranks_of(request.places, table)
        if table.game and table.scored:
            absent.update(table.scored.unplayed)
        elif not table.scored:
            absent.update(_walkovers(desk, table, ranks))
        is_restated = bool(request.absent) or reason not in ("", _reason_of(table))
        _set_places(desk, table, ranks, absent, reason, is_restated=is_restated)
        desk.commit()


def _walkovers(desk: Desk, table: Table, ranks: Numbers) -> set[int]:
    """As online, a withdrawal forfeits a game with no result, unless the leaver beat someone."""
    placed = enumerate(zip(table.entrants, ranks, strict=True), 1)
    left = {seat: rank for seat, (n, rank) in placed if desk.book.entrants[n].withdrawn}
    stayed = [rank for seat, rank in enumerate(ranks, 1) if seat not in left]
    return {seat for seat, rank in left.items() if rank > max(stayed, default=0)}


def _reason_of(table: Table) -> str:
    result = table.amended or table.scored
    return result.reason if result else ""


def _set_places(
    desk: Desk, table: Table, ranks: Numbers, absent: set[int], reason: str, *, is_restated: bool
) -> None:
    """Who was absent changes with the places, or if the organiser has restated it."""
    unplayed = tuple(sorted(absent))
    if not table.scored:
        desk.add(Scored(table.round, table.number, ranks, "entered", None, reason, unplayed))
    elif table.ranks != ranks or (is_restated and table.unplayed != unplayed):
        desk.add(Amended(table.round, table.number, ranks, reason, unplayed))


def _adjudicate(desk: Desk, table: Table, ranks: Numbers, absent: set[int], reason: str) -> None:
    listing, game = desk.listing(table), None
    unplayed = unplayed_in(desk.store, desk.book, table, listing)
    if moved := absent.difference(unplayed):
        name = desk.book.entrants[table.entrants[min(moved) - 1]].name
        raise InvalidInput(f"{clipped(name)} has moved in the game of {table}, so was not absent")
    if not listing.result:
        game = games.ruled(desk, listing, f"adjudicate {' '.join(map(str, ranks))}", reason)
        if not table.duplicate:
            place, ending = (
                (table.round, table.number),
                Ending(table.game, game.version, game.head.hash),
            )
            desk.add(Scored(*place, ranks, "adjudicated", ending, reason, unplayed))
    elif listing.result.ranks != ranks:
        raise IllegalAction(f"the game of {table} has ended; amend it once the round is scored")
    desk.commit_ruling(game)


def _enter_sheet(
    desk: Desk, table: Table, request: tp.EnterResultRequest, absent: set[int], reason: str
) -> None:
    sheet = sheet_for(desk, table, request.game)
    seats, ranks = seats_and_ranks(desk, table, sheet, request)
    absent.update(seats[seat - 1] for seat in unplayed_in(desk.store, desk.book, table, sheet))
    _set_places(desk, table, ranks, absent, reason, is_restated=bool(request.absent))
    access, order = None, () if seats == tuple(sorted(seats)) else seats
    if table.sheet != sheet.game:
        ending = Ending(sheet.game, sheet.version, sheet.hash)
        desk.add(Recorded(table.round, table.number, ending, order))
        access = access_on_recording(desk, sheet)
    desk.commit(access)
