"""The command table."""

from collections.abc import Callable, Mapping
from typing import Annotated

import typer

from civlog.cli import (
    auditing,
    branching,
    demo,
    files,
    looking,
    passes,
    people,
    playing,
    proof,
    replaying,
    rulings,
    selfplay,
    serving,
    stores,
)
from civlog.cli.session import (
    JsonFlag,
    ServerOption,
    Session,
    StoreOption,
    TokenOption,
    with_session,
)
from civlog.cli.streams import guarded_streams
from civlog.cli.tournament.commands import TOURNAMENT_COMMANDS

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

COMMANDS: dict[str, Callable[..., None]] = {
    "demo": demo.demo,
    "serve": serving.serve,
    "rulesets": playing.rulesets,
    "new": playing.new,
    "join": playing.join,
    "selfplay": selfplay.selfplay,
    "games": looking.games,
    "actions": playing.actions,
    "act": playing.act,
    "passes": passes.passes,
    "show": looking.show,
    "log": looking.log,
    "replay": replaying.replay,
    "diff": looking.diff,
    "branch": branching.branch,
    "tree": branching.tree,
    "export": files.export,
    "import": files.import_,
    "audit": auditing.audit,
    "receipts": proof.receipts,
    "keys": proof.keys,
    "register": people.register,
    "whoami": people.whoami,
    "comment": people.comment,
    "notes": people.notes,
}
GROUPS: dict[str, tuple[str, Mapping[str, Callable[..., None]]]] = {
    "seat": ("Resign, propose a pause or a takeback, or sign.", rulings.SEAT_COMMANDS),
    "arbiter": ("Rule on a game.", rulings.ARBITER_COMMANDS),
    "tournament": ("Run a tournament, and publish it.", TOURNAMENT_COMMANDS),
    "store": ("Copy, back up or rebuild the store.", stores.COMMANDS),
}
for name, command in COMMANDS.items():
    app.command(name)(with_session(command))
for name, (help_text, commands) in GROUPS.items():
    app.add_typer(group := typer.Typer(no_args_is_help=True, help=help_text), name=name)
    for subname, command in commands.items():
        group.command(subname)(with_session(command))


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
    with guarded_streams():
        app(prog_name="civlog")
