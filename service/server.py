"""Starts and stops the gRPC server, with reflection and health."""

import asyncio
import signal
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Final

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from civlog.domain.errors import Unavailable
from civlog.service.api import SERVICES
from civlog.service.client import MAX_MESSAGE_BYTES
from civlog.service.front import Front
from civlog.service.gateway import Web, gateway
from civlog.service.patrol import Patrol
from civlog.service.projections import Listing
from civlog.service.referee import Referee
from civlog.service.servicer import grpc_handlers

HOST: Final = "127.0.0.1"
WORKERS: Final = 8
GRACE_SECONDS: Final = 5


async def serve(
    referee: Referee, port: int, web: Web, on_ready: Callable[[str, str], None]
) -> None:
    """Until SIGINT or SIGTERM. Port 0 takes any free one. `on_ready` gets its address and URL."""
    server = grpc.aio.server(
        options=[
            ("grpc.max_receive_message_length", MAX_MESSAGE_BYTES),
            # By default a second server would silently share the port.
            ("grpc.so_reuseport", 0),
        ]
    )
    try:
        port = server.add_insecure_port(f"{HOST}:{port}")
    except RuntimeError:
        raise Unavailable(f"can't listen on {HOST}:{port}; is the port in use?") from None

    stopping = asyncio.Event()
    with suppress(NotImplementedError):  # Windows, where Ctrl-C cancels this task instead.
        for stop in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(stop, stopping.set)

    with ThreadPoolExecutor(WORKERS, "referee") as workers:
        front, checks = Front(referee, workers), health.aio.HealthServicer()
        patrol, loop = Patrol(referee.store, workers), asyncio.get_running_loop()

        def announce(listing: Listing) -> None:
            front.wake(listing.game)
            if listing.due == 0:
                patrol.wake()

        referee.store.on_commit = lambda listing: loop.call_soon_threadsafe(announce, listing)
        own = [service.full_name for service in SERVICES]
        health_pb2_grpc.add_HealthServicer_to_server(checks, server)
        for name in own:
            handlers = grpc.method_handlers_generic_handler(name, grpc_handlers(front, name))
            server.add_generic_rpc_handlers([handlers])
            await checks.set(name, health_pb2.HealthCheckResponse.SERVING)
        names = (*own, health.SERVICE_NAME, reflection.SERVICE_NAME)
        reflection.enable_server_reflection(names, server)
        await server.start()
        patrolling = asyncio.create_task(patrol.run())
        try:
            async with gateway(front, web) as url:
                try:
                    on_ready(f"{HOST}:{port}", url)
                    await stopping.wait()
                finally:
                    front.close_streams()
        finally:
            patrolling.cancel()
            await checks.enter_graceful_shutdown()
            front.close_streams()
            await server.stop(GRACE_SECONDS)
