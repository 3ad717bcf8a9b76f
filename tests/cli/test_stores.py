import sqlite3
import threading
from contextlib import closing

import psycopg
import pytest

from civlog.service.local import LocalClient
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
