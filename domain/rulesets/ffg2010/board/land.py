"""The map: what the face-up tiles show, and where the face-down ones lie."""

from functools import lru_cache

from msgspec import Struct, structs

from civlog.domain.rulesets.ffg2010.board.grid import AT, TILE, XY, Area, Square, area, block
from civlog.domain.rulesets.ffg2010.box import Box, Icons, Layout

_FURTHER_ICONS = {"culture": "culture", "coin": "coins"}


class Tile(Struct, frozen=True):
    """A tile as it lies on the map."""

    terrain: dict[Square, str]
    icons: dict[Square, Icons]
    tokens: dict[Square, str]
    of_terrain: dict[str, Area]


class Land(Struct, frozen=True):
    terrain: dict[Square, str]
    icons: dict[Square, Icons]
    of_terrain: dict[str, Area]
    revealed: Area
    dry: Area
    face_down: Area


@lru_cache(maxsize=4096)
def laid_tile(box: Box, face: str, corner: Square, quarter_turns: int) -> Tile:
    terrain_by_letter = {name[0]: name for name in box.terrain}
    left, top = XY[corner]
    tile = Tile({}, {}, {}, {})
    for row, cells in enumerate(box.tiles[face]):
        for column, cell in enumerate(cells.split()):
            x, y = column, row
            for _ in range(quarter_turns):
                x, y = TILE - 1 - y, x
            square = AT[left + x, top + y]
            letter, _, extra = cell.partition("+")
            terrain = tile.terrain[square] = terrain_by_letter[letter]
            icons = box.terrain[terrain]
            if extra in box.tokens:
                tile.tokens[square] = extra
            elif icon := _FURTHER_ICONS.get(extra):
                icons = structs.replace(icons, **{icon: getattr(icons, icon) + 1})
            elif extra:
                icons = structs.replace(icons, resource=extra)
            tile.icons[square] = icons
    tile.of_terrain.update(_by_terrain(box, tile.terrain))
    return tile


def blighted(box: Box, tile: Tile, blights: dict[Square, str]) -> Tile:
    """A blighted square shows its new terrain and nothing else."""
    terrain = tile.terrain | blights
    icons = tile.icons | {square: box.terrain[name] for square, name in blights.items()}
    return Tile(terrain, icons, tile.tokens, _by_terrain(box, terrain))


def _by_terrain(box: Box, terrain: dict[Square, str]) -> dict[str, Area]:
    return {name: area(s for s, its in terrain.items() if its == name) for name in box.terrain}


@lru_cache(maxsize=64)
def neutral_slots(layout: Layout) -> dict[Square, Area]:
    return {corner: block(corner) for corner in layout.neutral}


def land_of(box: Box, layout: Layout, tiles: list[Tile]) -> Land:
    terrain: dict[Square, str] = {}
    icons: dict[Square, Icons] = {}
    for tile in tiles:
        terrain |= tile.terrain
        icons |= tile.icons
    of_terrain = {name: sum(tile.of_terrain[name] for tile in tiles) for name in box.terrain}
    revealed = sum(of_terrain.values())
    face_down = sum(neutral_slots(layout).values()) & ~revealed
    return Land(terrain, icons, of_terrain, revealed, revealed & ~of_terrain["water"], face_down)
