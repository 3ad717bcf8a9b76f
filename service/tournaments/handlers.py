"""The TournamentService's RPCs, by name."""

from collections.abc import Callable
from typing import Any, Final

from google.protobuf.message import Message

from civlog.service.access import Caller
from civlog.service.tournaments import entering, reading, running

TOURNAMENT_HANDLERS: Final[dict[str, Callable[[Caller, Any], Message]]] = {
    "CreateTournament": entering.create_tournament,
    "ListTournaments": reading.list_tournaments,
    "GetTournament": reading.get_tournament,
    "EnterTournament": entering.enter_tournament,
    "JoinTournament": entering.join_tournament,
    "ReplaceEntrant": entering.replace_entrant,
    "WithdrawEntrant": entering.withdraw_entrant,
    "PairRound": running.pair_round,
    "SwapEntrants": running.swap_entrants,
    "EnterResult": running.enter_result,
    "FinishTournament": running.finish_tournament,
    "GetStandings": reading.get_standings,
    "ExportTournament": reading.export_tournament,
}
