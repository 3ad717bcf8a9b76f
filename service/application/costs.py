"""The calls that cost more or less than their route says, because of what they ask for."""

from typing import Final

from google.protobuf.message import Message

from civlog.service.application.routes import ROUTES, Cost
from civlog.service.auth.caller import Caller
from civlog.service.handlers.event_cursor import DEFAULT_PAGE as EVENTS_PAGE
from civlog.v1 import referee_pb2 as pb

_FEW_EVENTS: Final = 30
_FEW_PICTURES: Final = 3
_SHORT_REQUEST_BYTES: Final = 1000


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
    return ROUTES[rpc].cost


def is_short_page(caller: Caller, request: pb.ReadEventsRequest | pb.ReadPicturesRequest) -> bool:
    """A client that follows a game asks for such a page after each move."""
    few = _FEW_EVENTS if isinstance(request, pb.ReadEventsRequest) else _FEW_PICTURES
    if (request.page_size or EVENTS_PAGE) <= few:
        return True
    return caller.find(request.game).version - request.after <= few
