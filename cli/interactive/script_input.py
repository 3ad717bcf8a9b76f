"""Commands that come from a script."""

import io
import re
import sys
from collections.abc import Iterator
from typing import Final

from civlog.domain.notation import PROMISE
from civlog.domain.text import INVISIBLE, encoding_of

# All of a line but its comment. A promise may hold a #, so only quotation marks end it early.
_COMMAND: Final = re.compile(
    rf'[^#]*?\b{PROMISE}\b(?::?\s*"[^"]*"(?=\s*#)|.*)|[^#]*', re.IGNORECASE
)


def is_number(word: str) -> bool:
    return word.isascii() and word.isdigit() and len(word) < 10


def piped_lines() -> Iterator[str]:
    """In a script, a blank line or a comment is no command."""
    stream = sys.stdin
    if isinstance(stream, io.TextIOWrapper) and isinstance(stream.buffer, io.BufferedReader):
        # A program may wait for each reply before it writes more, so only a byte order mark counts.
        encoding = encoding_of(stream.buffer.peek(2)[:2], among=("utf_8", "utf_16"))
        stream.reconfigure(encoding=encoding, errors="replace", newline=None)
    for line in stream:
        found = _COMMAND.match(line)
        if found and (command := found[0].strip(INVISIBLE).strip()):
            yield command
