"""The web port's one application: the browser client's files, the calls, and who may ask."""

import gzip
import hashlib
import json
from collections.abc import Awaitable, Callable, Mapping
from functools import cache
from http import HTTPStatus
from importlib.resources import files
from typing import Any, Final

from civlog.service.server.http.origins import Origins

_Send = Callable[[Any], Awaitable[None]]
_Application = Callable[[Any, Any, Any], Awaitable[None]]

_FILES: Final = {
    "/": ("index.html", "text/html; charset=utf-8"),
    "/app.js": ("app.js", "text/javascript; charset=utf-8"),
    "/app.css": ("app.css", "text/css; charset=utf-8"),
    "/icon.svg": ("icon.svg", "image/svg+xml"),
}
_POLICY: Final = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_GUARDS: Final = [
    (b"content-security-policy", _POLICY.encode()),
    (b"referrer-policy", b"no-referrer"),
    (b"x-content-type-options", b"nosniff"),
    (b"cross-origin-opener-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
]
_PREFLIGHT: Final = {"access-control-allow-methods": "POST", "access-control-max-age": "7200"}
_EXPOSED: Final = (
    b"grpc-status, grpc-message, grpc-status-details-bin, grpc-encoding, connect-content-encoding"
)


class Site:
    def __init__(self, calls: _Application, host: str, origins: Origins) -> None:
        self._calls = calls
        self._host = host
        self._origins = origins

    async def __call__(self, scope: Any, receive: Any, send: _Send) -> None:
        headers = {name.decode(): value.decode("latin-1") for name, value in scope["headers"]}
        path, method, origin = scope["path"], scope["method"], headers.get("origin")
        refusal = self._origins.refusal(self._host, headers.get("host", ""), origin)
        added = _GUARDS if refusal or not origin else [*_GUARDS, *_sharing_with(origin)]

        async def guarded(message: Any) -> None:
            if message["type"] == "http.response.start":
                message = {**message, "headers": [*message["headers"], *added]}
            await send(message)

        if refusal:
            # As a Connect error, so that a page shows the cause.
            said = json.dumps({"code": "permission_denied", "message": refusal}).encode()
            await _answer(guarded, HTTPStatus.FORBIDDEN, "application/json", said)
        elif method == "OPTIONS" and origin:
            asked = headers.get("access-control-request-headers", "")
            allowed = _PREFLIGHT | {"access-control-allow-headers": asked}
            await _answer(guarded, HTTPStatus.OK, "text/plain", b"", allowed)
        elif method in ("GET", "HEAD") and path in _FILES:
            await _send_file(guarded, *_FILES[path], headers)
        elif headers.get("content-type", "").partition("+")[0] == "application/grpc":
            said = b"plain gRPC has a port of its own\n"
            await _answer(guarded, HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "text/plain", said)
        else:
            await self._calls(scope, receive, guarded)


def _sharing_with(origin: str) -> list[tuple[bytes, bytes]]:
    return [
        (b"access-control-allow-origin", origin.encode("latin-1")),
        (b"access-control-expose-headers", _EXPOSED),
        (b"vary", b"origin"),
    ]


@cache
def _file(name: str) -> tuple[bytes, bytes, str]:
    body = (files("civlog.service") / "static" / name).read_bytes()
    return body, gzip.compress(body, 6), f'W/"{hashlib.sha256(body).hexdigest()[:20]}"'


async def _send_file(send: _Send, name: str, kind: str, asked: Mapping[str, str]) -> None:
    body, packed, tag = _file(name)
    extra = {"etag": tag, "cache-control": "no-cache", "vary": "accept-encoding"}
    if asked.get("if-none-match") == tag:
        await _answer(send, HTTPStatus.NOT_MODIFIED, kind, b"", extra)
    elif "gzip" in asked.get("accept-encoding", ""):
        await _answer(send, HTTPStatus.OK, kind, packed, extra | {"content-encoding": "gzip"})
    else:
        await _answer(send, HTTPStatus.OK, kind, body, extra)


async def _answer(
    send: _Send, status: HTTPStatus, kind: str, body: bytes, extra: Mapping[str, str] | None = None
) -> None:
    named = {"content-type": kind, "content-length": str(len(body)), **(extra or {})}
    headers = [(name.encode(), value.encode()) for name, value in named.items()]
    await send({"type": "http.response.start", "status": status.value, "headers": headers})
    await send({"type": "http.response.body", "body": body})
