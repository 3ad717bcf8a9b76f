"""A store works in PostgreSQL as people run it: vacuumed, in any schema, and behind a pooler."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.parse import quote

import psycopg
import pytest
from psycopg.sql import SQL, Identifier

from civlog.domain.errors import Unavailable
from civlog.replay.formats.record import write_record
from civlog.service.client.in_process import LocalClient
from civlog.service.persistence.store import Store
from civlog.v1 import referee_pb2 as pb
from tests.postgres import PGBOUNCER
from tests.programs import program
from tests.quiet import audited
from tests.support import Seated, game_id, history


def in_schema(url, schema):
    with psycopg.connect(url) as connection:
        connection.execute(SQL("CREATE SCHEMA {}").format(Identifier(schema)))
    name = Identifier(schema).as_string().replace("\\", "\\\\").replace(" ", "\\ ")
    return f"{url}?options={quote(f'-csearch_path={name}', safe='')}"


def check_keeps_games(url):
    """Through every kind of statement: events, snapshots, the log of commits, and a rebuild."""
    events = history(until=110)
    with LocalClient(url) as client:
        record = write_record(game_id(events), events)
        client.call(pb.ImportGameRequest(record=record), pb.ImportGameResponse)
        game = Seated.new(client)
    with LocalClient(url) as game.client:
        assert game.submit(game.first_legal()).version == 2
        store = game.client.dispatcher.store
        assert len(store.recorder.rows("SELECT 1 FROM stored_snapshots")) == 1
        last = store.recorder.max_notification_id()
        assert store.recorder.select_notifications(last, 9)[0].originator_id.hex == game.id
        store.rebuild_projections()
        assert [each.game for each in game.client.games()] == [game_id(events), game.id]
        assert audited(game.client, game_id(events)) == []


def test_a_write_neither_waits_for_a_vacuum_nor_cancels_it(postgres):
    """Autovacuum is cancelled by whoever waits for its lock, unless it prevents a wraparound."""
    url = postgres.new_database()
    with LocalClient(url) as client, psycopg.connect(url) as vacuum:
        tables = "stored_events, stored_snapshots, settings, listings, commands, dues, links"
        vacuum.execute(f"LOCK TABLE {tables} IN SHARE UPDATE EXCLUSIVE MODE")
        game = Seated.new(client)
        assert game.submit(game.first_legal()).version == 2


def test_a_write_takes_no_position_until_the_one_before_has_committed(postgres):
    url = postgres.new_database()
    with LocalClient(url) as client, Store(url) as other, ThreadPoolExecutor(1) as thread:
        with other.recorder.writing():
            later = thread.submit(Seated.new, client)
            while not other.recorder.rows("SELECT 1 FROM pg_locks WHERE NOT granted"):
                assert not later.done()
                time.sleep(0.01)
            query = "SELECT is_called FROM stored_events_notification_id_seq"
            assert other.recorder.rows(query) == [(False,)]
        assert later.result().summary.version == 1


def test_stores_in_two_schemas_share_neither_games_nor_a_lock(postgres):
    url = postgres.new_database()
    with LocalClient(in_schema(url, "games")) as first:
        Seated.new(first)
        with (
            first.dispatcher.store.recorder.writing(),
            LocalClient(in_schema(url, "Games")) as second,
        ):
            game = Seated.new(second)
            assert [each.game for each in second.games()] == [game.id]


@pytest.mark.parametrize(
    "schema", ["Games", "civ-log", "select", " 2024 a.b, c ", "100% %s ? {0}", 'l\'été "x" \\']
)
def test_a_schema_may_have_any_name(postgres, schema):
    url = postgres.new_database()
    check_keeps_games(in_schema(url, schema))
    with psycopg.connect(url) as connection:
        query = "SELECT schemaname FROM pg_tables WHERE tablename = 'stored_events'"
        assert connection.execute(query).fetchall() == [(schema,)]


def test_a_schema_that_does_not_exist_is_named(postgres):
    with pytest.raises(Unavailable, match=r"search_path \(Games\) has no schema.*double quotes"):
        Store(f"{postgres.new_database()}?options=-csearch_path%3DGames")


def test_pgbouncer_may_give_each_transaction_another_session(postgres):
    url, settings = postgres.new_database(), {"default_pool_size": 2, "server_round_robin": 1}
    with postgres.pooled(program(*PGBOUNCER), url, **settings) as pooled, ExitStack() as opened:
        check_keeps_games(pooled)

        def play(client):
            game = Seated.new(client)
            return [game.submit(game.first_legal()).version for _ in range(8)]

        clients = [opened.enter_context(LocalClient(pooled)) for _ in range(3)]
        with ThreadPoolExecutor(3) as threads:
            assert list(threads.map(play, clients)) == [list(range(2, 10))] * 3
        # Another program gets both of the sessions that civlog used, as they were.
        for _ in range(2):
            other = opened.enter_context(psycopg.connect(pooled))
            assert other.execute("SHOW idle_in_transaction_session_timeout").fetchone() == ("0",)
            assert other.execute("SELECT name FROM pg_prepared_statements").fetchall() == []


def test_a_pooler_that_drops_the_search_path_gets_no_store_in_the_wrong_schema(postgres):
    url = in_schema(postgres.new_database(), "games")
    with (
        postgres.pooled(program(*PGBOUNCER), url, ignore_startup_parameters="options") as pooled,
        pytest.raises(Unavailable, match="dropped the search_path"),
    ):
        Store(pooled)
