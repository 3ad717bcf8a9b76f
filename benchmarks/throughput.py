"""Durable actions a second over gRPC, beside an echo server and a boardgame.io server."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any, Final

import msgspec

from benchmarks.common import Comparison, usual_game
from benchmarks.served import PLAYERS, Timing, civlog_server, games_to_play, running, submit_all
from civlog.domain.game.aggregate import Game
from civlog.domain.ruleset import Ruleset
from civlog.domain.views import view
from civlog.domain.visibility.audience import OMNISCIENT

GAMES: Final = 200
ACTIONS: Final = 100
PEERS_MOVES: Final = 15


def boardgame_io(folder: Path, ruleset: Ruleset[Any]) -> Timing:
    """Its move only sets a counter, and it answers before it writes, with no fsync."""
    shutil.copytree(Path(__file__).with_name("boardgame_io"), folder)
    subprocess.run(["npm", "install", "--silent", "--ignore-scripts"], cwd=folder, check=True)
    table = Game.replayed(usual_game(ruleset, PLAYERS, "0").pending[: ACTIONS // 2]).table
    (folder / "state.json").write_bytes(msgspec.json.encode(view(table, OMNISCIENT)))
    production = {"cwd": folder, "env": os.environ | {"NODE_ENV": "production"}}
    with running("node", "server.cjs", folder / "state.json", "games", **production) as (line, _):
        load = ["node", "load.cjs", line.split()[1], str(GAMES), str(PEERS_MOVES)]
        return Timing(*json.loads(subprocess.check_output(load, cwd=folder, timeout=300)))


def run(folder: Path, ruleset: Ruleset[Any]) -> list[Comparison]:
    with civlog_server(folder) as (address, _):
        games = list(games_to_play(address, ruleset, GAMES, ACTIONS).values())
        ours = asyncio.run(submit_all(address, games))
    with running(sys.executable, Path(__file__).with_name("echo.py")) as (line, _):
        echo = asyncio.run(submit_all(line.strip(), games))
    peers = (
        ("grpc.aio echo", echo, 0.35),
        ("boardgame.io", boardgame_io(folder / "peer", ruleset), 3),
    )
    title = f"Durable actions of {ruleset.id}, {GAMES} games at once"
    return [
        Comparison(
            title, "actions/s", ours.rate, name, peer.rate, target, remark=f"{ours}; {peer}."
        )
        for name, peer, target in peers
    ]
