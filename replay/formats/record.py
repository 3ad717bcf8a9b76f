"""The record file: a header line, then an event a line. Specified in docs/reference/format.md."""

import codecs
import io
import json
from collections.abc import Sequence
from typing import Final

import msgspec
from msgspec import Struct

from civlog.domain.errors import BrokenRecord
from civlog.domain.game.changes import Natural
from civlog.domain.game.events import Event, GameId
from civlog.domain.game.hash_chain import canonical
from civlog.domain.text import clipped
from civlog.replay.audit.receipts import Seal
from civlog.replay.formats.header import header_encoding, header_text
from civlog.replay.tournament.label import looks_like_tournament

FORMAT: Final = "civlog.record"
FORMAT_VERSION: Final = 1
MAX_RECORD_BYTES: Final = 60 * 2**20

_decode_event: Final = msgspec.json.Decoder(Event).decode
_UNREADABLE: Final = (msgspec.DecodeError, RecursionError, ValueError)


class _Label(Struct):
    format: str
    format_version: Natural


class Header(_Label, forbid_unknown_fields=True, omit_defaults=True):
    game: GameId
    events: Natural
    hash: str
    """With `events`, this shows that a file was cut short at the end of a line."""
    seal: Seal | None = None


class Record(Struct, frozen=True):
    header: Header
    events: list[Event]
    lines: list[int]
    """The file's line number of each event."""
    damage: str = ""
    """Why the line after the last of `events` couldn't be read, if there was one."""


def join_record(
    game: str, version: int, last_hash: str, lines: Sequence[bytes], seal: Seal | None = None
) -> bytes:
    header = Header(FORMAT, FORMAT_VERSION, game, version, last_hash, seal)
    return b"\n".join([msgspec.json.encode(header), *lines, b""])


def write_record(game: str, events: Sequence[Event], seal: Seal | None = None) -> bytes:
    return join_record(game, len(events), events[-1].hash, list(map(canonical, events)), seal)


def _as_utf8(data: bytes) -> bytes:
    if data.startswith(b"\x1f\x8b"):
        raise BrokenRecord("the file is compressed; unpack it with gunzip first")
    if (encoding := header_encoding(data)) != "utf_8":
        data = data.decode(encoding, "replace").encode()
    return data.removeprefix(codecs.BOM_UTF8).removesuffix(b"\x1a")


def looks_like_record(data: bytes) -> bool:
    head = header_text(data[:1000])
    return head.lstrip().startswith("{") and FORMAT in head


def refuse_repeated_keys(pairs: list[tuple[str, object]]) -> None:
    """Readers differ on which of the two counts, so one line could tell two stories."""
    seen = set()
    for key, _ in pairs:
        if key in seen:
            raise ValueError(f"the key {clipped(key)} is given twice")
        seen.add(key)


def _read_event(line: bytes) -> Event:
    event = _decode_event(line)
    if line.strip() != canonical(event):
        json.loads(line, object_pairs_hook=refuse_repeated_keys)
    return event


def _read_header(line: bytes) -> Header:
    try:
        label = msgspec.json.decode(line, type=_Label)
    except _UNREADABLE:
        label = None
    if label is None or label.format != FORMAT:
        if looks_like_tournament(line):
            raise BrokenRecord(
                "this is a tournament's export, not one game; `civlog audit` reads it"
            )
        raise BrokenRecord("this is not a civlog record: its first line is no record header")
    if not 1 <= label.format_version <= FORMAT_VERSION:
        raise BrokenRecord(
            f"the record has format version {label.format_version}, and this civlog reads "
            f"version {FORMAT_VERSION}; upgrade civlog"
        )
    try:
        json.loads(line, object_pairs_hook=refuse_repeated_keys)
        return msgspec.json.decode(line, type=Header)
    except _UNREADABLE as error:
        raise BrokenRecord(f"the record's header is damaged: {_brief(error)}") from None


def _brief(error: Exception) -> str:
    return str(error)[:200]


def read_record(data: bytes) -> Record:
    """Raises `BrokenRecord` only if there is no usable header: an audit reports the rest."""
    if len(data) > MAX_RECORD_BYTES:
        raise BrokenRecord(f"a record has at most {MAX_RECORD_BYTES // 2**20} MiB")
    data = _as_utf8(data).replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if b"\0" in data and not looks_like_record(data):
        at = data.count(b"\n", 0, data.index(b"\0")) + 1
        raise BrokenRecord(f"this is not a civlog record, nor any text: line {at} holds a NUL")
    numbered = enumerate(io.BytesIO(data), 1)
    lines = ((number, line) for number, line in numbered if not line.isspace())
    first = next(lines, None)
    if first is None:
        raise BrokenRecord("the file is empty")
    header, events, numbers = _read_header(first[1]), list[Event](), list[int]()
    for number, line in lines:
        try:
            events.append(_read_event(line))
        except _UNREADABLE as error:
            return Record(header, events, numbers, f"line {number} is no event: {_brief(error)}")
        numbers.append(number)
    return Record(header, events, numbers)
