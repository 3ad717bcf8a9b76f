"""Entrants' names, and lists of them as people type them or spreadsheets save them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from typing import Final, NamedTuple

from civlog.domain.errors import InvalidInput
from civlog.domain.game.commands import check_text
from civlog.domain.text import INVISIBLE, clipped, replacing

MAX_ENTRANTS: Final = 256
MAX_NAME_LENGTH: Final = 80

_SEPARATORS: Final = ",;\t|"
_INVISIBLE: Final = replacing(INVISIBLE, "")
_HEADINGS: Final = {
    "name": r"(full|players?|entrants?|participants?)?names?",
    "player": r"players?|entrants?|participants?",
    "first": r"(first|given|fore)name",
    "last": r"(last|family|sur)name",
    "bot": r"bots?",
}
_NO_BOT: Final = ("", "-", "no", "none", "human", "n/a", "false")
_ADD_A_HEADER: Final = "add a line of headings above the names, such as 'name' or 'name,bot'"

_Rows = list[tuple[int, list[str]]]


class Listed(NamedTuple):
    name: str
    bot: str = ""


def tidy_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name.translate(_INVISIBLE)).split())


def name_key(name: str) -> str:
    """What two names that would be taken for each other have in common."""
    return unicodedata.normalize("NFKC", tidy_name(name)).casefold()


def check_name(name: str) -> None:
    check_text("name", name, MAX_NAME_LENGTH)
    if not name_key(name):
        raise InvalidInput("an entrant needs a name")


def read_entrants(text: str) -> list[Listed]:
    """A table with a `name` column and perhaps a `bot` column, or else a name a line."""
    text = re.sub(r"\r*\n|\r", "\n", text.translate(_INVISIBLE))
    found, lines = list[Listed](), dict[str, int]()
    for line, entrant in _headed(text) or _bare(text):
        try:
            check_name(entrant.name)
        except InvalidInput as error:
            raise InvalidInput(f"line {line}: {error}") from None
        if (first := lines.setdefault(name_key(entrant.name), line)) != line:
            raise InvalidInput(f"lines {first} and {line} both name {clipped(entrant.name)}")
        found.append(entrant)
        if len(found) > MAX_ENTRANTS:
            raise InvalidInput(f"a tournament has at most {MAX_ENTRANTS} entrants")
    if not found:
        raise InvalidInput("the list names no entrant")
    return found


def _rows(lines: list[str], separator: str, first: int = 1) -> _Rows:
    """Those that are neither blank nor comments, each with its line's number."""
    kept = ("" if line.startswith(("# ", "```")) else line for line in lines[first - 1 :])
    text = io.StringIO("\n".join(kept))
    reader = csv.reader(text, delimiter=separator, skipinitialspace=True)
    rows, start = [], first
    try:
        for cells in reader:
            if any("\n" in cell for cell in cells) and "\n".join(lines[start - 1 :]).count('"') % 2:
                raise InvalidInput(f"line {start} opens a quotation mark that is never closed")
            rows.append((start, list(map(tidy_name, cells))))
            start = first + reader.line_num
    except csv.Error as error:
        raise InvalidInput(f"line {start} can't be read: {error}") from None
    return [(line, cells) for line, cells in rows if any(c.strip(_SEPARATORS) for c in cells)]


def _columns(cells: list[str]) -> dict[str, list[int]]:
    """Where the parts of a name and the bot are, if these cells are headings."""
    words = [re.sub(r"[\W_]+", "", re.sub(r"\(.*\)", "", name_key(cell))) for cell in cells]
    at = {
        heading: [i for i, word in enumerate(words) if re.fullmatch(pattern, word)]
        for heading, pattern in _HEADINGS.items()
    }
    # Beside one half of a name, a plain "name" is the other half.
    first, last = at["first"] or at["name"], at["last"] or at["name"]
    parts = first[:1] + last[:1] if at["first"] or (at["last"] and first) else []
    name = parts or at["name"] or at["player"] or at["last"]
    if not parts and len(name) > 1:
        raise InvalidInput(f"columns {name[0] + 1} and {name[1] + 1} are both headed as names")
    return {"name": name, "plain": at["name"], "bot": at["bot"][:1]} if name else {}


def _headed(text: str) -> list[tuple[int, Listed]] | None:
    lines, found = text.split("\n"), []
    for number, line in [(n, line) for n, line in enumerate(lines, 1) if line.strip()][:20]:
        # A heading alone has no separator, and then a comma is part of a name.
        for separator in [s for s in _SEPARATORS if s in line] or "\x1f":
            cells = next(csv.reader([line[:5000]], delimiter=separator, skipinitialspace=True))
            if columns := _columns(cells):
                exact = any("name" in name_key(cells[i]) for i in columns["name"])
                width = max(i for i, cell in enumerate(cells, 1) if cell.strip())
                found.append((width == 1, not exact, -width, number, separator, cells))
    if not found:
        return None
    # A title such as "Players" may stand above the real headings, and a role "player" below.
    *_, number, separator, cells = min(found)
    rows = _rows(lines, separator, number + 1)
    if not rows:
        raise InvalidInput(f"no entrant is listed under the headings in line {number}")
    return list(_under(cells, rows))


def _under(headings: list[str], rows: _Rows) -> Iterator[tuple[int, Listed]]:
    columns = _columns(headings)
    for line, cells in rows:
        if any(cells[len(headings) :]):
            raise InvalidInput(
                f"line {line} has more cells than there are headings; "
                "put quotation marks round a name that holds the separator"
            )
        is_rule = all(re.fullmatch(r"[-=:+ ]*", cell) for cell in cells)
        if not is_rule and cells != list(map(tidy_name, headings)):
            cells = cells + [""] * len(headings)
            name = _whole_name(cells, columns)
            if re.fullmatch(_HEADINGS["name"], name_key(name).replace(" ", "")):
                raise InvalidInput(f"line {line} looks like headings too; keep one line of them")
            bot = name_key("".join(cells[i] for i in columns["bot"])).rstrip(".")
            yield line, Listed(name, "" if bot in _NO_BOT else bot)


def _whole_name(cells: list[str], columns: dict[str, list[int]]) -> str:
    """A plain "name" may hold the other column's half already."""
    words = {i: set(re.findall(r"\w+", name_key(cells[i]))) for i in columns["name"]}
    for at in (at for at in words if at in columns["plain"]):
        if all(words[other] < words[at] for other in words if other != at):
            return cells[at]
    return " ".join(cells[i] for i in columns["name"]).strip()


def _bare(text: str) -> list[tuple[int, Listed]]:
    lines = text.split("\n")
    rows = _rows(lines, max(_SEPARATORS, key=text.count))
    for line, cells in rows:
        if any(cells[1:]):
            raise InvalidInput(f"line {line} has several cells; {_ADD_A_HEADER}")
    numbers = [line for line, _ in rows]
    if len(rows) > 2 and numbers[0] + 1 < numbers[1] == numbers[-1] - len(rows) + 2:
        raise InvalidInput(f"line {numbers[0]} could be a title or a name; {_ADD_A_HEADER}")
    return [(line, Listed(cells[0])) for line, cells in rows]
