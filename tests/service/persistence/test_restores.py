"""A server that runs on while its store loses commits, as in a failover to a lagging replica."""

import sqlite3
from contextlib import closing

import pytest

from civlog.domain.errors import IllegalAction
from civlog.service.client.in_process import LocalClient
from civlog.v1 import referee_pb2 as pb
from tests.quiet import audited
from tests.support import Seated, Server


def test_it_never_goes_on_from_an_event_that_the_store_has_lost(location, tmp_path):
    with (
        Server(location) as server,
        closing(sqlite3.connect(location)) as store,
        closing(sqlite3.connect(tmp_path / "replica")) as replica,
    ):
        game = Seated.new(server.client, options={"first_player": "1"}, seed="1")
        server.client.call(pb.RotateKeyRequest(), pb.RotateKeyResponse)
        store.backup(replica)
        game.act(1, "capital b2")
        lost = {action for choice in game.choices() for action in choice.actions}
        replica.backup(store)
        with LocalClient(location) as game.client:
            game.act(1, "capital c3")
            kept = {action for choice in game.choices() for action in choice.actions}
        game.client = server.client
        with pytest.raises(IllegalAction):
            game.act(1, min(lost - kept))
        assert game.act(1, min(kept - lost)).version == 3
        assert audited(server.client, game.id) == []
