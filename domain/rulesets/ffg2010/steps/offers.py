"""What an offer may hold."""

import random
from collections import Counter
from typing import Final

from civlog.domain import offers
from civlog.domain.forms import Goods
from civlog.domain.rulesets.ffg2010.player import Player
from civlog.domain.rulesets.ffg2010.tokens import back_of, holdings, name_of
from civlog.domain.rulesets.ffg2010.world import World

DIALS: Final[tuple[str, ...]] = ("trade", "culture")


def _dials(player: Player) -> Goods:
    return {dial: amount for dial in DIALS if (amount := getattr(player, dial))}


def goods_of(player: Player) -> Goods:
    names = sorted(name_of(player.game, piece) for piece in holdings(player))
    return _dials(player) | Counter(names)


def possible_goods(player: Player) -> Goods:
    """The most of each thing that the seat might hold, judged from the backs."""
    game, goods = player.game, Goods()
    for back, count in Counter(back_of(game, piece) for piece in holdings(player)).items():
        if back in game.box.tokens:
            faces = [f"{back}-{face}" for face in game.box.tokens[back] if face != "great-person"]
        else:
            faces = game.box.events_by_back.get(back, [back])
        goods |= dict.fromkeys(faces, count)
    return _dials(player) | dict(sorted(goods.items()))


def guess_terms(game: World, counter: str, generator: random.Random) -> str | None:
    return offers.guess_terms(game, counter, generator, lambda seat: _dials(game.player(seat)))
