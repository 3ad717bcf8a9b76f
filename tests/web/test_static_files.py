"""The web port serves the browser client's files, with their types, and no other file."""

import gzip
from importlib.resources import files

import pytest

from tests.web.test_gateway import ask


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("app.js", "text/javascript; charset=utf-8"),
        ("app.css", "text/css; charset=utf-8"),
        ("icon.svg", "image/svg+xml"),
    ],
)
def test_a_file_is_whole_with_gzip_or_without(server, name, kind):
    built = (files("civlog.service") / "static" / name).read_bytes()
    plain = ask(server.web, "GET", f"/{name}")
    packed = ask(server.web, "GET", f"/{name}", None, {"accept-encoding": "gzip"})
    assert plain.read() == gzip.decompress(packed.read()) == built
    assert (plain.headers["content-type"], plain.headers["cache-control"]) == (kind, "no-cache")


@pytest.mark.parametrize("path", ["/../__init__.py", "/%2e%2e/__init__.py", "/%00", "/none.js"])
def test_no_other_path_is_a_file(server, path):
    reply = ask(server.web, "GET", path)
    assert (reply.status, reply.headers["x-content-type-options"]) == (404, "nosniff")
