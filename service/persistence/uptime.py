"""When a store was served, and when not: what its servers' heartbeats add up to.

Times are in milliseconds since 1970.
"""

from collections.abc import Callable
from typing import Final

import msgspec
from msgspec import Struct

from civlog.service.persistence.databases.recorder import Recorder

OUTAGES_KEPT: Final = 50
"""Running clocks get an outage back as soon as it ends, so old ones are of no use."""

_SETTING: Final = "heartbeat"
_READ: Final = f"SELECT value FROM settings WHERE name = '{_SETTING}'"

Span = tuple[int, int]


class Beat(Struct, frozen=True):
    """One server's latest."""

    settled: int
    """Each move that reached the server before this time is stored, or was refused."""
    expires: int
    """Without another beat by this time, the server counts as down."""


class Uptime(Struct, frozen=True):
    beats: dict[str, Beat] = {}
    outages: tuple[Span, ...] = ()
    """Those that are over, in order."""
    served_until: int | None = None
    """No server has run since, so a game that was made later is played without one."""

    def is_served(self, now: int) -> bool:
        return any(beat.expires > now for beat in self.beats.values())

    def settled(self, now: int) -> int:
        """A clock that ran out by this time did so with no move waiting at any server."""
        return min((b.settled for b in self.beats.values() if b.expires > now), default=now)

    def outages_by(self, now: int) -> tuple[Span, ...]:
        """With the one that is going on, if any."""
        if self.is_served(now):
            return self.outages
        return with_span(
            self.outages, max((b.settled for b in self.beats.values()), default=0), now
        )


class Owed(Struct, frozen=True):
    """What a game's running clocks will get back."""

    milliseconds: int
    stopped_at: int
    """If the outage goes on, the time up to which it is counted. Otherwise 0."""


def with_span(spans: tuple[Span, ...], start: int, end: int) -> tuple[Span, ...]:
    """In order, with those that touch joined."""
    joined: list[Span] = []
    for first, last in sorted([*spans, (start, end)]):
        if joined and first <= joined[-1][1]:
            first, earlier_last = joined.pop()
            last = max(last, earlier_last)
        joined.append((first, last))
    return tuple(joined[-OUTAGES_KEPT:])


def _decoded(rows: list[tuple[bytes]]) -> Uptime:
    return msgspec.json.decode(rows[0][0], type=Uptime) if rows else Uptime()


def read_uptime(recorder: Recorder) -> Uptime:
    return _decoded(recorder.rows(_READ))


def update_uptime(recorder: Recorder, change: Callable[[Uptime], Uptime]) -> Uptime:
    """`change` is called under the store's write lock."""
    with recorder.writing() as cursor:
        uptime = change(_decoded(recorder.run(cursor, _READ).fetchall()))
        statement = f"""INSERT INTO settings VALUES ('{_SETTING}', ?)
            ON CONFLICT (name) DO UPDATE SET value = excluded.value"""
        recorder.run(cursor, statement, [msgspec.json.encode(uptime)])
    return uptime
