"""The organiser's commands, from the first pairing to the seal and after."""

import csv
from typing import Annotated

import typer

from civlog.cli import arguments
from civlog.cli.commands.tournament import output
from civlog.cli.commands.tournament.arguments import (
    KeyOption,
    ReasonOption,
    TournamentArgument,
    key_or_new,
)
from civlog.cli.output.text import say
from civlog.cli.session import Session
from civlog.v1 import tournament_pb2 as tp

_Entrant = Annotated[str, typer.Argument(metavar="ENTRANT", help="A name or a number.")]


def _fixed(table: str) -> tp.FixedTable:
    names = next(csv.reader([" ".join(table.split())[:1000]], skipinitialspace=True))
    return tp.FixedTable(entrants=filter(str.strip, names))


def _tell(
    session: Session, reply: tp.PairRoundResponse | tp.SwapEntrantsResponse | tp.EnterResultResponse
) -> None:
    session.emit(output.reply_json(reply), lambda: output.say_round(reply.round))


def pair(
    session: Session,
    tournament: TournamentArgument,
    table: Annotated[
        list[str] | None,
        typer.Option(metavar="A,B...", help="Set a table by hand, in the order of its seats."),
    ] = None,
    bye: Annotated[
        list[str] | None, typer.Option(metavar="ENTRANT", help="Give a bye by hand.")
    ] = None,
    reason: ReasonOption = "",
    duplicate: Annotated[
        bool, typer.Option("--duplicate", help="Give this round's tables the same luck.")
    ] = False,
    preview: Annotated[bool, typer.Option("--preview", help="Only show the pairing.")] = False,
    key: KeyOption = "",
) -> None:
    """Pair the next round, and start its games."""
    request = tp.PairRoundRequest(
        tournament=tournament,
        tables=map(_fixed, table or ()),
        byes=bye,
        reason=reason,
        duplicate=duplicate,
        preview=preview,
        idempotency_key=key_or_new(key),
    )
    with session.client() as client:
        _tell(session, client.call(request, tp.PairRoundResponse))
    if preview and not session.json:
        say("This is a preview: nothing has been stored.")


def swap(
    session: Session,
    tournament: TournamentArgument,
    first: _Entrant,
    second: _Entrant,
    reason: ReasonOption = "",
    key: KeyOption = "",
) -> None:
    """Make two entrants change places in the current round, before they have played."""
    request = tp.SwapEntrantsRequest(
        tournament=tournament,
        first=first,
        second=second,
        reason=reason,
        idempotency_key=key_or_new(key),
    )
    with session.client() as client:
        _tell(session, client.call(request, tp.SwapEntrantsResponse))


def result(
    session: Session,
    tournament: TournamentArgument,
    table: Annotated[int, typer.Argument(metavar="TABLE", help="Its number in the round.")],
    places: Annotated[
        list[int] | None,
        typer.Argument(metavar="[PLACE]...", help="Each seat's, in order. 1 1 is a tie."),
    ] = None,
    game: Annotated[
        str, typer.Option("--game", metavar="GAME", help="The table's imported score sheet.")
    ] = "",
    seats: Annotated[
        str,
        typer.Option(metavar="A,B...", help="Who sat in the sheet's seats, if it doesn't say."),
    ] = "",
    absent: Annotated[
        list[str] | None,
        typer.Option(metavar="ENTRANT", help="Did not play, so the game is not rated for them."),
    ] = None,
    round: Annotated[int, typer.Option(metavar="R", help="By default, the latest.")] = 0,
    reason: ReasonOption = "",
    key: KeyOption = "",
) -> None:
    """Enter a table's result by hand, which ends its game; or amend one, with a reason."""
    request = tp.EnterResultRequest(
        tournament=tournament,
        round=arguments.count(round, "round"),
        table=arguments.count(table, "table"),
        places=[arguments.count(place, "place") for place in places or ()],
        game=game,
        seats=_fixed(seats).entrants,
        absent=absent,
        reason=reason,
        idempotency_key=key_or_new(key),
    )
    with session.client() as client:
        reply = client.call(request, tp.EnterResultResponse)
    _tell(session, reply)
    if not (session.json or reply.round.tables[table - 1].result):
        say("The game is ended. Its result shows once all of the round's games have.")


def finish(session: Session, tournament: TournamentArgument, reason: ReasonOption = "") -> None:
    """Reveal the master seed, and seal the tournament. If rounds are left, give a reason."""
    request = tp.FinishTournamentRequest(tournament=tournament, reason=reason)
    with session.client() as client:
        reply = client.call(request, tp.FinishTournamentResponse)

    def for_people() -> None:
        output.say_heading(reply.tournament)
        say(f"master seed: {reply.tournament.master_seed}")

    session.emit(output.reply_json(reply), for_people)
