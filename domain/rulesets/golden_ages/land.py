"""The map that the tiles make, and where the next one fits."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from civlog.domain.rulesets.golden_ages.box import Box, TileSquare
from civlog.domain.rulesets.golden_ages.grid import (
    Square,
    beside,
    footprints,
    turned,
    turns_by_footprint,
)

Placement = tuple[Square, ...]
"""Where each of a tile's squares lies."""

Clash = tuple[Square, Square]
"""A new square and an old one, where land would face sea."""


class Land(Struct, frozen=True):
    resources: dict[Square, tuple[str, ...]]
    """Of tiles, and of the islands that none covers."""
    edges: dict[Square, str]
    """Of the squares that are on tiles."""

    def clashes(self, tile: Sequence[TileSquare], placement: Placement) -> list[Clash]:
        turns, edges = turns_by_footprint(len(tile))[placement], self.edges
        return [
            (square, other)
            for square, printed in zip(placement, tile, strict=True)
            for side, other in beside(square)
            if other in edges and edges[other][side - 2] != printed.edges[side - turns]
        ]

    def shore(self) -> set[Square]:
        """The bare squares that share an edge with a tile."""
        return {other for square in self.edges for _, other in beside(square)} - self.edges.keys()

    def placements(self, tile: Sequence[TileSquare]) -> tuple[Placement, ...]:
        """Those that match every edge or, if none does, the most."""
        shore, taken = self.shore(), set(self.edges)
        faults = {
            placement: len(self.clashes(tile, placement))
            for placement in footprints(len(tile)).values()
            if not shore.isdisjoint(placement) and taken.isdisjoint(placement)
        }
        fewest = min(faults.values(), default=0)
        return tuple(placement for placement, count in faults.items() if count == fewest)


def land_of(box: Box, tiles: Iterable[tuple[str, Placement]]) -> Land:
    resources, edges = dict(box.islands), {}
    for name, placement in tiles:
        turns = turns_by_footprint(len(placement))[placement]
        for square, printed in zip(placement, box.tiles[name], strict=True):
            resources[square] = printed.resources
            edges[square] = turned(printed.edges, turns)
    return Land(resources, edges)
