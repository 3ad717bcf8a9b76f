"""Commands that come from a script."""

import codecs
import io
import re
import sys
from collections.abc import Iterator
from typing import Final

from civlog.domain.notation import PROMISE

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
        # PowerShell and Notepad write UTF-16.
        wide = stream.buffer.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
        stream.reconfigure(encoding="utf-16" if wide else "utf-8", errors="replace", newline=None)
    for line in stream:
        found = _COMMAND.match(line)
        if found and (command := found[0].strip("\ufeff\x1a").strip()):
            yield command
