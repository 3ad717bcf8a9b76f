"""What a request would add to the store, in the units of the quotas."""

import math
from collections import Counter
from enum import Enum
from typing import Any, Final

from google.protobuf.message import Message

from civlog.domain.arbitration.state import NO_BOT
from civlog.domain.tournament.entrants import MAX_ENTRANTS
from civlog.service.auth.tokens import ARBITER, read_credential
from civlog.service.wire.methods import method_for
from civlog.v1 import analysis_pb2 as apb
from civlog.v1 import referee_pb2 as pb
from civlog.v1 import tournament_pb2 as tp


class Unit(Enum):
    GAMES = "games and branches"
    BOT_GAMES = "games that bots can play alone"
    EVENTS = "events in the games that it made"
    TOURNAMENTS = "tournaments"
    PLAYERS = "players"
    CHANGES = "comments and other small changes"
    BYTES = "bytes of scenarios, options and other text"


Amounts = Counter[Unit]

_READS: Final = ("List", "Get", "Read", "Watch", "Describe", "Diff", "WhoAmI", "WhatIf", "Review")
_WHOLE_READS: Final = ("Export", "Audit", "ListDraws", "WhatIf")
"""An arbiter's is logged, like its look through another's eyes."""


def _games(count: int, bot_games: int, size: int) -> Amounts:
    """Each game's first event is counted here, and the rest as they are stored."""
    units = Unit.GAMES, Unit.EVENTS, Unit.BOT_GAMES, Unit.BYTES
    return Counter(dict(zip(units, (count, count, bot_games, size), strict=True)))


def is_logged_look(request: Message, token: str) -> bool:
    """The log's entry is stored first, and stays even if the request is then refused."""
    is_whole = method_for(request).name.startswith(_WHOLE_READS)
    looks = is_whole or getattr(request, "viewer", "") not in ("", "spectator")
    return looks and read_credential(token)[0] == ARBITER


def amounts_of(request: Any, token: str) -> Amounts:
    """Nothing for a move or a read. Any RPC that is not known to be either is a small change."""
    rpc = method_for(request).name
    match request:
        case pb.SubmitActionRequest() | pb.ClaimSeatRequest():
            return Counter()
        case pb.SubmitRulingRequest():
            words = request.ruling.lower().split()
            seats_bot = words[:1] == ["bot"] and words[-1] != NO_BOT
            return Counter({Unit.BOT_GAMES: int(seats_bot)})
        case pb.CreateGameRequest():
            # Two bots go on alone once the other seats resign.
            alone = len(request.bots) > 1 or request.on_timeout.strip().lower() == "move"
            return _games(1, int(alone), request.ByteSize())
        case pb.BranchGameRequest():
            return _games(1, int(len(request.bots) > 1), request.ByteSize())
        case apb.WhatIfRequest() if request.save_line:
            return _games(1, 0, 0) + Counter({Unit.CHANGES: int(is_logged_look(request, token))})
        case pb.RegisterPlayerRequest():
            return Counter({Unit.PLAYERS: 1})
        case tp.CreateTournamentRequest():
            size, entrants = request.ByteSize(), min(len(request.entrants), MAX_ENTRANTS)
            return Counter({Unit.TOURNAMENTS: 1, Unit.CHANGES: entrants, Unit.BYTES: size})
        case tp.EnterTournamentRequest():
            return Counter({Unit.CHANGES: min(len(request.entrants), MAX_ENTRANTS)})
        case tp.PairRoundRequest() if request.preview:
            return Counter()
        case _ if rpc.startswith(_READS + _WHOLE_READS):
            return Counter({Unit.CHANGES: int(is_logged_look(request, token))})
        case pb.AddNoteRequest():
            return Counter({Unit.CHANGES: 1, Unit.BYTES: request.ByteSize()})
    return Counter({Unit.CHANGES: 1})


def amounts_of_tables(
    request: tp.PairRoundRequest | tp.SwapEntrantsRequest, now: tp.GetTournamentResponse
) -> Amounts:
    """Of the games that a pairing or a swap would start in a tournament as it stands."""
    terms, playing = now.tournament.terms, [e for e in now.entrants if not e.withdrawn]
    if terms.cardboard:
        return Counter()
    if isinstance(request, tp.PairRoundRequest):
        fixed = sum(len(table.entrants) for table in request.tables)
        others = math.ceil(max(0, len(playing) - fixed) / terms.table_size)
        tables = min(len(request.tables) + others, len(playing))
    elif now.rounds and now.rounds[-1].duplicate:
        tables = len(now.rounds[-1].tables)
    else:
        tables = 2
    bots = sum(bool(entrant.bot) for entrant in playing)
    return _games(tables, min(tables, bots // 2), tables * terms.ByteSize())


def games_made(reply: Message) -> dict[str, tuple[int, int]]:
    """For each new game in a reply: the version up to which it is paid for, and its latest."""
    match reply:
        case pb.CreateGameResponse() | pb.BranchGameResponse():
            return {reply.game.game: (reply.game.branched_at + 1, reply.game.version)}
        case tp.PairRoundResponse() | tp.SwapEntrantsResponse():
            return {table.game: (1, 1) for table in reply.round.tables if table.game}
        case apb.WhatIfResponse() if reply.result.line:
            return {reply.result.line: (1, 1)}
    return {}
