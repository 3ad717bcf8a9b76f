"""The `civlog` command."""

import os
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from civlog.cli.command_table import COMMANDS, PANELS
from civlog.cli.io.streams import guarded_streams
from civlog.cli.session import (
    JsonFlag,
    ServerOption,
    Session,
    StoreOption,
    TokenOption,
    with_session,
)

__all__ = ["COMMANDS", "app", "main"]


def _load(name: str) -> Any:
    module, _, attribute = COMMANDS[name].source.partition(":")
    found = getattr(import_module(f"civlog.cli.{module}"), attribute)
    if callable(found):
        own = typer.Typer(add_completion=False)
        own.command(name)(with_session(found))
    else:
        summary = COMMANDS[name].summary
        own = typer.Typer(name=name, help=summary, no_args_is_help=True, add_completion=False)
        for subname, command in found.items():
            own.command(subname)(with_session(command))
    return typer.main.get_command(own)


class _LazyGroup(TyperGroup):
    """It lists stand-ins, and loads a command only to run it."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        for panel, entries in PANELS.items():
            for name, entry in entries.items():
                self.commands[name] = TyperCommand(name, help=entry.summary, rich_help_panel=panel)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        name, command, rest = super().resolve_command(ctx, args)
        return name, _load(name) if name and command else None, rest


app = typer.Typer(cls=_LazyGroup, no_args_is_help=True, pretty_exceptions_enable=False)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"civlog {version('civlog')}")
        raise typer.Exit


@app.callback()
def civlog(
    context: typer.Context,
    json: JsonFlag = False,
    store: StoreOption = None,
    server: ServerOption = None,
    token: TokenOption = None,
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """A referee for Civilization board games that never forgets."""
    context.obj = Session.from_environment().overridden(json, store, server, token)


def main() -> None:
    # gRPC's own log repeats what a refusal says, less clearly.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    with guarded_streams():
        app(prog_name="civlog")
