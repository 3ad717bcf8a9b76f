"""A sheet's lines, whatever an editor or a spreadsheet made of them."""

import csv
import re
import unicodedata
from contextlib import suppress
from typing import Final, NamedTuple

from civlog.domain.errors import InvalidInput
from civlog.domain.text import DASHES, DOUBLE_QUOTES, INVISIBLE, decoded, replacing
from civlog.replay.formats.scoresheet.model import MAX_LINES, MAX_SHEET_BYTES, SheetError

MAX_LINE_LENGTH: Final = 10_000
SEPARATORS: Final = " \t,;"

_DASHES: Final = replacing(DASHES + "_", "-")
_NO_QUOTES: Final = replacing(DOUBLE_QUOTES + '"', " ")
_DECORATION: Final = re.compile(r"```\w*|[-=*_]{3,}|sep=.?")
_QUOTED: Final = re.compile(r'"((?:[^"\\]|\\.)*)"|[\u201c\u201e]([^\u201c\u201d]*)[\u201c\u201d]')
_TEXT_OR_COMMENT: Final = re.compile(r"#|(?<![\w-])(promise|because)(?![\w-]):?\s*", re.IGNORECASE)
_SIGN: Final = re.compile(
    r'^[ \t"\[]*(?:ruleset\b|players\b|[1-9]:[ \t]*[a-z])', re.IGNORECASE | re.MULTILINE
)


class Row(NamedTuple):
    number: int
    text: str


class Parts(NamedTuple):
    code: str
    keyword: str
    """`promise` or `because`, if the line has free text."""
    text: str
    comment: str


def is_sheet(data: bytes) -> bool:
    """A record, even a damaged one, is not."""
    head = decoded(data[:MAX_SHEET_BYTES])[:100_000].replace("\r", "\n")
    return "\0" not in head and not head.lstrip().startswith("{") and bool(_SIGN.search(head))


def rows_of(data: bytes) -> list[Row]:
    """The lines that say something, with their numbers in the file."""
    if len(data) > MAX_SHEET_BYTES:
        raise InvalidInput(f"a score sheet has at most {MAX_SHEET_BYTES // 2**20} MiB")
    text = decoded(data).replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MAX_LINES:
        raise InvalidInput(f"a score sheet has at most {MAX_LINES:,} lines")
    saved = [line.strip().strip(INVISIBLE).strip() for line in text.split("\n")]
    # A spreadsheet pads each row to the width of the widest.
    padding = next((s for s in ",;" if all(s in line for line in saved if line)), "")
    lines = (_as_typed(_unpadded(line, padding)) for line in saved)
    return [
        Row(number, line)
        for number, line in enumerate(lines, 1)
        if line.strip(SEPARATORS + '"') and not _DECORATION.fullmatch(line)
    ]


def _unpadded(line: str, separator: str) -> str:
    cells = line.split(separator) if separator else [line]
    while len(cells) > 1 and cells[-1] in ("", '""'):
        cells.pop()
    return separator.join(cells)


def _as_typed(line: str) -> str:
    """A spreadsheet quotes any cell with a separator or a quotation mark, and doubles the mark."""
    lead, mark, _ = line.partition('"')
    if not mark or "#" in lead or lead.startswith("|") or line.count('"') % 2:
        return line
    for separator in ",;\t":
        with suppress(csv.Error):
            typed = separator.join(next(csv.reader([line], delimiter=separator, strict=True)))
            # Otherwise the marks are the writer's own, inside a cell that is not quoted.
            if line.count('"') > 2 * typed.count('"'):
                return typed.strip()
    return line


def quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def read_quoted(text: str) -> tuple[str, str] | None:
    """The quotation that `text` begins with, and what follows it."""
    found = _QUOTED.match(text)
    if found is None:
        return None
    inside = found[2] if found[1] is None else re.sub(r'\\(["\\])', r"\1", found[1])
    return inside, text[found.end() :]


def parts_of(row: Row) -> Parts:
    if len(row.text) > MAX_LINE_LENGTH:
        raise SheetError(row.number, f"a line has at most {MAX_LINE_LENGTH:,} characters")
    code, keyword, text, rest = "", "", "", row.text
    if (found := _TEXT_OR_COMMENT.search(rest)) and found[1]:
        code, keyword, rest = rest[: found.start()], found[1].lower(), rest[found.end() :]
        if quotation := read_quoted(rest):
            text, rest = quotation
        elif rest.startswith('"'):
            raise SheetError(row.number, "a quotation mark is not closed")
        else:
            text = re.split(r"[\[#]", rest, maxsplit=1)[0]
            rest = rest[len(text) :]
    rest, _, comment = rest.partition("#")
    code = unicodedata.normalize("NFKC", f"{code} {rest}").translate(_NO_QUOTES)
    return Parts(code.strip(SEPARATORS), keyword, text.strip(), comment.strip())


def plain(name: str) -> str:
    """One spelling for a name, whatever its case, dashes and spaces."""
    return "-".join(unicodedata.normalize("NFKC", name).lower().translate(_DASHES).split())
