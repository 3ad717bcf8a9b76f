"""What counts as a fault: anything but a result, or a prompt and clear refusal."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from civlog.domain.errors import CivlogError, Unavailable

HANG_SECONDS: Final = 20
"""Of processor time, so that a busy machine causes no false alarm."""


class Hang(BaseException):
    """Not an `Exception`, which the code under test might turn into a refusal."""


def _hang(*_: object) -> None:
    raise Hang


@contextmanager
def refused_at_worst(seconds: float = HANG_SECONDS) -> Iterator[list[CivlogError]]:
    """Gives a list that afterwards holds the refusal, if there was one."""
    refusals: list[CivlogError] = []
    before = signal.signal(signal.SIGPROF, _hang)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield refusals
    except CivlogError as refusal:
        # The store is sound, so only input that reached it unchecked makes it unavailable.
        if refusal.reason in (CivlogError.reason, Unavailable.reason):
            raise AssertionError(refusal) from refusal.__context__
        str(refusal).encode()  # Or it could be neither sent nor printed.
        refusals.append(refusal)
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)
