"""Says how far long work on a tournament's games has come."""

import time
from typing import Final

from civlog.cli.text import note

_SECONDS: Final = 2


class Progress:
    def __init__(self, verb: str) -> None:
        self._verb, self._told = verb, time.monotonic()

    def __call__(self, done: int, total: int) -> None:
        if time.monotonic() > self._told + _SECONDS:
            note(f"{done} of {total} games {self._verb}")
            self._told = time.monotonic()
