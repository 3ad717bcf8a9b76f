"""Tells a tournament's export from other files, without loading what reads one."""

import re
from typing import Final

from civlog.replay.formats.header import header_text

LONGEST_HEADER: Final = 2**20
"""Its keys may come in any order, and a seal lists every change of the referee's key."""

_HEAD: Final = re.compile(r"[\s\S]{0,400}[^\r\n]*")
_LABEL: Final = re.compile(r'"format"\s*:\s*"civlog\.tournament"')


def looks_like_tournament(start: bytes) -> bool:
    head = _HEAD.match(header_text(start[:LONGEST_HEADER]))
    return bool(head and _LABEL.search(head[0]))
