"""Memory held for each game that the service has open, late in a four-player game."""

import gc
import tracemalloc
from collections.abc import Callable
from pathlib import Path
from typing import Any

import catanatron

from benchmarks.common import Comparison, usual_game
from civlog.domain.ruleset import Ruleset
from civlog.replay.formats.record import write_record
from civlog.service.client.in_process import LocalClient
from civlog.v1 import referee_pb2 as pb

GAMES = 20
LIMIT_KB = 2000


def kilobytes_each(hold: Callable[[int], object]) -> float:
    held = [hold(0)]  # The first also pays for what all games share.
    gc.collect()
    tracemalloc.start()
    held += map(hold, range(1, GAMES + 1))
    gc.collect()
    used, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return used / GAMES / 1000


def catan(seed: int) -> object:
    game = catanatron.Game([*map(catanatron.RandomPlayer, catanatron.Color)], seed=seed + 1)
    game.play()
    return game


def run(folder: Path, ruleset: Ruleset[Any]) -> Comparison:
    games = []
    with LocalClient(folder / "civlog.db") as client:
        for number in range(GAMES + 1):
            game = usual_game(ruleset, 4, f"memory/{number}")
            record = write_record(game.id.hex, game.pending[:-10])
            client.call(pb.ImportGameRequest(record=record), pb.ImportGameResponse)
            games.append(game.id.hex)

    with LocalClient(folder / "civlog.db") as client:

        def play_on(number: int) -> None:
            listing = pb.ListActionsRequest(game=games[number])
            choice = client.call(listing, pb.ListActionsResponse).choices[0]
            action = pb.SubmitActionRequest(
                game=listing.game, seat=choice.prompt.seat, action=choice.actions[0]
            )
            client.call(action, pb.SubmitActionResponse)
            client.call(listing, pb.ListActionsResponse)

        ours = kilobytes_each(play_on)
    remark = f"A finished catanatron game holds {kilobytes_each(catan):,.0f} kB."
    title = f"Memory for each open game of {ruleset.id}"
    return Comparison(title, "kB", ours, "the limit", LIMIT_KB, 1, at_most=True, remark=remark)
