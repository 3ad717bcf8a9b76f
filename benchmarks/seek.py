"""Opening any version of a game ten times the usual length, beside a usual one."""

import random
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from benchmarks.common import RULESET, Comparison, rates, usual_game
from civlog.domain.actions import Action
from civlog.domain.commands import Founding, create_game
from civlog.domain.views import View
from civlog.replay.selfplay import play_out
from civlog.service.store import Store

PLAYERS = 3
SEEKS = 300


class Dawdler:
    """Plays at random, but makes no progress toward any victory."""

    def __init__(self) -> None:
        self._generator = random.Random(0)

    def choose(self, view: View, actions: Sequence[Action]) -> Action:
        idle = [a for a in actions if a[0] not in ("research", "advance", "explore", "invest")]
        return self._generator.choice(idle or actions)


def run(folder: Path) -> Comparison:
    store, usual = Store(folder / "civlog.db"), usual_game(PLAYERS, "seek")
    long = create_game(RULESET, PLAYERS, {}, Founding(seed="seek"))
    play_out(long, dict.fromkeys(range(1, PLAYERS + 1), Dawdler()), until=10 * usual.version)
    assert long.version == 10 * usual.version

    def seek(game: str, last: int) -> int:
        for version in random.Random(0).choices(range(1, last + 1), k=SEEKS):
            store.load(game, version)
        return SEEKS

    for game in (usual, long):
        store.commit(game)
    slow, quick = rates(*(partial(seek, game.id.hex, game.version) for game in (long, usual)))
    return Comparison(
        f"Seeking a random version of {long.version} events, uncached",
        "us a seek",
        1e6 / slow,
        f"a usual game of {usual.version}",
        1e6 / quick,
        target=2,
        at_most=True,
    )
