"""The types of this game's own counters, and the text that each is stored as."""

from functools import cache, lru_cache
from typing import Final

from civlog.domain.declarations.values import ValueType
from civlog.domain.rulesets.eagle2002.state.forces import Stack, Unit, shared_stack
from civlog.domain.table import Value


def _words(stored: Value | None) -> list[str]:
    return [] if stored is None else str(stored).split()


class Setting(ValueType[str]):
    """One of an option's choices. The first is the default, and is not stored."""

    def __init__(self, *choices: str) -> None:
        super().__init__(choices[1:])
        self.choices = choices

    def decode(self, stored: Value | None) -> str:
        return self.choices[0] if stored is None else str(stored)

    def encode(self, value: str) -> Value | None:
        return None if value == self.choices[0] else value


class Seats(ValueType[tuple[int, ...]]):
    """Stored in the order given, as in `3 1`."""

    def __init__(self) -> None:
        super().__init__(lambda game: game.seats)

    def decode(self, stored: Value | None) -> tuple[int, ...]:
        return tuple(map(int, _words(stored)))

    def encode(self, value: tuple[int, ...]) -> Value | None:
        return " ".join(map(str, value)) or None


class NamesWithSeats(ValueType[tuple[tuple[str, int], ...]]):
    """Pairs of a name and a seat, stored as in `nile:2 gaul:3`.

    An arbiter's correction may store any word. One that names no seat is kept, with seat 0.
    """

    def decode(self, stored: Value | None) -> tuple[tuple[str, int], ...]:
        return tuple(map(_name_and_seat, _words(stored)))

    def encode(self, value: tuple[tuple[str, int], ...]) -> Value | None:
        return " ".join(f"{name}:{seat}" if seat else name for name, seat in value) or None


def _name_and_seat(word: str) -> tuple[str, int]:
    name, _, seat = word.rpartition(":")
    return (name, int(seat)) if name and seat.isdecimal() and int(seat) else (word, 0)


class Units(ValueType[Stack]):
    """A stack, stored as in `caravel#2*1 settler#2`.

    `#` gives the number of a fleet, or of the fleet that carries the unit, and `*` the moves
    spent this turn.
    """

    def __init__(self) -> None:
        super().__init__()
        self.write = lru_cache(maxsize=1 << 12)(self.encode)
        """`encode`, cached."""

    def decode(self, stored: Value | None) -> Stack:
        return shared_stack(tuple(map(_unit, _words(stored))))

    def encode(self, value: Stack) -> Value | None:
        return " ".join(map(unit_word, value.units)) or None


@cache
def unit_word(unit: Unit) -> str:
    return unit.figure + f"#{unit.ship}" * bool(unit.ship) + f"*{unit.spent}" * bool(unit.spent)


@lru_cache(maxsize=1 << 12)
def _unit(word: str) -> Unit:
    rest, _, spent = word.partition("*")
    figure, _, ship = rest.partition("#")
    return Unit(figure, int(ship or 0), int(spent or 0))


UNITS: Final = Units()
