"""Who played in a tournament's game, and who only had a seat in it."""

from collections.abc import Collection, Iterable

from civlog.domain.arbitration.state import FORFEITED, Conduct
from civlog.domain.game.events import SEAT_READY, Event
from civlog.domain.tournament.events import Numbers
from civlog.domain.tournament.state import Table, TournamentState


def person_has_played(events: Iterable[Event]) -> bool:
    """A seat's own client may call itself a bot, so only the referee's bots count as none."""
    conduct = Conduct()
    for event in events:
        if event.action and event.kind != SEAT_READY and not conduct.is_unattended(event.seat or 0):
            return True
        conduct = conduct.after(event, ())
    return False


def bot_seats(book: TournamentState, table: Table) -> Numbers:
    """Those where a bot's moves are the entrant's own. On cardboard, every move is."""
    seated = enumerate(table.entrants, 1)
    return tuple(seat for seat, n in seated if book.entrants[n].bot or book.terms.cardboard)


def unplayed_seats(
    events: Iterable[Event], players: int, bots: Collection[int], *, anyone_out: bool = True
) -> Numbers:
    """Those that the arbiter forfeited, and those for which only a stand-in or the clock moved.

    If no seat is out, it reads only until each has moved.
    """
    conduct, idle, forfeited = Conduct(), set(range(1, players + 1)), set[int]()
    for event in events:
        seat = event.seat or 0
        if event.ruling and event.kind == FORFEITED:
            forfeited.add(int(event.ruling.split()[1]))
        elif event.action and event.kind != SEAT_READY and event.actor != "clock":
            stood_in = seat in conduct.out or (seat in conduct.bots and seat not in bots)
            idle -= set() if stood_in else {seat}
        if not (idle or anyone_out):
            break
        conduct = conduct.after(event, ())
    return tuple(sorted(idle | forfeited))
