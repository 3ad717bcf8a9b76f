"""Commands that write and read records and score sheets."""

import os
import re
import secrets
import sys
from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from civlog.cli import arguments, as_json
from civlog.cli.arguments import AtOption, GameArgument
from civlog.cli.session import Session
from civlog.cli.text import SHORT_ID, note, outlook, say, say_seats
from civlog.domain.errors import BrokenRecord, InvalidInput
from civlog.replay.record import MAX_RECORD_BYTES, looks_like_record, read_record
from civlog.replay.sheet.text import is_sheet
from civlog.service.client import Client
from civlog.v1 import referee_pb2 as pb


class Format(StrEnum):
    record = "record"
    scenario = "scenario"
    sheet = "sheet"


_FORMATS = {
    Format.record: pb.EXPORT_FORMAT_RECORD,
    Format.scenario: pb.EXPORT_FORMAT_SCENARIO,
    Format.sheet: pb.EXPORT_FORMAT_SHEET,
}
_SUFFIXES = {".toml": Format.scenario, ".sheet": Format.sheet}
_SCENARIO_HEADER = re.compile(rb"^\s*ruleset\s*=", re.MULTILINE)


def names_a_file(argument: str) -> bool:
    """A game's id has no dot or slash."""
    return argument == "-" or bool({".", "/", os.sep} & set(argument)) or os.path.isfile(argument)


def read_file(name: str, limit: int = MAX_RECORD_BYTES) -> bytes:
    """One byte past the limit is enough for the file to be refused."""
    try:
        if name == "-":
            return sys.stdin.buffer.read(limit + 1)
        with open(os.path.expanduser(name), "rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise InvalidInput(f"can't read {name}: {error.strerror}") from None


def _is_a(format: Format, data: bytes) -> bool:
    if format == Format.record:
        return looks_like_record(data)
    if format == Format.sheet:
        return is_sheet(data) and not _SCENARIO_HEADER.search(data)
    return b"\0" not in data and bool(_SCENARIO_HEADER.search(data))


def write_file(
    path: Path, data: bytes | Iterable[bytes], sort: str, is_one: Callable[[bytes], bool], mode: int
) -> None:
    """All or nothing, and never over a file that is something else, such as the store."""
    parts = [data] if isinstance(data, bytes) else data
    try:
        if path.exists() and not path.is_file():
            with path.open("wb") as file:
                file.writelines(parts)
            return
        if path.exists() and (old := read_file(str(path))) and not is_one(old):
            raise InvalidInput(f"{path} exists and is no {sort}; choose another name")
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".{secrets.token_hex(8)}.civlog-draft")
        try:
            with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
                file.writelines(parts)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InvalidInput(f"can't write {path}: {error.strerror}") from None


def export(
    session: Session,
    game: GameArgument,
    output: Annotated[
        str,
        typer.Option(
            "--output", "-o", metavar="FILE", help="NAME.civlog.jsonl, .sheet, .toml, or -."
        ),
    ],
    format: Annotated[
        Format | None,
        typer.Option(case_sensitive=False, help="By default what the file's name implies."),
    ] = None,
    at: AtOption = None,
) -> None:
    """Write a game's record or score sheet, or a position as a scenario. All hold its secrets."""
    format = format or _SUFFIXES.get(Path(output).suffix.lower(), Format.record)
    request = pb.ExportGameRequest(
        game=game, format=_FORMATS[format], version=arguments.version(at)
    )
    with session.client() as client:
        exported = client.call(request, pb.ExportGameResponse)
    if output == "-":
        typer.echo(exported.record, nl=False)
        return
    mode = 0o600 if exported.secret else 0o666
    path = Path(os.path.expanduser(output))
    write_file(path, exported.record, format, partial(_is_a, format), mode)
    what = (
        f"{exported.version} events" if format != Format.scenario else f"version {exported.version}"
    )
    session.emit(
        {"game": exported.game, "version": exported.version, "file": output},
        lambda: say(f"Wrote {what} of {exported.game[:SHORT_ID]} to {output}"),
    )


def _import_sheet(client: Client, name: str, data: bytes) -> pb.ImportGameResponse:
    request = pb.ImportGameRequest(record=data, claim_all=True)
    try:
        return client.call(request, pb.ImportGameResponse)
    except InvalidInput as error:
        raise InvalidInput(f"{name}: {error}") from None


def import_file(client: Client, name: str) -> pb.ImportGameResponse:
    data = read_file(name)
    if is_sheet(data):
        return _import_sheet(client, name, data)
    try:
        events = read_record(data).events
        origin = events[0].origin if events else None
        seats = arguments.every_seat(origin.players if origin else 0)
        request = pb.ImportGameRequest(record=data, claim_seats=seats)
        imported = client.call(request, pb.ImportGameResponse)
    except BrokenRecord as error:
        raise BrokenRecord(f"{name}: {error}") from None
    for finding in imported.findings:
        note(f"warning: unverified from version {finding.version}: {finding.detail}")
    return imported


def import_(session: Session, file: Annotated[str, typer.Argument(metavar="FILE")]) -> None:
    """Check a record or a score sheet, and add its game to the store."""
    with session.client(creating=True) as client:
        imported = import_file(client, file)
    game = imported.game

    def for_people() -> None:
        say(f"game {game.game}", bold=True)
        say(f"Added {imported.added} events; at version {game.version}, {outlook(game)}")
        for branch in imported.branches:
            say(f"A variation is the branch {branch.game[:SHORT_ID]}")
        for remark in imported.notes:
            say(f"  note: {remark}")
        say_seats(imported.seats)

    data = {"game": game.game, "version": game.version, "added": imported.added}
    data |= {"branches": [each.game for each in imported.branches], "notes": [*imported.notes]}
    session.emit(data | {"seats": as_json.seats(imported.seats)}, for_people)
