"""On which line each key and item of a TOML text lies, which `tomllib` doesn't say."""

import re
import tomllib
from collections import Counter, deque
from typing import Final

from civlog.domain.documents.text import COMMENT, STRING

Path = tuple[str | int, ...]

_TOKEN: Final = re.compile(rf"{STRING}|{COMMENT}|[\w+:-]+|\S|\n")
_MAX_DEPTH: Final = 16


def _tokens(text: str) -> deque[tuple[str, int]]:
    tokens, line = deque[tuple[str, int]](), 1
    for token in _TOKEN.findall(text):
        if not token.startswith("#"):
            tokens.append((token, line))
        line += token.count("\n")
    return tokens


def line_too_deep(text: str) -> int | None:
    """A parser's cost grows faster than the depth of brackets or of a dotted key."""
    brackets = dots = 0
    for token, line in _tokens(text):
        brackets += (token in "[{") - (token in "]}")
        dots = 0 if token in "=,\n" else dots + (token == ".")
        if max(brackets, dots) > _MAX_DEPTH:
            return line
    return None


class Lines:
    """Reads a text that is known to be valid."""

    def __init__(self, text: str) -> None:
        self._tokens = _tokens(text + "\n")
        self._lines: dict[Path, int] = {}
        self._repeats: Counter[Path] = Counter()
        table: Path = ()
        while self._tokens:
            if self._skip("["):
                table = self._header()
            elif not self._skip("\n"):
                self._pair(table)

    def of(self, path: Path) -> int | None:
        """For what the text leaves out, the line of the table that lacks it."""
        while path and path not in self._lines:
            path = path[:-1]
        return self._lines.get(path)

    def _skip(self, *tokens: str) -> bool:
        found = bool(self._tokens) and self._tokens[0][0] in tokens
        if found:
            self._tokens.popleft()
        return found

    def _key(self, path: Path) -> Path:
        while True:
            token, line = self._tokens.popleft()
            path = (*path, *tomllib.loads(f"{token} = 0"))
            self._lines.setdefault(path, line)
            if not self._skip("."):
                return path
            if path in self._repeats:
                path = (*path, self._repeats[path] - 1)

    def _header(self) -> Path:
        line, repeated = self._tokens[0][1], self._skip("[")
        path = self._key(())
        if repeated:
            self._repeats[path] += 1
            path = (*path, self._repeats[path] - 1)
        self._lines[path] = line
        while self._skip("]"):
            pass
        return path

    def _pair(self, table: Path) -> None:
        path = self._key(table)
        self._skip("=")
        self._value(path)

    def _value(self, path: Path) -> None:
        self._lines.setdefault(path, self._tokens[0][1])
        if self._skip("["):
            index = 0
            while not self._skip("]"):
                if not self._skip(",", "\n"):
                    self._value((*path, index))
                    index += 1
        elif self._skip("{"):
            while not self._skip("}"):
                if not self._skip(",", "\n"):
                    self._pair(path)
        else:
            while self._tokens[0][0] not in ",]}\n":
                self._tokens.popleft()
