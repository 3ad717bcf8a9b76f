"""Each RPC's function. Its module is imported at its first call, so a command starts quickly."""

from collections.abc import Callable, Generator
from functools import cached_property
from importlib import import_module
from typing import Any, Final

from google.protobuf.message import Message

from civlog.service.access import Caller

Job = Generator[Message, None, None]
"""Long work: progress, and then a result. Closing it cancels what is left."""


class _Late:
    def __init__(self, source: str) -> None:
        self._source = source

    @cached_property
    def function(self) -> Any:
        module, _, name = self._source.partition(":")
        return getattr(import_module(f"civlog.service.{module}"), name)

    def __call__(self, *arguments: Any) -> Any:
        return self.function(*arguments)


HANDLERS: Final[dict[str, Callable[[Caller, Any], Message]]] = {
    "ListRulesets": _Late("queries:list_rulesets"),
    "DescribeRuleset": _Late("queries:describe_ruleset"),
    "CreateGame": _Late("founding:create_game"),
    "GetInvitation": _Late("invitations:get_invitation"),
    "ClaimSeat": _Late("invitations:claim_seat"),
    "ReturnSeat": _Late("returning:return_seat"),
    "ListGames": _Late("queries:list_games"),
    "GetGame": _Late("queries:get_game"),
    "ListActions": _Late("queries:list_actions"),
    "SubmitAction": _Late("acting:submit_action"),
    "GetPasses": _Late("passing:get_passes"),
    "SetPasses": _Late("passing:set_passes"),
    "SubmitRuling": _Late("acting:submit_ruling"),
    "AddNote": _Late("notes:add_note"),
    "ListNotes": _Late("notes:list_notes"),
    "RegisterPlayer": _Late("identity:register_player"),
    "WhoAmI": _Late("identity:who_am_i"),
    "RenewToken": _Late("identity:renew_token"),
    "ListKeys": _Late("keyring:list_keys"),
    "RotateKey": _Late("keyring:rotate_key"),
    "GetState": _Late("queries:get_state"),
    "ReadEvents": _Late("queries:read_events"),
    "ReadPictures": _Late("pictures:read_pictures"),
    "DiffGames": _Late("variations:diff_games"),
    "ListDraws": _Late("variations:list_draws"),
    "BranchGame": _Late("founding:branch_game"),
    "GetTree": _Late("variations:get_tree"),
    "ExportGame": _Late("queries:export_game"),
    "ImportGame": _Late("founding:import_game"),
    "AuditGame": _Late("auditing:audit_game"),
    "CreateTournament": _Late("tournaments.entering:create_tournament"),
    "ListTournaments": _Late("tournaments.reading:list_tournaments"),
    "GetTournament": _Late("tournaments.reading:get_tournament"),
    "EnterTournament": _Late("tournaments.entering:enter_tournament"),
    "JoinTournament": _Late("tournaments.entering:join_tournament"),
    "ReplaceEntrant": _Late("tournaments.entering:replace_entrant"),
    "WithdrawEntrant": _Late("tournaments.entering:withdraw_entrant"),
    "PairRound": _Late("tournaments.running:pair_round"),
    "SwapEntrants": _Late("tournaments.running:swap_entrants"),
    "EnterResult": _Late("tournaments.scoring:enter_result"),
    "FinishTournament": _Late("tournaments.running:finish_tournament"),
    "GetStandings": _Late("tournaments.reading:get_standings"),
    "ExportTournament": _Late("tournaments.reading:export_tournament"),
}
JOBS: Final[dict[str, Callable[..., Job]]] = {
    "WhatIf": _Late("analysis:what_if"),
    "ReviewGame": _Late("analysis:review_game"),
}
"""Each takes the workers first, and checks its request before it returns."""


def load_all() -> list[object]:
    """For a server, whose calls should not wait for an import."""
    return [each.function for each in (HANDLERS | JOBS).values() if isinstance(each, _Late)]
