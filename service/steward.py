"""What the referee does unasked: it calls time-outs, and moves for the seats that bots play.

Any number of processes may attend to one game. Only one of them gets each version.
"""

import logging
import random
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Final

from civlog.domain.actions import Action
from civlog.domain.commands import engine_for, record, rules_of
from civlog.domain.engine import Engine
from civlog.domain.events import Actor
from civlog.domain.game import Game, now
from civlog.domain.officiating import rule
from civlog.domain.views import view
from civlog.replay.analysis.position import Position
from civlog.replay.analysis.search import Puzzle, solve
from civlog.replay.bots import SEARCH, make_bot
from civlog.service.credentials import Mint
from civlog.service.passing import commit_play
from civlog.service.store import LostRace, Store

BATCH_SECONDS: Final = 0.05
"""Bots' moves are committed together for this long, which saves a wait for the disk on each."""

Ponder = Callable[[Game, Puzzle], Action | None]
"""Gives a search bot's action, or nothing while it is still being worked out elsewhere."""

_log = logging.getLogger(__name__)


def _ponder_here(game: Game, puzzle: Puzzle) -> Action:
    return solve(puzzle)


def check_bot(game: Game, name: str) -> None:
    make_bot(rules_of(game), name, 1, random.Random(0))


def attend(store: Store, game_id: str, *, bots: bool = True, ponder: Ponder = _ponder_here) -> bool:
    """Do some of what is due in a game. Returns whether there was anything."""
    listing = store.listing(game_id)
    if listing is None or listing.due is None or listing.due > time.time() * 1000:
        return False
    game, until = store.get(listing).copy(), time.monotonic() + BATCH_SECONDS
    while (
        _call_time(store, game) or (bots and _move_bot(store, game, ponder))
    ) and time.monotonic() < until:
        pass
    if game.version == listing.version:
        return False
    with suppress(LostRace):
        commit_play(store, game)
    return True


def _call_time(store: Store, game: Game) -> bool:
    conduct, asked = game.conduct, game.table.prompts
    deadlines = conduct.deadlines(asked)
    seat = min(deadlines, key=lambda seat: (deadlines[seat], seat), default=0)
    if not (conduct.clock and conduct.is_late(seat, asked, now())):
        return False
    if conduct.clock.on_timeout == "forfeit":
        rule(game, None, f"timeout {seat}", actor="clock", history=tuple)
    else:
        return _move(store, game, seat, "clock", _ponder_here)
    return True


def _move_bot(store: Store, game: Game, ponder: Ponder) -> bool:
    seat = min(filter(game.conduct.is_unattended, game.table.prompts), default=0)
    if not seat or game.conduct.paused:
        return False
    return _move(store, game, seat, "bot", ponder)


def _move(store: Store, game: Game, seat: int, actor: Actor, ponder: Ponder) -> bool:
    engine = engine_for(game)
    if action := _choose(store, game, engine, seat, ponder):
        record(game, seat, engine.act(seat, action), actor)
    return bool(action)


def _choose(store: Store, game: Game, engine: Engine, seat: int, ponder: Ponder) -> Action | None:
    """A bot is made anew for each move, so that it plays alike on any server."""
    seed = Mint(store.secret, game.id.hex).derive("bot", seat)
    generator, menu = random.Random(seed), engine.legal(seat)
    has_heuristic = engine.ruleset.heuristic(seat, random.Random(0)) is not None
    name = game.conduct.bots.get(seat, "heuristic" if has_heuristic else "random")
    try:
        if name == SEARCH:
            if len(menu) == 1 and not menu.forms:
                return menu[0]
            return ponder(game, Puzzle(Position.of(game, seat), seed))
        bot = make_bot(engine.ruleset, name, seat, generator)
        generator.seed(f"{seed}/{game.version}")
        return engine.spell(seat, bot.choose(view(engine.table, seat), menu))
    except Exception:  # A corrected table may be one that no bot foresaw, and the game must go on.
        _log.exception("the %s bot failed in game %s", name, game.id.hex)
        return generator.choice(menu)
