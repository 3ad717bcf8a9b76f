"""The example score sheets, and short ways to play one."""

import random
import re
from functools import cache

import pytest

from civlog.domain.engine.registry import load_ruleset
from civlog.domain.errors import InvalidInput
from civlog.domain.game.commands import GameSettings, create_game
from civlog.replay.bots.registry import make_bot
from civlog.replay.bots.selfplay import play_out
from civlog.replay.formats.scoresheet.importer import play_sheet
from civlog.replay.formats.scoresheet.parser import read_sheet
from civlog.replay.formats.scoresheet.writer import write_sheet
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


def named(*names):
    """A short game for two, which the first seat wins."""
    return OPENING.replace("Players: 2", f"Players: {', '.join(names)}")


@cache
def bots_game(ruleset, players, seed, **options):
    """A finished game's sheet without its result, and the true places."""
    rules = load_ruleset(ruleset)
    game = create_game(rules, players, options, GameSettings(seed=str(seed)))
    bots = {n: make_bot(rules, "heuristic", n, random.Random(seed)) for n in range(1, players + 1)}
    sheet = write_sheet(play_out(game, bots).pending).decode()
    return sheet[: sheet.index("\nWinner:")], list(game.table.result.ranks)


def without_glory(sheet):
    """As it is typed at a table of The Golden Ages, where glory tiles are drawn face down."""
    return re.sub(r"(?m)^(.*: attack .*)\[\d\]$", r"\1[?]", sheet)
