"""The web port drops slow clients, cancels what they left, and keeps room for play."""

import asyncio
import http.client
import json
import resource
import select
import socket
import sys
import time
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

import grpc
import pytest

from civlog.service.server.http import connections
from civlog.service.server.http.server import Web, gateway
from civlog.service.server.limits import admission
from civlog.service.server.limits.addresses import Proxies
from civlog.service.server.limits.admission import Admission
from civlog.service.server.limits.rate_limits import Limits
from civlog.v1 import analysis_pb2 as apb
from civlog.v1 import referee_pb2 as pb
from tests import support
from tests.support import Seated, Server
from tests.web.test_gateway import JSON, REFEREE, ask, framed, next_frame

STREAM = "application/connect+proto"
WHAT_IF = "/civlog.v1.AnalysisService/WhatIf"
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's loopback network")


def post(path, body, kind=STREAM, token=""):
    head = f"POST {path} HTTP/1.1\r\nhost: localhost\r\ncontent-type: {kind}\r\n"
    head += f"authorization: Bearer {token}\r\n" * bool(token)
    return f"{head}content-length: {len(body)}\r\n\r\n".encode() + body


def dial(url, data=b"", source="127.0.0.1"):
    client = socket.create_connection(("127.0.0.1", urlsplit(url).port), 30, (source, 0))
    client.sendall(data)
    return client


def first_bytes(client):
    """Of a reply's body; none if the connection is closed first."""
    data = b""
    with suppress(ConnectionError):
        while not data.partition(b"\r\n\r\n")[2] and (more := client.recv(4096)):
            data += more
    return data.partition(b"\r\n\r\n")[2]


@pytest.fixture
def limited(tmp_path, monkeypatch):
    """A server that starts with these soft and hard limits on open files."""

    def limited(soft, hard, *flags):
        ulimit = f'ulimit -Sn {soft} && ulimit -Hn {hard} && exec "$@"'
        monkeypatch.setattr(support, "CIVLOG", ["sh", "-c", ulimit, "sh", *support.CIVLOG])
        return Server(tmp_path / "games.db", *flags)

    return limited


def watch(held, server, game, count, token=""):
    """How many of these watchers are given the game's first event."""
    request = post(
        REFEREE + "WatchEvents", framed(pb.WatchEventsRequest(game=game.id)), token=token
    )
    served = 0
    for _ in range(count):
        client = held.enter_context(dial(server.web, request))
        if b"resource_exhausted" in (reply := first_bytes(client)) or not reply:
            client.close()
        else:
            served += 1
    return served


def move_on_both_ports(server, game):
    action = game.first_legal()
    headers = {
        "content-type": "application/proto",
        **dict(support.bearer(game.tokens[action.seat])),
    }
    ask(server.web, "POST", REFEREE + "SubmitAction", action.SerializeToString(), headers).read()
    assert game.submit(game.first_legal()).version == 3


def test_the_soft_limit_is_raised_for_more_watchers(limited):
    if resource.getrlimit(resource.RLIMIT_NOFILE)[0] < 1024:
        pytest.skip("this process can't open enough connections")
    with limited(128, 1024) as server, ExitStack() as held:
        game = Seated.new(server.client)
        assert watch(held, server, game, 150) == 150
        move_on_both_ports(server, game)


def test_at_the_hard_limit_spectators_leave_room_for_seats_and_seats_for_moves(limited):
    with limited(160, 160) as server, ExitStack() as held:
        game = Seated.new(server.client)
        # Half of 160 is set aside, and each port has 40: 30 for streams, and 24 for spectators.
        assert watch(held, server, game, 170) == 24
        assert watch(held, server, game, 10, game.tokens[1]) == 6
        move_on_both_ports(server, game)


@linux_only
def test_silent_connections_lock_out_neither_another_address_nor_the_other_port(limited):
    with limited(160, 160, "--rate=200") as server, ExitStack() as held:
        game, port = Seated.new(server.client), int(server.address.rpartition(":")[2])
        for _ in range(170):
            held.enter_context(dial(server.web, source="127.0.0.2"))
            held.enter_context(socket.create_connection(("127.0.0.1", port), 30))
        move_on_both_ports(server, game)
        held.close()
        anew = [("grpc.use_local_subchannel_pool", 1), ("grpc.enable_http_proxy", 0)]
        with grpc.insecure_channel(server.address, anew) as channel:
            channel.unary_unary(REFEREE + "WhoAmI")(b"", timeout=30, wait_for_ready=True)


def test_slow_headers_slow_bodies_and_silence_are_dropped_but_no_client_in_use(server):
    game, request = (
        Seated.new(server.client),
        post(REFEREE + "WhoAmI", b" " * 999, "application/json"),
    )
    watching = framed(pb.WatchEventsRequest(game=game.id))
    stream = ask(server.web, "POST", REFEREE + "WatchEvents", watching, {"content-type": STREAM})
    next_frame(stream)
    regular = http.client.HTTPConnection(urlsplit(server.web).netloc, timeout=30)
    regular.connect()
    time.sleep(2.5)  # So it is older than those that are dropped.
    dripping = [dial(server.web, request[:20]), dial(server.web, request[:-990])]
    waiting = [dial(server.web), dial(server.web, request[:-990]), *dripping]
    deadline = time.monotonic() + 40
    while waiting:
        assert time.monotonic() < deadline
        for client in select.select(waiting, [], [], 1)[0]:
            assert first_bytes(client) == b""
            waiting.remove(client)
        regular.request("POST", REFEREE + "WhoAmI", "{}", JSON)
        assert json.load(regular.getresponse())["role"] == "public"
        for client in dripping:
            with suppress(OSError):
                client.send(b"x")
    game.submit(game.first_legal())
    assert pb.WatchEventsResponse.FromString(next_frame(stream)[1]).event.version == 2


class Endless:
    """In the front's place: calls and jobs that never answer, and a watch that never pauses."""

    def __init__(self):
        self.began, self.ended = asyncio.Event(), asyncio.Event()

    async def call(self, *_):
        self.began.set()
        try:
            await asyncio.Future()
        finally:
            self.ended.set()

    async def stream(self, rpc, *_):
        async def replies():
            try:
                while rpc == "WatchEvents":
                    self.began.set()
                    yield pb.WatchEventsResponse(event={"action": "x" * 100_000})
                await self.call()
            finally:
                self.ended.set()

        return replies()


def with_endless_front(visit):
    async def run():
        async_dispatcher = Endless()
        async with gateway(Admission(async_dispatcher, bool, Limits(), Proxies()), Web(0)) as url:
            await asyncio.wait_for(visit(async_dispatcher, url), 30)

    asyncio.run(run())


@pytest.mark.parametrize(
    "request_bytes",
    [
        post(REFEREE + "AuditGame", b"{}", JSON["content-type"]),
        post(REFEREE + "AuditGame", framed(pb.AuditGameRequest()), "application/grpc-web+proto"),
        post(WHAT_IF, framed(apb.WhatIfRequest())),
    ],
    ids=["unary", "grpc-web", "job"],
)
def test_a_caller_who_leaves_cancels_the_handler(request_bytes):
    async def visit(async_dispatcher, url):
        with dial(url, request_bytes):
            await async_dispatcher.began.wait()
            assert not async_dispatcher.ended.is_set()
        await async_dispatcher.ended.wait()

    with_endless_front(visit)


def test_a_stream_that_is_not_read_is_dropped(monkeypatch):
    monkeypatch.setattr(connections, "SLOWEST_READER_SECONDS", 0.2)
    monkeypatch.setattr(connections, "CHECK_SECONDS", 0.1)

    async def visit(async_dispatcher, url):
        with dial(url, post(REFEREE + "WatchEvents", framed(pb.WatchEventsRequest()))):
            await async_dispatcher.ended.wait()
            assert async_dispatcher.began.is_set()

    with_endless_front(visit)


def test_a_quiet_job_repeats_its_progress(monkeypatch):
    monkeypatch.setattr(admission, "QUIET_JOB_SECONDS", 0.05)

    def read(url):
        with ask(
            url, "POST", WHAT_IF, framed(apb.WhatIfRequest()), {"content-type": STREAM}
        ) as job:
            return [apb.WhatIfResponse.FromString(next_frame(job)[1]) for _ in range(3)]

    async def visit(async_dispatcher, url):
        assert all(reply.progress.total for reply in await asyncio.to_thread(read, url))
        await async_dispatcher.ended.wait()

    with_endless_front(visit)
