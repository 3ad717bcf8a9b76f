"""The RPC by which the organiser enters a table's result, or amends it."""

from civlog.domain.errors import IllegalAction, InvalidInput
from civlog.domain.text import clipped, listed
from civlog.domain.tournament.events import Amended, Ending, Numbers, Recorded, Scored
from civlog.domain.tournament.rules import ranks_of
from civlog.domain.tournament.state import Table
from civlog.service.auth.caller import Caller
from civlog.service.handlers.tournaments import games, to_proto
from civlog.service.handlers.tournaments.context import TournamentContext
from civlog.service.handlers.tournaments.results import unplayed_in
from civlog.service.handlers.tournaments.sheet_results import (
    access_on_recording,
    seats_and_ranks,
    sheet_for,
)
from civlog.v1 import tournament_pb2 as tp


def enter_result(caller: Caller, request: tp.EnterResultRequest) -> tp.EnterResultResponse:
    context = TournamentContext.of_organiser(caller, request.tournament)
    book, earlier = context.book, context.earlier(request.idempotency_key, request)
    round = request.round or len(book.rounds) or 1
    if earlier and isinstance(earlier.fact, Scored | Amended | Recorded):
        round = earlier.fact.round
    elif table := games.ruled_earlier(context, request.table):
        round = table.round
    else:
        _enter(context, book.table(round, request.table), request)
    shown = to_proto.round(book, book.rounds[round - 1])
    return tp.EnterResultResponse(tournament=to_proto.summary(book), round=shown)


def _enter(context: TournamentContext, table: Table, request: tp.EnterResultRequest) -> None:
    reason = " ".join(request.reason.split())
    absent = {context.seat_of(table, word) for word in request.absent}
    if request.game:
        _enter_sheet(context, table, request, absent, reason)
    elif request.seats:
        raise InvalidInput("the seats are those of a score sheet, so name its game too")
    elif table.game and not table.scored:
        _adjudicate(context, table, request, absent, reason)
    else:
        ranks = ranks_of(request.places, table)
        if table.game and table.scored:
            absent.update(table.scored.unplayed)
        elif not table.scored:
            absent.update(_walkovers(context, table, ranks))
        _check_absent_are_last(context, table, ranks, request, absent)
        is_restated = bool(request.absent) or reason not in ("", _reason_of(table))
        _set_places(context, table, ranks, absent, reason, is_restated=is_restated)
        context.save()


def _check_absent_are_last(
    context: TournamentContext,
    table: Table,
    ranks: Numbers,
    request: tp.EnterResultRequest,
    unplayed: set[int],
) -> None:
    """Not among the tournament's rules, since a stored result that breaks it must still audit."""
    names = [context.book.entrants[number].name for number in table.entrants]
    came = [seat for seat in range(1, len(names) + 1) if seat not in unplayed]
    for absent in (context.seat_of(table, word) for word in request.absent):
        if passed := [seat for seat in came if ranks[seat - 1] >= ranks[absent - 1]]:
            raise InvalidInput(
                f"{clipped(names[absent - 1])} was absent, so must be placed below "
                f"{clipped(names[passed[0] - 1])}; give the places in the order {listed(names)}"
            )


def _walkovers(context: TournamentContext, table: Table, ranks: Numbers) -> set[int]:
    """As online, a withdrawal forfeits a game with no result, unless the leaver beat someone."""
    placed = enumerate(zip(table.entrants, ranks, strict=True), 1)
    left = {seat: rank for seat, (n, rank) in placed if context.book.entrants[n].withdrawn}
    stayed = [rank for seat, rank in enumerate(ranks, 1) if seat not in left]
    return {seat for seat, rank in left.items() if rank > max(stayed, default=0)}


def _reason_of(table: Table) -> str:
    result = table.amended or table.scored
    return result.reason if result else ""


def _set_places(
    context: TournamentContext,
    table: Table,
    ranks: Numbers,
    absent: set[int],
    reason: str,
    *,
    is_restated: bool,
) -> None:
    """Who was absent changes with the places, or if the organiser has restated it."""
    unplayed = tuple(sorted(absent))
    if not table.scored:
        context.add(Scored(table.round, table.number, ranks, "entered", None, reason, unplayed))
    elif table.ranks != ranks or (is_restated and table.unplayed != unplayed):
        context.add(Amended(table.round, table.number, ranks, reason, unplayed))


def _adjudicate(
    context: TournamentContext,
    table: Table,
    request: tp.EnterResultRequest,
    absent: set[int],
    reason: str,
) -> None:
    ranks, listing, game = ranks_of(request.places, table), context.listing(table), None
    unplayed = unplayed_in(context.uow, context.book, table, listing)
    if moved := absent.difference(unplayed):
        name = context.book.entrants[table.entrants[min(moved) - 1]].name
        raise InvalidInput(f"{clipped(name)} has moved in the game of {table}, so was not absent")
    _check_absent_are_last(context, table, ranks, request, absent)
    if not listing.result:
        game = games.ruled(context, listing, f"adjudicate {' '.join(map(str, ranks))}", reason)
        if not table.duplicate:
            place, ending = (
                (table.round, table.number),
                Ending(table.game, game.version, game.head.hash),
            )
            context.add(Scored(*place, ranks, "adjudicated", ending, reason, unplayed))
    elif listing.result.ranks != ranks:
        raise IllegalAction(f"the game of {table} has ended; amend it once the round is scored")
    context.save_ruling(game)


def _enter_sheet(
    context: TournamentContext,
    table: Table,
    request: tp.EnterResultRequest,
    absent: set[int],
    reason: str,
) -> None:
    sheet = sheet_for(context, table, request.game)
    seats, ranks = seats_and_ranks(context, table, sheet, request)
    absent.update(seats[seat - 1] for seat in unplayed_in(context.uow, context.book, table, sheet))
    _check_absent_are_last(context, table, ranks, request, absent)
    _set_places(context, table, ranks, absent, reason, is_restated=bool(request.absent))
    access, order = None, () if seats == tuple(sorted(seats)) else seats
    if table.sheet != sheet.game:
        ending = Ending(sheet.game, sheet.version, sheet.hash)
        context.add(Recorded(table.round, table.number, ending, order))
        access = access_on_recording(context, sheet)
    context.save(access)
