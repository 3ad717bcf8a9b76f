"""The table of `civlog tournament`."""

from collections.abc import Callable
from typing import Final

from civlog.cli.auditing import audit
from civlog.cli.tournament import entering, reading, running

TOURNAMENT_COMMANDS: Final[dict[str, Callable[..., None]]] = {
    "new": entering.new,
    "enter": entering.enter,
    "join": entering.join,
    "replace": entering.replace,
    "withdraw": entering.withdraw,
    "pair": running.pair,
    "swap": running.swap,
    "result": running.result,
    "finish": running.finish,
    "list": reading.list_,
    "show": reading.show,
    "standings": reading.standings,
    "export": reading.export,
    "audit": audit,
}
