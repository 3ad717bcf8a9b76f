"""What an offer may hold."""

import random
from typing import Final

from civlog.domain.forms import Goods
from civlog.domain.rulesets.ffg2010.player import Player
from civlog.domain.rulesets.ffg2010.world import World
from civlog.domain.trading import offers

DIALS: Final[tuple[str, ...]] = ("trade", "culture")


def _dials(player: Player) -> Goods:
    counters, goods = player.game.table.counters, {}
    if trade := counters.get(player.names.trade):
        goods["trade"] = int(trade)
    if culture := counters.get(player.names.culture):
        goods["culture"] = int(culture)
    return goods


def goods_of(player: Player) -> Goods:
    return _dials(player) | player.hand.goods


def possible_goods(player: Player) -> Goods:
    """The most of each thing that the seat might hold, judged from the backs."""
    return _dials(player) | player.hand.possible_goods


def guess_terms(game: World, counter: str, generator: random.Random) -> str | None:
    return offers.guess_terms(game, counter, generator, lambda seat: _dials(game.player(seat)))
