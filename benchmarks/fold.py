"""Events folded a second from SQLite, beside a plain aggregate that holds the same events."""

from pathlib import Path
from typing import Any

import msgspec
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from benchmarks.common import Comparison, rates, usual_game
from civlog.domain.ruleset import Ruleset
from civlog.service.persistence.store import Store


class Plain(Aggregate):
    """Does less than a real fold: it only notes each change's last value."""

    def __init__(self) -> None:
        self.state: dict[Any, Any] = {}

    @event("Played")
    def play(self, payload: dict[str, Any]) -> None:
        for change in payload["changes"]:
            self.state[change[1]] = change[-1]


def run(folder: Path, ruleset: Ruleset[Any]) -> Comparison:
    store = Store(folder / "civlog.db")
    peer: Application[Any] = Application(
        {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(folder / "plain.db")}
    )
    ours, theirs = [], []
    for number in range(9):
        game, plain = usual_game(ruleset, 2 + number % 3, f"fold/{number}"), Plain()
        for stored in game.pending:
            plain.play(msgspec.to_builtins(stored))
        store.save(game)
        peer.save(plain)
        ours.append(game.id.hex)
        theirs.append(plain.id)
    store.recorder.drop_snapshots()

    folded, plainly = rates(
        lambda: sum(store.repository.game(game).version for game in ours * 3),
        lambda: sum(peer.repository.get(game).version for game in theirs * 3),
    )
    title = f"Folding whole games of {ruleset.id} from SQLite, without snapshots"
    return Comparison(title, "events/s", folded, "plain eventsourcing", plainly, target=2)
