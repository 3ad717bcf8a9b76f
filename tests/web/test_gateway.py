import asyncio
import base64
import http.client
import json
import socket
import ssl
import struct
import subprocess
from importlib.resources import files
from urllib.parse import urlsplit

import pytest
from google.rpc.error_details_pb2 import ErrorInfo

from civlog.domain.errors import Unavailable
from civlog.service.server.http.server import Web, gateway
from civlog.service.server.limits.addresses import Proxies
from civlog.service.server.limits.admission import Admission
from civlog.service.server.limits.rate_limits import Limits
from civlog.service.wire.methods import METHODS
from civlog.v1 import referee_pb2 as pb
from tests.programs import program
from tests.support import Seated, Server

REFEREE = "/civlog.v1.RefereeService/"
JSON = {"content-type": "application/json"}


def ask(url, method, path, body=None, headers=()):
    connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=60)
    connection.request(method, path, body, {"connection": "close", **dict(headers)})
    return connection.getresponse()


def framed(request):
    data = request.SerializeToString()
    return struct.pack(">BI", 0, len(data)) + data


def next_frame(response):
    flags, size = struct.unpack(">BI", response.read(5))
    return flags, response.read(size)


def test_every_rpc_has_a_route(server):
    for method in METHODS.values():
        assert ask(server.web, "GET", method.path).status == 405, method.path
    assert ask(server.web, "POST", REFEREE + "Nothing", "{}", JSON).status == 404


def test_a_refusal_keeps_its_code_and_reason(server):
    response = ask(server.web, "POST", REFEREE + "GetGame", '{"game": "nothing"}', JSON)
    refusal = json.load(response)
    info = ErrorInfo.FromString(base64.b64decode(refusal["details"][0]["value"] + "=="))
    assert (response.status, refusal["code"], info.reason) == (404, "not_found", "NOT_FOUND")


@pytest.mark.parametrize("body", ["{", '{"gmae": "1"}', '{"game": 1}', "[]"])
def test_a_malformed_request_is_refused(server, body):
    assert ask(server.web, "POST", REFEREE + "GetGame", body, JSON).status in (400, 404)


@pytest.mark.parametrize("protocol", ["connect", "grpc-web"])
def test_a_stream_carries_new_events(server, protocol):
    game, kind = Seated.new(server.client), {"content-type": f"application/{protocol}+proto"}
    request = framed(pb.WatchEventsRequest(game=game.id))
    with ask(server.web, "POST", REFEREE + "WatchEvents", request, kind) as stream:
        for version in (1, 2):
            assert pb.WatchEventsResponse.FromString(next_frame(stream)[1]).event.version == version
            game.submit(game.first_legal())


def test_stopping_ends_a_stream_with_word_to_resume(tmp_path):
    with Server(tmp_path / "games.db") as server:
        request = framed(pb.WatchEventsRequest(game=Seated.new(server.client).id))
        kind = {"content-type": "application/connect+proto"}
        stream = ask(server.web, "POST", REFEREE + "WatchEvents", request, kind)
        next_frame(stream)
    assert json.loads(next_frame(stream)[1])["error"]["code"] == "unavailable"
    assert server.process.returncode == 0


@pytest.mark.parametrize(
    "header", [{"origin": "http://localhost:1"}, {"origin": "null"}, {"host": "rebound.example"}]
)
def test_another_origin_cannot_act_even_with_a_token(server, header):
    game = Seated.new(server.client)
    action = game.first_legal()
    own = {
        "content-type": "application/proto",
        "authorization": f"Bearer {game.tokens[action.seat]}",
    }
    call = "POST", REFEREE + "SubmitAction", action.SerializeToString()
    assert (ask(server.web, *call, own | header).status, game.summary.version) == (403, 1)
    assert (ask(server.web, *call, own).status, game.summary.version) == (200, 2)


def test_the_page_is_guarded_and_cached_and_nothing_else_is_a_file(server):
    page = ask(server.web, "GET", "/")
    assert b"<title>civlog</title>" in page.read()
    assert page.headers["referrer-policy"] == "no-referrer"
    assert "script-src 'self';" in page.headers["content-security-policy"]
    assert ask(server.web, "GET", "/", None, {"if-none-match": page.headers["etag"]}).status == 304
    assert ask(server.web, "GET", "/../gateway.py").status == 404


def serving(web, visit):
    async def run():
        async with gateway(Admission(None, bool, Limits(), Proxies()), web) as url:
            return await asyncio.to_thread(visit, url)

    return asyncio.run(run())


def test_a_port_that_is_taken_is_refused_unless_any_will_do():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(Unavailable, match="--web-port"):
            serving(Web(port), str)
        assert serving(Web(port, or_any_port=True), lambda url: urlsplit(url).port) != port


def test_the_site_is_served_over_tls(tmp_path):
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    make = "req -x509 -newkey ed25519 -nodes -subj /CN=civlog -addext subjectAltName=IP:127.0.0.1"
    command = [program("openssl"), *make.split(), "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)

    def visit(url):
        trust = ssl.create_default_context(cafile=certificate)
        connection = http.client.HTTPSConnection(urlsplit(url).netloc, context=trust)
        connection.request("GET", "/icon.svg", headers={"connection": "close"})
        reply = connection.getresponse()
        return urlsplit(url).scheme, reply.status, reply.read()

    web = Web(0, certificate=certificate, key=key)
    icon = (files("civlog.service") / "static" / "icon.svg").read_bytes()
    assert serving(web, visit) == ("https", 200, icon)
