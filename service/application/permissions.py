"""Who may call each RPC at all. Its handler then checks that the token is for that game or seat.

An RPC that is missing here is refused to everyone.
"""

from typing import Final, get_args

from civlog.domain.errors import BadToken, Forbidden
from civlog.service.auth.caller import Role

ANYONE: Final = frozenset(get_args(Role))
ANY_TOKEN: Final = ANYONE - {"public"}
SEATS: Final = frozenset({"seat", "player", "operator"})
ENTRANTS: Final = frozenset({"player", "arbiter", "operator"})
ORGANISERS: Final = frozenset({"arbiter", "operator"})
OPERATOR: Final = frozenset({"operator"})

MAY_CALL: Final = {
    "ListRulesets": ANYONE,
    "DescribeRuleset": ANYONE,
    "CreateGame": ANYONE,
    "GetInvitation": ANYONE,
    "ClaimSeat": ANYONE,
    "ReturnSeat": SEATS,
    "ListGames": ANYONE,
    "GetGame": ANYONE,
    "ListActions": ANYONE,
    "SubmitAction": SEATS,
    "GetPasses": SEATS,
    "SetPasses": SEATS,
    "SubmitRuling": ANY_TOKEN,
    "AddNote": ANY_TOKEN,
    "ListNotes": ANYONE,
    "RegisterPlayer": ANYONE,
    "WhoAmI": ANYONE,
    "RenewToken": ANY_TOKEN,
    "ListKeys": ANYONE,
    "RotateKey": OPERATOR,
    "GetState": ANYONE,
    "ReadEvents": ANYONE,
    "ReadPictures": ANYONE,
    "WatchEvents": ANYONE,
    "DiffGames": ANYONE,
    "ListDraws": ANYONE,
    "BranchGame": ANYONE,
    "GetTree": ANYONE,
    "ExportGame": ANYONE,
    "ImportGame": OPERATOR,
    "AuditGame": ANYONE,
    "WhatIf": ANYONE,
    "ReviewGame": ANYONE,
    "CreateTournament": ANYONE,
    "ListTournaments": ANYONE,
    "GetTournament": ANYONE,
    "EnterTournament": ORGANISERS,
    "JoinTournament": ANYONE,
    "ReplaceEntrant": ORGANISERS,
    "WithdrawEntrant": ENTRANTS,
    "PairRound": ORGANISERS,
    "SwapEntrants": ORGANISERS,
    "EnterResult": ORGANISERS,
    "FinishTournament": ORGANISERS,
    "GetStandings": ANYONE,
    "ExportTournament": ANYONE,
}

_WHOSE: Final = {
    "seat": "a seat's",
    "player": "a player's",
    "host": "a host's",
    "arbiter": "an arbiter's",
    "operator": "the operator's",
}


def check_permission(rpc: str, role: Role) -> None:
    allowed = MAY_CALL.get(rpc, frozenset())
    if role not in allowed:
        needed = " or ".join(whose for each, whose in _WHOSE.items() if each in allowed)
        if role == "public" and allowed != OPERATOR:
            raise BadToken(f"this needs a token: {needed}")
        raise Forbidden(
            f"this needs {needed} token" + f", not {_WHOSE.get(role)}" * (role != "public")
        )
