"""The organiser's RPCs that pair, reseat and finish."""

from msgspec import structs

from civlog.domain.errors import IllegalAction, InvalidInput
from civlog.domain.game.aggregate import Game
from civlog.domain.tournament.entrants import MAX_ENTRANTS
from civlog.domain.tournament.events import Ending, Finished, Paired, Swapped
from civlog.domain.tournament.pairing import pair
from civlog.domain.tournament.rules import check_round_is_over, check_swap
from civlog.domain.tournament.seeds import round_lot
from civlog.domain.tournament.state import Table
from civlog.replay.tournament.attendance import person_has_played
from civlog.service.auth.caller import Caller
from civlog.service.handlers.tournaments import games, to_proto
from civlog.service.handlers.tournaments.context import TournamentContext
from civlog.v1 import tournament_pb2 as tp


def _tidy(reason: str) -> str:
    return " ".join(reason.split())


def _pairing(context: TournamentContext, request: tp.PairRoundRequest) -> Paired:
    book = context.book
    check_round_is_over(book)
    if len(request.byes) + sum(len(t.entrants) or 1 for t in request.tables) > MAX_ENTRANTS:
        raise InvalidInput(f"a round has at most {MAX_ENTRANTS} places")
    tables = [tuple(book.entrant(word).number for word in t.entrants) for t in request.tables]
    byes = tuple(book.entrant(word).number for word in request.byes)
    lot = round_lot(context.tournament.master.text, book.entropy, len(book.rounds) + 1)
    return pair(book, lot, request.duplicate, tables, byes, _tidy(request.reason))


def pair_round(caller: Caller, request: tp.PairRoundRequest) -> tp.PairRoundResponse:
    context = TournamentContext.of_organiser(caller, request.tournament)
    book, earlier = context.book, context.earlier(request.idempotency_key, request)
    if earlier and isinstance(earlier.fact, Paired):
        shown = to_proto.round(book, book.rounds[earlier.fact.round - 1])
        return tp.PairRoundResponse(tournament=to_proto.summary(book), round=shown)
    before = to_proto.summary(book)
    context.add(_pairing(context, request))
    shown = to_proto.round(book, book.rounds[-1])
    if request.preview:
        for table in shown.tables:
            table.game = ""
        return tp.PairRoundResponse(tournament=before, round=shown)
    context.save(*games.start(context, book.rounds[-1].tables))
    return tp.PairRoundResponse(tournament=to_proto.summary(book), round=shown)


def _voided(context: TournamentContext, table: Table) -> Game:
    listing = context.listing(table)
    if listing.result or person_has_played(context.uow.history(table.game, 0, listing.version)):
        raise IllegalAction(f"play has begun at {table}, so it can't be reseated")
    tie = " 1" * len(table.entrants)
    return games.ruled(context, listing, f"adjudicate{tie}", "void, as its table was reseated")


def swap_entrants(caller: Caller, request: tp.SwapEntrantsRequest) -> tp.SwapEntrantsResponse:
    context = TournamentContext.of_organiser(caller, request.tournament)
    book = context.book
    if not context.earlier(request.idempotency_key, request):
        two = book.entrant(request.first).number, book.entrant(request.second).number
        check_swap(book, swap := Swapped(*two, _tidy(request.reason)))
        old = book.rounds[-1].reseated_by(*two)
        voided = [_voided(context, table) for table in old if table.game]
        endings = tuple(Ending(game.id.hex, game.version, game.head.hash) for game in voided)
        context.add(structs.replace(swap, voided=endings))
        context.save(*voided, *games.start(context, [book.table(t.round, t.number) for t in old]))
    shown = to_proto.round(book, book.rounds[-1])
    return tp.SwapEntrantsResponse(tournament=to_proto.summary(book), round=shown)


def finish_tournament(
    caller: Caller, request: tp.FinishTournamentRequest
) -> tp.FinishTournamentResponse:
    context = TournamentContext.of_organiser(caller, request.tournament)
    if not context.book.revealed:
        context.add(Finished(context.tournament.master, _tidy(request.reason)))
        context.save()
    return tp.FinishTournamentResponse(tournament=to_proto.summary(context.book))
