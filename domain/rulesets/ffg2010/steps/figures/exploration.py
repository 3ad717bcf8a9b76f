"""Steps 42 and 43: turning a tile face up."""

from civlog.domain.rulesets.ffg2010.board.grid import XY, Square, contains
from civlog.domain.rulesets.ffg2010.board.land import laid_tile, neutral_slots
from civlog.domain.rulesets.ffg2010.player import Player
from civlog.domain.rulesets.ffg2010.state import zones
from civlog.domain.rulesets.ffg2010.state.attributes import TURNED

# The arrow starts out pointing north, and must point the way the explorer looks.
_QUARTER_TURNS = {(0, -1): 0, (1, 0): 1, (0, 1): 2, (-1, 0): 3}


def explore(player: Player, explorer: Square, target: Square) -> None:
    """Which tile lies face down is only decided now, so that it can't leak earlier."""
    game = player.game
    corner = next(
        c for c, members in neutral_slots(game.layout).items() if contains(members, target)
    )
    (x, y), (target_x, target_y) = XY[explorer], XY[target]
    turned = _QUARTER_TURNS[target_x - x, target_y - y]
    tile = game.draw_from("tile", zones.slot(corner))
    game.reveal(tile)
    TURNED.set(game, tile, turned)
    face = game.face(tile)
    game.tell(
        "{who} explores from {square} and finds {tile}", who=player, square=explorer, tile=face
    )
    for square, token in laid_tile(game.box, face, corner, turned).tokens.items():
        game.draw_from(token, square)
        game.tell("There is a {token} on {square}", token=token, square=square)
