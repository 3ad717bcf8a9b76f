"""A server's errors tell a caller nothing of the installation. Its log has the cause."""

import json
import pickle
import sqlite3
from contextlib import closing
from importlib.metadata import EntryPoint
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import psycopg
import pytest

from civlog.domain.engine import registry
from civlog.domain.errors import RulesUnavailable, Unavailable
from civlog.replay.parallel.workers import Workers
from civlog.service.client.grpc_client import RemoteClient
from civlog.service.client.in_process import LocalClient
from civlog.service.persistence.store import Store
from civlog.service.wire.errors import status_of
from civlog.v1 import referee_pb2 as pb
from tests.postgres import free_port
from tests.support import Seated, Server


def execute(location, statement):
    if isinstance(location, str):
        database = psycopg.connect(location, autocommit=True)
    else:
        database = sqlite3.connect(location, isolation_level=None)
    with closing(database):
        database.execute(statement)


def told(server, game):
    """What a stranger is told by a call and by a stream over gRPC, and by the web port."""
    with RemoteClient(server.address, "") as stranger:
        with pytest.raises(Unavailable) as call:
            stranger.state(game)
        with pytest.raises(Unavailable) as stream:
            list(stranger.stream(pb.WatchEventsRequest(game=game), pb.WatchEventsResponse))
    url = f"http://{urlsplit(server.web).netloc}/civlog.v1.RefereeService/GetState"
    body, kind = json.dumps({"game": game}).encode(), {"content-type": "application/json"}
    with pytest.raises(HTTPError) as web:
        build_opener(ProxyHandler({})).open(Request(url, body, kind), timeout=60)
    with web.value as answer:
        return {str(call.value), str(stream.value), json.load(answer)["message"]}


@pytest.mark.both_databases
def test_a_caller_never_learns_the_stores_name_or_its_drivers_words(location, tmp_path):
    with LocalClient(location) as local:
        game, name = Seated.new(local).id, local.dispatcher.store.location
    on_table = " ON stored_events" if isinstance(location, str) else ""
    guard = "events_never_change" if on_table else "events_never_go"
    execute(location, f"DROP TRIGGER {guard}{on_table}")
    harms = {
        "DELETE FROM stored_events": f"has lost events of the game {game}",
        "UPDATE listings SET summary = NULL": "holds damaged data",
        "ALTER TABLE listings RENAME TO gone": "can't be used",
    }
    with (tmp_path / "log").open("w") as log, Server(location, stderr=log) as server:
        for harm, trouble in harms.items():
            execute(location, harm)
            assert told(server, game) == {f"the store {trouble}"}
    log = (tmp_path / "log").read_text()
    assert all(f"the store {name} {trouble}" in log for trouble in harms.values())
    assert "listings" in log
    assert "its-password" not in log


def test_an_error_from_another_process_keeps_its_two_texts(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("Dear diary, " * 100)
    with pytest.raises(Unavailable) as raised:
        Store(path)
    error = pickle.loads(pickle.dumps(raised.value))
    assert str(error) == f"the store {path} can't be used: file is not a database"
    assert status_of(error).details == "the store can't be used"


def test_a_ruleset_that_fails_to_load_gives_no_path_away(tmp_path, monkeypatch):
    (tmp_path / "half_installed.py").write_text("from json import nothing")
    monkeypatch.syspath_prepend(tmp_path)
    point = EntryPoint("half", "half_installed:RULESET", "civlog.rulesets")
    monkeypatch.setattr(registry, "_entry_points", lambda: {"half": point})
    with pytest.raises(RulesUnavailable, match=r"__init__\.py") as raised:
        registry.load_ruleset("half")
    assert status_of(raised.value).details == "the ruleset half can't be loaded"


def test_a_cluster_that_cannot_be_reached_keeps_its_address(monkeypatch):
    monkeypatch.setattr("civlog.replay.parallel.pools.CONNECT_SECONDS", 0.1)
    address = f"tcp://127.0.0.1:{free_port()}"
    with pytest.raises(Unavailable, match=address) as raised:
        Workers(cluster=address).connect()
    assert status_of(raised.value).details == "can't reach the analysis cluster"
