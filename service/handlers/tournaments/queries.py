"""The RPCs that show a tournament. A game comes into them only once its table is scored."""

from typing import Final

from msgspec import structs

from civlog.domain.errors import InvalidInput
from civlog.domain.tournament.aggregate import ALL_TOURNAMENTS
from civlog.domain.tournament.standings import TIE_BREAKS
from civlog.replay.formats.record import join_record
from civlog.replay.tournament.export import write_front
from civlog.replay.tournament.report import interventions, standings
from civlog.service.auth.caller import Caller
from civlog.service.handlers.tournaments import to_proto
from civlog.service.handlers.tournaments.context import TournamentContext
from civlog.service.handlers.tournaments.invitations import invited_by
from civlog.service.persistence.tournaments import load
from civlog.service.persistence.write import WriteConflict
from civlog.service.play.signing_keys import stored_seal
from civlog.v1 import tournament_pb2 as tp

PAGE: Final = 100


def list_tournaments(
    caller: Caller, request: tp.ListTournamentsRequest
) -> tp.ListTournamentsResponse:
    token, size = request.page_token or "0", min(request.page_size or PAGE, PAGE)
    if not (token.isascii() and token.isdigit() and len(token) < 18):
        raise InvalidInput("the page token is not one that this server gave")
    ids, page = caller.uow.store.recorder.members(ALL_TOURNAMENTS), tp.ListTournamentsResponse()
    for position in range(int(token), len(ids)):
        found = load(caller.uow.store, ids[position])
        if found and (context := TournamentContext(caller, found)).is_visible:
            if len(page.tournaments) == size:
                page.next_page_token = str(position)
                break
            context.collect_results()
            page.tournaments.append(to_proto.summary(context.book))
    return page


def get_tournament(caller: Caller, request: tp.GetTournamentRequest) -> tp.GetTournamentResponse:
    if request.invitation:
        context, entrant = invited_by(caller, request.invitation)
        invited = context.book.entrants[entrant]
        if (invited.player or invited.withdrawn) and not context.is_visible:
            # Enough to send the request to join again, should its reply have been lost.
            summary = tp.TournamentSummary(commitment=context.book.events[0].hash)
            return tp.GetTournamentResponse(tournament=summary)
        context.collect_results()
    else:
        context = TournamentContext.open(caller, request.tournament)
    book = context.book
    return tp.GetTournamentResponse(
        tournament=to_proto.summary(book),
        entrants=map(to_proto.entrant, book.entrants.values()),
        rounds=[to_proto.round(book, each) for each in book.rounds],
        notes=interventions(book),
    )


def get_standings(caller: Caller, request: tp.GetStandingsRequest) -> tp.GetStandingsResponse:
    book = TournamentContext.open(caller, request.tournament).book
    has_knockout = book.terms.final or book.terms.format == "knockout"
    return tp.GetStandingsResponse(
        tournament=to_proto.summary(book),
        standings=[tp.Standing(**structs.asdict(row)) for row in standings(book)],
        tie_breaks=TIE_BREAKS if has_knockout else TIE_BREAKS[1:],
        notes=interventions(book),
    )


def export_tournament(
    caller: Caller, request: tp.ExportTournamentRequest
) -> tp.ExportTournamentResponse:
    uow, book = caller.uow, TournamentContext.open(caller, request.tournament).book
    if request.part > len(book.closed):
        raise InvalidInput(f"the export has parts 0 to {len(book.closed)}, not {request.part}")
    if request.part:
        game, version, last = structs.astuple(book.closed[request.part - 1].ending)
        lines, seal = uow.store.repository.whole_lines(game, 0, version), stored_seal(uow, game)
        record = join_record(game, version, last, lines, seal)
        return tp.ExportTournamentResponse(tournament=book.id, data=record)
    seal = stored_seal(uow, book.id) if book.revealed else None
    if book.revealed and (now := load(uow.store, book.id)) and now.version != book.version:
        raise WriteConflict  # The seal may be a later ruling's.
    return tp.ExportTournamentResponse(
        tournament=book.id,
        data=write_front(book, seal),
        parts=len(book.closed) + 1,
        private=book.terms.private,
    )
