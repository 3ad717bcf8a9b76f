import random
import threading

import grpc
import pytest

from civlog.domain.errors import Unavailable
from civlog.v1 import referee_pb2 as pb
from tests.quiet import quiet
from tests.support import Seated, Server


def test_kill_9_loses_no_acknowledged_action_and_a_retry_applies_once(tmp_path):
    events, generator, store = quiet(4, turns=25), random.Random(0), tmp_path / "games.db"
    with Server(store) as server:
        game = Seated.new(server.client, 4, seed="1", options=events[0].origin.options)
    acknowledged = {}

    def send(event):
        key = f"action-{event.version}"
        return game.act(event.seat, event.action, prompt=event.prompt, idempotency_key=key)

    def play_until(version):
        for event in events[len(acknowledged) + 1 : version]:
            acknowledged[event.version] = send(event).hash

    def check(server):
        game.client = server.client
        stored = {event.version: event.hash for event in server.client.events(game.id, after=1)}
        assert stored.items() >= acknowledged.items()
        # The action in flight may have landed unacknowledged.
        assert len(stored) - len(acknowledged) in (0, 1)
        # So may the last acknowledgement have been lost on its way.
        if acknowledged:
            again = send(events[len(acknowledged)])
            assert (again.repeated, again.hash) == (True, acknowledged[again.version])

    for _ in range(5):
        with Server(store) as server:
            check(server)
            play_until(len(acknowledged) + 10)
            threading.Timer(generator.uniform(0, 0.02), server.process.kill).start()
            with pytest.raises(Unavailable):
                play_until(len(events))
    with Server(store) as server:
        check(server)
        play_until(len(events))
        assert [e.action for e in server.client.events(game.id)] == [e.action for e in events]
        assert server.client.call(pb.AuditGameRequest(game=game.id), pb.AuditGameResponse).ok


def test_a_stopping_server_tells_its_watchers_and_exits_cleanly(tmp_path):
    with Server(tmp_path / "games.db") as server:
        request = pb.WatchEventsRequest(game=Seated.new(server.client).id)
        stream = server.stub.WatchEvents(request, timeout=60)
        next(stream)
        server.process.terminate()
        with pytest.raises(grpc.RpcError) as caught:
            next(stream)
        assert caught.value.code() == grpc.StatusCode.UNAVAILABLE
        assert server.process.wait(30) == 0
