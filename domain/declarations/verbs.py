"""A verb's declaration: its usage, its help, its typed arguments and the events that it records."""

import enum
import re
from functools import cached_property
from typing import Final

from msgspec import Struct


class Sort(enum.Flag):
    """What an argument names. One that may name either of two is `COMPONENT | PLACE`."""

    PLACE = enum.auto()
    SEAT = enum.auto()
    COMPONENT = enum.auto()
    NUMBER = enum.auto()
    GOODS = enum.auto()
    """Any number of items, each perhaps with a count, as in a `Basket`."""
    TEXT = enum.auto()
    WORD = enum.auto()
    """Any other name, such as that of an offer."""
    KEYWORD = enum.auto()
    """A word that the usage spells out in lower case."""


class Argument(Struct, frozen=True):
    name: str
    """As the usage writes it, without brackets or dots."""
    sort: Sort
    keywords: tuple[str, ...]
    """The words that may stand for it literally, such as `all` in `UNIT|all`."""
    optional: bool
    repeated: bool

    @property
    def is_number(self) -> bool:
        return self.sort in (Sort.NUMBER, Sort.SEAT)


_PART: Final = re.compile(r"\[|\]|[^\s\[\]]+")


class Verb(Struct, frozen=True, dict=True):
    """One way to write an action. A verb that is written in several ways has a `Verb` for each.

        Verb("found SQUARE CUBES", "Found a city", (Sort.PLACE, Sort.NUMBER), ("CityFounded",))

    A verb that gives `events` is typed, and is checked against its handlers when its ruleset is
    imported. Its usage has names in capitals, keywords in lower case, `|` between alternatives,
    brackets around what may be left out, and `...` after what may be repeated.
    """

    usage: str
    help: str
    sorts: tuple[Sort, ...] = ()
    """One for each argument that the usage writes in capitals."""
    events: tuple[str, ...] = ()
    """The kinds of event that it records. If there is only one, its handlers return nothing."""

    @property
    def word(self) -> str:
        return self.usage.split()[0]

    @cached_property
    def arguments(self) -> tuple[Argument, ...]:
        """Of a typed verb, in order."""
        parts = _PART.findall(self.usage)[1:]
        if (named := sum(part != part.lower() for part in parts)) != len(self.sorts):
            raise TypeError(f"'{self.usage}' needs {named} sorts, and has {len(self.sorts)}")
        sorts, depth, found = iter(self.sorts), 0, []
        for part in parts:
            if part in ("[", "]"):
                depth += 1 if part == "[" else -1
                continue
            name = part.removesuffix("...")
            keywords = tuple(word for word in name.split("|") if word == word.lower())
            sort = Sort.KEYWORD if name == name.lower() else next(sorts)
            sort |= Sort.KEYWORD if keywords else sort
            repeated = name != part or Sort.GOODS in sort
            found.append(Argument(name, sort, keywords, depth > 0, repeated))
        return tuple(found)

    @property
    def lengths(self) -> tuple[int, float]:
        """The fewest and the most words that may follow the verb."""
        endless = any(argument.repeated for argument in self.arguments)
        fewest = sum(not argument.optional for argument in self.arguments)
        return fewest, float("inf") if endless else len(self.arguments)
