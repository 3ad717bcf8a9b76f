"""A backup is read and restored where nothing can be written, and reading never changes it."""

import gzip
import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import psycopg
import pytest

from civlog.service.client.in_process import LocalClient
from tests.programs import program
from tests.support import FIXTURES, Seated, clean_environment

# One process for several commands, since most of a command's time is its start.
COMMANDS = """
import json, sys
from typer.testing import CliRunner
from civlog.cli.main import app

results = [CliRunner().invoke(app, line, catch_exceptions=False) for line in sys.argv[1:]]
print(json.dumps([(result.exit_code, result.output) for result in results]))
"""
READ_TWICE = """
from civlog.service.client.in_process import LocalClient

with LocalClient("shelf/back.db") as client:
    for _ in range(2):
        print(len(list(client.games())), flush=True)
        input()
"""


def obeying_permissions(*command):
    """Root writes anywhere, unless it gives that right up."""
    if os.geteuid() == 0:
        drop = ("--bounding-set=-dac_override", "--inh-caps=-dac_override")
        return [program("setpriv"), *drop, *command]
    return list(command)


def run(*lines):
    command = obeying_permissions(sys.executable, "-c", COMMANDS, *lines)
    return json.loads(subprocess.check_output(command, timeout=120, env=clean_environment()))


def contents(folder):
    """SQLite's index of a log is shared memory, in which even readers note their place."""
    return {f.name: f.name.endswith("-shm") or f.read_bytes() for f in folder.iterdir()}


@pytest.fixture
def shelf(civlog, tmp_path):
    (folder := tmp_path / "shelf").mkdir()
    yield folder
    folder.chmod(0o700)


def shelve(civlog, shelf, kind):
    """A game with one action, in shelf/back.db."""
    with LocalClient("civlog.db") as client:
        game = Seated.new(client, options={"first_player": "1"})
        game.act(1, "capital b2")
        if kind == "backup":
            civlog("store backup shelf/back.db")
        elif kind == "vacuumed":
            with closing(sqlite3.connect("civlog.db")) as database:
                database.execute("VACUUM INTO 'shelf/back.db'")
        else:  # What a killed server leaves: its last commits are only in the log.
            for ending in ("", "-wal", "-shm")[: 3 if kind == "killed" else 2]:
                shutil.copy(f"civlog.db{ending}", shelf / f"back.db{ending}")
    return game.id


@pytest.mark.parametrize(
    ("kind", "file_mode", "folder_mode"),
    [
        ("backup", 0o400, 0o500),
        ("backup", 0o600, 0o500),
        ("backup", 0o400, 0o700),
        ("killed", 0o400, 0o500),
        ("killed, without the index", 0o400, 0o500),
    ],
)
def test_a_read_only_store_is_read_and_restored_but_not_written(
    civlog, shelf, kind, file_mode, folder_mode
):
    game = shelve(civlog, shelf, kind)
    for file in shelf.iterdir():
        file.chmod(file_mode)
    shelf.chmod(folder_mode)
    before = contents(shelf)
    reads = ["games --json", f"show {game} --json", f"audit {game} --json", f"export {game} -o -"]
    writes = [
        "new ffg2010 --players 2",
        f"branch {game} --at 1",
        "store rebuild",
        "serve --port 0 --web-port 0",
    ]
    lines = [*reads, "store copy restored.db", *writes]
    results = dict(zip(lines, run(*(f"{x} --store shelf/back.db" for x in lines)), strict=True))
    for line in reads:
        assert results[line] == [0, civlog(line).output]
    for line in writes:
        assert results[line][0] == 1
        assert "shelf/back.db is read-only" in results[line][1]
    assert contents(shelf) == before
    assert civlog.json("games --store restored.db") == civlog.json("games")
    civlog(f"branch {game} --at 1 --store restored.db")


@pytest.mark.parametrize("kind", ["backup", "vacuumed"])
def test_reading_a_backup_that_could_be_written_changes_nothing(civlog, shelf, kind):
    game = shelve(civlog, shelf, kind)
    before = contents(shelf)
    for line in (
        "games",
        f"show {game}",
        f"audit {game}",
        f"export {game} -o -",
        "store copy new.db",
    ):
        civlog(f"{line} --store shelf/back.db")
        assert contents(shelf) == before
    civlog(f"branch {game} --at 1 --store shelf/back.db")
    with closing(sqlite3.connect(shelf / "back.db")) as database:
        assert database.execute("PRAGMA journal_mode").fetchone() == ("wal",)


@pytest.mark.parametrize("kind", ["killed", "killed, without the index", "backup"])
def test_a_copy_repairs_nothing_in_its_source(civlog, shelf, kind):
    shelve(civlog, shelf, kind)
    if kind == "backup":
        with closing(sqlite3.connect(shelf / "back.db")) as database:
            database.execute("DROP TABLE listings")
    before = contents(shelf)
    civlog("store copy new.db --store shelf/back.db")
    assert contents(shelf) == before
    assert civlog.json("games --store new.db") == civlog.json("games")


def test_a_backup_into_a_read_only_folder_is_refused_as_such(civlog, shelf):
    shelve(civlog, shelf, "backup")
    shelf.chmod(0o500)
    ((code, told),) = run("store backup shelf/another.db")
    assert (code, "its folder can't be written to" in told) == (1, True)


def test_a_backup_of_an_empty_database_makes_no_store_in_it(civlog, postgres):
    url = postgres.new_database()
    assert "there is no store" in civlog(f"store backup back.db --store {url}", code=1).stderr
    with psycopg.connect(url) as connection:
        assert not connection.execute("SELECT FROM pg_tables WHERE schemaname = 'public'").rowcount


def test_a_reader_that_can_take_no_lock_stops_if_the_file_is_written_to(civlog, shelf):
    game = shelve(civlog, shelf, "backup")
    shelf.chmod(0o500)
    command = obeying_permissions(sys.executable, "-c", READ_TWICE)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as reader:
        assert reader.stdout.readline() == "1\n"
        shelf.chmod(0o700)
        civlog(f"branch {game} --at 1 --store shelf/back.db")
        assert "changed while it was being read" in reader.communicate("\n", timeout=60)[1]


def test_a_backup_that_the_first_release_made_is_read_and_restored_alike(civlog, shelf):
    packed = FIXTURES / "release-0.1.0" / "backup.db.gz"
    (shelf / "back.db").write_bytes(gzip.decompress(packed.read_bytes()))
    shelf.chmod(0o500)
    before = contents(shelf)
    listed, copied = run(
        *(f"{x} --json --store shelf/back.db" for x in ("games", "store copy new.db"))
    )
    assert len(json.loads(listed[1])) == json.loads(copied[1].splitlines()[-1])["games"] > 0
    assert contents(shelf) == before
