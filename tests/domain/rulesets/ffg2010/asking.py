"""Asking the heuristic bot for its action in a position."""

import random
from unittest import mock

from civlog.domain.component_overrides import Correctable
from civlog.domain.rulesets.ffg2010 import world
from civlog.domain.rulesets.ffg2010.bot.heuristic import HeuristicBot
from civlog.domain.rulesets.ffg2010.bot.plan import preferred_path


def choice(seat, path="culture"):
    """The action of a bot that prefers this victory. It is not played."""
    nation = seat.nation_name
    taste = next(n for n in range(99) if preferred_path(nation, random.Random(n).random()) == path)
    bot = HeuristicBot(seat.seat, random.Random(taste))
    # A position draws its own tiles, which the bot must find in the box.
    with mock.patch.object(world, "CORRECTABLE", Correctable(seat.game.box, {})):
        return seat.harness.bot(seat.seat, bot)


def plays(seat, path="culture"):
    seat.does(action := choice(seat, path))
    return action


def about_to_win(seat):
    """Two coins short."""
    return seat.has(loose_coins=13)
