"""Long reads, imports and bots run beside play, and stop when no one waits for them."""

import asyncio
import time

from civlog.service.application import routes
from civlog.service.background.capacity import Capacity, Processes
from civlog.service.play import automatic_moves
from civlog.service.server.async_dispatcher import AsyncDispatcher
from civlog.service.server.limits.rate_limits import Limits
from civlog.service.server.runtime import running
from civlog.service.wire.methods import method_for
from civlog.v1 import referee_pb2 as pb
from civlog.v1 import tournament_pb2 as tp
from tests.quiet import exported
from tests.service.persistence.test_store import put
from tests.support import Seated, history


def not_here(*_):
    raise AssertionError("the server's own process did the work")


def test_a_server_does_no_long_call_in_its_own_process(local, monkeypatch):
    game = put(local, history()).game.game
    terms = tp.TournamentTerms(ruleset="ffg2010")
    entrants = [tp.NewEntrant(name=name) for name in ("Nile", "Volga")]
    found = tp.CreateTournamentRequest(terms=terms, entrants=entrants)
    cup = local.call(found, tp.CreateTournamentResponse).tournament.tournament
    reads = [
        pb.AuditGameRequest(game=game),
        pb.ExportGameRequest(game=game),
        pb.ReadPicturesRequest(game=game, page_size=20),
        pb.ReadEventsRequest(game=game),
        tp.GetStandingsRequest(tournament=cup),
    ]
    writes = [
        pb.ImportGameRequest(record=exported(local, game)),
        pb.BranchGameRequest(game=game, version=20, follow=True),
        tp.PairRoundRequest(tournament=cup),
    ]
    expected = [local.call(request, method_for(request).response) for request in reads]
    for request in reads + writes:
        monkeypatch.setattr(routes.ROUTES[method_for(request).name], "handler", not_here)

    async def serve():
        with Capacity() as capacity:
            async_dispatcher = AsyncDispatcher(local.dispatcher, capacity)
            return [
                await async_dispatcher.call(method_for(request).name, request, local.token, "::1")
                for request in reads + writes
            ]

    *answers, imported, branched, paired = asyncio.run(serve())
    assert answers == expected
    assert (imported.added, branched.game.parent, paired.round.round) == (0, game, 1)


def test_a_server_has_its_bots_think_in_other_processes(local, monkeypatch):
    local.dispatcher.commits.on_commit = lambda _: None
    game = Seated.new(local, options={"max_turns": "1"}, bots={1: "search", 2: "random"})
    monkeypatch.setattr(automatic_moves, "_choose", not_here)

    async def serve():
        async with running(local.dispatcher, Limits()), asyncio.timeout(120):
            while not game.summary.HasField("result"):
                await asyncio.sleep(0.05)

    asyncio.run(serve())
    assert local.call(pb.AuditGameRequest(game=game.id), pb.AuditGameResponse).ok


def test_a_move_and_the_page_that_shows_it_wait_for_no_spectator(local):
    game = Seated.new(local)
    move = game.first_legal()
    token = game.tokens[move.seat]

    async def serve():
        with Capacity() as capacity:
            async_dispatcher, blocked = AsyncDispatcher(local.dispatcher, capacity), asyncio.Event()
            wait = asyncio.run_coroutine_threadsafe(blocked.wait(), asyncio.get_running_loop())
            for threads in (capacity.without_token, capacity.catching_up) * 8:
                threads.submit(wait.result)
            for processes in capacity.processes.values():
                processes.run = not_here
            try:
                async with asyncio.timeout(60):
                    await async_dispatcher.call("SubmitAction", move, token, "::1")
                    page = pb.ReadPicturesRequest(game=game.id, page_size=200)
                    return await async_dispatcher.call("ReadPictures", page, token, "::1")
            finally:
                wait.cancel()

    assert [frame.version for frame in asyncio.run(serve()).frames] == [1, 2]


def test_one_callers_many_calls_do_not_hold_up_anothers_one():
    async def serve():
        processes = Processes(1)
        many = [asyncio.create_task(processes.run("one", time.sleep, 0.2)) for _ in range(8)]
        await asyncio.sleep(0)
        await processes.run("another", abs, 0)
        done = sum(task.done() for task in many)
        await asyncio.gather(*many)
        processes.close()
        return done

    assert asyncio.run(serve()) == 1


def test_a_call_that_is_given_up_frees_its_process(tmp_path):
    async def serve():
        processes, begun = Processes(1), tmp_path / "begun"
        forever = f"open({str(begun)!r}, 'w').close()\nwhile True: pass"
        endless = asyncio.create_task(processes.run("one", exec, forever))
        async with asyncio.timeout(120):
            while not begun.exists():
                await asyncio.sleep(0.05)
            endless.cancel()
            answer = await processes.run("one", abs, -1)
        processes.close()
        return answer

    assert asyncio.run(serve()) == 1
