"""Where the databases, their libraries and gRPC don't behave as one would assume."""

import asyncio
import signal
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import urlsplit

import grpc
import psycopg
import pytest
from eventsourcing.persistence import PersistenceError

from benchmarks.faults.proxy import Proxy
from civlog.domain.errors import LimitReached
from civlog.service.background import bot_pool
from civlog.service.client.base import MAX_MESSAGE_BYTES
from civlog.service.client.grpc_client import dial
from civlog.service.client.in_process import LocalClient
from civlog.service.persistence.databases import sqlite
from civlog.service.persistence.store import Store
from civlog.service.server.limits.rate_limits import Limits
from civlog.service.server.runtime import running
from civlog.v1 import referee_pb2 as pb
from civlog.v1.referee_pb2_grpc import RefereeServiceStub
from tests.support import Seated, Server


def put(store, name, value=b""):
    with store.recorder.writing() as cursor:
        store.recorder.run(cursor, "INSERT INTO settings VALUES (?, ?)", [name, value])


def names(store):
    return {row[0] for row in store.recorder.rows("SELECT name FROM settings")}


def test_a_writer_that_fails_to_connect_leaves_the_lock_free(location, monkeypatch):
    def no_descriptors(*_, **__):
        raise sqlite3.OperationalError("unable to open database file")

    with Store(location) as store, store.recorder.datastore.get_connection(commit=False):
        with monkeypatch.context() as patch:
            patch.setattr(sqlite3, "connect", no_descriptors)
            with pytest.raises(sqlite3.OperationalError):
                put(store, "first")
        put(store, "second")
        assert names(store) == {"tokens", "second"}


def test_writers_that_wait_hold_up_no_reader(location):
    with Store(location) as store, ThreadPoolExecutor(1) as thread:
        with store.recorder.writing():
            waiting = thread.submit(put, store, "late")
            for _ in range(20):
                time.sleep(0.005)
                assert names(store) == {"tokens"}
            assert not waiting.done()
        waiting.result()


def test_the_log_is_checkpointed_only_under_the_write_lock_and_stays_short(location, monkeypatch):
    monkeypatch.setattr(sqlite, "LOG_BYTES", 100_000)
    with Store(location) as store, closing(sqlite3.connect(location, timeout=0)) as rival:
        assert store.recorder.rows("PRAGMA wal_autocheckpoint")[0][0] == 0
        rows, checkpoints = store.recorder.rows, []

        def checkpoint(query):
            with pytest.raises(sqlite3.OperationalError, match="locked"):
                rival.execute("BEGIN IMMEDIATE")
            checkpoints.append(rows(query))

        monkeypatch.setattr(store.recorder, "rows", checkpoint)
        for number in range(30):
            put(store, str(number), bytes(20_000))
            assert location.with_name("games.db-wal").stat().st_size < 150_000
        assert 5 <= len(checkpoints) <= 15
        assert rival.execute("SELECT COUNT(*) FROM settings").fetchone() == (31,)


@pytest.mark.both_databases
def test_many_may_create_one_store_at_once(location):
    together = threading.Barrier(6)

    def secret(_):
        together.wait()
        with Store(location) as store:
            return store.secret

    with ThreadPoolExecutor(6) as threads:
        assert len(set(threads.map(secret, range(6)))) == 1


def test_a_read_waits_for_an_absent_database_only_once(postgres):
    url = postgres.new_database()
    port = urlsplit(url).port
    with Proxy(port) as link, Store(url.replace(f":{port}/", f":{link.port}/")) as store:
        pool, link.target = store.recorder.datastore.pool, None
        pool.timeout = 0.05
        link.cut()
        with pytest.raises(PersistenceError):
            store.seating("0" * 32)
        assert pool.get_stats()["requests_errors"] == 1
        pool.timeout, link.target = 60, port
        assert store.seating("0" * 32) is None


def test_a_database_with_no_encoding_serves(postgres):
    with psycopg.connect(postgres.url("postgres"), autocommit=True) as connection:
        connection.execute("CREATE DATABASE ascii ENCODING SQL_ASCII TEMPLATE template0")
    for _ in range(2):
        with LocalClient(postgres.url("ascii")) as client:
            assert Seated.new(client, name="Rhône").summary.name == "Rhône"


def test_a_bot_moves_again_soon_after_the_database_has_failed(local, monkeypatch):
    local.dispatcher.commits.on_commit = lambda _: None
    game, tries = Seated.new(local, bots={1: "random", 2: "random"}), []

    def play_bot_moves(store, chosen):
        tries.append(chosen.game)
        raise sqlite3.OperationalError("database or disk is full")

    async def until_the_second_try():
        async with running(local.dispatcher, Limits()), asyncio.timeout(120):
            while len(tries) < 2:
                await asyncio.sleep(0.01)

    monkeypatch.setattr(bot_pool, "play_bot_moves", play_bot_moves)
    monkeypatch.setattr(bot_pool, "RETRY_SECONDS", 3600)
    asyncio.run(until_the_second_try())
    assert tries[:2] == [game.id, game.id]


def test_a_message_past_grpcs_limit_is_refused_as_such(server):
    request = pb.ImportGameRequest(record=bytes(MAX_MESSAGE_BYTES))
    with pytest.raises(LimitReached, match="larger than max"):
        server.client.call(request, pb.ImportGameResponse)


def test_a_watcher_notices_a_frozen_server(tmp_path):
    with Server(tmp_path / "games.db") as server:
        target, _, options = dial(server.address)
        hasty = [(name, ms // 5 if name.endswith("_ms") else ms) for name, ms in options]
        with grpc.insecure_channel(target, hasty) as channel:
            request = pb.WatchEventsRequest(game=Seated.new(server.client).id)
            # Sooner than gRPC's own minute.
            stream = RefereeServiceStub(channel).WatchEvents(request, timeout=50)
            next(stream)
            server.process.send_signal(signal.SIGSTOP)
            try:
                with pytest.raises(grpc.RpcError, match="ping timeout"):
                    next(stream)
            finally:
                server.process.send_signal(signal.SIGCONT)
