"""Which copy of a piece is which. Copies have ids such as `army-1.1` and `army-1.2`.

A position doesn't say, as no rule cares. But views show an open piece's id, so `[labels]`
records how the copies were numbered.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable

from msgspec import structs

from civlog.domain.documents.entry import Entry
from civlog.domain.game.changes import Create, EditAgenda, SetCounter, changes_to_build, fold
from civlog.domain.table import Table, Value
from civlog.domain.visibility.audience import audience_of


def _copies(table: Table) -> dict[str, list[str]]:
    copies = defaultdict(list)
    for piece in sorted(table.pieces):
        stem, dot, number = piece.rpartition(".")
        copies[stem + dot if number.isdecimal() else piece].append(piece)
    return copies


def _numbered(table: Table) -> dict[str, list[str]]:
    return {
        stem[:-1]: pieces
        for stem, pieces in _copies(table).items()
        if len(pieces) > 1 and all(table.pieces[piece].label for piece in pieces)
    }


def state_of(table: Table, piece: str) -> Hashable:
    shown, seen = table.pieces[piece], audience_of(table.seen.get(piece, 0))
    return table.where[piece], shown.face, frozenset(shown.attrs.items()), seen


def _likenesses(table: Table) -> list[Callable[[str], Hashable]]:
    """What two copies may have in common, from the most to nothing."""
    named_in = {
        word: (counter, index)
        for counter, value in sorted(table.counters.items())
        for index, word in enumerate(str(value).split())
    }
    return [
        lambda piece: (state_of(table, piece), named_in.get(piece)),
        lambda piece: state_of(table, piece),
        lambda piece: table.where[piece],
        lambda piece: None,
    ]


def counterparts(table: Table, other: Table) -> dict[str, str]:
    """For each piece, the most like of its copies in another table of the same pieces."""
    found: dict[str, str] = {}
    likenesses = list(zip(_likenesses(table), _likenesses(other), strict=True))
    for pieces in _copies(table).values():
        free = pieces.copy()
        for ours, theirs in likenesses:
            alike = defaultdict(list)
            for piece in free:
                alike[theirs(piece)].append(piece)
            for piece in pieces:
                if piece not in found and (matches := alike.get(ours(piece))):
                    found[piece] = matches.pop(0)
                    free.remove(found[piece])
    return found


def write_labels(table: Table, real: Table) -> dict[str, list[int]]:
    labels, found = {}, counterparts(table, real)
    for stem, pieces in _numbered(table).items():
        order = [found[piece] for piece in pieces]
        told = next(n for n in range(len(order)) if order[n:] == sorted(order[n:]))
        if told:
            labels[stem] = [int(piece.rpartition(".")[2]) for piece in order[:told]]
    return labels


def relabelled(table: Table, labels: Entry) -> Table:
    """The first copies get the given numbers, and the others the rest, in order."""
    numbered = _numbered(table)
    names: dict[Value, str] = {}
    for stem, entry in labels.named(numbered, "piece with copies").items():
        pieces = numbered[stem]
        first = [f"{stem}.{item.number()}" for item in entry.each()]
        order = first + [piece for piece in pieces if piece not in first]
        if sorted(order) != pieces:
            raise entry.refusal(f"this takes different numbers of the {len(pieces)} copies")
        names.update(zip(pieces, order, strict=True))
    if not names:
        return table

    def renamed(value: Value) -> Value:
        if isinstance(value, int):
            return value
        return " ".join(names.get(word, word) for word in value.split(" "))

    changes = changes_to_build(table)
    for index, change in enumerate(changes):
        match change:
            case Create(piece=piece) if piece in names:
                changes[index] = structs.replace(change, piece=names[piece])
            case SetCounter(name, str(value)):
                changes[index] = SetCounter(name, renamed(value))
            case EditAgenda(lane, _, steps):
                changes[index] = EditAgenda(lane, 0, tuple((*map(renamed, s),) for s in steps))
    return fold(Table(), changes)
