"""A copy of a store opens only once it is whole and audited."""

import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import psycopg
import pytest

from civlog.domain.errors import Unavailable
from civlog.service.application import backup
from civlog.service.client.in_process import LocalClient
from civlog.service.persistence.databases.recorder import Recorder
from civlog.service.persistence.store import Store
from tests.support import Seated, clean_environment

KILLED_AFTER = """
import os, signal, sys
from civlog.cli.main import main
from civlog.service.application import backup
from civlog.service.persistence.databases.recorder import Recorder

name = sys.argv.pop(1)
step = getattr(Recorder, name)

def step_and_die(*arguments):
    step(*arguments)
    os.kill(os.getpid(), signal.SIGKILL)

setattr(Recorder, name, step_and_die)
backup._EVENTS_AT_ONCE = 3
main()
"""


@pytest.fixture
def games(civlog):
    with LocalClient("civlog.db") as client:
        for _ in range(3):
            game = Seated.new(client)
            game.submit(game.first_legal())
    return civlog.json("games")


def after(monkeypatch, name, then):
    """Once, in this process."""
    step = getattr(Recorder, name)

    def step_and_then(*arguments):
        step(*arguments)
        monkeypatch.setattr(Recorder, name, step)
        then()

    monkeypatch.setattr(Recorder, name, step_and_then)


@pytest.mark.both_databases
@pytest.mark.parametrize("step", ["insert_events", "rebuild"])
def test_a_killed_copy_does_not_open_and_is_simply_run_again(
    civlog, games, location, tmp_path, step
):
    command = [sys.executable, "-c", KILLED_AFTER, step, "store", "copy", str(location)]
    assert subprocess.run(command, env=clean_environment()).returncode == -signal.SIGKILL
    (left,) = [location] if isinstance(location, str) else tmp_path.glob("*.unverified-????????")
    for reading in ("games", "store rebuild", "store backup again.db"):
        assert "unfinished copy" in civlog(f"{reading} --store {left}", code=1).stderr
    assert civlog.json(f"store copy {location}")["games"] == 3
    assert civlog.json(f"games --store {location}") == games
    assert not list(tmp_path.glob("*.unverified-*"))
    if isinstance(location, str):
        with psycopg.connect(location) as connection, pytest.raises(psycopg.IntegrityError):
            connection.execute("DELETE FROM stored_events")


def test_ctrl_c_leaves_no_draft(civlog, games, tmp_path, monkeypatch):
    after(monkeypatch, "insert_events", lambda: signal.default_int_handler(signal.SIGINT, None))
    civlog("store backup back.db", code=130)
    assert not list(tmp_path.glob("back.db*"))


def test_a_file_that_takes_the_name_meanwhile_is_kept(civlog, games, tmp_path, monkeypatch):
    after(monkeypatch, "insert_events", lambda: (tmp_path / "back.db").write_text("mine"))
    assert "exists" in civlog("store backup back.db", code=1).stderr
    assert (tmp_path / "back.db").read_bytes() == b"mine"


def test_a_copy_that_fails_its_audit_never_passes_for_sound(civlog, games, postgres, tmp_path):
    with closing(sqlite3.connect("civlog.db", isolation_level=None)) as database:
        database.execute("DROP TRIGGER events_never_change")
        database.execute(
            """UPDATE stored_events SET state = CAST(replace(state, '"player"', '"bot"') AS BLOB)
               WHERE topic = 'civlog.game.continued'"""
        )
    url = postgres.new_database()
    assert "fails its audit" in civlog(f"store copy {url}", code=1).stderr
    assert "unfinished copy" in civlog(f"games --store {url}", code=1).stderr
    # A file is kept under the draft's name, even by the next try, to rescue the other games from.
    for _ in range(2):
        assert "what was copied is in" in civlog("store backup back.db", code=1).stderr
    draft, _ = tmp_path.glob("back.db*")
    assert len(civlog.json(f"games --store {draft}")) == len(games)


def test_of_two_copies_into_one_database_the_later_is_made(civlog, games, postgres, monkeypatch):
    url = postgres.new_database()
    with LocalClient("other.db") as client:
        game = Seated.new(client)

    def copy_the_other():
        with Store("other.db") as other:
            backup.copy_store(other, url, max, max)

    monkeypatch.setattr(backup, "_EVENTS_AT_ONCE", 3)
    after(monkeypatch, "insert_events", copy_the_other)
    assert "another store has been copied" in civlog(f"store copy {url}", code=1).stderr
    with LocalClient(url) as client:
        assert [each.game for each in client.games()] == [game.id]


def test_whoever_opened_the_empty_database_earlier_adds_nothing_to_the_copy(
    civlog, games, postgres
):
    """It holds another secret, so the tokens that it gave out would not last."""
    url = postgres.new_database()
    with LocalClient(url) as early:
        civlog(f"store copy {url}")
        with pytest.raises(Unavailable, match="another store has been copied"):
            Seated.new(early)
    assert civlog.json(f"games --store {url}") == games


def test_a_copy_has_every_setting_but_those_of_its_own_format(civlog, games, postgres):
    def settings(location):
        with Store(location) as store:
            return {row[0]: row[1] for row in store.recorder.rows("SELECT * FROM settings")}

    with closing(sqlite3.connect("civlog.db", isolation_level=None)) as database:
        added = {"heartbeat-1": b"1000", "outages": b"[]", "from-a-later-civlog": b"\0\xff"}
        database.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", added.items())
    original, url = settings("civlog.db"), postgres.new_database()
    civlog(f"store copy {url}")
    civlog(f"store backup back.db --store {url}")
    assert settings(url) == original | {"civlog-format": b"1"}
    assert settings("back.db") == original


@pytest.mark.both_databases
def test_a_copy_that_workers_audit_is_left_as_one_file(civlog, games, location, monkeypatch):
    monkeypatch.setattr(backup, "_WORTH_A_POOL", 1)
    monkeypatch.setattr(backup, "cores", lambda: 2)
    civlog(f"store copy {location}")
    if not isinstance(location, str):
        assert list(location.parent.glob("games.db*")) == [location]
    assert civlog.json(f"games --store {location}") == games
