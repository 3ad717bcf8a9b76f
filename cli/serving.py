"""The command that runs the server."""

import os
import secrets
import signal
import threading
from typing import Annotated, Final

import typer

from civlog.cli.session import Session
from civlog.cli.text import say
from civlog.domain.errors import InvalidInput

DEFAULT_PORT: Final = 50051
DEFAULT_WEB_PORT: Final = 8080


def _stop_at_end_of_input() -> None:
    """A pipe closes however its writer ends, even by SIGKILL."""
    while os.read(0, 4096):
        pass
    os.kill(os.getpid(), signal.SIGTERM)


def serve(
    session: Session,
    port: Annotated[
        int, typer.Option(metavar="P", min=0, max=65535, help="0 takes any free port.")
    ] = DEFAULT_PORT,
    web_port: Annotated[
        int | None,
        typer.Option(
            metavar="W", min=0, max=65535, help=f"For browsers; {DEFAULT_WEB_PORT} if it is free."
        ),
    ] = None,
    tied: Annotated[bool, typer.Option("--until-input-ends", hidden=True)] = False,
) -> None:
    """Serve the API and the browser client on this machine. --token sets the operator's token."""
    import asyncio

    # gRPC's own log repeats what the refusal says, less clearly.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    from civlog.service import server
    from civlog.service.credentials import ARBITER, INVITATION, PLAYER, TOKEN
    from civlog.service.gateway import Web
    from civlog.service.referee import Referee
    from civlog.service.store import Store

    if session.token.startswith(tuple(f"{sort}_" for sort in (TOKEN, INVITATION, PLAYER, ARBITER))):
        raise InvalidInput(
            f"{session.token_source} holds a seat's token or an invitation, which can't be the "
            "operator's token; leave it out, or give another"
        )
    if tied:
        threading.Thread(target=_stop_at_end_of_input, daemon=True).start()
    token, path = session.token or f"operator_{secrets.token_hex(16)}", session.store_path

    def announce(address: str, url: str) -> None:
        def for_people() -> None:
            say(f"civlog is serving {path} at {address}; stop it with Ctrl-C", bold=True)
            say(f"in a browser, open {url}")
            if session.token:
                say(f"operator's token: from {session.token_source}")
            else:
                say(f"operator's token, until it stops: {token}")

        data = {
            "address": address,
            "web": url,
            "store": str(path),
            "operator_token": None if session.token else token,
            "operator_token_from": session.token_source if session.token else None,
        }
        session.emit(data, for_people)

    web = Web(DEFAULT_WEB_PORT, or_any_port=True) if web_port is None else Web(web_port)
    with Store(path) as store:
        asyncio.run(server.serve(Referee(store, token), port, web, announce))
