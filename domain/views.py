"""The one place that decides what a viewer may see of a table or an event."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Final

from msgspec import Struct

from civlog.domain.game.events import Event, Line
from civlog.domain.notation import write_action
from civlog.domain.table import PHASE, TURN, Piece, Prompt, Result, Table, Value
from civlog.domain.visibility.audience import EVERYONE, OMNISCIENT, Viewer, includes, mask_of

SECRET_ACTION: Final = "SecretActionTaken"


class View(Struct, frozen=True):
    """A table without its secrets. A hidden piece has a kind and an empty face."""

    zones: dict[str, tuple[Piece, ...]]
    counters: dict[str, Value]
    prompts: dict[int, Prompt]
    result: Result | None

    @property
    def turn(self) -> int:
        return self.number(TURN)

    @property
    def phase(self) -> str:
        return str(self.counters.get(PHASE, ""))

    def number(self, counter: str) -> int:
        value = self.counters.get(counter)
        return value if isinstance(value, int) else 0

    def as_table(self) -> Table:
        """A table for a ruleset's vocabulary to read. Covered pieces get made-up ids."""
        table = Table(counters=self.counters, prompts=self.prompts, result=self.result)
        kinds: dict[str, list[str]] = {}
        for zone, pieces in self.zones.items():
            names = table.zones[zone] = names_in(zone, pieces)
            for name, piece in zip(names, pieces, strict=True):
                table.pieces[name] = piece
                table.where[name] = zone
                kinds.setdefault(piece.kind, []).append(name)
        table.kinds = {kind: tuple(sorted(names)) for kind, names in kinds.items()}
        return table


def names_in(zone: str, pieces: tuple[Piece, ...]) -> tuple[str, ...]:
    return tuple([piece.label or f"{zone}#{n:03}" for n, piece in enumerate(pieces)])


class EventView(Struct, frozen=True):
    kind: str
    action: str
    """With its promise, as it could be typed again."""
    story: tuple[Line, ...]
    promise: str = ""
    ruling: str = ""
    reason: str = ""


@lru_cache(maxsize=256)
def _back(kind: str) -> Piece:
    return Piece(kind, "", "", {})


def untelling_order(piece: Piece) -> tuple[str, str, str, str]:
    """Sorts by nothing but what is shown."""
    attrs = repr(sorted(piece.attrs.items())) if piece.attrs else ""
    return piece.label, piece.kind, piece.face, attrs


def view(
    table: Table,
    viewer: Viewer,
    zones: Iterable[str] | None = None,
    counted: Iterable[str] | None = None,
) -> View:
    """What `viewer` may see: of the whole table, or of just some zones and named counters."""
    pieces, seen = table.pieces, table.seen
    shown_zones = {}
    for zone in sorted(table.zones if zones is None else table.zones.keys() & zones):
        names = table.zones[zone]
        if seen.keys().isdisjoint(names):
            shown_zones[zone] = tuple([pieces[name] for name in names])
        else:
            shown = [
                pieces[name]
                if viewer == OMNISCIENT or seen.get(name, EVERYONE) >> viewer & 1
                else _back(pieces[name].kind)
                for name in names
            ]
            shown_zones[zone] = tuple(sorted(shown, key=untelling_order))
    wanted = table.counters if counted is None else table.counters.keys() & counted
    counters = {name: table.counters[name] for name in sorted(wanted)}
    for name in counters.keys() & table.counter_sight.keys():
        if not includes(table.counter_sight[name], viewer):
            del counters[name]
    return View(shown_zones, counters, dict(sorted(table.prompts.items())), table.result)


def view_event(event: Event, viewer: Viewer) -> EventView:
    """An event's words. Its changes are shown only as the difference of two views."""
    story = tuple(line for line in event.story if includes(mask_of(line.audience), viewer))
    known = includes(mask_of(event.audience), viewer)
    if event.ruling:
        ruling = event.ruling if known else event.ruling.partition(" ")[0]
        return EventView(event.kind, "", story, "", ruling, event.reason)
    if known:
        action = write_action((event.action,), event.promise)
        return EventView(event.kind, action, story, event.promise)
    return EventView(SECRET_ACTION, "", story)
