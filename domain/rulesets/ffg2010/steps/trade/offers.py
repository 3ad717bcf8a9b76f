"""What an offer may hold."""

import random

from civlog.domain.forms import Goods
from civlog.domain.rulesets.ffg2010.player import Player
from civlog.domain.rulesets.ffg2010.world import World
from civlog.domain.trading import offers


def goods_of(player: Player) -> Goods:
    return player.dials | player.hand.goods


def possible_goods(player: Player) -> Goods:
    """The most of each thing that the seat might hold, judged from the backs."""
    return player.dials | player.hand.possible_goods


def guess_terms(game: World, counter: str, generator: random.Random) -> str | None:
    return offers.guess_terms(game, counter, generator, lambda seat: game.player(seat).dials)
