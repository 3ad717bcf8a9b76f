"""One seat's pieces and civilization cards. All of this is public."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from civlog.domain.rulesets.civilized_war.box import title
from civlog.domain.rulesets.civilized_war.ledgers import Words

if TYPE_CHECKING:
    from civlog.domain.rulesets.civilized_war.world import World


class Nation:
    def __init__(self, game: "World", seat: int) -> None:
        self._game = game
        self.seat = seat
        self.name = game.word(f"nation/{seat}")
        self.people = game.box.nations[self.name]
        self._stock, self._treasury = f"stock/{seat}", f"treasury/{seat}"
        self.stock = game.number(self._stock)
        self.treasury = game.number(self._treasury)
        self.advances = frozenset(game.words(f"advances/{seat}"))
        self.cities: Words = tuple(area for area, owner in game.cities.items() if owner == seat)
        self.tokens = game.tally(f"tokens/{seat}")
        self.ships = game.tally(f"ships/{seat}")
        self.armies = game.lists(f"army/{seat}")
        self.sailed = game.tally(f"sailed/{seat}")
        """The ships that have made this round's voyage."""
        self.retreated = game.tally(f"retreated/{seat}")
        """How many of an area's units have retreated this round."""
        self.hand = f"hand/{seat}"

    def __str__(self) -> str:
        return title(self.name)

    # Civilization cards

    def knows(self, advance: str) -> bool:
        return advance in self.advances

    def learn(self, advances: Iterable[str]) -> None:
        self.advances = self.advances.union(advances)
        self._game.set_words(f"advances/{self.seat}", sorted(self.advances))

    def number_for(self, usual: int, with_advances: Mapping[str, int]) -> int:
        """The number of the last of these advances that it holds."""
        held = [number for advance, number in with_advances.items() if advance in self.advances]
        return held[-1] if held else usual

    @property
    def space(self) -> int:
        return self._game.number(f"space/{self.seat}")

    @space.setter
    def space(self, space: int) -> None:
        self._game.set(f"space/{self.seat}", space)

    @property
    def hand_size(self) -> int:
        return len(self._game.pieces_in(self.hand))

    # Tokens, which only ever pass between the stock, the treasury and the map

    def restock(self, count: int) -> None:
        self.stock += count
        self._game.set(self._stock, self.stock)

    def place_tokens(self, area: str, count: int) -> None:
        """As many of them as the stock allows."""
        if count := min(count, self.stock):
            self.restock(-count)
            self.tokens.add(area, count)

    def remove_tokens(self, area: str, count: int) -> None:
        if count:
            self.tokens.add(area, -count)
            self.restock(count)

    def collect(self, count: int) -> None:
        if count:
            self.restock(-count)
            self.treasury += count
            self._game.set(self._treasury, self.treasury)

    def spend(self, count: int) -> None:
        self.collect(-count)

    # Cities, ships and units

    @property
    def cities_in_stock(self) -> int:
        return self._game.box.basics.cities - len(self.cities)

    @property
    def roads(self) -> Words:
        """Each as its two areas, joined by a colon."""
        return self._game.words(f"roads/{self.seat}")

    @property
    def forts(self) -> list[str]:
        return [area for area, owner in self._game.forts.items() if owner == self.seat]

    @property
    def army_size(self) -> int:
        return sum(map(len, self.armies.values()))

    def counters_left(self, unit: str) -> int:
        fielded = sum(army.count(unit) for army in self.armies.values())
        return self._game.box.units[unit].counters - fielded

    def is_in(self, area: str) -> bool:
        """With a token, a unit or a city."""
        return area in self.tokens or area in self.armies or area in self.cities

    @property
    def ship_range(self) -> int:
        return self._game.box.basics.ship_range + self.knows("cloth-making")

    def voyages(self, port: str, borders: int | None = None) -> dict[str, int]:
        borders = self.ship_range if borders is None else borders
        return self._game.atlas.voyages(port, borders, "astronomy" in self.advances)

    def move_ships(self, origin: str, to: str, count: int) -> None:
        self.ships.add(origin, -count)
        self.ships.add(to, count)

    def move_units(self, origin: str, to: str, *units: str) -> None:
        self.armies.remove(origin, *units)
        self.armies.add(to, *units)
