"""The map that the tiles make, and where the next one fits.

A set of edges is a bit mask, with a bit for each side of each square, as a tile is tried in some
two hundred places.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Final, NamedTuple

from msgspec import Struct

from civlog.domain.rulesets.golden_ages.board.grid import (
    XY,
    Square,
    beside,
    footprints,
    turned,
    turns_by_footprint,
)
from civlog.domain.rulesets.golden_ages.box import Box, TileSquare

Tile = tuple[TileSquare, ...]

Placement = tuple[Square, ...]
"""Where each of a tile's squares lies."""

Clash = tuple[Square, Square]
"""A new square and an old one, where land would face sea."""

_SIDES: Final = {square: [1 << 4 * n + side for side in range(4)] for n, square in enumerate(XY)}


class _Outline(NamedTuple):
    """Of a tile in one placement."""

    sides: int
    """All four of each of its squares."""
    land: int
    """Those of them that are land."""


def _outline(tile: Tile, placement: Placement) -> _Outline:
    turns, sides, land = turns_by_footprint(len(tile))[placement], 0, 0
    for square, printed in zip(placement, tile, strict=True):
        for bit, edge in zip(_SIDES[square], turned(printed.edges, turns), strict=True):
            sides |= bit
            land |= bit * (edge == "L")
    return _Outline(sides, land)


@lru_cache(maxsize=64)
def _outlines(tile: Tile) -> dict[Placement, _Outline]:
    return {placement: _outline(tile, placement) for placement in footprints(len(tile)).values()}


@cache
def _bits(square: Square, edges: str) -> tuple[int, int, int]:
    """A laid square's own sides, those that face it, and those that face its land."""
    facing = [(_SIDES[other][side - 2], edges[side]) for side, other in beside(square)]
    land = [bit for bit, edge in facing if edge == "L"]
    return sum(_SIDES[square]), sum(bit for bit, _ in facing), sum(land)


class _Fitting:
    """Tries all of a tile's placements at once. A set of them has a bit for each."""

    def __init__(self, tile: Tile) -> None:
        self._placements = list(_outlines(tile))
        self._covering: dict[Square, int] = defaultdict(int)
        self._showing: dict[tuple[Square, int, bool], int] = defaultdict(int)
        """Those that cover a square, with land or not on one side of it."""
        for number, (placement, outline) in enumerate(_outlines(tile).items()):
            for square in placement:
                self._covering[square] |= 1 << number
                for side, bit in enumerate(_SIDES[square]):
                    self._showing[square, side, bool(outline.land & bit)] |= 1 << number
        self._beside = cache(self._touching_and_barred)

    def _touching_and_barred(self, laid: Square, edges: str) -> tuple[int, int]:
        touching, barred = 0, self._covering[laid]
        for side, other in beside(laid):
            touching |= self._covering[other]
            barred |= self._showing[other, (side + 2) % 4, edges[side] != "L"]
        return touching, barred

    def matching(self, edges: dict[Square, str]) -> tuple[Placement, ...]:
        touching = barred = 0
        for touches, bars in map(self._beside, edges, edges.values()):
            touching |= touches
            barred |= bars
        left, found = touching & ~barred, []
        while left:
            found.append(self._placements[(left & -left).bit_length() - 1])
            left &= left - 1
        return tuple(found)


_fitting: Final = lru_cache(maxsize=64)(_Fitting)


class Land(Struct, frozen=True):
    resources: dict[Square, tuple[str, ...]]
    """Of tiles, and of the islands that none covers."""
    edges: dict[Square, str]
    """Of the squares that are on tiles."""

    def _masks(self) -> Iterator[int]:
        """`_bits` for the whole map. No two squares share a bit, so they add up."""
        return map(sum, zip(*map(_bits, self.edges, self.edges.values()), strict=True))

    def touches(self, placement: Placement) -> bool:
        return any(other in self.edges for square in placement for _, other in beside(square))

    def clashes(self, tile: Tile, placement: Placement) -> list[Clash]:
        _, facing, facing_land = self._masks()
        faults = (_outlines(tile)[placement].land ^ facing_land) & facing
        return [
            (square, other)
            for square in placement
            for side, other in beside(square)
            if faults & _SIDES[square][side]
        ]

    def placements(self, tile: Tile) -> tuple[Placement, ...]:
        """Those that match every edge or, if none does, the most."""
        if matching := _fitting(tile).matching(self.edges):
            return matching
        covered, facing, facing_land = self._masks()
        faults = {
            placement: ((land ^ facing_land) & met).bit_count()
            for placement, (sides, land) in _outlines(tile).items()
            if (met := sides & facing) and not sides & covered
        }
        fewest = min(faults.values(), default=0)
        return tuple([placement for placement, count in faults.items() if count == fewest])


@lru_cache(maxsize=1 << 11)
def _laid(box: Box, name: str, placement: Placement) -> Land:
    """One tile by itself."""
    turns = turns_by_footprint(len(placement))[placement]
    squares = list(zip(placement, box.tiles[name], strict=True))
    return Land(
        {square: printed.resources for square, printed in squares},
        {square: turned(printed.edges, turns) for square, printed in squares},
    )


def land_of(box: Box, tiles: Iterable[tuple[str, Placement]]) -> Land:
    resources, edges = dict(box.islands), dict[Square, str]()
    for name, placement in tiles:
        laid = _laid(box, name, placement)
        resources |= laid.resources
        edges |= laid.edges
    return Land(resources, edges)
