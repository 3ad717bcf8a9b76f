"""Listing, opening, seeking and branching among 10,000 stored games, beside 1,000."""

import random
import uuid
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Final

from google.protobuf.message import Message
from msgspec.structs import replace

from benchmarks.common import Comparison, rates, usual_game
from civlog.domain.game.aggregate import Game
from civlog.domain.ruleset import Ruleset
from civlog.service.client.in_process import LocalClient
from civlog.service.persistence.mapper import GameSnapshot
from civlog.service.persistence.store import SNAPSHOT_INTERVAL, Store
from civlog.service.persistence.write import Write
from civlog.service.wire.methods import method_for
from civlog.v1 import referee_pb2 as pb

FEW, MANY = 1000, 10_000
EVENTS: Final = 110
CALLS: Final = 100

REQUESTS: Final[dict[str, Callable[[str, int, random.Random], Message]]] = {
    "Listing a page": lambda _, count, luck: pb.ListGamesRequest(
        page_size=20, page_token=str(luck.randrange(count - 20))
    ),
    "Opening": lambda game, *_: pb.GetStateRequest(game=game),
    "Seeking": lambda game, _, luck: pb.GetStateRequest(
        game=game, version=luck.randrange(1, EVENTS)
    ),
    "Branching": lambda game, _, luck: pb.BranchGameRequest(
        game=game, version=luck.randrange(1, EVENTS)
    ),
}


def fill(path: Path, like: Game, count: int) -> list[str]:
    """One game's opening, under `count` ids."""
    streams, events = [uuid.uuid4() for _ in range(count)], like.pending[:EVENTS]
    snapshot = GameSnapshot.take(Game.replayed(events[:SNAPSHOT_INTERVAL]))
    with Store(path) as store:
        write = Write.of([Game.replayed(events)])
        rows = list(map(store.mapper.to_stored_event, write.events))
        for start in range(0, count, 100):
            some = streams[start : start + 100]
            stored = [
                type(e)(stream, e.originator_version, e.topic, e.state)
                for stream in some
                for e in rows
            ]
            progress = [(replace(write.progress[0][0], game=stream.hex), ()) for stream in some]
            store.recorder.insert_events(stored, progress=progress)
            store.snapshots.put([replace(snapshot, originator_id=stream) for stream in some])
    return [stream.hex for stream in streams]


def _calls(path: Path, games: list[str], request_for: Any, luck: random.Random) -> int:
    with LocalClient(path) as client:  # Anew, so that no game is open.
        for game in luck.sample(games, CALLS):
            request = request_for(game, len(games), luck)
            client.call(request, method_for(request).response)
    return CALLS


def bytes_an_event(path: Path, ruleset: Ruleset[Any]) -> float:
    """Of whole games, each event with an idempotency key, with indexes and snapshots."""
    games = [usual_game(ruleset, 2 + number % 3, f"size/{number}") for number in range(9)]
    with Store(path) as store:
        for game in games:
            first, *rest = game.pending
            store.save(
                Game.replayed([first, *(replace(e, command=uuid.uuid4().hex) for e in rest)])
            )
    return path.stat().st_size / sum(game.version for game in games)


def run(folder: Path, ruleset: Ruleset[Any]) -> list[Comparison]:
    like, luck = usual_game(ruleset, 3, "growth"), random.Random(0)
    stores = [(path := folder / f"{count}.db", fill(path, like, count)) for count in (MANY, FEW)]
    size = f"An event takes {bytes_an_event(folder / 'whole.db', ruleset):,.0f} bytes."
    found = []
    for name, request_for in REQUESTS.items():
        many, few = rates(*(partial(_calls, *store, request_for, luck) for store in stores))
        title, peer = f"{name} among {MANY:,} games", f"among {FEW:,}"
        found.append(Comparison(title, "us", 1e6 / many, peer, 1e6 / few, 1.5, True, size))
    return found
