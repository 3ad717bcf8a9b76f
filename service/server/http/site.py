"""The web port's one application: who may ask, the browser client's files, and the calls."""

from contextlib import suppress
from http import HTTPStatus
from typing import Final

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import JSONResponse, PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from civlog.service.server.http.origins import Origins
from civlog.service.server.http.static_files import BrowserClient

_POLICY: Final = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_SECURITY_HEADERS: Final = [
    (b"content-security-policy", _POLICY.encode()),
    (b"referrer-policy", b"no-referrer"),
    (b"x-content-type-options", b"nosniff"),
    (b"cross-origin-opener-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
]
_EXPOSED: Final = (
    "grpc-status",
    "grpc-message",
    "grpc-status-details-bin",
    "grpc-encoding",
    "connect-content-encoding",
)


class Site:
    def __init__(self, calls: ASGIApp, host: str, origins: Origins) -> None:
        self._calls = calls
        self._host = host
        self._origins = origins
        self._files = BrowserClient()
        # CORS only keeps a page from reading a reply. `Origins` has refused other pages by then.
        self._route_with_cors = CORSMiddleware(
            self._route,
            allow_origin_regex=".*",
            allow_methods=["POST"],
            allow_headers=["*"],
            expose_headers=_EXPOSED,
            max_age=7200,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def secured(message: Message) -> None:
            if message["type"] == "http.response.start":
                message = {**message, "headers": [*message["headers"], *_SECURITY_HEADERS]}
            await send(message)

        headers = Headers(scope=scope)
        origin = headers.get("origin")
        app: ASGIApp = self._route_with_cors if origin else self._route
        if refusal := self._origins.refusal(self._host, headers.get("host", ""), origin):
            # As a Connect error, so that a page shows the cause.
            error = {"code": "permission_denied", "message": refusal}
            app = JSONResponse(error, HTTPStatus.FORBIDDEN)
        await app(scope, receive, secured)

    async def _route(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] in ("GET", "HEAD"):
            with suppress(HTTPException):  # No such file, so Connect answers.
                return await self._files(scope, receive, send)
        app = self._calls
        if Headers(scope=scope).get("content-type", "").partition("+")[0] == "application/grpc":
            said = "plain gRPC has a port of its own\n"
            app = PlainTextResponse(said, HTTPStatus.UNSUPPORTED_MEDIA_TYPE)
        return await app(scope, receive, send)
