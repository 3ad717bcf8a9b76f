"""The table in this game's terms: land, cities, colonists and players."""

from functools import cached_property
from typing import Final, NamedTuple

from civlog.domain.engine.randomness import Luck
from civlog.domain.play import Play
from civlog.domain.rulesets.golden_ages import names
from civlog.domain.rulesets.golden_ages.box import BOX
from civlog.domain.rulesets.golden_ages.corrections import corrected_box
from civlog.domain.rulesets.golden_ages.grid import XY, Square
from civlog.domain.rulesets.golden_ages.land import Land, Placement, land_of
from civlog.domain.rulesets.golden_ages.player import Player
from civlog.domain.table import TURN, Table, derived

_TILES: Final = tuple(map(names.tile_kind, (2, 3, 4)))


class City(NamedTuple):
    seat: int
    cubes: int


class World(Play):
    def __init__(self, table: Table, luck: Luck | None = None, *, recording: bool = False) -> None:
        super().__init__(table, luck, recording=recording)
        corrections = table.counters.get(names.COMPONENTS)
        self.box = corrected_box(str(corrections)) if corrections else BOX

    def correct_box(self, corrections: str) -> None:
        """Before anything is laid out. The counter is public, so every view carries the box."""
        self.set(names.COMPONENTS, corrections)
        self.box = corrected_box(corrections)

    @property
    def era(self) -> int:
        return self.number(TURN)

    # Seats

    @cached_property
    def players(self) -> tuple[Player, ...]:
        return tuple(Player(self, seat) for seat in self.seats)

    def player(self, seat: int) -> Player:
        return self.players[seat - 1]

    def after(self, seat: int) -> int:
        return seat % len(self.players) + 1

    def in_turn_order(self) -> tuple[Player, ...]:
        first = max(self.number(names.FIRST_PLAYER), 1) - 1
        return self.players[first:] + self.players[:first]

    def owner(self, piece: str) -> int:
        return int(self.table.pieces[piece].attrs["seat"])

    def faces(self, zone: str) -> list[str]:
        """One for each copy, sorted."""
        return sorted(map(self.face, self.pieces_in(zone)))

    # The map

    def tiles(self) -> list[tuple[str, Placement]]:
        tiles = map(self.table.pieces.__getitem__, self.pieces_in(names.MAP))
        return [(tile.face, tuple(str(tile.attrs[names.SQUARES]).split())) for tile in tiles]

    def lay_tile(self, tile: str, placement: Placement) -> None:
        self.move(tile, names.MAP)
        self.set_attribute(tile, names.SQUARES, " ".join(placement))

    @derived(*_TILES)
    def land(self) -> Land:
        """What the tiles and islands show."""
        return land_of(self.box, self.tiles())

    @derived(*_TILES)
    def placements(self) -> tuple[Placement, ...]:
        """Where the drawn tile may go."""
        drawn = self.faces(names.DRAWN_TILE)
        return self.land.placements(self.box.tiles[drawn[0]]) if drawn else ()

    @derived("capital")
    def capitals(self) -> dict[Square, int]:
        """The seat of each capital on the map."""
        return {square: seats[0] for square, seats in self._on_map("capital").items()}

    @derived("cube")
    def cities(self) -> dict[Square, City]:
        """Every seat's cities."""
        return {
            square: City(seats[0], len(seats)) for square, seats in self._on_map("cube").items()
        }

    def _on_map(self, kind: str) -> dict[Square, list[int]]:
        found: dict[Square, list[int]] = {}
        where = self.table.where
        for piece in self.table.kinds.get(kind, ()):
            if where[piece] in XY:
                found.setdefault(where[piece], []).append(self.owner(piece))
        return found

    def pieces_on(self, square: Square, kind: str) -> list[str]:
        return [piece for piece in self.pieces_in(square) if self.kind(piece) == kind]

    def symbols(self, square: Square) -> tuple[str, ...]:
        """The resources that can be controlled there: a capital covers them."""
        return () if square in self.capitals else self.land.resources.get(square, ())

    def is_site(self, square: Square) -> bool:
        """Whether a city could be founded there."""
        return square in self.land.edges and not (square in self.cities or square in self.capitals)

    def glory_under_pile(self) -> list[str]:
        """In the order in which they would be drawn."""
        tiles: list[str] = []
        while found := self.pieces_in(names.under_glory(len(tiles) + 1)):
            tiles += found
        return tiles
