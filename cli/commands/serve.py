"""The command that runs the server."""

import os
import secrets
import signal
import threading
from contextlib import closing
from pathlib import Path
from typing import Annotated, Final, Literal

import typer

from civlog.cli.commands.study.analysis_options import ClusterOption, WorkersOption, workers_for
from civlog.cli.output.text import say
from civlog.cli.session import Session
from civlog.domain.errors import InvalidInput

DEFAULT_PORT: Final = 50051
DEFAULT_WEB_PORT: Final = 8080
SHORTEST_TOKEN: Final = 16
MAX_QUOTA: Final = 1_000_000


def _stop_at_end_of_input() -> None:
    """A pipe closes however its writer ends, even by SIGKILL."""
    while os.read(0, 4096):
        pass
    os.kill(os.getpid(), signal.SIGTERM)


def _each(values: list[str] | None) -> list[str]:
    """An option may be repeated, or list several with commas or spaces between them."""
    return " ".join(values or ()).replace(",", " ").split()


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
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Beyond loopback, needs --token and TLS.")
    ] = "127.0.0.1",
    tls_cert: Annotated[Path | None, typer.Option(metavar="FILE", help="A PEM chain.")] = None,
    tls_key: Annotated[Path | None, typer.Option(metavar="FILE", help="Its PEM key.")] = None,
    insecure: Annotated[
        bool, typer.Option("--insecure", help="Listen beyond loopback without --token or TLS.")
    ] = False,
    origin: Annotated[
        list[str] | None,
        typer.Option(
            metavar="URL", envvar="CIVLOG_ORIGIN", help="Its public address, behind a proxy."
        ),
    ] = None,
    allow_origin: Annotated[
        list[str] | None,
        typer.Option(
            metavar="URL", envvar="CIVLOG_ALLOW_ORIGIN", help="A site whose pages may call it."
        ),
    ] = None,
    proxy: Annotated[
        list[str] | None,
        typer.Option(metavar="ADDRESS", envvar="CIVLOG_PROXY", help="Believe its X-Forwarded-For."),
    ] = None,
    rate: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="Requests a second from one address.")
    ] = None,
    quota: Annotated[
        float,
        typer.Option(
            metavar="X", help="Times what one address may create in a day; 0 is no limit."
        ),
    ] = 1,
    creators: Annotated[
        Literal["anyone", "players", "operator"],
        typer.Option(envvar="CIVLOG_CREATORS", help="Who may create games and tournaments."),
    ] = "anyone",
    metrics_port: Annotated[
        int | None, typer.Option(metavar="P", min=0, max=65535, help="For Prometheus.")
    ] = None,
    log_calls: Annotated[bool, typer.Option("--log-calls", help="Not only failures.")] = False,
    workers: WorkersOption = None,
    cluster: ClusterOption = "",
    tied: Annotated[bool, typer.Option("--until-input-ends", hidden=True)] = False,
) -> None:
    """Serve the API and the browser client. --token sets the operator's token."""
    import asyncio

    from civlog.service import telemetry
    from civlog.service.application.dispatcher import Dispatcher
    from civlog.service.auth.tokens import ARBITER, INVITATION, PLAYER, TOKEN
    from civlog.service.client.grpc_client import bearer
    from civlog.service.persistence.store import Store
    from civlog.service.server import main
    from civlog.service.server.http.origins import Origins, read_origin
    from civlog.service.server.http.server import Web
    from civlog.service.server.limits.addresses import Proxies, is_loopback, read_network
    from civlog.service.server.limits.creators import Creators

    if session.token.startswith(tuple(f"{sort}_" for sort in (TOKEN, INVITATION, PLAYER, ARBITER))):
        raise InvalidInput(
            f"{session.token_source} holds a seat's token or an invitation, which can't be the "
            "operator's token; leave it out, or give another"
        )
    bearer(session.token)  # It refuses what no client could send.
    if not 0 <= quota <= MAX_QUOTA:
        raise typer.BadParameter(f"--quota is 0 to {MAX_QUOTA:,}")
    if bool(tls_cert) != bool(tls_key):
        raise typer.BadParameter("--tls-cert and --tls-key go together")
    if not (is_loopback(host) or insecure or (tls_cert and len(session.token) >= SHORTEST_TOKEN)):
        raise InvalidInput(
            f"to listen beyond this machine, give --tls-cert, --tls-key and an operator's token of "
            f"at least {SHORTEST_TOKEN} characters; or --insecure, if a proxy guards the way"
        )
    chosen = DEFAULT_WEB_PORT if web_port is None else web_port
    public = [read_origin(url) for url in _each(origin)]
    origins = Origins(public, [read_origin(url) for url in _each(allow_origin)])
    proxies = Proxies([read_network(text) for text in _each(proxy)], is_public=bool(public))
    web = Web(chosen, web_port is None, host.strip("[]"), tls_cert, tls_key, origins)
    settings = main.Settings(port, web, rate, proxies, quota, Creators(creators))
    telemetry.log_to_stderr(every_call=log_calls)
    metrics = None if metrics_port is None else main.serve_metrics(metrics_port)
    if tied:
        threading.Thread(target=_stop_at_end_of_input, daemon=True).start()
    token = session.token or f"operator_{secrets.token_hex(16)}"

    def announce(address: str, url: str) -> None:
        def for_people() -> None:
            say(f"civlog is serving {store.location} at {address}; stop it with Ctrl-C", bold=True)
            say(f"in a browser, open {_each(origin)[0] if public else url}")
            if metrics:
                say(f"metrics: {metrics}")
            if session.token:
                say(f"operator's token: from {session.token_source}")
            else:
                say(f"operator's token, until it stops: {token}")

        data = {
            "address": address,
            "web": url,
            "origins": public,
            "store": store.location,
            "metrics": metrics,
            "operator_token": None if session.token else token,
            "operator_token_from": session.token_source if session.token else None,
        }
        session.emit(data, for_people)

    with Store(session.location) as store, workers_for(workers, cluster) as pool:
        store.check_writable()
        with closing(Dispatcher(store, token, pool)) as dispatcher:
            asyncio.run(main.serve(dispatcher, settings, announce))
