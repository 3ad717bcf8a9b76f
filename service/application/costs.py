"""What each call costs, which decides where a server runs it, and whether it may write."""

from enum import Enum, auto
from typing import Final

from google.protobuf.message import Message

from civlog.service.auth.caller import Caller
from civlog.service.handlers.event_cursor import DEFAULT_PAGE as EVENTS_PAGE
from civlog.v1 import referee_pb2 as pb


class Cost(Enum):
    MOVE = auto()
    """A clock may be waiting for it."""
    WRITE = auto()
    READ = auto()
    """Like a write, it takes a few milliseconds."""
    PAGE = auto()
    """A read of bounded length, which a person is waiting for."""
    LONG_READ = auto()
    LONG_WRITE = auto()


_RPCS: Final = {
    Cost.MOVE: "SubmitAction SubmitRuling SetPasses",
    Cost.WRITE: """CreateGame ClaimSeat ReturnSeat AddNote RegisterPlayer RenewToken RotateKey
        JoinTournament ReplaceEntrant WithdrawEntrant EnterResult FinishTournament""",
    Cost.READ: """ListRulesets DescribeRuleset GetGame ListActions GetPasses ListNotes WhoAmI
        ListKeys GetInvitation GetState ListDraws DiffGames""",
    Cost.PAGE: """ListGames ReadEvents ReadPictures GetTree ListTournaments GetTournament
        GetStandings""",
    Cost.LONG_READ: "ExportGame AuditGame ExportTournament",
    Cost.LONG_WRITE: """BranchGame ImportGame CreateTournament EnterTournament PairRound
        SwapEntrants""",
}
COSTS: Final = {rpc: cost for cost, rpcs in _RPCS.items() for rpc in rpcs.split()}
"""The usual cost of each RPC that doesn't stream."""

_FEW_EVENTS: Final = 30
_FEW_PICTURES: Final = 3
_SHORT_REQUEST_BYTES: Final = 1000


def writes(rpc: str) -> bool:
    return COSTS[rpc] in (Cost.MOVE, Cost.WRITE, Cost.LONG_WRITE)


def cost_of(rpc: str, request: Message) -> Cost:
    match request:
        case pb.SubmitRulingRequest() if request.ruling.lstrip()[:7].lower() == "correct":
            return Cost.LONG_WRITE  # It is tried out by playing on.
        case pb.CreateGameRequest() if request.scenario or (
            request.ByteSize() > _SHORT_REQUEST_BYTES
        ):
            return Cost.LONG_WRITE
        case pb.ListGamesRequest() if request.my_turn:
            return Cost.READ
    return COSTS[rpc]


def is_short_page(caller: Caller, request: pb.ReadEventsRequest | pb.ReadPicturesRequest) -> bool:
    """A client that follows a game asks for such a page after each move."""
    few = _FEW_EVENTS if isinstance(request, pb.ReadEventsRequest) else _FEW_PICTURES
    if (request.page_size or EVENTS_PAGE) <= few:
        return True
    return caller.find(request.game).version - request.after <= few
