"""The example score sheets, and short ways to play one."""

import pytest

from civlog.domain.errors import InvalidInput
from civlog.replay.sheet.playing import play_sheet
from civlog.replay.sheet.reading import read_sheet
from tests.support import ROOT

EXAMPLES = ROOT / "examples"
CLUB_NIGHT = (EXAMPLES / "ffg2010" / "club-night.sheet").read_text("utf-8")
FIRST_TURN = (EXAMPLES / "eagle2002" / "first-turn.sheet").read_text("utf-8")
OPENING = (EXAMPLES / "golden-ages" / "opening.sheet").read_text("utf-8")


def play(text):
    return play_sheet(read_sheet(text.encode()))[0]


def refusal(text):
    with pytest.raises(InvalidInput) as raised:
        play(text)
    return str(raised.value)


def draws(played, source):
    """The face or number of each draw from one deck or stream, and whether it is known."""
    pieces = played.game.table.pieces
    return [
        (pieces[draw.piece].face if hasattr(draw, "piece") else draw.value, draw.source)
        for event in played.events
        for draw in event.draws
        if source == (draw.zone if hasattr(draw, "zone") else draw.stream)
    ]
