"""Actions too many to list, such as the terms of a deal, described by their parts."""

import random

from msgspec import Struct

from civlog.domain.errors import IllegalAction
from civlog.domain.notation import PROMISE, Action
from civlog.domain.text import clipped

Goods = dict[str, int]


class Basket(Struct, frozen=True):
    """A keyword and any mix of goods, as in `give 3 trade wheat`. It may be left out."""

    keyword: str
    limits: Goods
    """The most of each that it may hold, in the order that they are written."""


class Form(Struct, frozen=True):
    """Its head, then its baskets, then perhaps a promise. At least one part must be filled."""

    head: Action
    baskets: tuple[Basket, ...]
    promise: bool = False

    @property
    def usage(self) -> str:
        parts = [f"[{basket.keyword} [N] ITEM...]" for basket in self.baskets if basket.limits]
        return " ".join([*self.head, *parts, *[f"[{PROMISE} TEXT]"] * self.promise])

    def fill(self, *, promise: bool = False, **goods: Goods) -> Action:
        words = list(self.head)
        for basket in self.baskets:
            chosen = goods.get(basket.keyword)
            if chosen and (held := {n: chosen[n] for n in basket.limits if chosen.get(n)}):
                words += [basket.keyword, *write_goods(held)]
        return (*words, PROMISE) if promise else (*words,)

    def spell(self, action: Action) -> Action:
        """The canonical form of an action with this head. Raises `IllegalAction` if it breaks."""
        words = action[len(self.head) :]
        promised = self.promise and words[-1:] == (PROMISE,)
        limits = {basket.keyword: basket.limits for basket in self.baskets}
        items = {name for basket in self.baskets for name in basket.limits}
        goods = read_baskets(_hyphenated(words[:-1] if promised else words, items), tuple(limits))
        if not (promised or any(goods.values())):
            raise IllegalAction(f"it needs some terms: {self.usage}")
        for keyword, chosen in goods.items():
            for name, count in chosen.items():
                if name not in limits[keyword]:
                    known = ", ".join(limits[keyword]) or "nothing"
                    raise IllegalAction(f"'{keyword}' takes {known}; not {clipped(name)}")
                if count > limits[keyword][name]:
                    raise IllegalAction(f"'{keyword}' takes at most {limits[keyword][name]} {name}")
        return self.fill(promise=promised, **goods)

    def sample(self, generator: random.Random) -> Action | None:
        """Some way to fill it without a promise, if there is one."""
        stocked = [basket for basket in self.baskets if basket.limits]
        if not stocked:
            return None
        goods: dict[str, Goods] = {basket.keyword: {} for basket in stocked}
        for basket in generator.choices(stocked, k=generator.randint(1, 3)):
            name = generator.choice(list(basket.limits))
            goods[basket.keyword][name] = generator.randint(1, basket.limits[name])
        return self.fill(promise=False, **goods)


def _hyphenated(words: Action, items: set[str]) -> Action:
    """Reads `festival 1` as `festival-1`, unless its first word is an item by itself."""
    joined, start = [], 0
    longest = max((item.count("-") + 1 for item in items), default=1)
    while start < len(words):
        ends = () if words[start] in items else range(min(len(words), start + longest), start, -1)
        end = next((end for end in ends if "-".join(words[start:end]) in items), start + 1)
        joined.append("-".join(words[start:end]))
        start = end
    return tuple(joined)


def write_goods(goods: Goods) -> list[str]:
    return [word for name, n in goods.items() for word in ((name,) if n == 1 else (str(n), name))]


def read_baskets(words: Action, keywords: tuple[str, ...]) -> dict[str, Goods]:
    goods: dict[str, Goods] = {keyword: {} for keyword in keywords}
    basket: Goods | None = None
    count = None
    for word in words:
        numeric = word.isascii() and word.isdigit()
        if count is not None and (numeric or word in goods):
            break
        if word in goods:
            basket = goods[word]
        elif basket is None:
            raise IllegalAction(f"write {' or '.join(map(repr, keywords))} before {clipped(word)}")
        elif numeric:
            count = int(word)
            if not count:
                raise IllegalAction("leave out what there is none of")
        elif word != "and":
            basket[word] = basket.get(word, 0) + (count or 1)
            count = None
    if count is not None:
        raise IllegalAction(f"{count} of what? A number goes before its item")
    return goods
