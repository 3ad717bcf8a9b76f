"""Starts and stops the web port: the browser client, and the API over Connect and gRPC-Web."""

import asyncio
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final

import uvicorn

from civlog.domain.errors import InvalidInput, Unavailable
from civlog.service.server.http.connect import Calls
from civlog.service.server.http.connections import Impatient, Listener
from civlog.service.server.http.origins import Origins
from civlog.service.server.http.site import Site
from civlog.service.server.limits.admission import Admission

_GRACE_SECONDS: Final = 5


@dataclass(frozen=True)
class Web:
    port: int
    """0 takes any free one."""
    or_any_port: bool = False
    host: str = "127.0.0.1"
    certificate: Path | None = None
    """With `key`, PEM files that turn TLS on."""
    key: Path | None = None
    origins: Origins = field(default_factory=Origins)


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """The process stops both of its ports together."""
        yield


def _listen(web: Web) -> socket.socket:
    family = socket.AF_INET6 if ":" in web.host else socket.AF_INET
    try:
        return socket.create_server((web.host, web.port), family=family)
    except OSError:
        if web.or_any_port:
            return _listen(Web(0, host=web.host))
        raise Unavailable(
            f"can't listen on {web.host}:{web.port} for browsers; is the port in use? "
            "--web-port names another"
        ) from None


@asynccontextmanager
async def gateway(admission: Admission, web: Web) -> AsyncIterator[str]:
    """Gives its URL. Close all streams before leaving, or they hold up the exit."""
    config = uvicorn.Config(
        Site(Calls(admission), web.host, web.origins),
        http=Impatient,
        interface="asgi3",
        lifespan="off",
        ws="none",
        log_config=None,
        log_level="error",
        access_log=False,
        server_header=False,
        proxy_headers=False,
        timeout_graceful_shutdown=_GRACE_SECONDS,
        ssl_certfile=web.certificate,
        ssl_keyfile=web.key,
    )
    try:
        config.load()
    except OSError as error:
        raise InvalidInput(f"can't use the TLS certificate and key: {error}") from None
    server = _Server(config)
    with Listener(_listen(web), admission) as listener:
        host = f"[{web.host}]" if ":" in web.host else web.host
        url = f"{'https' if web.certificate else 'http'}://{host}:{listener.getsockname()[1]}/"
        serving = asyncio.create_task(server.serve([listener]))
        try:
            yield url
        finally:
            server.should_exit = True
            await serving
