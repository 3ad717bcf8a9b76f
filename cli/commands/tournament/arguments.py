"""What several of the tournament commands take."""

import uuid
from typing import Annotated

import typer

from civlog.cli.io.text_files import read_text
from civlog.domain.errors import InvalidInput
from civlog.domain.tournament.entrants import read_entrants
from civlog.v1 import tournament_pb2 as tp

TournamentArgument = Annotated[
    str, typer.Argument(metavar="TOURNAMENT", help="An id, or a unique prefix.")
]
EntrantsOption = Annotated[
    str | None,
    typer.Option(
        "--entrants", metavar="FILE", help="CSV with a `name` and perhaps a `bot` column."
    ),
]
ReasonOption = Annotated[str, typer.Option("--reason", metavar="TEXT", help="Shown to all.")]
KeyOption = Annotated[
    str, typer.Option("--key", metavar="KEY", help="Sent again with this, it takes effect once.")
]


def key_or_new(key: str) -> str:
    return key or str(uuid.uuid4())


def listed_entrants(path: str | None) -> list[tp.NewEntrant]:
    if path is None:
        return []
    text = read_text(path)
    try:
        return [tp.NewEntrant(name=each.name, bot=each.bot) for each in read_entrants(text)]
    except InvalidInput as error:
        raise InvalidInput(f"{path}: {error}") from None
