"""Clients work through nginx as the manual sets it up, and each is limited by its own address."""

import asyncio
import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import islice

import pytest

from civlog.domain.errors import InvalidInput, LimitReached
from civlog.replay.formats.record import write_record
from civlog.service.client.grpc_client import RemoteClient
from civlog.service.sdk import connect, connect_async
from civlog.v1 import analysis_pb2 as apb
from civlog.v1 import referee_pb2 as pb
from tests.nginx import STOCK, Nginx, manual
from tests.programs import program
from tests.support import (
    CIVLOG,
    OPERATOR,
    Seated,
    Server,
    analysed,
    clean_environment,
    game_id,
    history,
)
from tests.web.test_gateway import JSON, REFEREE, framed, next_frame


@pytest.fixture
def proxied(tmp_path, monkeypatch):
    @contextmanager
    def proxied(configuration, *flags):
        with (
            Nginx(tmp_path) as nginx,
            (tmp_path / "log").open("w") as log,
            Server(tmp_path / "games.db", *nginx.flags, *flags, stderr=log) as server,
        ):
            nginx.start(server, configuration)
            monkeypatch.setenv("CIVLOG_CA", str(nginx.certificate))
            yield nginx, server

    return proxied


def test_the_sdk_plays_analyses_and_imports_over_tls(proxied):
    with proxied(manual("nginx")) as (nginx, _), connect(nginx.address) as referee:
        game = referee.new_game("ffg2010", 2, seed="1", options={"first_player": "1"})
        game.seat(1).act("capital b2")
        assert [event.version for event in islice(game.watch(), 2)] == [1, 2]
        with RemoteClient(nginx.address, OPERATOR) as operator:
            asked = apb.WhatIfRequest(game=game.id, rollouts=2, horizon=1)
            assert analysed(operator, asked).options
            with pytest.raises(InvalidInput, match="at most 1,048,576 bytes"):
                operator.call(pb.GetGameRequest(game="0" * 2**21), pb.GetGameResponse, "")
            events = history(until=20)
            record = pb.ImportGameRequest(record=write_record(game_id(events), events))
            assert operator.call(record, pb.ImportGameResponse).added == len(events)


def test_two_servers_share_one_port_and_either_may_stop(tmp_path, monkeypatch):
    shared = manual("nginx").replace("grpc://127.0.0.1:50051", "grpc://civlog-grpc")
    shared = shared.replace("http://127.0.0.1:8080", "http://civlog-web")
    shared = manual("nginx", "### Several servers") + shared
    for stopping in range(2):
        with (
            Nginx(tmp_path) as nginx,
            Server(tmp_path / "games.db", *nginx.flags) as one,
            Server(tmp_path / "games.db", *nginx.flags) as other,
        ):
            nginx.start(one, shared, other)
            monkeypatch.setenv("CIVLOG_CA", str(nginx.certificate))
            with connect(nginx.address) as referee:
                game = referee.new_game("ffg2010", 2, seed="1", options={"first_player": "1"})
                (one, other)[stopping].process.kill()
                assert game.seat(1).act("capital b2").action == "capital b2"
            (one, other)[stopping].process.wait(60)
            page = nginx.connection()
            page.request("GET", "/")
            assert page.getresponse().status == 200


def test_watchers_outlast_resets_of_a_quiet_stream(proxied):
    with proxied(manual("nginx").replace("_timeout 1h", "_timeout 1s")) as (nginx, server):
        game = Seated.new(server.client, options={"first_player": "1"})

        def blocking():
            with connect(nginx.address) as referee:
                return [event.version for event in referee.game(game.id).watch()]

        async def awaiting():
            async with connect_async(nginx.address) as referee:
                return [event.version async for event in (await referee.game(game.id)).watch()]

        command = [*CIVLOG, "play", game.tokens[2], "--brief", f"--server={nginx.address}"]
        playing = subprocess.Popen(
            command,
            env=clean_environment(CIVLOG_CA=str(nginx.certificate)),
            text=True,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        with ThreadPoolExecutor() as threads, playing:
            watchers = [threads.submit(blocking), threads.submit(asyncio.run, awaiting())]
            try:
                playing.stdin.write("1\n")  # It waits for the seat's turn.
                playing.stdin.flush()
                playing.stdout.readline()
                time.sleep(3)
                assert nginx.log.read_text().count("upstream timed out") >= 3
            finally:
                resign = pb.SubmitRulingRequest(game=game.id, seat=1, ruling="resign")
                server.client.call(resign, pb.SubmitRulingResponse)
            assert [watcher.result(60) for watcher in watchers] == [[1, 2], [1, 2]]
            assert "Seat 1 resigns" in playing.communicate(timeout=60)[0]


def test_a_stream_is_not_buffered_even_by_a_bare_proxy_pass(proxied):
    with proxied(STOCK) as (nginx, server):
        game, connection = Seated.new(server.client), nginx.connection()
        headers = {"content-type": "application/connect+proto", "origin": nginx.origin}
        request = framed(pb.WatchEventsRequest(game=game.id))
        connection.request("POST", REFEREE + "WatchEvents", request, headers)
        with connection.getresponse() as stream:
            for version in (1, 2):
                reply = pb.WatchEventsResponse.FromString(next_frame(stream)[1])
                assert reply.event.version == version
                game.submit(game.first_legal())


@pytest.mark.skipif(sys.platform != "linux", reason="it needs several loopback addresses")
def test_each_caller_is_limited_by_its_own_address_on_both_ports(proxied, tmp_path):
    with proxied(manual("nginx"), "--quota=0.002", "--log-calls") as (nginx, _):

        def register(source, **headers):
            connection = nginx.connection(source)
            connection.request("POST", REFEREE + "RegisterPlayer", '{"name": "A"}', JSON | headers)
            return connection.getresponse().status

        assert [register("127.0.0.2") for _ in range(3)] == [200, 200, 429]
        assert register("127.0.0.2", **{"x-forwarded-for": "127.0.0.9"}) == 429
        assert register("127.0.0.3") == 200
        with RemoteClient(nginx.address) as client:
            asked = pb.RegisterPlayerRequest(name="A"), pb.RegisterPlayerResponse
            assert client.call(*asked).token != client.call(*asked).token
            with pytest.raises(LimitReached, match="quota of players"):
                client.call(*asked)
        curl = [program("curl"), "-s", "--noproxy", "*", "--http2", "--interface", "127.0.0.4"]
        curl += ["--cacert", nginx.certificate, "-H", "content-type: application/grpc"]
        curl += ["-H", "te: trailers"]
        curl += ["--data-binary", "@-", f"https://127.0.0.1:{nginx.port}{REFEREE}RegisterPlayer"]
        subprocess.run(curl, input=framed(asked[0]), check=True, capture_output=True)
    last = json.loads((tmp_path / "log").read_text().splitlines()[-1])
    assert (last["outcome"], last["peer"]) == ("OK", "127.0.0.4 by proxy")
