"""The command that reviews a game."""

import shutil
from typing import Annotated, Any, Final

import typer

from civlog.cli import arguments
from civlog.cli.arguments import GameArgument, ViewerOption
from civlog.cli.commands.study.analysis_options import (
    ClusterOption,
    RolloutSeedOption,
    WorkersOption,
    analysed,
)
from civlog.cli.commands.study.whatif import interval_json
from civlog.cli.io import updates
from civlog.cli.io.output_files import ForceOption, write_file
from civlog.cli.output.text import SHORT_ID, say, say_columns, say_paragraph, seat_colour
from civlog.cli.session import Session
from civlog.service.reports import formatting as words
from civlog.v1 import analysis_pb2 as apb

_ROWS: Final = 11
_MARGIN: Final = 6
_WIDEST: Final = 120


def _say_chart(review: apb.ReviewResult) -> None:
    """A seat's line is drawn in its number."""
    points = review.points
    width = min(len(points), max(20, min(_WIDEST, shutil.get_terminal_size().columns) - _MARGIN))
    shown = [points[round(n * (len(points) - 1) / max(1, width - 1))] for n in range(width)]
    grid = [[" "] * width for _ in range(_ROWS)]
    for column, point in enumerate(shown):
        for seat, win in enumerate(point.win, 1):
            row = grid[round((1 - win) * (_ROWS - 1))]
            mark = typer.style(f"{seat:x}", fg=seat_colour(seat))
            row[column] = mark if row[column] == " " else "*"
    for number, row in enumerate(grid):
        typer.echo(f"{1 - number / (_ROWS - 1):>4.0%} |{''.join(row)}".rstrip())
    turns = ""
    for column, point in enumerate(shown):
        if len(turns) <= column and (not column or point.turn != shown[column - 1].turn):
            turns = f"{turns.ljust(column)}{point.turn} "
    say(f"turn  {turns[:width].rstrip()}")


def _say(review: apb.ReviewResult) -> None:
    for note in review.notes:
        say_paragraph(note, bold=True)
        say()
    say(f"Each seat's chance of winning game {review.game[:SHORT_ID]}", bold=True)
    _say_chart(review)
    say()
    say("Turning points" if review.turning_points else "No turning points", bold=True)
    for point in review.turning_points:
        place = f"{point.version:>5}  turn {point.turn}, seat {point.seat}"
        say(f"{place}: {point.action}", colour=seat_colour(point.seat))
        say(f"{'':7}{words.course(point)}.")
        say(f"{'':7}{words.advice(point)}.")
    say()
    header, *accounts = words.accounts(review)
    say_columns(header, accounts)
    say(words.ACCOUNT_UNIT)
    say()
    say_paragraph(review.method)


def _turning_point_json(point: apb.ReviewTurningPoint) -> dict[str, Any]:
    plain = "version turn seat action story before after later luck compared clear guessed"
    return {name: getattr(point, name) for name in plain.split()} | {
        "better": point.better or None,
        "gain": interval_json(point.gain) if point.better else None,
    }


def review(
    session: Session,
    game: GameArgument,
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="FILE.html", help="Write a page instead.")
    ] = "",
    viewer: ViewerOption = "",
    turning_points: Annotated[
        int | None, typer.Option(metavar="N", help="The most to look into; 5 by default.")
    ] = None,
    rollouts: Annotated[
        int | None,
        typer.Option(metavar="R", help="For each move compared; by default up to 96."),
    ] = None,
    seed: RolloutSeedOption = "",
    workers: WorkersOption = None,
    cluster: ClusterOption = "",
    force: ForceOption = False,
) -> None:
    """Chart each seat's chances, find the turning points, and tell luck from decisions."""
    request = apb.ReviewGameRequest(
        game=game,
        viewer=viewer,
        turning_points=arguments.count_if_given(turning_points, "number of turning points"),
        rollouts=arguments.count_if_given(rollouts, "number of rollouts"),
        seed=seed,
        with_page=bool(output),
    )
    result = analysed(session, request, apb.ReviewGameResponse, workers, cluster).result
    if output == "-":
        typer.echo(result.page.encode(), nl=False)
        return
    if output:
        page = result.page.encode()
        write_file(output, page, is_update=updates.review, force=force, private=result.secret)
    accounts = ("seat", "start", "luck", "decisions", "rivals", "rulings", "end")
    data = {
        "game": result.game,
        "viewer": result.viewer,
        "points": [{"version": p.version, "turn": p.turn, "win": [*p.win]} for p in result.points],
        "turning_points": list(map(_turning_point_json, result.turning_points)),
        "seats": [{name: getattr(seat, name) for name in accounts} for seat in result.seats],
        "notes": list(result.notes),
        "method": result.method,
        "file": output or None,
    }
    session.emit(data, lambda: say(f"wrote {output}") if output else _say(result))
