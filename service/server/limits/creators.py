"""Who may create games, tournaments and players on a server."""

from enum import StrEnum

from google.protobuf.message import Message

from civlog.domain.errors import Forbidden
from civlog.service.auth.tokens import PLAYER, read_credential
from civlog.v1 import analysis_pb2 as apb
from civlog.v1 import referee_pb2 as pb
from civlog.v1 import tournament_pb2 as tp


class Creators(StrEnum):
    ANYONE = "anyone"
    PLAYERS = "players"
    OPERATOR = "operator"


def check_creator(creators: Creators, request: Message, token: str) -> None:
    """For any caller but the operator. The handler refuses a token that only looks right."""
    if creators is Creators.ANYONE:
        return
    sort, for_players = read_credential(token)[0], creators is Creators.PLAYERS
    if isinstance(request, pb.RegisterPlayerRequest):
        raise Forbidden("on this server only the operator registers players; ask for a token")
    if isinstance(request, pb.CreateGameRequest | tp.CreateTournamentRequest):
        is_allowed, whose = sort == PLAYER, "a player's token"
    elif isinstance(request, pb.BranchGameRequest) or (
        isinstance(request, apb.WhatIfRequest) and request.save_line
    ):
        # A live game is branched with its seat's token.
        is_allowed, whose = bool(sort), "a player's or a seat's token"
    else:
        return
    if not (for_players and is_allowed):
        needed = whose if for_players else "the operator's token"
        raise Forbidden(f"on this server creating that needs {needed}; an invitation needs none")
