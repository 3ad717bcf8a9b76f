"""The map: tiles, capitals, cities and colonists."""

from typing import Any, Final

from civlog.domain.documents.entry import Entry
from civlog.domain.rulesets.golden_ages.board.grid import (
    CENTRE_CORNERS,
    XY,
    Square,
    beside,
    turns_by_footprint,
)
from civlog.domain.rulesets.golden_ages.box import CENTRE_TILE, COLONISTS
from civlog.domain.rulesets.golden_ages.player import Player
from civlog.domain.rulesets.golden_ages.scenario.dealer import Dealer
from civlog.domain.rulesets.golden_ages.state import names
from civlog.domain.rulesets.golden_ages.state.attributes import SQUARES
from civlog.domain.rulesets.golden_ages.steps.expansion import SettleCapital
from civlog.domain.rulesets.golden_ages.steps.setup import lay_centre
from civlog.domain.rulesets.golden_ages.world import World
from civlog.domain.table import MAIN_LANE

SEAT_KEYS: Final = ("capital", "cities", "colonists")


def _square(entry: Entry) -> Square:
    if (square := entry.text("a square").replace(" ", "")) not in XY:
        raise entry.refusal("this takes a square from a1 to j6")
    return square


def read_map(dealer: Dealer, table: Entry) -> None:
    game = dealer.game
    table.only("centre_turned", "tiles", "drawn", "just_laid")
    lay_centre(game, table["centre_turned"].number(0, 3, default=0))
    laid = {}
    for entry in table["tiles"].each():
        words = entry.words()
        name = entry.phrase(word for word in words if word not in XY).name(game.box.tiles, "tile")
        squares, size = tuple(word for word in words if word in XY), len(game.box.tiles[name])
        if squares not in turns_by_footprint(size):
            raise entry.refusal(f"{name} takes its {size} squares, in the order and shape printed")
        if taken := [square for square in squares if square in game.land.edges]:
            raise entry.refusal(f"another tile covers {taken[0]}")
        game.lay_tile(dealer.place(entry, name, names.MAP), squares)
        laid[squares[0]] = entry
    joined = [CENTRE_CORNERS[0]]
    for square in joined:
        joined += [s for _, s in beside(square) if s in game.land.edges and s not in joined]
    for square, entry in laid.items():
        if square not in joined:
            raise entry.refusal("no chain of tiles joins this one to the centre")


def read_capital(player: Player, entry: Entry) -> None:
    if entry.given:
        game, square = player.game, _square(entry)
        if square not in game.land.edges:
            raise entry.refusal(f"a capital stands on a tile, and none covers {square}")
        if square in game.capitals:
            raise entry.refusal(f"another capital is on {square}")
        game.move(player.capital_piece, square)


def read_cities(player: Player, cities: Entry) -> None:
    game = player.game
    for entry in cities.each():
        head, marks = entry.marked("cubes N")
        square, cubes = _square(head), marks["cubes"].number(1, 2) if marks else 1
        if player.capital not in XY:
            raise entry.refusal("a seat with no capital has no cities")
        if not game.is_site(square):
            raise entry.refusal("a city needs a tile's square, with no other city or capital")
        if cubes > 1 and not player.powers.large_cities:
            raise entry.refusal("a city of two cubes needs Construction")
        if cubes > player.reserve:
            raise entry.refusal("the seat's technologies don't free this many cubes")
        for _ in range(cubes):
            game.move(game.take(player.names.reserve, "cube"), square)


def read_colonists(player: Player, colonists: Entry) -> None:
    """Those not listed stand on the capital or, in a Golden Age, are in the agora."""
    game, entries = player.game, colonists.each()
    if len(entries) > COLONISTS:
        raise colonists.refusal(f"a seat has {COLONISTS} colonists")
    if player.capital not in XY:
        if entries:
            raise colonists.refusal("colonists come onto the map with the capital")
        return
    rest = colonists.holding(names.AGORA if player.in_golden_age else player.capital)
    for colonist, entry in zip(player.colonists, entries + [rest] * COLONISTS, strict=False):
        head, marks = entry.marked(names.LYING, names.STANDING)
        zone = names.AGORA if head.words() == [names.AGORA] else _square(head)
        lying = zone == names.AGORA or names.LYING in marks
        if lying and game.phase != names.ACTIONS:
            raise entry.refusal("until an era's actions, every colonist stands on the map")
        if player.in_golden_age and not lying:
            raise entry.refusal("a seat in a Golden Age has no standing colonist")
        game.move(colonist, zone)
        game.flip(colonist, names.LYING if lying else names.STANDING)


def write_map(game: World) -> dict[str, Any]:
    tiles = dict(game.tiles())
    lane = game.table.agenda.get(MAIN_LANE, ())
    settling = [SQUARES.type.read(step[-1]) for step in lane if step[0] == SettleCapital.name]
    return {
        "centre_turned": CENTRE_CORNERS.index(tiles.pop(CENTRE_TILE)[0]),
        "tiles": [" ".join((name, *squares)) for name, squares in tiles.items()],
        "drawn": "".join(game.faces(names.DRAWN_TILE)),
        "just_laid": "".join(name for name, at in tiles.items() if at in settling),
    }


def write_seat(player: Player) -> dict[str, Any]:
    game = player.game
    if player.capital not in XY:
        return {}
    places = [(game.table.where[colonist], game.face(colonist)) for colonist in player.colonists]
    sizes = {square: game.cities[square].cubes for square in player.cities}
    return {
        "capital": player.capital,
        "cities": [square if n == 1 else f"{square} cubes {n}" for square, n in sizes.items()],
        "colonists": [
            f"{zone} {posture}" if zone in XY and posture == names.LYING else zone
            for zone, posture in places
        ],
    }
