"""A place in a game's log, and the ways to move it."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Final

from civlog.domain.errors import VersionOutOfRange
from civlog.v1 import table_pb2 as tb

# A stretch of the game begins wherever its key changes.
STRETCHES: Final[dict[str, Callable[[tb.Event], object]]] = {
    "action": lambda event: event.version,
    "phase": lambda event: (event.turn, event.phase),
    "turn": lambda event: event.turn,
    "battle": lambda event: event.battles,
}


def starts(events: Sequence[tb.Event], stretch: str) -> list[int]:
    key = STRETCHES[stretch]
    return [after.version for before, after in pairwise(events) if key(before) != key(after)]


def moved(events: Sequence[tb.Event], version: int, stretch: str, count: int) -> int:
    """Forward or, for a negative count, back. It stops at the game's ends, but for battles."""
    stops = starts(events, stretch)
    if stretch != "battle":
        stops = sorted({1, *stops, len(events)})
    elif events[0].battles:
        stops.insert(0, 1)
    if count > 0:
        ahead = [stop for stop in stops if stop > version][:count]
    else:
        ahead = [stop for stop in reversed(stops) if stop < version][:-count]
    if not ahead:
        raise VersionOutOfRange(f"there is no {'later' if count > 0 else 'earlier'} {stretch}")
    return ahead[-1]
