"""Bots play a game in memory, recorded as if through the service."""

from collections.abc import Iterator, Mapping
from typing import Final

from civlog.domain.engine.runner import Engine, Outcome
from civlog.domain.game.aggregate import Game
from civlog.domain.game.commands import engine_for, record
from civlog.domain.ruleset import Bot
from civlog.domain.visibility.incremental_view import IncrementalView
from civlog.replay.bots.registry import SearchBot

MAX_ACTIONS: Final = 20_000
"""Bots that haven't finished by now are stopped, and the game is left open."""


def moves(engine: Engine, bots: Mapping[int, Bot]) -> Iterator[tuple[int, Outcome]]:
    """Each action is played as it is asked for."""
    table, watchers = engine.table, {seat: IncrementalView(seat) for seat in bots}
    while table.prompts:
        bot = bots[seat := min(table.prompts)]
        if isinstance(bot, SearchBot):
            action = bot.search.choose(table)
        else:
            action = bot.choose(watchers[seat].view(table), engine.legal(seat))
        yield seat, engine.act(seat, action)


def play_out(game: Game, bots: Mapping[int, Bot], until: int = MAX_ACTIONS) -> Game:
    playing = moves(engine_for(game), bots)
    while game.version < until and (move := next(playing, None)):
        record(game, *move, "bot")
    return game
