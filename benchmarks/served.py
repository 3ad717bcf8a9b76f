"""What the benchmarks of a running server share: the server, games in play, and the load."""

import asyncio
import json
import os
import statistics
import subprocess
import sys
import time
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final, NamedTuple

import grpc

from benchmarks.common import usual_game
from civlog.domain.ruleset import Ruleset
from civlog.service.client.grpc_client import RemoteClient, dial
from civlog.service.wire.methods import METHODS
from civlog.v1 import referee_pb2 as pb

SEEDS: Final = 10
PLAYERS: Final = 3


class Call(NamedTuple):
    request: bytes
    metadata: tuple[tuple[str, str], ...]


@dataclass
class Timing:
    seconds: float
    waits: list[float]

    @property
    def rate(self) -> float:
        return len(self.waits) / self.seconds

    def percentile(self, share: int) -> float:
        """In milliseconds."""
        return statistics.quantiles(self.waits, n=100)[share - 1] * 1000

    def __str__(self) -> str:
        return f"p50 {self.percentile(50):.1f} ms, p99 {self.percentile(99):.1f} ms"


@contextmanager
def running(*command: object, **settings: Any) -> Iterator[tuple[str, int]]:
    """Its first line of output, and its process's id."""
    words = list(map(str, command))
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True, **settings) as process:
        try:
            assert process.stdout
            yield process.stdout.readline(), process.pid
        finally:
            process.terminate()


def store_in(folder: Path) -> Path | str:
    """SQLite, unless CIVLOG_BENCHMARK_STORE names a database that may be filled with games."""
    return os.environ.get("CIVLOG_BENCHMARK_STORE") or folder / "civlog.db"


@contextmanager
def civlog_server(folder: Path) -> Iterator[tuple[str, int]]:
    flags = "--json", "--port=0", "--web-port=0", f"--store={store_in(folder)}", "--token="
    with running(sys.executable, "-m", "civlog.cli", "serve", *flags) as (line, pid):
        yield json.loads(line)["address"], pid


def games_to_play(
    address: str, ruleset: Ruleset[Any], count: int, actions: int, clock: str = ""
) -> dict[str, list[Call]]:
    """New games, each with the first actions that bots play from its seed, ready to send."""
    lines = [usual_game(ruleset, PLAYERS, str(seed)).pending[1:] for seed in range(SEEDS)]
    games = {}
    with RemoteClient(address) as client:
        for number in range(count):
            request = pb.CreateGameRequest(
                ruleset=ruleset.id,
                players=PLAYERS,
                seed=str(number % SEEDS),
                claim_all=True,
                clock=clock,
            )
            made = client.call(request, pb.CreateGameResponse)
            games[made.game.game] = [
                Call(
                    pb.SubmitActionRequest(
                        game=made.game.game,
                        seat=event.seat,
                        action=f"{event.action} {event.promise}",
                        prompt=event.prompt,
                        idempotency_key=uuid.uuid4().hex,
                    ).SerializeToString(),
                    (("authorization", f"Bearer {made.seats[(event.seat or 0) - 1].token}"),),
                )
                for event in lines[number % SEEDS][:actions]
            ]
    return games


def channel_to(address: str) -> grpc.aio.Channel:
    return grpc.aio.insecure_channel(address, dial(address)[2])


async def submit_all(address: str, games: Sequence[list[Call]]) -> Timing:
    """Every game at once, each sending its next action when the last is acknowledged."""
    waits = []
    async with channel_to(address) as channel:
        send: Any = channel.unary_unary(METHODS["SubmitAction"].path)

        async def play(calls: list[Call]) -> None:
            for request, metadata in calls:
                sent = time.perf_counter()
                await send(request, metadata=metadata)
                waits.append(time.perf_counter() - sent)

        await channel.channel_ready()
        began = time.perf_counter()
        await asyncio.gather(*map(play, games))
        return Timing(time.perf_counter() - began, waits)
