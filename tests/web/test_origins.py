"""A browser plays at the public origin, and only the sites that the operator names may call."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from civlog.domain.errors import InvalidInput
from civlog.service.server.http.origins import read_origin
from tests.nginx import STOCK, Nginx, manual
from tests.support import Seated, Server
from tests.web.test_gateway import JSON, REFEREE, ask

CALL = """([url, token, game]) => fetch(url, {
  method: "POST",
  headers: { "content-type": "application/json", authorization: `Bearer ${token}` },
  body: JSON.stringify({ game, seat: 1, action: "capital b2" }),
}).then((reply) => reply.json(), () => "blocked")"""


@pytest.mark.parametrize("configuration", [manual("nginx"), STOCK], ids=["manual", "stock"])
def test_a_browser_plays_through_nginx(tmp_path, open_tab, configuration):
    with Nginx(tmp_path) as nginx, Server(tmp_path / "games.db", *nginx.flags) as server:
        nginx.start(server, configuration)
        game = Seated.new(server.client, seed="1", options={"first_player": "1"})
        tab = open_tab(f"{nginx.origin}/", ignore_https_errors=True)
        # Well short of the time after which the page would ask again without its stream.
        tab.page.set_default_timeout(30_000)
        with tab.page.expect_request("**/WatchEvents"):
            tab.sit(game, 1)
        tab.play(game, 1, "capital b2")
        tab.shows(game.submit(game.first_legal()).version)
        tab.page.goto("about:blank")


class _Blank(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("content-type", "text/html")
        self.end_headers()


@contextmanager
def another_site():
    with ThreadingHTTPServer(("127.0.0.1", 0), _Blank) as site:
        threading.Thread(target=site.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{site.server_port}"
        finally:
            site.shutdown()


def test_only_a_named_sites_page_may_call(tmp_path, open_tab):
    with (
        another_site() as named,
        another_site() as other,
        Server(tmp_path / "games.db", f"--allow-origin=https://a.example,{named}/") as server,
    ):
        game = Seated.new(server.client, seed="1", options={"first_player": "1"})
        call = f"{server.web}civlog.v1.RefereeService/SubmitAction", game.tokens[1], game.id
        assert open_tab(other).go().page.evaluate(CALL, call) == "blocked"
        assert game.summary.version == 1
        page = open_tab(named).go().page
        assert page.evaluate(CALL, call)["version"] == 2
        assert page.evaluate(CALL, call)["code"] == "failed_precondition"


def test_a_refusal_names_the_option_that_is_missing(server):
    for header in ({"origin": "https://civ.example.org"}, {"host": "civ.example.org"}):
        refused = ask(server.web, "POST", REFEREE + "WhoAmI", "{}", JSON | header)
        assert "--origin" in json.load(refused)["message"]
        assert "access-control-allow-origin" not in refused.headers


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("HTTPS://Civ.Example.org:443/games/", "https://civ.example.org"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
    ],
)
def test_an_origin_is_spelt_as_a_browser_sends_it(typed, sent):
    assert read_origin(typed) == sent


@pytest.mark.parametrize("typed", ["civ.example.org", "*", "null", "https://*.org", "http://a:b"])
def test_what_is_no_origin_is_refused(typed):
    with pytest.raises(InvalidInput, match="such as https://"):
        read_origin(typed)
