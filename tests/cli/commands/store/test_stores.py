import sqlite3
import threading
import time
from contextlib import closing

import psycopg
import pytest

from civlog.service.client.in_process import LocalClient
from tests.support import Seated


def test_a_store_goes_to_postgresql_and_back_with_its_tokens_and_keys(civlog, postgres, game):
    made = civlog.json("new ffg2010 --players 2 --option first_player=1")
    live, token = made["game"], made["seats"][0]["token"]
    key = civlog.json(f"act {live} 1 capital b2 --key first")["receipt"]["key"]
    civlog(f"branch {game} --at 150")
    url = postgres.new_database()
    told = civlog(f"store copy {url}")
    assert "3 games, audited" in told.stdout
    assert "its-password" not in told.output
    assert "not empty" in civlog(f"store copy {url}", code=1).stderr
    assert civlog.json(f"store backup back.db --store {url}")["games"] == 3
    assert "exists" in civlog(f"store backup back.db --store {url}", code=1).stderr

    for store in (f"--store {url}", "--store back.db"):
        assert civlog.json(f"store rebuild {store}")["games"] == 3
        for command in ("games", "keys", f"log {game}", f"show {game} --at 201", f"tree {game}"):
            assert civlog.json(f"{command} {store}") == civlog.json(command)
        again = civlog.json(f"act {live} 1 capital b2 --key first --token {token} {store}")
        assert (again["repeated"], again["receipt"]["key"]) == (True, key)


@pytest.mark.both_databases
def test_a_backup_of_a_store_in_use_holds_whole_commits(civlog, local, location, tmp_path):
    stop, games = threading.Event(), [Seated.new(local)]

    def keep_playing():
        while not stop.is_set() and len(games) < 15:
            game = Seated.new(local)
            game.submit(game.first_legal())
            games.append(game)

    writer = threading.Thread(target=keep_playing)
    writer.start()
    try:
        civlog(f"store backup back.db --store {location}")
    finally:
        stop.set()
        writer.join()
    with LocalClient(tmp_path / "back.db") as backup:
        copied = {summary.game for summary in backup.games()}
        assert games[0].id in copied
        for game in games:
            if game.id in copied:
                game.client = backup
                assert game.submit(game.first_legal()).version in (2, 3)
    assert (tmp_path / "back.db").stat().st_mode & 0o077 == 0


def test_a_damaged_store_gives_no_backup_under_the_name(civlog, game, tmp_path):
    with closing(sqlite3.connect(tmp_path / "civlog.db", isolation_level=None)) as database:
        database.execute("DROP TRIGGER events_never_change")
        edit = """CAST(replace(state, '"bot"', '"player"') AS BLOB)"""
        database.execute(f"UPDATE stored_events SET state = {edit} WHERE originator_version = 17")
    assert "at version 17 (chain)" in civlog("store backup back.db", code=1).stderr
    assert not (tmp_path / "back.db").exists()


def test_a_bad_database_is_refused_without_its_password(civlog, postgres):
    foreign, newer = postgres.new_database(), postgres.new_database()
    civlog(f"games --store {newer}")
    for url, statement in (
        (foreign, "CREATE TABLE settings (colour text)"),
        (newer, "UPDATE settings SET value = '2' WHERE name = 'civlog-format'"),
    ):
        with psycopg.connect(url) as connection:
            connection.execute(statement)
    for url, cause in (
        (postgres.url("missing"), "does not exist"),
        (foreign, "another program's table"),
        (newer, "upgrade civlog"),
        (f"{newer}?colour=red", "write the store as"),
        (newer.replace("postgresql", "mysql"), "or a postgresql:// URL"),
    ):
        refusal = civlog(f"games --store {url}", code=1).stderr
        assert cause in refusal
        assert "its-password" not in refusal


@pytest.mark.parametrize("ending", ["-wal", "-journal"])
def test_a_backup_is_not_restored_beside_the_log_of_the_store_that_was_lost(
    civlog, game, tmp_path, ending
):
    """SQLite would play that log into the new file, after its audit."""
    (tmp_path / f"lost.db{ending}").write_bytes(b"what a killed server leaves")
    assert f"lost.db{ending}" in civlog("store copy lost.db", code=1).stderr
    assert [path.name for path in tmp_path.glob("lost.db*")] == [f"lost.db{ending}"]


@pytest.mark.parametrize("password", ["top/secret", "top@secret", "12/secret"])
def test_a_password_that_splits_the_url_is_neither_sent_nor_shown(civlog, monkeypatch, password):
    monkeypatch.setattr(psycopg, "connect", lambda **_: pytest.fail("it connected"))
    refusal = civlog(f"games --store postgresql://civlog:{password}@127.0.0.1/x", code=1).stderr
    assert "%2F" in refusal
    assert "secret" not in refusal


def test_a_rebuild_may_read_for_longer_than_a_writer_may_idle(postgres, monkeypatch):
    """A large store's side streams take minutes to read, and a copy ends with a rebuild."""
    monkeypatch.setattr("civlog.service.persistence.databases.postgres.LOCK_SECONDS", 1)
    with LocalClient(postgres.new_database()) as client:
        game, recorder = Seated.new(client), client.dispatcher.store.recorder
        streams = recorder.other_streams
        monkeypatch.setattr(recorder, "other_streams", lambda: time.sleep(1.5) or streams())
        client.dispatcher.store.rebuild_projections()
        assert [summary.game for summary in client.games()] == [game.id]
