"""A bare `grpc.aio` server that returns each request as it came. It prints its address."""

import asyncio
from typing import Any

import grpc


async def echo(request: bytes, _: Any) -> bytes:
    return request


async def main() -> None:
    server, methods = grpc.aio.server(), {"SubmitAction": grpc.unary_unary_rpc_method_handler(echo)}
    handler = grpc.method_handlers_generic_handler("civlog.v1.RefereeService", methods)
    server.add_generic_rpc_handlers([handler])
    port = server.add_insecure_port("127.0.0.1:0")
    await server.start()
    print(f"127.0.0.1:{port}", flush=True)
    await server.wait_for_termination()


if __name__ == "__main__":
    asyncio.run(main())
