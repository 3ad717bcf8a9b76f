"""The command that runs the server."""

import os
import secrets
from typing import Annotated, Final

import typer

from civlog.cli.session import Session
from civlog.cli.text import say

DEFAULT_PORT: Final = 50051


def serve(
    session: Session,
    port: Annotated[
        int, typer.Option(metavar="P", min=0, max=65535, help="0 takes any free port.")
    ] = DEFAULT_PORT,
) -> None:
    """Serve the gRPC API on this machine. --token sets the operator's token."""
    import asyncio

    # gRPC's own log repeats what the refusal says, less clearly.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    from civlog.service import server
    from civlog.service.referee import Referee
    from civlog.service.store import Store

    token, path = session.token or f"operator_{secrets.token_hex(16)}", session.store_path

    def announce(address: str) -> None:
        def for_people() -> None:
            say(f"civlog is serving {path} at {address}; stop it with Ctrl-C", bold=True)
            if not session.token:
                say(f"operator's token, until it stops: {token}")

        made = None if session.token else token
        session.emit({"address": address, "store": str(path), "operator_token": made}, for_people)

    with Store(path) as store:
        asyncio.run(server.serve(Referee(store, token), port, announce))
