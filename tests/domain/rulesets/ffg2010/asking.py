"""Asking the heuristic bot for its action in a position."""

import random
from unittest import mock

from civlog.domain.actions import write_action
from civlog.domain.rulesets.ffg2010 import world
from civlog.domain.rulesets.ffg2010.bot.heuristic import HeuristicBot
from civlog.domain.rulesets.ffg2010.bot.plan import preferred_path
from civlog.domain.views import view


def choice(seat, path="culture"):
    """The action of a bot that prefers this victory. It is not played."""
    nation = seat.game.word(seat.names.nation)
    taste = next(n for n in range(99) if preferred_path(nation, random.Random(n).random()) == path)
    bot = HeuristicBot(seat.seat, random.Random(taste))
    seen, menu = view(seat.game.table, seat.seat), seat.engine.legal(seat.seat)
    # A position draws its own tiles, which the bot must find in the box.
    with mock.patch.object(world, "BOX", seat.game.box):
        return write_action(bot.choose(seen, menu))


def plays(seat, path="culture"):
    seat.does(action := choice(seat, path))
    return action


def about_to_win(seat):
    """Two coins short."""
    return seat.has(loose_coins=13)
