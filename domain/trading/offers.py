"""Open offers between seats.

A seat has at most one open to each rival. `offer/1/2` is the public number of seat 1's offer to
seat 2, and `terms/1/2`, which only those two see, is what seat 1 would give and get.
"""

import random
from collections.abc import Callable
from functools import cache
from itertools import permutations
from typing import Final

from msgspec import Struct

from civlog.domain.forms import Basket, Form, Goods, read_baskets
from civlog.domain.notation import PROMISE, Action
from civlog.domain.play import Play
from civlog.domain.vocabulary import NUMBER, POSITIVE, Values

OFFERS_MADE: Final = "offers"
TERMS: Final = "terms/"


class Offer(Struct, frozen=True):
    by: int
    to: int
    number: int

    @property
    def name(self) -> str:
        return f"offer-{self.number}"

    def terms(self, game: Play) -> Action:
        return tuple(game.word(f"{TERMS}{self.by}/{self.to}").split())

    def goods(self, game: Play) -> tuple[Goods, Goods]:
        """What its maker would give, and get."""
        words = tuple(word for word in self.terms(game) if word != PROMISE)
        baskets = read_baskets(words, ("give", "get"))
        return baskets["give"], baskets["get"]

    def put(self, game: Play, terms: Action) -> None:
        game.set(f"offer/{self.by}/{self.to}", self.number)
        game.set(f"{TERMS}{self.by}/{self.to}", " ".join(terms))

    def close(self, game: Play) -> None:
        game.set(f"offer/{self.by}/{self.to}", None)
        game.set(f"{TERMS}{self.by}/{self.to}", None)


@cache
def _slots(seats: range) -> list[tuple[int, int, str]]:
    return [(by, to, f"offer/{by}/{to}") for by, to in permutations(seats, 2)]


def offer_counters(game: Play) -> dict[str, Values]:
    """Part of the vocabulary of any game with deals."""
    counters: dict[str, Values] = {OFFERS_MADE: NUMBER}
    for by, to, slot in _slots(game.seats):
        counters |= {slot: POSITIVE, f"{TERMS}{by}/{to}": None}
    return counters


def keep_terms_private(game: Play) -> None:
    """Part of the set-up of any game with deals."""
    for by in game.seats:
        for to in game.rivals_of(by):
            game.keep_private(f"{TERMS}{by}/{to}", tuple(sorted((by, to))))


def open_offers(game: Play) -> list[Offer]:
    counters, slots = game.table.counters, _slots(game.seats)
    return [Offer(by, to, int(counters[name])) for by, to, name in slots if name in counters]


def guess_terms(
    game: Play, counter: str, generator: random.Random, open_goods: Callable[[int], Goods]
) -> str | None:
    """Terms that an open offer could have, made of what everyone can see each seat holds."""
    offer = next((o for o in open_offers(game) if counter == f"{TERMS}{o.by}/{o.to}"), None)
    if offer is None:
        return None
    baskets = Basket("give", open_goods(offer.by)), Basket("get", open_goods(offer.to))
    return " ".join(Form((), baskets).sample(generator) or (PROMISE,))
