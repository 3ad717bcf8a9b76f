"""A thousand games in play, each with a watcher: their pace, and the server's memory (Linux)."""

import asyncio
import re
from pathlib import Path
from typing import Any, Final

from benchmarks.common import Comparison
from benchmarks.served import Call, Timing, channel_to, civlog_server, games_to_play, submit_all
from civlog.domain.ruleset import Ruleset
from civlog.v1 import referee_pb2 as pb
from civlog.v1.referee_pb2_grpc import RefereeServiceStub

GAMES: Final = 1000
ACTIONS: Final = 20
LIMIT_MB: Final = 500


async def watched(address: str, games: dict[str, list[Call]]) -> tuple[int, Timing]:
    """The events that came in their place, and the timing of the play."""
    async with channel_to(address) as channel:
        stub: Any = RefereeServiceStub(channel)
        streams = [stub.WatchEvents(pb.WatchEventsRequest(game=g, after=1)) for g in games]
        await asyncio.gather(*(stream.initial_metadata() for stream in streams))

        async def in_place(stream: Any) -> int:
            versions = range(2, ACTIONS + 2)
            return sum([(await stream.read()).event.version == version for version in versions])

        reading = asyncio.gather(*map(in_place, streams))
        timing = await submit_all(address, list(games.values()))
        return sum(await asyncio.wait_for(reading, 120)), timing


def run(folder: Path, ruleset: Ruleset[Any]) -> list[Comparison]:
    (unwatched := folder / "unwatched").mkdir()
    with civlog_server(unwatched) as (address, _):
        games = games_to_play(address, ruleset, GAMES, ACTIONS)
        alone = asyncio.run(submit_all(address, list(games.values())))
    with civlog_server(folder) as (address, pid):
        games = games_to_play(address, ruleset, GAMES, ACTIONS)
        received, timing = asyncio.run(watched(address, games))
        peak = int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1000
    title = f"{GAMES} games of {ruleset.id}, each watched"
    return [
        Comparison(title, "events", received, "played", GAMES * ACTIONS, 1),
        Comparison(title, "actions/s", timing.rate, "with no watchers", alone.rate, 0.7),
        Comparison(title, "MB at the peak", peak, "the limit", LIMIT_MB, 1, at_most=True),
    ]
