"""What an offer may hold."""

import random

from civlog.domain.forms import Goods
from civlog.domain.rulesets.ffg2010.player import Player
from civlog.domain.rulesets.ffg2010.world import World
from civlog.domain.trading import offers


def _dials(player: Player) -> Goods:
    goods = {}
    if trade := player.trade:
        goods["trade"] = trade
    if culture := player.culture:
        goods["culture"] = culture
    return goods


def goods_of(player: Player) -> Goods:
    return _dials(player) | player.hand.goods


def possible_goods(player: Player) -> Goods:
    """The most of each thing that the seat might hold, judged from the backs."""
    return _dials(player) | player.hand.possible_goods


def guess_terms(game: World, counter: str, generator: random.Random) -> str | None:
    return offers.guess_terms(game, counter, generator, lambda seat: _dials(game.player(seat)))
