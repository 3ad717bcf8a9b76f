"""Every unary RPC, by name. The gRPC server and the local command line both come through here."""

import hmac
from collections.abc import Callable
from typing import Any, Final

from google.protobuf.message import Message

from civlog.domain.errors import Unavailable
from civlog.service import acting, auditing, founding, passing, queries
from civlog.service.access import Caller
from civlog.service.seating import hashed
from civlog.service.store import LostRace, Store, store_errors

HANDLERS: Final[dict[str, Callable[[Caller, Any], Message]]] = {
    "ListRulesets": queries.list_rulesets,
    "DescribeRuleset": queries.describe_ruleset,
    "CreateGame": founding.create_game,
    "ClaimSeat": acting.claim_seat,
    "ListGames": queries.list_games,
    "GetGame": queries.get_game,
    "ListActions": queries.list_actions,
    "SubmitAction": acting.submit_action,
    "GetPasses": passing.get_passes,
    "SetPasses": passing.set_passes,
    "GetState": queries.get_state,
    "ReadEvents": queries.read_events,
    "DiffGames": queries.diff_games,
    "BranchGame": founding.branch_game,
    "GetTree": queries.get_tree,
    "ExportGame": queries.export_game,
    "ImportGame": founding.import_game,
    "AuditGame": auditing.audit_game,
}

# Each lost race means that another command landed on the same game.
_TRIES: Final = 50


class Referee:
    def __init__(self, store: Store, operator_token: str) -> None:
        self.store = store
        self._operator = hashed(operator_token)

    def caller(self, token: str) -> Caller:
        if not token:
            return Caller(self.store)
        if hmac.compare_digest(hashed(token), self._operator):
            return Caller(self.store, operator=True)
        return Caller.holding(self.store, token)

    def handle(self, rpc: str, request: Message, token: str) -> Message:
        """Safe from any thread. A command that loses a race is decided again, on the new state."""
        with store_errors(self.store.path):
            caller = self.caller(token)
            for _ in range(_TRIES):
                try:
                    return HANDLERS[rpc](caller, request)
                except LostRace:
                    continue
        raise Unavailable("the game is too busy; try again")
