"""A clock measures the time in which its seat could have moved."""

import asyncio
import signal
import sqlite3
import time
from contextlib import contextmanager, nullcontext, suppress

import pytest

from civlog.domain.arbitration.state import milliseconds
from civlog.domain.errors import GameOver, Unavailable
from civlog.service.client.in_process import LocalClient
from civlog.service.handlers import actions
from civlog.service.server.limits.rate_limits import Limits
from civlog.service.server.runtime import running
from civlog.v1 import referee_pb2 as pb
from tests.postgres import PG_CTL, Postgres
from tests.programs import program
from tests.quiet import audited, exported
from tests.support import Seated, Server

FIXED = {"first_player": "1"}
RETURNED = "DowntimeReturned"


def kinds(client, game):
    return [event.kind for event in client.events(game.id)]


def ending(server, game):
    *_, last = server.stub.WatchEvents(pb.WatchEventsRequest(game=game.id), timeout=120)
    return last.event


def until_served(server, game):
    for _ in range(100):
        with suppress(Unavailable):
            return server.client.game(game.id)
    raise AssertionError("the server did not come back")


@contextmanager
def stopped(server, how):
    """Gives the server that goes on after four seconds."""
    server.process.send_signal(how)
    if how == signal.SIGSTOP:
        time.sleep(4)
        server.process.send_signal(signal.SIGCONT)
    else:
        server.process.wait(60)
        time.sleep(4)
    with nullcontext(server) if how == signal.SIGSTOP else Server(server.store) as going_on:
        yield going_on


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL, signal.SIGSTOP])
def test_a_stop_longer_than_a_clock_is_given_back_and_the_audit_lists_it(location, how):
    with Server(location) as first:
        game, left = (Seated.new(first.client, clock="3s", options=FIXED) for _ in range(2))
        with stopped(first, how) as server:
            game.client = server.client
            assert game.act(1, "capital b2").event.action == "capital b2"
            assert kinds(server.client, game)[:2] == ["GameCreated", RETURNED]
            verdict = server.client.call(pb.AuditGameRequest(game=game.id), pb.AuditGameResponse)
            assert verdict.ok
            assert any("version 2" in note and "downtime" in note for note in verdict.notes)
            # The clock runs on afterwards.
            assert list(ending(server, left).result.winners) == [2]


def test_a_stop_of_the_database_alone_is_given_back():
    with Postgres(program(*PG_CTL)) as postgres, Server(postgres.new_database()) as server:
        game = Seated.new(server.client, clock="3s", options=FIXED)
        postgres.crash()
        time.sleep(4)
        postgres.start()
        assert not until_served(server, game).HasField("result")
        game.act(1, "capital b2")
        assert RETURNED in kinds(server.client, game)
        assert audited(server.client, game.id) == []


def test_clients_see_the_true_deadline_of_a_long_clock_without_moving(location):
    with Server(location) as first:
        game = Seated.new(first.client, clock="1h", options=FIXED)
        before = milliseconds(game.summary.seats[0].deadline)
        down = time.time()
        with stopped(first, signal.SIGKILL) as server:
            watch = pb.WatchEventsRequest(game=game.id, after=1)
            assert next(server.stub.WatchEvents(watch, timeout=60)).event.kind == RETURNED
            moved = milliseconds(server.client.game(game.id).seats[0].deadline) - before
            # What came between the last heartbeat and the kill is given back too.
            assert 4000 <= moved <= (time.time() - down + 1) * 1000


def test_while_its_server_is_down_no_local_command_times_a_seat_out(location):
    with Server(location) as server:
        game = Seated.new(server.client, clock="2s", options=FIXED)
        server.process.kill()
    with LocalClient(location) as game.client:
        for ruling in ("time 2 5", "pause"):
            time.sleep(2.1)
            Seated.new(game.client)
            request = pb.SubmitRulingRequest(game=game.id, ruling=ruling)
            game.client.call(request, pb.SubmitRulingResponse)
        assert game.summary.paused
        assert game.summary.seats[0].milliseconds_left > 0
        assert audited(game.client, game.id) == []


@pytest.mark.both_databases
def test_with_no_server_a_clock_runs_and_only_a_command_that_writes_calls_it(local):
    game = Seated.new(local, clock="1s", options=FIXED)
    time.sleep(1.1)
    assert [summary.version for summary in local.games()] == [1]
    with pytest.raises(GameOver):
        game.act(1, "capital b2")
    assert kinds(local, game) == ["GameCreated", "SeatTimedOut"]


def test_an_imported_game_is_not_charged_for_the_time_that_it_took_to_come(local, server):
    game = Seated.new(local, clock="3s", options=FIXED)
    record = exported(local, game.id)
    time.sleep(3.1)
    server.client.call(pb.ImportGameRequest(record=record), pb.ImportGameResponse)
    move = pb.SubmitActionRequest(game=game.id, seat=1, action="capital b2")
    assert server.client.call(move, pb.SubmitActionResponse).event.action == "capital b2"


def test_a_move_that_waits_past_its_deadline_is_timed_at_its_arrival(location, monkeypatch):
    """Neither its own server nor another calls the time-out meanwhile."""

    def slowly(uow):
        time.sleep(3)
        return current_key(uow)

    async def move(local):
        async with running(local.dispatcher, Limits()) as front:
            game = Seated.new(other.client, clock="2s", options=FIXED)
            request = pb.SubmitActionRequest(game=game.id, seat=1, action="capital b2")
            sent = time.time()
            return sent, await front.call("SubmitAction", request, game.tokens[1], "::1")

    current_key = actions.current_key
    monkeypatch.setattr(actions, "current_key", slowly)
    with Server(location) as other, LocalClient(location) as local:
        sent, reply = asyncio.run(move(local))
    assert reply.event.action == "capital b2"
    assert milliseconds(reply.event.time) < (sent + 2) * 1000


def test_a_store_that_takes_heartbeats_but_no_events_is_down(location):
    refusal = """CREATE TRIGGER full BEFORE INSERT ON stored_events
        BEGIN SELECT zeroblob(1 << 40); END"""
    with Server(location) as server, sqlite3.connect(location, isolation_level=None) as database:
        game = Seated.new(server.client, clock="3s", options=FIXED)
        database.execute(refusal)
        for _ in range(8):
            with pytest.raises(Unavailable):
                game.act(1, "capital b2")
            time.sleep(0.5)
        database.execute("DROP TRIGGER full")
        time.sleep(0.5)
        assert game.act(1, "capital b2").event.action == "capital b2"
