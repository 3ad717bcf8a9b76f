"""How long an action takes on an idle server, and on one that has all its heavy work to do."""

import asyncio
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Final

import grpc
from google.protobuf.message import Message

from benchmarks.common import Comparison, usual_game
from benchmarks.served import Call, Timing, channel_to, civlog_server, games_to_play, store_in
from civlog.domain.engine.registry import installed_rulesets
from civlog.domain.ruleset import Ruleset
from civlog.service.client.grpc_client import RemoteClient, bearer
from civlog.service.persistence.store import Store
from civlog.service.wire.methods import METHODS, method_for
from civlog.v1 import analysis_pb2 as apb
from civlog.v1 import referee_pb2 as pb
from civlog.v1 import tournament_pb2 as tp

GAMES: Final = 20
ACTIONS: Final = 100
PAUSE_SECONDS: Final = 0.02
CALLERS: Final = 8
BOTS: Final = 256


async def _play(channel: grpc.aio.Channel, games: Sequence[list[Call]]) -> Timing:
    """One action at a time, round the games."""
    send: Any = channel.unary_unary(METHODS["SubmitAction"].path)
    waits, began = [], time.perf_counter()
    for calls in zip(*games, strict=True):
        for request, metadata in calls:
            await asyncio.sleep(PAUSE_SECONDS)
            sent = time.perf_counter()
            await send(request, metadata=metadata)
            waits.append(time.perf_counter() - sent)
    return Timing(time.perf_counter() - began, waits)


async def _repeat(channel: grpc.aio.Channel, request: Message, replies: Counter[str]) -> None:
    method, data = method_for(request), request.SerializeToString()
    while True:
        if method.streams:
            async for _ in channel.unary_stream(method.path)(data):
                replies[method.name] += 1
        else:
            await channel.unary_unary(method.path)(data)
            replies[method.name] += 1


async def _measure(
    address: str, games: list[list[Call]], long: pb.GameSummary, cup: tp.CreateTournamentResponse
) -> tuple[Timing, Timing, Counter[str]]:
    replies, middle = Counter[str](), long.version // 2
    heavy = [
        *[pb.AuditGameRequest(game=long.game)] * CALLERS,
        *[pb.ReadPicturesRequest(game=long.game, after=middle, page_size=200)] * CALLERS,
        apb.WhatIfRequest(game=long.game, version=middle, horizon=0, rollouts=10_000),
    ]
    pairing = tp.PairRoundRequest(tournament=cup.tournament.tournament).SerializeToString()
    async with channel_to(address) as player, channel_to(address) as others:
        idle = await _play(player, games[:GAMES])
        pair: Any = others.unary_unary(METHODS["PairRound"].path)
        paired = pair(pairing, metadata=bearer(cup.organiser_token))
        async with asyncio.TaskGroup() as group:
            load = [group.create_task(_repeat(others, request, replies)) for request in heavy]
            busy = await _play(player, games[GAMES:])
            await paired
            for task in load:
                task.cancel()
    return idle, busy, replies


def run(folder: Path, ruleset: Ruleset[Any]) -> Comparison:
    largest = max(installed_rulesets(), key=lambda each: each.max_players)
    long = usual_game(largest, largest.max_players, "contention")
    with Store(store_in(folder)) as store:
        store.save(long)
    with civlog_server(folder) as (address, _), RemoteClient(address) as client:
        games = games_to_play(address, ruleset, 2 * GAMES, ACTIONS, clock="1h")
        entrants = [tp.NewEntrant(name=f"Bot {n}", bot="heuristic") for n in range(BOTS)]
        terms = tp.TournamentTerms(ruleset=ruleset.id)
        cup = client.call(
            tp.CreateTournamentRequest(terms=terms, entrants=entrants), tp.CreateTournamentResponse
        )
        measuring = _measure(address, list(games.values()), client.game(long.id.hex), cup)
        idle, busy, replies = asyncio.run(measuring)
        by_bots = sum(game.version for game in client.games() if game.tournament)
    return Comparison(
        f"An action of {ruleset.id}, beside audits and pictures of {long.version:,} events, a "
        f"what-if and {BOTS} bots",
        "us at p99",
        busy.percentile(99) * 1000,
        "the same server, idle",
        idle.percentile(99) * 1000,
        target=5,
        at_most=True,
        remark=f"Idle: {idle}. Busy: {busy}, longest {max(busy.waits) * 1000:.0f} ms. In those "
        f"{busy.seconds:.0f} s: {replies['AuditGame']} audits, {replies['ReadPictures']} pages, "
        f"{replies['WhatIf']} reports of the what-if, {by_bots:,} events of bots.",
    )
