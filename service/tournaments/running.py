"""The organiser's RPCs that pair, reseat and finish."""

from msgspec import structs

from civlog.domain.errors import IllegalAction, InvalidInput
from civlog.domain.game import Game
from civlog.domain.tournament.book import Table
from civlog.domain.tournament.entrants import MAX_ENTRANTS
from civlog.domain.tournament.events import Ending, Finished, Paired, Swapped
from civlog.domain.tournament.pairing import pair
from civlog.domain.tournament.regulations import check_round_is_over, check_swap
from civlog.domain.tournament.seeds import round_lot
from civlog.replay.tournament.attendance import person_has_played
from civlog.service.access import Caller
from civlog.service.tournaments import games, messages
from civlog.service.tournaments.desk import Desk
from civlog.v1 import tournament_pb2 as tp


def _tidy(reason: str) -> str:
    return " ".join(reason.split())


def _pairing(desk: Desk, request: tp.PairRoundRequest) -> Paired:
    book = desk.book
    check_round_is_over(book)
    if len(request.byes) + sum(len(t.entrants) or 1 for t in request.tables) > MAX_ENTRANTS:
        raise InvalidInput(f"a round has at most {MAX_ENTRANTS} places")
    tables = [tuple(book.entrant(word).number for word in t.entrants) for t in request.tables]
    byes = tuple(book.entrant(word).number for word in request.byes)
    lot = round_lot(desk.tournament.master.text, book.entropy, len(book.rounds) + 1)
    return pair(book, lot, request.duplicate, tables, byes, _tidy(request.reason))


def pair_round(caller: Caller, request: tp.PairRoundRequest) -> tp.PairRoundResponse:
    desk = Desk.of_organiser(caller, request.tournament)
    book, earlier = desk.book, desk.earlier(request.idempotency_key, request)
    if earlier and isinstance(earlier.fact, Paired):
        shown = messages.round(book, book.rounds[earlier.fact.round - 1])
        return tp.PairRoundResponse(tournament=messages.summary(book), round=shown)
    before = messages.summary(book)
    desk.add(_pairing(desk, request))
    shown = messages.round(book, book.rounds[-1])
    if request.preview:
        for table in shown.tables:
            table.game = ""
        return tp.PairRoundResponse(tournament=before, round=shown)
    desk.commit(*games.start(desk, book.rounds[-1].tables))
    return tp.PairRoundResponse(tournament=messages.summary(book), round=shown)


def _voided(desk: Desk, table: Table) -> Game:
    listing = desk.listing(table)
    if listing.result or person_has_played(desk.store.history(table.game, 0, listing.version)):
        raise IllegalAction(f"play has begun at {table}, so it can't be reseated")
    tie = " 1" * len(table.entrants)
    return games.ruled(desk, listing, f"adjudicate{tie}", "void, as its table was reseated")


def swap_entrants(caller: Caller, request: tp.SwapEntrantsRequest) -> tp.SwapEntrantsResponse:
    desk = Desk.of_organiser(caller, request.tournament)
    book = desk.book
    if not desk.earlier(request.idempotency_key, request):
        two = book.entrant(request.first).number, book.entrant(request.second).number
        check_swap(book, swap := Swapped(*two, _tidy(request.reason)))
        old = book.rounds[-1].reseated_by(*two)
        voided = [_voided(desk, table) for table in old if table.game]
        endings = tuple(Ending(game.id.hex, game.version, game.head.hash) for game in voided)
        desk.add(structs.replace(swap, voided=endings))
        desk.commit(*voided, *games.start(desk, [book.table(t.round, t.number) for t in old]))
    shown = messages.round(book, book.rounds[-1])
    return tp.SwapEntrantsResponse(tournament=messages.summary(book), round=shown)


def finish_tournament(
    caller: Caller, request: tp.FinishTournamentRequest
) -> tp.FinishTournamentResponse:
    desk = Desk.of_organiser(caller, request.tournament)
    if not desk.book.revealed:
        desk.add(Finished(desk.tournament.master, _tidy(request.reason)))
        desk.commit()
    return tp.FinishTournamentResponse(tournament=messages.summary(desk.book))
