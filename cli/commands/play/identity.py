"""Commands about who is calling, and what people say of a game."""

from typing import Annotated

import typer

from civlog.cli import arguments
from civlog.cli.arguments import AtOption, GameArgument
from civlog.cli.output import json_output
from civlog.cli.output.text import say, say_note
from civlog.cli.session import Session
from civlog.v1 import referee_pb2 as pb


def register(session: Session, name: Annotated[list[str], typer.Argument(metavar="NAME")]) -> None:
    """Make an identity that lasts across games. Its token acts in each game that it joins."""
    with session.client(creating=True) as client:
        made = client.call(pb.RegisterPlayerRequest(name=" ".join(name)), pb.RegisterPlayerResponse)
    session.emit(
        {"player": made.player, "name": made.name, "token": made.token},
        lambda: say(f"{made.name}'s token, shown only now: {made.token}"),
    )


def whoami(
    session: Session,
    renew: Annotated[
        bool, typer.Option("--renew", help="Revoke this token, and print a new one.")
    ] = False,
) -> None:
    """Say whose the token is."""
    with session.client() as client:
        me = client.call(pb.WhoAmIRequest(), pb.WhoAmIResponse)
        token = client.call(pb.RenewTokenRequest(), pb.RenewTokenResponse).token if renew else None

    def for_people() -> None:
        say(
            {
                "public": "a spectator, with no token",
                "seat": f"seat {me.seat} of game {me.of}",
                "player": f"the player {me.name}, {me.of}",
                "host": f"the host of game {me.of}",
                "arbiter": f"the arbiter of {me.of}",
            }.get(me.role, "the operator")
        )
        if token:
            say(f"new token: {token}")

    data = {"role": me.role, "of": me.of or None, "seat": me.seat or None, "name": me.name or None}
    session.emit(data | {"token": token}, for_people)


def comment(
    session: Session,
    game: GameArgument,
    text: Annotated[list[str], typer.Argument(metavar="TEXT")],
    at: AtOption = None,
) -> None:
    """Comment on a version, for all who may see the game."""
    request = pb.AddNoteRequest(game=game, version=arguments.version(at), text=" ".join(text))
    with session.client() as client:
        note = client.call(request, pb.AddNoteResponse).note
    session.emit(json_output.note(note), lambda: say_note(note, numbered=True))


def notes(session: Session, game: GameArgument) -> None:
    """List a game's comments, and the arbiter's looks at its secrets."""
    with session.client() as client:
        found = client.notes(game)

    def for_people() -> None:
        for note in found:
            say_note(note, numbered=True)
        if not found:
            say("No comments.")

    session.emit(list(map(json_output.note, found)), for_people)
