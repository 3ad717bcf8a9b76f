"""What differs between two views. It never sees a table, so it can't tell a secret."""

from collections.abc import Callable

from msgspec import Struct

from civlog.domain.table import Piece, Value
from civlog.domain.views import View


class Placed(Struct, frozen=True):
    zone: str
    piece: Piece


class PieceChange(Struct, frozen=True):
    """Take `before` out of its zone and put `after` into its own. Either may be absent."""

    before: Placed | None
    after: Placed | None


class CounterChange(Struct, frozen=True):
    name: str
    before: Value | None
    after: Value | None


Difference = PieceChange | CounterChange


def _unmatched(these: View, those: View) -> list[Placed]:
    extra = []
    for zone, pieces in these.zones.items():
        if pieces != (others := those.zones.get(zone, ())):
            left = list(others)
            for piece in pieces:
                if piece in left:
                    left.remove(piece)
                else:
                    extra.append(Placed(zone, piece))
    return extra


def _same_id(old: Placed, new: Placed) -> bool:
    return bool(old.piece.label) and old.piece.label == new.piece.label


def _could_be(old: Placed, new: Placed) -> bool:
    a, b = old.piece, new.piece
    return (
        not (a.label or b.label)
        and a.kind == b.kind
        and (a.face == b.face or "" in (a.face, b.face))
    )


# Covered pieces have no identity in a view, so they are paired by what is most plausible.
_PAIRINGS: tuple[Callable[[Placed, Placed], bool], ...] = (
    _same_id,
    lambda old, new: _could_be(old, new) and bool(old.piece.face) and bool(new.piece.face),
    lambda old, new: _could_be(old, new) and old.zone == new.zone,
    _could_be,
)


def differences(before: View, after: View) -> list[Difference]:
    gone, come = _unmatched(before, after), _unmatched(after, before)
    found: list[Difference] = []
    for belong_together in _PAIRINGS:
        for old in list(gone):
            new = next((placed for placed in come if belong_together(old, placed)), None)
            if new:
                gone.remove(old)
                come.remove(new)
                found.append(PieceChange(old, new))
    found += [PieceChange(old, None) for old in gone]
    found += [PieceChange(None, new) for new in come]
    found += [
        CounterChange(name, before.counters.get(name), after.counters.get(name))
        for name in sorted(before.counters.keys() | after.counters.keys())
        if before.counters.get(name) != after.counters.get(name)
    ]
    return found
