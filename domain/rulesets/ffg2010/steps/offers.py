"""Open offers, and what they may hold.

A seat has at most one open to each rival. `offer/1/2` is the public number of seat 1's offer to
seat 2, and `terms/1/2`, which only those two see, is what seat 1 would give and get.
"""

import random
from collections import Counter
from typing import Final

from msgspec import Struct

from civlog.domain.actions import Action
from civlog.domain.forms import Basket, Form, Goods, read_baskets
from civlog.domain.notation import PROMISE
from civlog.domain.rulesets.ffg2010.player import Player
from civlog.domain.rulesets.ffg2010.tokens import back_of, holdings, name_of
from civlog.domain.rulesets.ffg2010.world import World

OFFERS_MADE: Final = "offers"
TERMS: Final = "terms/"
DIALS: Final[tuple[str, ...]] = ("trade", "culture")


class Offer(Struct, frozen=True):
    by: int
    to: int
    number: int

    @property
    def name(self) -> str:
        return f"offer-{self.number}"

    def terms(self, game: World) -> Action:
        return tuple(game.word(f"{TERMS}{self.by}/{self.to}").split())

    def goods(self, game: World) -> tuple[Goods, Goods]:
        """What its maker would give, and get."""
        words = tuple(word for word in self.terms(game) if word != PROMISE)
        baskets = read_baskets(words, ("give", "get"))
        return baskets["give"], baskets["get"]

    def put(self, game: World, terms: Action) -> None:
        game.set(f"offer/{self.by}/{self.to}", self.number)
        game.set(f"{TERMS}{self.by}/{self.to}", " ".join(terms))

    def close(self, game: World) -> None:
        game.set(f"offer/{self.by}/{self.to}", None)
        game.set(f"{TERMS}{self.by}/{self.to}", None)


_SLOTS: Final = [(a, b, f"offer/{a}/{b}") for a in range(1, 5) for b in range(1, 5) if a != b]


def keep_terms_private(game: World) -> None:
    for by in game.seats:
        for to in game.rivals_of(by):
            game.keep_private(f"{TERMS}{by}/{to}", tuple(sorted((by, to))))


def open_offers(game: World) -> list[Offer]:
    counters = game.table.counters
    return [Offer(by, to, int(counters[name])) for by, to, name in _SLOTS if name in counters]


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


def form_of_terms(head: Action, own: Goods, rival: Player) -> Form:
    return Form(head, (Basket("give", own), Basket("get", possible_goods(rival))), promise=True)


def guess_terms(game: World, counter: str, generator: random.Random) -> str | None:
    """Terms that an open offer could have, made of what everyone can see."""
    offer = next((o for o in open_offers(game) if counter == f"{TERMS}{o.by}/{o.to}"), None)
    if offer is None:
        return None
    baskets = (
        Basket("give", _dials(game.player(offer.by))),
        Basket("get", _dials(game.player(offer.to))),
    )
    return " ".join(Form((), baskets).sample(generator) or (PROMISE,))
