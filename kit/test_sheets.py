"""Any game can be written as a score sheet, and reads back the same."""

from msgspec import structs

from civlog.domain.game.aggregate import Game
from civlog.domain.game.events import Draw
from civlog.kit.games import History
from civlog.replay.formats.scoresheet.importer import play_sheet
from civlog.replay.formats.scoresheet.parser import read_sheet
from civlog.replay.formats.scoresheet.writer import write_sheet


def as_played(events: History) -> list[tuple[int | None, str, list[Draw]]]:
    return [
        (event.seat, event.action, [structs.replace(draw, source="given") for draw in event.draws])
        for event in events
    ]


def test_a_game_reads_back_the_same_from_its_sheet(events: History) -> None:
    (copy,) = play_sheet(read_sheet(write_sheet(events)))
    assert as_played(copy.events) == as_played(events)
    assert copy.game.table == Game.replayed(events).table
    assert (copy.passes, copy.unknown) == (0, [])
