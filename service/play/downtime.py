"""Gives running clocks back the time in which their seats could not have moved."""

from datetime import datetime
from typing import Final

from civlog.domain.arbitration.commands import rule
from civlog.domain.game.aggregate import Game, now_in_milliseconds, stamp_of
from civlog.service.persistence.projections import Listing
from civlog.service.persistence.unit_of_work import UnitOfWork
from civlog.service.persistence.uptime import Owed, Span, Uptime, with_span

RECONNECT: Final = 5000
"""Milliseconds after an outage in which no clock runs out, since clients are still coming back."""
LEAST: Final = 500
"""Milliseconds. Less is not worth an event, unless a clock would run out for want of it."""


def with_downtime_returned(uow: UnitOfWork, stored: Game) -> Game:
    """A copy to add events to. Any event charges the running clocks, so this must come first."""
    game = stored.copy()
    deadlines = game.conduct.deadlines(game.table.prompts)
    if not deadlines:
        return game
    # In this order, so that an outage which ends in between is not missed.
    now, since = now_in_milliseconds(), game.conduct.as_of
    outages = _outages_of(game, uow.uptime(), now)
    lost = _with_time_before_import(uow, game, outages)
    owed, overdue = _length(lost, since, now), now - min(deadlines.values())
    if overdue >= owed and _is_reconnecting(outages, now):
        owed = _length(with_span(lost, outages[-1][1], now), since, now)
    if owed >= LEAST or owed > overdue >= 0:
        rule(game, None, f"downtime {owed}", actor="clock", history=tuple, time=stamp_of(now))
    return game


def downtime_owed(uow: UnitOfWork, listing: Listing) -> Owed | None:
    """For a read, which stores nothing. A running server gives the time back at once itself."""
    if not listing.conduct.deadlines(listing.prompts):
        return None
    now, uptime = now_in_milliseconds(), uow.uptime()
    if uptime.is_served(now):
        return None
    outages = _outages_of(game := uow.game(listing), uptime, now)
    owed = _length(_with_time_before_import(uow, game, outages), listing.conduct.as_of, now)
    return Owed(owed, now if outages else 0)


def _with_time_before_import(
    uow: UnitOfWork, game: Game, outages: tuple[Span, ...]
) -> tuple[Span, ...]:
    """An imported game's seats couldn't move here before it came."""
    seating = uow.seating(game.id.hex)
    return with_span(outages, 0, _milliseconds(seating.created_on) if seating else 0)


def latest_time_out(game: Game, uptime: Uptime, now: int) -> int:
    """A clock that ran out by this time may be called."""
    return 0 if _is_reconnecting(_outages_of(game, uptime, now), now) else uptime.settled(now)


def has_had_server(game: Game, uptime: Uptime) -> bool:
    """If not, it is played by local commands, which are never down."""
    return uptime.served_until is None or _milliseconds(game.created_on) <= uptime.served_until


def _milliseconds(time: datetime) -> int:
    return round(time.timestamp() * 1000)


def _outages_of(game: Game, uptime: Uptime, now: int) -> tuple[Span, ...]:
    outages = uptime.outages_by(now) if has_had_server(game, uptime) else ()
    return tuple(outage for outage in outages if outage[1] > _milliseconds(game.created_on))


def _is_reconnecting(outages: tuple[Span, ...], now: int) -> bool:
    return bool(outages) and now < outages[-1][1] + RECONNECT


def _length(outages: tuple[Span, ...], since: int, until: int) -> int:
    return sum(max(0, min(end, until) - max(start, since)) for start, end in outages)
