"""Starts and stops the gRPC server, with reflection and health."""

import asyncio
import gc
import signal
import ssl
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection
from prometheus_client import start_http_server

from civlog.domain.errors import InvalidInput, Unavailable
from civlog.service.application.dispatcher import Dispatcher
from civlog.service.application.routes import load_all
from civlog.service.client.base import MAX_MESSAGE_BYTES
from civlog.service.server.grpc_servicer import SmallRequests, grpc_handlers
from civlog.service.server.http.server import Web, gateway
from civlog.service.server.limits import open_files
from civlog.service.server.limits.addresses import Proxies
from civlog.service.server.limits.admission import Admission
from civlog.service.server.limits.creators import Creators
from civlog.service.server.limits.quotas import counting
from civlog.service.server.limits.rate_limits import SLOWEST_REQUEST_SECONDS, Limits
from civlog.service.server.runtime import running
from civlog.service.wire.methods import SERVICES

HOST: Final = "127.0.0.1"
GRACE_SECONDS: Final = 5

_OPTIONS: Final = (
    ("grpc.max_receive_message_length", MAX_MESSAGE_BYTES),
    # By default it would inflate anyone's request to that size. The servicer inflates them instead.
    ("grpc.per_message_decompression", 0),
    # By default a connection that never speaks stays for two minutes, and an idle one for ever.
    ("grpc.server_handshake_timeout_ms", SLOWEST_REQUEST_SECONDS * 1000),
    ("grpc.max_connection_idle_ms", 120_000),
    # By default a second server would silently share the port.
    ("grpc.so_reuseport", 0),
    # By default a watcher that has vanished keeps its place for two hours.
    ("grpc.keepalive_time_ms", 60_000),
    # It is this, and not the documented keepalive_timeout_ms, that bounds the wait for an answer.
    ("grpc.http2.ping_timeout_ms", 20_000),
    # By default a client that pings a quiet stream within five minutes is cut off.
    ("grpc.http2.min_ping_interval_without_data_ms", 10_000),
    # By default calls are cancelled once a thousand wait to be taken up.
    ("grpc.server.max_pending_requests", 10_000),
    ("grpc.server.max_pending_requests_hard_limit", 20_000),
)


@dataclass(frozen=True)
class Settings:
    port: int
    """0 takes any free one."""
    web: Web
    """Its host and TLS files serve both ports."""
    rate: int | None = None
    proxies: Proxies = field(default_factory=Proxies)
    quota: float = 1
    """Times the usual quotas; 0 lifts them."""
    creators: Creators = Creators.ANYONE

    def address(self, port: int) -> str:
        host = self.web.host
        return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def _credentials(certificate: Path, key: Path) -> grpc.ServerCredentials:
    try:
        # gRPC would only say that it can't listen.
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate, key, password="")
        return grpc.ssl_server_credentials([(key.read_bytes(), certificate.read_bytes())])
    except OSError as error:
        raise InvalidInput(
            f"{certificate} and {key} must be a certificate and its unencrypted key, in PEM: "
            f"{error.strerror}"
        ) from None


def _listen(server: grpc.aio.Server, settings: Settings) -> str:
    address, web = settings.address(settings.port), settings.web
    try:
        if web.certificate and web.key:
            port = server.add_secure_port(address, _credentials(web.certificate, web.key))
            return f"grpcs://{settings.address(port)}"
        return settings.address(server.add_insecure_port(address))
    except RuntimeError:
        raise Unavailable(f"can't listen on {address}; is the port in use?") from None


def serve_metrics(port: int) -> str:
    """On loopback whatever the server's host, since they need no token."""
    try:
        return f"http://{HOST}:{start_http_server(port, HOST)[0].server_port}/metrics"
    except OSError as error:
        raise Unavailable(f"can't serve metrics on port {port}: {error.strerror}") from None


async def _offer_services(
    server: grpc.aio.Server, admission: Admission
) -> health.aio.HealthServicer:
    checks, own = health.aio.HealthServicer(), [service.full_name for service in SERVICES]
    health_pb2_grpc.add_HealthServicer_to_server(checks, server)
    for name in own:
        handlers = grpc.method_handlers_generic_handler(name, grpc_handlers(admission, name))
        server.add_generic_rpc_handlers([handlers])
        await checks.set(name, health_pb2.HealthCheckResponse.SERVING)
    reflection.enable_server_reflection(
        (*own, health.SERVICE_NAME, reflection.SERVICE_NAME), server
    )
    return checks


async def serve(
    dispatcher: Dispatcher, settings: Settings, on_ready: Callable[[str, str], None]
) -> None:
    """Until SIGINT or SIGTERM. `on_ready` gets the address for gRPC, and the browser's URL."""
    load_all()
    open_files.raise_limit()
    room = ("grpc.max_allowed_incoming_connections", open_files.connections_per_port())
    server = grpc.aio.server(interceptors=[SmallRequests()], options=(*_OPTIONS, room))
    address, loop = _listen(server, settings), asyncio.get_running_loop()
    # A thread that is back from the database would wait five times as long for a busy loop.
    sys.setswitchinterval(0.001)

    stopping = asyncio.Event()
    with suppress(NotImplementedError):  # Windows, where Ctrl-C cancels this task instead.
        for stop in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(stop, stopping.set)

    limits = Limits(settings.rate)
    async with (
        running(dispatcher, limits) as async_dispatcher,
        counting(dispatcher.store.recorder, settings.quota) as quotas,
    ):
        admission = Admission(
            async_dispatcher,
            dispatcher.is_operators,
            limits,
            settings.proxies,
            quotas,
            settings.creators,
        )
        checks = await _offer_services(server, admission)
        gc.freeze()  # What is loaded by now stays, so no collection need visit it.
        # By default collections come so often that they revisit every open game again and again.
        gc.set_threshold(50_000, 20, 100)
        await server.start()
        try:
            async with gateway(admission, settings.web) as url:
                try:
                    on_ready(address, url)
                    await stopping.wait()
                finally:
                    await checks.enter_graceful_shutdown()
                    async_dispatcher.close_streams()
        finally:
            await server.stop(GRACE_SECONDS)
