"""Commands that look at games."""

from typing import Annotated

import typer

from civlog.cli import arguments, as_json
from civlog.cli.arguments import AtOption, GameArgument, ViewerOption
from civlog.cli.session import Session
from civlog.cli.text import SHORT_ID, change_text, outlook, say, say_columns, say_event
from civlog.v1 import referee_pb2 as pb


def games(session: Session) -> None:
    """List the games, oldest first."""
    with session.client() as client:
        found = list(client.games())
    rows = [
        (
            game.game[:SHORT_ID],
            game.ruleset,
            game.players,
            game.version,
            game.turn,
            f"{game.parent[:SHORT_ID]}@{game.branched_at}" if game.parent else "",
            outlook(game) if game.HasField("result") else "playing",
            game.name,
        )
        for game in found
    ]
    header = ("GAME", "RULESET", "SEATS", "VERSION", "TURN", "BRANCH OF", "STATUS", "NAME")
    session.emit(
        list(map(as_json.summary, found)),
        lambda: say_columns(header, rows) if rows else say("No games yet: try `civlog demo`."),
    )


def show(
    session: Session, game: GameArgument, at: AtOption = None, viewer: ViewerOption = ""
) -> None:
    """Draw the map and each player's position."""
    from civlog.cli.drawing import draw

    with session.client() as client:
        state = client.state(game, arguments.version(at), viewer)
    session.emit(as_json.state(state), lambda: draw(state))


def log(session: Session, game: GameArgument, viewer: ViewerOption = "") -> None:
    """Tell a game's story, an event at a time."""
    with session.client() as client:
        events = list(client.events(game, viewer))
    session.emit(list(map(as_json.event, events)), lambda: list(map(say_event, events)))


def diff(
    session: Session,
    before: Annotated[str, typer.Argument(metavar="GAME[@V]")],
    after: Annotated[str, typer.Argument(metavar="GAME[@V]")],
    viewer: ViewerOption = "",
) -> None:
    """List what differs between two moments, of one game or of two."""
    request = pb.DiffGamesRequest(
        before=arguments.moment(before), after=arguments.moment(after), viewer=viewer
    )
    with session.client() as client:
        found = client.call(request, pb.DiffGamesResponse)

    def for_people() -> None:
        old, new = (
            f"{side.game[:SHORT_ID]}@{side.version}" for side in (found.before, found.after)
        )
        say(f"{old} -> {new}: {len(found.changes) or 'no'} differences", bold=True)
        for line in sorted(map(change_text, found.changes)):
            say(f"  {line}")

    session.emit({"changes": list(map(as_json.change, found.changes))}, for_people)
