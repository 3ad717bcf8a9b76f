"""The table of `civlog tournament`."""

from collections.abc import Callable
from typing import Final

from civlog.cli.commands.audit import audit
from civlog.cli.commands.tournament import registration, rounds, show

TOURNAMENT_COMMANDS: Final[dict[str, Callable[..., None]]] = {
    "new": registration.new,
    "enter": registration.enter,
    "join": registration.join,
    "replace": registration.replace,
    "withdraw": registration.withdraw,
    "pair": rounds.pair,
    "swap": rounds.swap,
    "result": rounds.result,
    "finish": rounds.finish,
    "list": show.list_,
    "show": show.show,
    "standings": show.standings,
    "export": show.export,
    "audit": audit,
}
