"""Bots play a game in memory, recorded as if through the service."""

from collections.abc import Mapping
from typing import Final

from civlog.domain.commands import engine_for, record
from civlog.domain.game import Game
from civlog.domain.ruleset import Bot
from civlog.domain.views import view

MAX_ACTIONS: Final = 20_000
"""Bots that haven't finished by now are stopped, and the game is left open."""


def play_out(game: Game, bots: Mapping[int, Bot], until: int = MAX_ACTIONS) -> Game:
    engine = engine_for(game)
    table = engine.table
    while table.prompts and game.version < until:
        seat = min(table.prompts)
        action = bots[seat].choose(view(table, seat), engine.legal(seat))
        record(game, seat, engine.act(seat, action), "bot")
    return game
