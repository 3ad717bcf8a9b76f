"""TLS, who may call what, limits, the log and the metrics."""

import asyncio
import datetime
import ipaddress
import json
import logging
import ssl
import subprocess
import urllib.request

import grpc
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from civlog.domain.errors import BadToken, Forbidden, InvalidInput, LimitReached, Unavailable
from civlog.service.application.dispatcher import Dispatcher
from civlog.service.application.routes import ROUTES
from civlog.service.background.capacity import Capacity
from civlog.service.client.grpc_client import RemoteClient, dial
from civlog.service.client.in_process import LocalClient
from civlog.service.persistence import write
from civlog.service.server import grpc_servicer
from civlog.service.server.async_dispatcher import AsyncDispatcher
from civlog.service.server.limits import token_buckets
from civlog.service.server.limits.addresses import Proxies
from civlog.service.server.limits.admission import Admission
from civlog.service.server.limits.rate_limits import Limits
from civlog.service.telemetry import JsonLines
from civlog.service.wire.methods import METHODS
from civlog.v1 import referee_pb2 as pb
from civlog.v1.referee_pb2_grpc import RefereeServiceStub
from tests.service.handlers.test_rulings import with_arbiter
from tests.service.persistence.test_store import put
from tests.support import CIVLOG, Seated, Server, clean_environment, history

ELSEWHERE = "ipv4:192.0.2.1"
"""Only ever a name for a caller. Nothing is sent there."""


def fetch(url, **options):
    handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(**options)
    with urllib.request.build_opener(*handlers).open(url, timeout=30) as reply:
        return reply.read().decode()


@pytest.fixture
def tls(tmp_path):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name = x509.Name.from_rfc4514_string("CN=civlog-test")
    names = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    day = datetime.timedelta(days=1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    certificate = builder.add_extension(names, critical=False).sign(key, hashes.SHA256())
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    (tmp_path / "cert.pem").write_bytes(certificate.public_bytes(pem))
    (tmp_path / "key.pem").write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    )
    return tmp_path / "cert.pem", tmp_path / "key.pem"


def test_both_ports_speak_tls_and_a_client_checks_the_certificate(tmp_path, tls, monkeypatch):
    with Server(tmp_path / "games.db", f"--tls-cert={tls[0]}", f"--tls-key={tls[1]}") as server:
        for address, advice in (
            (server.address, "CIVLOG_CA"),
            (server.address.removeprefix("grpcs://"), "grpcs://"),
        ):
            with RemoteClient(address) as client, pytest.raises(Unavailable, match=advice):
                list(client.games())
        monkeypatch.setenv("CIVLOG_CA", str(tls[1]))
        with pytest.raises(InvalidInput, match="holds no certificate"):
            RemoteClient(server.address)
        monkeypatch.setenv("CIVLOG_CA", str(tls[0]))
        with RemoteClient(server.address) as client:
            assert Seated.new(client).summary.version == 1
        assert "civlog" in fetch(server.web, context=ssl.create_default_context(cafile=tls[0]))


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--host=0.0.0.0 --token=a-long-enough-operators-token", "--insecure"),
        ("--host=0.0.0.0 --tls-cert=cert.pem --tls-key=key.pem --token=short", "16 characters"),
        ("--tls-cert=key.pem --tls-key=cert.pem", "in PEM"),
        ("--token=no-client-could-send-\N{EURO SIGN}", "ASCII"),
    ],
)
def test_a_server_refuses_to_start_unsafely(tmp_path, tls, flags, cause):
    command = [*CIVLOG, "serve", "--port=0", "--web-port=0", *flags.split()]
    done = subprocess.run(
        command, cwd=tmp_path, env=clean_environment(), capture_output=True, text=True, timeout=60
    )
    assert done.returncode == 1
    assert cause in done.stderr


def test_every_rpc_is_in_the_table_and_refuses_whom_the_table_leaves_out(server):
    assert ROUTES.keys() == METHODS.keys()
    game, arbiter = with_arbiter(server.client)
    player = server.client.call(pb.RegisterPlayerRequest(name="Nile"), pb.RegisterPlayerResponse)
    tokens = {"public": "", "seat": game.tokens[1], "player": player.token, "arbiter": arbiter}
    for name, method in METHODS.items():
        for role in tokens.keys() - ROUTES[name].callers:
            with pytest.raises((BadToken, Forbidden), match="this needs"):
                server.client.call(method.request(), method.response, tokens[role])
    only_the_operators = {name for name, route in ROUTES.items() if route.callers == {"operator"}}
    assert only_the_operators == {"ImportGame", "RotateKey"}


def test_the_log_and_the_metrics_count_calls_and_hold_no_secret(tmp_path):
    flags = "--log-calls", "--metrics-port=0", "--rate=1"
    with (tmp_path / "log").open("w") as log, Server(tmp_path / "db", *flags, stderr=log) as server:
        game = Seated.new(server.client, seed="a-secret-seed", options={"first_player": "1"})
        game.act(1, "capital b2")
        with pytest.raises(InvalidInput, match="at most 1,048,576 bytes"):
            game.act(1, "x" * 2**20)
        with pytest.raises(LimitReached, match="1 requests a second"):
            [server.client.call(pb.WhoAmIRequest(), pb.WhoAmIResponse, "") for _ in range(500)]
        assert game.summary.version == 2, "the operator has no limit"
        metrics = fetch(server.announced["metrics"])
    assert 'civlog_call_seconds_count{outcome="OK",rpc="SubmitAction"} 1.0' in metrics
    logged = (tmp_path / "log").read_text()
    calls = [(line["rpc"], line["outcome"]) for line in map(json.loads, logged.splitlines())]
    assert calls[:3] == [
        ("CreateGame", "OK"),
        ("SubmitAction", "OK"),
        ("SubmitAction", "INVALID_INPUT"),
    ]
    for secret in (*game.tokens.values(), "a-secret-seed", "capital"):
        assert secret not in logged + metrics


def test_a_failure_is_logged_by_its_place_and_not_its_words():
    hidden = "the-hidden-card"
    with pytest.raises(KeyError) as caught:
        {}[hidden]
    failure = caught.type, caught.value, caught.tb
    line = JsonLines().format(
        logging.makeLogRecord({"msg": "failed", "levelname": "ERROR", "exc_info": failure})
    )
    assert json.loads(line)["error"] == "KeyError"
    assert "test_operation.py" in line
    assert hidden not in line


def test_an_address_has_a_rate_with_a_burst_and_this_machine_has_none(monkeypatch):
    clock, guard = [0.0], Limits()
    monkeypatch.setattr(token_buckets.time, "monotonic", lambda: clock[0])
    for allowed in (1000, 200):
        for _ in range(allowed):
            guard.admit(ELSEWHERE)
        with pytest.raises(LimitReached):
            guard.admit(ELSEWHERE)
        clock[0] += 1
    for peer in ("ipv4:127.0.0.1", "ipv6:%5B::1%5D", "127.0.0.1"):
        for _ in range(1001):
            guard.admit(peer)


def test_streams_are_limited_for_each_address_and_in_all(local, monkeypatch):
    monkeypatch.setattr("civlog.service.server.async_dispatcher.MAX_STREAMS", 4)
    request = pb.WatchEventsRequest(game=Seated.new(local).id)

    async def watch():
        with Capacity() as capacity:
            async_dispatcher = AsyncDispatcher(local.dispatcher, capacity)
            streams = [await async_dispatcher.stream("WatchEvents", request, "", ELSEWHERE)]
            with pytest.raises(LimitReached, match="an address may have 1 streams"):
                await async_dispatcher.stream("WatchEvents", request, "", ELSEWHERE)
            streams += [
                await async_dispatcher.stream("WatchEvents", request, "", "::1") for _ in range(3)
            ]
            with pytest.raises(LimitReached, match="has 4 streams open"):
                await async_dispatcher.stream("WatchEvents", request, "", "::1")
            await streams[0].aclose()
            again = await async_dispatcher.stream("WatchEvents", request, "", ELSEWHERE)
            assert (await anext(again)).event.version == 1

    asyncio.run(watch())


def test_a_watcher_that_stops_reading_is_dropped_holds_up_nothing_and_resumes(local, monkeypatch):
    monkeypatch.setattr(grpc_servicer, "SLOWEST_READER_SECONDS", 0.2)
    events = history()
    game = put(local, events[:-1]).game.game
    guard = Limits()

    async def watch():
        server, name = grpc.aio.server(), "civlog.v1.RefereeService"
        with Capacity() as capacity:
            async_dispatcher = AsyncDispatcher(local.dispatcher, capacity, guard)
            admission = Admission(async_dispatcher, local.dispatcher.is_operators, guard, Proxies())
            handlers = grpc_servicer.grpc_handlers(admission, name)
            server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(name, handlers)])
            address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
            await server.start()
            narrow = [("grpc.http2.bdp_probe", 0), ("grpc.http2.lookahead_bytes", 1024)]
            async with grpc.aio.insecure_channel(address, dial(address)[2] + narrow) as channel:
                stub = RefereeServiceStub(channel)
                stream = stub.WatchEvents(pb.WatchEventsRequest(game=game))
                await stream.initial_metadata()
                assert put(local, events).game.version == len(events)
                while guard.open("streams"):
                    await asyncio.sleep(0.05)
                seen = []
                with pytest.raises(grpc.RpcError):  # noqa: PT012
                    async for reply in stream:
                        seen.append(reply.event.version)
                monkeypatch.undo()
                resumed = stub.WatchEvents(pb.WatchEventsRequest(game=game, after=len(seen)))
                seen += [reply.event.version async for reply in resumed]
            await server.stop(0)
        return seen

    assert asyncio.run(asyncio.wait_for(watch(), 120)) == [*range(1, len(events) + 1)]


def test_a_game_at_the_limit_of_events_can_still_be_ended(local, monkeypatch):
    monkeypatch.setattr(write, "MAX_EVENTS", 2)
    game = Seated.new(local)
    game.submit(game.first_legal())
    with pytest.raises(LimitReached, match="at most 2 events"):
        game.submit(game.first_legal())
    request = pb.SubmitRulingRequest(game=game.id, ruling="adjudicate 1 1")
    assert local.call(request, pb.SubmitRulingResponse).game.result.victory == "adjudicated"


def test_open_games_are_bounded_and_a_closed_one_goes_on(tmp_path):
    with LocalClient(tmp_path / "games.db") as client:
        client.dispatcher = Dispatcher(client.dispatcher.store, client.token, open_games=2)
        games = [Seated.new(client) for _ in range(4)]
        assert [game.submit(game.first_legal()).version for game in games] == [2] * 4
        assert [bool(client.dispatcher.cache.game(g.id)) for g in games] == [False] * 2 + [True] * 2
