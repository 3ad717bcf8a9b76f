"""Whether a tournament's new export or standings are a later state of an old file."""

import csv
import io
from collections.abc import Iterator
from pathlib import Path

from civlog.cli.commands.import_export import read_file
from civlog.cli.io.updates import continues_record
from civlog.domain.errors import CivlogError
from civlog.domain.tournament.events import Event, Founded
from civlog.domain.tournament.state import TournamentState
from civlog.replay.tournament.export import Export, Standings, read_line
from civlog.replay.tournament.report import standings, write_csv


def _events(export: Export) -> list[Event]:
    events = [read_line(export.line(), Event) for _ in range(export.header.events)]
    read_line(export.line(), Standings)
    return events


def is_later_export(old: Path, new: Path) -> bool:
    with old.open("rb") as old_file, new.open("rb") as new_file:
        try:
            before, after = Export(old_file), Export(new_file)
            events = _events(before)
            if not events or events != _events(after)[: len(events)]:
                return False
        except CivlogError:
            return False
        later = after.records()
        pairs = ((record, next(later, b"")) for record in before.records())
        return all(one == other or continues_record(one, other) for one, other in pairs)


def _states(front: bytes) -> Iterator[TournamentState]:
    """One book, after each event in turn."""
    events = _events(Export(io.BytesIO(front)))
    assert isinstance(events[0].fact, Founded)
    book = TournamentState(events[0].fact)
    for event in events:
        book.fold(event)
        yield book


def _rows(data: bytes) -> list[dict[str, str]]:
    """Without the ratings, which follow from the results but differ between their revisions."""
    rows = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
    return [row | {"rating": "", "deviation": ""} for row in rows]


def were_standings(old: Path, front: bytes) -> bool:
    """The file has no id, so it must hold what this tournament's standings once were."""
    data = read_file(str(old))
    try:
        rows = _rows(data)
        played = sum(int(row["played"]) for row in rows)
    except (csv.Error, KeyError, TypeError, ValueError):
        return False
    if not rows:  # Any single line of text reads as headings.
        return data == write_csv([])

    def could_be(book: TournamentState) -> bool:
        """Far quicker than working the standings out."""
        seats = sum(len(table.ranks) for table in book.tables)
        return len(book.entrants) == len(rows) and seats >= played

    return any(
        could_be(book) and _rows(write_csv(standings(book))) == rows for book in _states(front)
    )
