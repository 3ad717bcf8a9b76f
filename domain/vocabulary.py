"""The names that a ruleset's tables use, against which an arbiter's correction is checked."""

from collections.abc import Collection, Mapping
from typing import Final

from msgspec import Struct

from civlog.domain.documents.entry import MAX_NUMBER
from civlog.domain.table import PHASE, TURN, Table

Values = range | Collection[str] | None
"""The numbers or the words that a counter or an attribute may hold. `None` allows any word."""

NUMBER: Final = range(MAX_NUMBER + 1)
POSITIVE: Final = range(1, MAX_NUMBER + 1)
"""For a count that the rules remove when it falls to 0."""
FLAG: Final = range(1, 2)


class Kind(Struct, frozen=True):
    """What may be done to the pieces of one kind."""

    zones: Collection[str]
    attributes: Mapping[str, Values] = {}
    faces: Collection[str] = ()
    """Any beyond those that its pieces show at present."""


class Vocabulary(Struct, frozen=True):
    """It includes empty zones and absent counters. It is shown, so it must not rest on a secret."""

    counters: Mapping[str, Values]
    kinds: Mapping[str, Kind]


def names_in_use(table: Table) -> Vocabulary:
    """All that a table alone can say. A private counter's value gives no hint of its type."""
    counters: dict[str, Values] = {TURN: NUMBER, PHASE: None}
    for name, value in table.counters.items():
        counters[name] = range(-MAX_NUMBER, MAX_NUMBER + 1) if isinstance(value, int) else None
    counters |= dict.fromkeys(table.counter_sight)
    zones = {*table.zones, *table.zone_sight, *table.shuffles}
    kinds = {}
    for kind, pieces in table.kinds.items():
        shown = (table.pieces[piece] for piece in pieces if piece not in table.seen)
        kinds[kind] = Kind(zones, {name: None for piece in shown for name in piece.attrs})
    return Vocabulary(counters, kinds)
