"""What analysis does with the stand-ins for draws that a score sheet did not note.

One that has only lain hidden is dealt anew, as no one knows what it is. One that has had an effect
can't be undone, so the position itself is a guess. A viewer's result depends only on stand-ins
that the viewer has seen, since which hidden pieces are guesses is a secret.
"""

import random
from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from civlog.domain.game.changes import Move, SetAttribute, SetSeen, fold
from civlog.domain.game.events import CardDraw, Draw, Event
from civlog.domain.game.guesses import SCENARIO_GUESS
from civlog.domain.table import Table
from civlog.domain.visibility.audience import (
    EVERYONE,
    NOBODY,
    OMNISCIENT,
    SPECTATOR,
    Viewer,
    audience_of,
    includes,
    mask_of,
)


class StandIn(Struct, frozen=True):
    """Without its id, which a sampled table does not keep."""

    kind: str
    face: str
    zone: str
    source: str
    """The zone that it was drawn from."""


class Guesses(Struct, frozen=True):
    hidden: tuple[StandIn, ...] = ()
    """Those that the viewer sees, that the public doesn't, and that have had no effect."""
    effect_at: int = 0
    """The version at which a stand-in first had an effect, or 0."""


class GuessTracker:
    """A stand-in has an effect if it is a die, or is shown, named, drawn again or put away."""

    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self._table = Table()
        self._sources: dict[str, str] = {}
        self._effect_at = 0

    @property
    def guesses(self) -> Guesses:
        table = self._table
        hidden = (
            StandIn(table.pieces[name].kind, table.pieces[name].face, table.where[name], source)
            for name, source in self._sources.items()
            if self._sees(name) and table.where[name] != source
        )
        return Guesses(tuple(hidden), self._effect_at)

    def follow(self, event: Event) -> None:
        table, words = self._table, event.action.split()
        is_known = includes(mask_of(event.audience), self._viewer)
        for name in list(self._sources) if is_known and event.seat else ():
            if table.pieces[name].face in words and includes(self._mask(name), event.seat or 0):
                self._note_effect(name, event)
        for at in range(len(event.changes) + 1):
            for draw in (draw for draw in event.draws if draw.at == at):
                self._note_draw(draw, event, is_known)
            before = {name: self._mask(name) for name in self._sources}
            fold(table, event.changes[at : at + 1])
            for name, mask in before.items():
                now = self._mask(name)
                if includes(now, SPECTATOR) or (
                    mask & ~now and includes(mask & ~now, self._viewer)
                ):
                    self._note_effect(name, event, is_seen=True)

    def _note_draw(self, draw: Draw, event: Event, is_known: bool) -> None:
        if not isinstance(draw, CardDraw):
            if draw.source == "guessed" and (is_known or draw == SCENARIO_GUESS):
                self._effect_at = self._effect_at or event.version
            return
        if (name := draw.piece) in self._sources and self._mask(name) != NOBODY:
            self._note_effect(name, event)
        earlier = self._sources.pop(name, draw.zone)
        if draw.source == "guessed":
            # Only one who sees all knows that the pile itself was dealt by a guess.
            self._sources[name] = earlier if self._viewer == OMNISCIENT else draw.zone

    def _note_effect(self, name: str, event: Event, *, is_seen: bool = False) -> None:
        if is_seen or self._sees(name):
            self._effect_at = self._effect_at or event.version
            del self._sources[name]

    def _mask(self, name: str) -> int:
        return self._table.seen.get(name, EVERYONE)

    def _sees(self, name: str) -> bool:
        return includes(self._mask(name), self._viewer)


def guesses_in(events: Iterable[Event], viewer: Viewer) -> Guesses:
    tracker = GuessTracker(viewer)
    for event in events:
        tracker.follow(event)
    return tracker.guesses


def redealt(
    table: Table,
    stand_ins: Sequence[StandIn],
    viewer: Viewer,
    may_hold: Callable[[Table, str, str], bool],
    generator: random.Random,
) -> Table:
    """A copy in which each stand-in has changed places with a piece that it might have been."""
    table, places = table.copy(), dict[str, StandIn]()
    for each in stand_ins:
        alike = (
            name
            for name in table.zones[each.zone]
            if (table.pieces[name].kind, table.pieces[name].face) == (each.kind, each.face)
            and includes(table.seen.get(name, NOBODY), viewer)
        )
        places[next(name for name in alike if name not in places)] = each
    waiting, dealt = {name: each.source for name, each in places.items()}, set[str]()
    while waiting:
        name, source = next(iter(waiting.items()))
        others = [
            other
            for other in table.kinds[table.pieces[name].kind]
            if other not in dealt
            and (waiting.get(other) == source or _may_lie_in(table, other, source, viewer))
            and may_hold(table, table.where[name], table.pieces[other].face)
            and may_hold(table, table.where[other], table.pieces[name].face)
        ]
        other = generator.choice(others or [name])
        _swap(table, name, other)
        dealt.add(other)
        # The stand-in now lies where the other did, which may be a place still to be dealt.
        waiting[name] = waiting.get(other, "")
        waiting = {piece: zone for piece, zone in waiting.items() if zone and piece != other}
    return table


def _may_lie_in(table: Table, piece: str, zone: str, viewer: Viewer) -> bool:
    """To a seat, whatever is hidden may be in a deck that it can't see into."""
    if piece not in table.seen or table.where[piece] == zone:
        return piece in table.seen
    sight = table.seen[piece] | table.zone_sight.get(zone, NOBODY)
    return not includes(sight, viewer)


def _swap(table: Table, one: str, other: str) -> None:
    """Who sees a piece, and its attributes, stay with the place."""
    places = [(table.where[p], table.seen[p], table.pieces[p].attrs) for p in (other, one)]
    for piece, (zone, seen, attrs) in zip((one, other), places, strict=True):
        names = sorted(attrs.keys() | table.pieces[piece].attrs.keys())
        marks = [SetAttribute(piece, name, attrs.get(name)) for name in names]
        fold(table, [Move(piece, zone), *marks, SetSeen(piece, audience_of(seen))])
