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
from civlog.service.client import MAX_MESSAGE_BYTES
from civlog.service.referee import Referee
from civlog.service.servicer import SERVICE, Servicer

HOST: Final = "127.0.0.1"
WORKERS: Final = 8
GRACE_SECONDS: Final = 5


async def serve(referee: Referee, port: int, on_ready: Callable[[str], None]) -> None:
    """Until SIGINT or SIGTERM. Port 0 takes any free one."""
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
        servicer, checks = Servicer(referee, workers), health.aio.HealthServicer()
        server.add_generic_rpc_handlers([servicer.handler()])
        health_pb2_grpc.add_HealthServicer_to_server(checks, server)
        await checks.set(SERVICE.full_name, health_pb2.HealthCheckResponse.SERVING)
        names = (SERVICE.full_name, health.SERVICE_NAME, reflection.SERVICE_NAME)
        reflection.enable_server_reflection(names, server)
        await server.start()
        try:
            on_ready(f"{HOST}:{port}")
            await stopping.wait()
        finally:
            await checks.enter_graceful_shutdown()
            servicer.close_streams()
            await server.stop(GRACE_SECONDS)
