"""Tells a tournament's export from other files, without loading what reads one."""

import re
from typing import Final

LONGEST_HEADER: Final = 2**20
"""Its keys may come in any order, and a seal lists every change of the referee's key."""

_HEAD: Final = re.compile(rb"[\s\S]{0,400}[^\r\n]*")
_LABEL: Final = re.compile(rb'"format"\s*:\s*"civlog\.tournament"')


def looks_like_tournament(start: bytes) -> bool:
    head = _HEAD.match(start[:LONGEST_HEADER].replace(b"\0", b""))
    return bool(head and _LABEL.search(head[0]))
