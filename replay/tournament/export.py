"""A tournament's one file: a header, its events, its standings, and then each game's record."""

import io
import json
import re
from collections.abc import Iterator
from typing import IO, Final, TypeVar

import msgspec
from msgspec import Struct

from civlog.domain.errors import BrokenRecord
from civlog.domain.game.changes import Natural
from civlog.domain.game.events import GameId
from civlog.domain.game.hash_chain import canonical
from civlog.domain.tournament.state import TournamentState
from civlog.replay.audit.receipts import Seal
from civlog.replay.formats.header import SAMPLE_BYTES, header_encoding
from civlog.replay.formats.record import MAX_RECORD_BYTES, refuse_repeated_keys
from civlog.replay.tournament.label import looks_like_tournament
from civlog.replay.tournament.ratings import REVISION
from civlog.replay.tournament.report import Standing, standings

FORMAT: Final = "civlog.tournament"
FORMAT_VERSION: Final = 1

_RECORD_LABEL: Final = re.compile(r'"format"\s*:\s*"civlog\.record"')

_T = TypeVar("_T")


class _Label(Struct):
    format: str
    format_version: Natural


class Header(_Label, forbid_unknown_fields=True, omit_defaults=True):
    tournament: GameId
    events: Natural
    hash: str
    seal: Seal | None = None


class Standings(Struct, forbid_unknown_fields=True):
    standings: list[Standing]
    revision: Natural = 1
    """Of the ratings."""


def write_front(book: TournamentState, seal: Seal | None) -> bytes:
    """All that comes before the records, which follow in the order of `book.closed`."""
    header = Header(FORMAT, FORMAT_VERSION, book.id, book.version, book.hash, seal)
    first, last = map(msgspec.json.encode, (header, Standings(standings(book), REVISION)))
    return b"\n".join([first, *map(canonical, book.events), last, b""])


def read_line(line: str, sort: type[_T]) -> _T:
    try:
        json.loads(line, object_pairs_hook=refuse_repeated_keys)
        return msgspec.json.decode(line, type=sort)
    except (msgspec.DecodeError, RecursionError, ValueError) as error:
        raise BrokenRecord(str(error)[:200]) from None


class Export:
    """Reads a line at a time, so that it holds one record at most."""

    def __init__(self, file: IO[bytes]) -> None:
        self._lines = _lines(file)
        self._next = next(self._lines, "")
        if not looks_like_tournament(self._next.encode()):
            raise BrokenRecord("this is not a tournament's export: its first line is no header")
        version = read_line(self._next, _Label).format_version
        if version != FORMAT_VERSION:
            raise BrokenRecord(
                f"the export has format version {version}, and this civlog reads "
                f"version {FORMAT_VERSION}; upgrade civlog"
            )
        self.header = read_line(self.line(), Header)

    def line(self) -> str:
        """Empty at the end."""
        line, self._next = self._next, next(self._lines, "")
        return line

    def records(self) -> Iterator[bytes]:
        while self._next:
            record = bytearray(self.line().encode())
            while self._next and not _RECORD_LABEL.search(self._next):
                line = self.line()
                if len(record) <= MAX_RECORD_BYTES:
                    record += line.encode()
            yield bytes(record)


def _lines(file: IO[bytes]) -> Iterator[str]:
    encoding = header_encoding(file.read(SAMPLE_BYTES))
    file.seek(0)
    text = io.TextIOWrapper(file, encoding, "replace")
    line = text.readline(MAX_RECORD_BYTES).removeprefix("\ufeff")
    while line:
        if line.strip("\x1a \t\n"):
            yield line
        line = text.readline(MAX_RECORD_BYTES)
