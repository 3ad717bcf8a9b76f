"""Which figures have yet to move, and the group that moved last."""

from typing import Final

from civlog.domain.rulesets.ffg2010.grid import BIT, Square
from civlog.domain.rulesets.ffg2010.player import Player
from civlog.domain.rulesets.ffg2010.world import World

# The figures that moved last, and the movement that they have left.
GROUP: Final = "moving/figures"
POINTS: Final = "moving/points"


def unmoved(player: Player) -> dict[Square, list[str]]:
    pieces, turn = player.game.table.pieces, player.game.turn
    return {
        square: fresh
        for square, stack in player.stacks.items()
        if (fresh := [figure for figure in stack if pieces[figure].attrs.get("moved") != turn])
    }


def has_unmoved(player: Player) -> bool:
    pieces, turn = player.game.table.pieces, player.game.turn
    for stack in player.stacks.values():
        for figure in stack:
            if pieces[figure].attrs.get("moved") != turn:
                return True
    return False


def moving_group(game: World) -> tuple[Square, list[str]]:
    """Where the group that moved last stands, less any figures that have fallen."""
    where = game.table.where
    group = [figure for figure in game.word(GROUP).split() if where[figure] in BIT]
    return where[group[0]] if group else "", group


def points_left(game: World) -> int:
    points = game.number(POINTS)
    return points if points and moving_group(game)[1] else 0
