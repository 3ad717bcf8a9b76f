"""The options that every command takes, and the referee that they lead to."""

import inspect
import json
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Final

import typer

from civlog.cli.output.errors import complain
from civlog.domain.errors import CivlogError, NotFound, Unavailable

if TYPE_CHECKING:
    from civlog.service.client.base import Client

DEFAULT_STORE: Final = "civlog.db"


def _shared(name: str, metavar: str | None, text: str) -> Any:
    panel = "Options of every command"
    return typer.Option(name, metavar=metavar, help=text, rich_help_panel=panel)


JsonFlag = Annotated[bool, _shared("--json", None, "Print JSON.")]
StoreOption = Annotated[
    str | None, _shared("--store", "FILE|URL", f"The store: CIVLOG_STORE, or else {DEFAULT_STORE}.")
]
ServerOption = Annotated[
    str | None, _shared("--server", "HOST:PORT", "A server in the store's place: CIVLOG_SERVER.")
]
TokenOption = Annotated[
    str | None, _shared("--token", "TOKEN", "A seat's or the operator's token: CIVLOG_TOKEN.")
]


def location_of(store: str) -> Path | str:
    """A database's URL, or a path at which a file could be."""
    if "://" in store:
        return store
    path = Path(os.path.expanduser(store))
    try:
        path.stat()
    except FileNotFoundError:
        if not path.parent.is_dir():
            raise Unavailable(f"the store's folder {path.parent} does not exist") from None
    except OSError as error:
        raise Unavailable(f"the store {path} can't be used: {error.strerror}") from None
    return path


@dataclass(frozen=True)
class Session:
    json: bool
    store: str
    server: str
    token: str
    token_source: str = "CIVLOG_TOKEN"

    @classmethod
    def from_environment(cls) -> "Session":
        store, server, token = (
            os.environ.get(f"CIVLOG_{name}", "").strip() for name in ("STORE", "SERVER", "TOKEN")
        )
        return cls(False, store or DEFAULT_STORE, server, token)

    def overridden(
        self, json: bool, store: str | None, server: str | None, token: str | None
    ) -> "Session":
        """A flag beats the environment, so `--store` also sets CIVLOG_SERVER aside."""
        return Session(
            json or self.json,
            store or self.store,
            server or ("" if store else self.server),
            self.token if token is None else token.strip(),
            self.token_source if token is None else "--token",
        )

    @property
    def location(self) -> Path | str:
        return location_of(self.store)

    @contextmanager
    def client(self, *, creating: bool = False) -> Iterator["Client"]:
        """Only a command that adds a game brings a missing store into being."""
        # Imported here, so that each command loads only the transport that it uses.
        if self.server:
            from civlog.service.client.grpc_client import RemoteClient

            with RemoteClient(self.server, self.token) as client:
                yield client
        elif creating or isinstance(self.location, str) or self.location.exists():
            with _local(self.location, self.token) as client:
                yield client
        else:
            try:
                with scratch_client(self.token) as client:
                    yield client
            except NotFound as error:
                raise NotFound(f"{error} (there is no store at {self.location})") from None

    def emit(self, data: object, for_people: Callable[[], object]) -> None:
        if self.json:
            typer.echo(json.dumps(data))
        else:
            for_people()


def _local(path: Path | str, token: str) -> "Client":
    from civlog.service.client.in_process import LocalClient

    return LocalClient(path, token)


@contextmanager
def scratch_client(token: str = "") -> Iterator["Client"]:
    """On an empty store that is thrown away."""
    with tempfile.TemporaryDirectory() as folder, _local(Path(folder, "db"), token) as client:
        yield client


def with_session(command: Callable[..., None]) -> Callable[..., None]:
    """Swap a command's first parameter for the shared options, and report its refusals."""

    def run(
        *,
        context: typer.Context,
        json: JsonFlag = False,
        store: StoreOption = None,
        server: ServerOption = None,
        token: TokenOption = None,
        **arguments: Any,
    ) -> None:
        try:
            command(context.obj.overridden(json, store, server, token), **arguments)
        except UnicodeEncodeError:
            complain("an argument is not valid text in this terminal's encoding")
            raise typer.Exit(1) from None
        except CivlogError as error:
            complain(str(error))
            raise typer.Exit(1) from None

    _, *own = inspect.signature(command).parameters.values()
    *shared, _ = inspect.signature(run).parameters.values()
    parameters = [*own, *shared]
    run.__doc__ = command.__doc__
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    return run
