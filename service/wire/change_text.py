"""How a piece, and a change to the table, are written."""

from civlog.service.wire.from_proto import value_of
from civlog.v1 import table_pb2 as tb


def piece_name(piece: tb.Piece) -> str:
    name = piece.face or f"hidden {piece.kind}"
    details = [f"{key} {value_of(piece.attributes[key])}" for key in sorted(piece.attributes)]
    return f"{name} ({', '.join(details)})" if details else name


def change_text(change: tb.Change) -> str:
    if change.HasField("counter"):
        counter = change.counter
        before = value_of(counter.before) if counter.HasField("before") else "unset"
        after = value_of(counter.after) if counter.HasField("after") else "unset"
        return f"{counter.name}: {before} -> {after}"
    old, new = change.piece.before, change.piece.after
    if not change.piece.HasField("before"):
        return f"+ {piece_name(new.piece)} in {new.zone}"
    if not change.piece.HasField("after"):
        return f"- {piece_name(old.piece)} in {old.zone}"
    if old.piece == new.piece:
        return f"{piece_name(new.piece)}: {old.zone} -> {new.zone}"
    return f"{piece_name(old.piece)} in {old.zone} -> {piece_name(new.piece)} in {new.zone}"
