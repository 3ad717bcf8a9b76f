"""Tells a tournament's export from other files, without loading what reads one."""

import re
from typing import Final

_LABEL: Final = re.compile(rb'"format"\s*:\s*"civlog\.tournament"')


def looks_like_tournament(start: bytes) -> bool:
    return bool(_LABEL.search(start[:400].replace(b"\0", b"")))
