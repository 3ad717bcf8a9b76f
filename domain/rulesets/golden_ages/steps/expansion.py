"""Phase 2: each seat lays a continent tile, and settles its capital."""

from itertools import permutations

from civlog.domain.actions import Action, Menu
from civlog.domain.agenda import Question, Step
from civlog.domain.rulesets.golden_ages.board.grid import XY, turns_by_footprint
from civlog.domain.rulesets.golden_ages.board.land import Placement
from civlog.domain.rulesets.golden_ages.state import names
from civlog.domain.rulesets.golden_ages.state.attributes import SQUARES
from civlog.domain.rulesets.golden_ages.steps.movement import send_home
from civlog.domain.rulesets.golden_ages.world import World


def tile_size(era: int) -> int:
    return 3 if era == 1 else 2


class DrawTile(Step[World], frozen=True):
    name = "draw-tile"
    seat: int

    def run(self, game: World) -> None:
        tile = game.draw(names.deck(names.tile_kind(tile_size(game.era))), names.DRAWN_TILE)
        game.tell("{who} draws {tile}", who=game.player(self.seat), tile=game.face(tile))
        game.then(PlaceTile(self.seat))


class PlaceTile(Question[World], frozen=True):
    name = "place-tile"

    def is_needed(self, game: World) -> bool:
        return len(game.placements) > 1

    def run(self, game: World) -> None:
        if game.placements:
            self.on_place(game, *game.placements[0])
        else:
            game.move(game.pieces_in(names.DRAWN_TILE)[0], names.OUT)
            game.tell("The map has no room for it, so it leaves the game")

    def options(self, game: World) -> Menu:
        return Menu.of(("place", *placement) for placement in game.placements)

    def why_not(self, game: World, action: Action) -> str | None:
        if action[0] != "place":
            return None
        tile, squares = game.box.tiles[game.faces(names.DRAWN_TILE)[0]], action[1:]
        if len(squares) != len(tile) or not all(square in XY for square in squares):
            example = " ".join(game.placements[0])
            return f"name {len(tile)} squares from a1 to j6, as in: place {example}"
        if squares not in (footprints := turns_by_footprint(len(tile))):
            rule = "the tile may be turned, but not mirrored or split"
            for order in filter(footprints.__contains__, permutations(squares)):
                return f"{rule}; on those squares, A, B and C would be {', '.join(order)}"
            return rule
        if taken := [square for square in squares if square in game.land.edges]:
            return f"tiles don't overlap, and one covers {taken[0]}"
        if not game.land.touches(squares):
            return "a tile must share an edge with one on the map"
        new, old = game.land.clashes(tile, squares)[0]
        if game.land.clashes(tile, game.placements[0]):
            return "no placement matches, so it must be one with the fewest mismatched edges"
        return f"land must face land and sea must face sea, but {new} and {old} would differ"

    def on_place(self, game: World, *squares: str) -> None:
        tile = game.pieces_in(names.DRAWN_TILE)[0]
        game.lay_tile(tile, squares)
        game.tell(
            "{who} lays {tile} on {squares}",
            who=game.player(self.seat),
            tile=game.face(tile),
            squares=", ".join(squares),
        )
        for square in squares:
            for colonist in game.pieces_on(square, "colonist"):
                send_home(game, colonist)
        game.then(SettleCapital.on(self.seat, squares))


class SettleCapital(Question[World], frozen=True):
    name = "settle-capital"
    squares: str
    """The squares of the tile just laid, stored as the tile's attribute is."""

    @classmethod
    def on(cls, seat: int, squares: Placement) -> "SettleCapital":
        return cls(seat, str(SQUARES.type.encode(squares)))

    @property
    def placement(self) -> Placement:
        return SQUARES.type.read(self.squares)

    def options(self, game: World) -> Menu:
        menu = Menu().add_each(("capital",), self.placement)
        return menu.add("stay") if game.player(self.seat).capital in XY else menu

    def why_not(self, game: World, action: Action) -> str | None:
        if action[0] == "capital" or action == ("stay",):
            return f"the capital goes on the tile just laid: {', '.join(self.placement)}"
        return None

    def on_capital(self, game: World, square: str) -> None:
        player = game.player(self.seat)
        for piece in (*player.colonists_in(player.capital), player.capital_piece):
            game.move(piece, square)
        game.tell("{who} settles its capital on {square}", who=player, square=square)

    def on_stay(self, game: World) -> None:
        player = game.player(self.seat)
        game.tell("{who} leaves its capital on {square}", who=player, square=player.capital)
