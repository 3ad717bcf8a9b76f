"""Each RPC's function. Its module is imported at its first call, so a command starts quickly."""

from collections.abc import Callable, Generator
from functools import cached_property
from importlib import import_module
from typing import Any, Final

from google.protobuf.message import Message

from civlog.service.auth.caller import Caller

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
    "ListRulesets": _Late("handlers.queries:list_rulesets"),
    "DescribeRuleset": _Late("handlers.queries:describe_ruleset"),
    "CreateGame": _Late("handlers.games:create_game"),
    "GetInvitation": _Late("handlers.seats.invitations:get_invitation"),
    "ClaimSeat": _Late("handlers.seats.invitations:claim_seat"),
    "ReturnSeat": _Late("handlers.seats.seat_return:return_seat"),
    "ListGames": _Late("handlers.queries:list_games"),
    "GetGame": _Late("handlers.queries:get_game"),
    "ListActions": _Late("handlers.queries:list_actions"),
    "SubmitAction": _Late("handlers.actions:submit_action"),
    "GetPasses": _Late("handlers.standing_passes:get_passes"),
    "SetPasses": _Late("handlers.standing_passes:set_passes"),
    "SubmitRuling": _Late("handlers.actions:submit_ruling"),
    "AddNote": _Late("handlers.comments:add_note"),
    "ListNotes": _Late("handlers.comments:list_notes"),
    "RegisterPlayer": _Late("handlers.seats.identity:register_player"),
    "WhoAmI": _Late("handlers.seats.identity:who_am_i"),
    "RenewToken": _Late("handlers.seats.identity:renew_token"),
    "ListKeys": _Late("handlers.keys:list_keys"),
    "RotateKey": _Late("handlers.keys:rotate_key"),
    "GetState": _Late("handlers.queries:get_state"),
    "ReadEvents": _Late("handlers.queries:read_events"),
    "ReadPictures": _Late("handlers.pictures:read_pictures"),
    "DiffGames": _Late("handlers.branches:diff_games"),
    "ListDraws": _Late("handlers.branches:list_draws"),
    "BranchGame": _Late("handlers.games:branch_game"),
    "GetTree": _Late("handlers.branches:get_tree"),
    "ExportGame": _Late("handlers.queries:export_game"),
    "ImportGame": _Late("handlers.games:import_game"),
    "AuditGame": _Late("handlers.audit:audit_game"),
    "CreateTournament": _Late("handlers.tournaments.registration:create_tournament"),
    "ListTournaments": _Late("handlers.tournaments.queries:list_tournaments"),
    "GetTournament": _Late("handlers.tournaments.queries:get_tournament"),
    "EnterTournament": _Late("handlers.tournaments.registration:enter_tournament"),
    "JoinTournament": _Late("handlers.tournaments.registration:join_tournament"),
    "ReplaceEntrant": _Late("handlers.tournaments.registration:replace_entrant"),
    "WithdrawEntrant": _Late("handlers.tournaments.registration:withdraw_entrant"),
    "PairRound": _Late("handlers.tournaments.rounds:pair_round"),
    "SwapEntrants": _Late("handlers.tournaments.rounds:swap_entrants"),
    "EnterResult": _Late("handlers.tournaments.scoring:enter_result"),
    "FinishTournament": _Late("handlers.tournaments.rounds:finish_tournament"),
    "GetStandings": _Late("handlers.tournaments.queries:get_standings"),
    "ExportTournament": _Late("handlers.tournaments.queries:export_tournament"),
}
JOBS: Final[dict[str, Callable[..., Job]]] = {
    "WhatIf": _Late("handlers.analysis:what_if"),
    "ReviewGame": _Late("handlers.analysis:review_game"),
}
"""Each takes the workers first, and checks its request before it returns."""


def load_all() -> list[object]:
    """For a server, whose calls should not wait for an import."""
    return [each.function for each in (HANDLERS | JOBS).values() if isinstance(each, _Late)]
