"""The rate and the size limit apply before a request is inflated or parsed, on both ports."""

import asyncio
import gzip
import json
import queue
import socket
import struct
import threading
from urllib.parse import urlsplit

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from civlog.service.server.limits.decoding import Body, Decoder
from civlog.service.server.limits.rate_limits import Limits
from civlog.v1 import referee_pb2 as pb
from tests.service.persistence.test_store import put
from tests.support import OPERATOR, Seated, Server, bearer, history
from tests.web.test_gateway import JSON, REFEREE, ask, next_frame

TOO_LARGE = "at most 1,048,576 bytes"
UNPARSABLE = b"\xff" * 2**22
"""So a refusal for its size shows that nothing tried to parse it."""
GZIP = {"content-encoding": "gzip"}
COMPRESSIONS = grpc.Compression.NoCompression, grpc.Compression.Gzip, grpc.Compression.Deflate


@pytest.mark.parametrize("kind", ["json", "proto"])
def test_the_web_port_stops_inflating_at_the_limit(server, kind):
    headers, cut_short = GZIP | {"content-type": f"application/{kind}"}, -100
    for body in (gzip.compress(UNPARSABLE), gzip.compress(UNPARSABLE)[:cut_short]):
        refusal = json.load(ask(server.web, "POST", REFEREE + "CreateGame", body, headers))
        assert refusal["code"] == "invalid_argument"
        assert TOO_LARGE in refusal["message"]


def test_a_streams_request_too(server):
    data = gzip.compress(UNPARSABLE)
    headers = {"content-type": "application/connect+json", "connect-content-encoding": "gzip"}
    body = struct.pack(">BI", 1, len(data)) + data
    flags, end = next_frame(ask(server.web, "POST", REFEREE + "WatchEvents", body, headers))
    assert TOO_LARGE.encode() in (gzip.decompress(end) if flags & 1 else end)


def test_the_web_port_refuses_a_long_body_before_its_end(server):
    head = f"POST {REFEREE}CreateGame HTTP/1.1\r\nhost: localhost\r\ncontent-length: {2**25}\r\n"
    with socket.create_connection(("127.0.0.1", urlsplit(server.web).port), 30) as client:
        client.sendall(f"{head}content-type: application/json\r\n\r\n".encode() + UNPARSABLE)
        assert client.recv(100).startswith(b"HTTP/1.1 400")


@pytest.mark.parametrize("compression", COMPRESSIONS)
def test_the_grpc_port_refuses_before_it_parses(server, compression):
    with pytest.raises(grpc.RpcError) as refusal:
        server.channel.unary_unary(REFEREE + "CreateGame")(UNPARSABLE, compression=compression)
    assert TOO_LARGE in refusal.value.details()


@pytest.mark.parametrize("compression", COMPRESSIONS)
def test_the_operator_sends_more_and_anyone_may_compress(server, compression):
    game = Seated.new(server.client).id
    for padding, token in ((500, ""), (500_000, ""), (2**22, OPERATOR)):
        request = pb.GetGameRequest(game=game + " " * padding)
        reply = server.stub.GetGame(request, metadata=bearer(token), compression=compression)
        body = gzip.compress(json.dumps({"game": request.game}).encode())
        headers = JSON | GZIP | dict(bearer(token))
        by_web = json.load(ask(server.web, "POST", REFEREE + "GetGame", body, headers))
        assert reply.game.game == by_web["game"]["game"] == game
    health = health_pb2_grpc.HealthStub(server.channel)
    with pytest.raises(grpc.RpcError) as unknown:
        health.Check(health_pb2.HealthCheckRequest(service="x" * 500), compression=compression)
    assert unknown.value.code() == grpc.StatusCode.NOT_FOUND


def test_a_large_reply_is_whole_with_gzip_or_without(server):
    body = json.dumps({"game": put(server.client, history()).game.game, "pageSize": 100})
    call = "POST", REFEREE + "ReadEvents", body
    packed = ask(server.web, *call, JSON | {"accept-encoding": "gzip"}).read()
    plain = json.load(ask(server.web, *call, JSON))
    assert json.loads(gzip.decompress(packed)) == plain
    assert [event["version"] for event in plain["events"]] == [*range(1, 101)]


def test_the_rate_counts_malformed_requests_and_reads_none_past_it(tmp_path):
    with Server(tmp_path / "games.db", "--rate=1") as server:
        statuses = {
            ask(server.web, "POST", REFEREE + "WhoAmI", "{", JSON).status for _ in range(40)
        }
        assert statuses == {400, 429}
        never_sent, codes = queue.Queue(), set()
        send = server.channel.stream_unary(REFEREE + "WhoAmI")
        for call in [send.future(iter(never_sent.get, None), timeout=3) for _ in range(5)]:
            codes.add(call.code())
        for _ in range(5):
            never_sent.put(None)
        assert grpc.StatusCode.RESOURCE_EXHAUSTED in codes


def test_readers_leave_their_address_its_moves(tmp_path):
    with Server(tmp_path / "games.db", "--rate=1") as server:
        game = Seated.new(server.client)
        for version in (2, 3, 4):
            action = game.first_legal()
            while ask(server.web, "POST", REFEREE + "WhoAmI", "{}", JSON).status != 429:
                pass
            assert game.submit(action).version == version


def test_one_address_has_sixteen_grpc_requests_read_at_a_time(tmp_path):
    with Server(tmp_path / "games.db", "--proxy=127.0.0.1") as server:
        one, other = ([("x-forwarded-for", name)] for name in ("192.0.2.1", "192.0.2.2"))
        held, send = queue.Queue(), server.channel.stream_unary(REFEREE + "WhoAmI")
        slow = [send.future(iter(held.get, None), metadata=one) for _ in range(16)]
        try:
            assert server.stub.WhoAmI(pb.WhoAmIRequest(), metadata=other).role == "public"
            next_one = server.stub.WhoAmI.future(pb.WhoAmIRequest(), metadata=one)
            with pytest.raises(grpc.FutureTimeoutError):
                next_one.result(1)
        finally:
            for _ in slow:
                held.put(None)
        assert next_one.result(30).role == "public"


def test_large_requests_have_a_rate_that_leaves_moves_alone(tmp_path):
    with Server(tmp_path / "games.db", "--rate=200") as server:
        game, body = Seated.new(server.client), gzip.compress(UNPARSABLE)
        call = "POST", REFEREE + "CreateGame", body, JSON | GZIP
        assert [ask(server.web, *call).status for _ in range(4)] == [400] * 4
        assert 429 in {ask(server.web, *call).status for _ in range(4)}
        assert game.submit(game.first_legal()).version == 2


@pytest.mark.parametrize("is_operator", [False, True])
def test_only_a_small_request_is_parsed_on_the_event_loop(is_operator):
    def thread_for(size):
        body = Body(bytes(size), lambda data: threading.current_thread())
        return asyncio.run(Decoder(Limits()).decode(body, "::1", is_operator=is_operator))

    assert thread_for(1000) is threading.current_thread() is not thread_for(10_000)
