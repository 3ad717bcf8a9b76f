"""What one writer can commit with no rules to run, which is the most that a store can take."""

import time
from pathlib import Path
from typing import Any, Final
from uuid import uuid4

from msgspec.structs import replace

from benchmarks.common import Comparison, usual_game
from benchmarks.served import PLAYERS, store_in
from civlog.domain.game.aggregate import Game
from civlog.domain.ruleset import Ruleset
from civlog.service.persistence.group_commit import MOST_AT_ONCE
from civlog.service.persistence.store import Store
from civlog.service.persistence.write import Write

ACTIONS: Final = 100


def _rate(store: Store, like: Game, games_at_once: int) -> float:
    first, *rest = like.pending[: ACTIONS + 1]
    games, seconds = [Game.begin(first, uuid4().hex) for _ in range(games_at_once)], 0.0
    store.save(*games)
    for event in rest:
        for game in games:
            game.append(replace(event, command=uuid4().hex))
        writes, began = [Write.of([game]) for game in games], time.perf_counter()
        store.save(*writes)
        seconds += time.perf_counter() - began
    return len(rest) * len(games) / seconds


def run(folder: Path, ruleset: Ruleset[Any]) -> list[Comparison]:
    """It has no peer and no target, so it only prints."""
    like = usual_game(ruleset, PLAYERS, "commits")
    with Store(store_in(folder)) as store:
        print(f"\nCommits of {ruleset.id} by one writer")
        for count in (1, MOST_AT_ONCE):
            print(f"  {_rate(store, like, count):>12,.0f} actions/s  {count} in each transaction")
    return []
