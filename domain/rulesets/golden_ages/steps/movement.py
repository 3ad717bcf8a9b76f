"""Action 1, the explorer, and the move that a soldier shares with it."""

from typing import Final

from civlog.domain.rulesets.golden_ages.board.grid import XY, Square, crosses_seam, distance
from civlog.domain.rulesets.golden_ages.player import Player
from civlog.domain.rulesets.golden_ages.state import names
from civlog.domain.rulesets.golden_ages.state.attributes import OWNER
from civlog.domain.rulesets.golden_ages.steps.founding import FoundCity, takings
from civlog.domain.rulesets.golden_ages.world import World

NO_SUCH_SQUARE: Final = "squares go from a1 to j6"


def earnings(player: Player, start: Square, end: Square) -> list[tuple[int, str]]:
    """The gold that a move would pay, and what for."""
    if start == end:
        return []
    powers, paid = player.powers, takings(player, end)
    if powers.seam_gold and crosses_seam(start, end):
        paid.append((powers.seam_gold, "crossing the map's rim"))
    if powers.contact_gold and any(r.holds(end) or r.capital == end for r in player.rivals):
        paid.append((powers.contact_gold, "meeting a rival"))
    return paid


def move(player: Player, start: Square, end: Square) -> str:
    """Returns the colonist."""
    colonist = player.colonist(start)
    if start != end:
        paid = earnings(player, start, end)
        player.game.move(colonist, end)
        player.game.tell("{who} moves from {start} to {end}", who=player, start=start, end=end)
        for gold, reason in paid:
            player.earn(gold, reason)
    return colonist


def explore(player: Player, start: Square, end: Square) -> None:
    if start == end:
        player.game.tell("{who} explores {square} without moving", who=player, square=end)
    colonist = move(player, start, end)
    if not player.powers.tireless:
        player.game.flip(colonist, names.LYING)
    player.game.then(FoundCity(player.seat, end))


def send_home(game: World, colonist: str) -> None:
    """Standing or lying, as it was."""
    owner, square = game.player(OWNER.of(game, colonist)), game.table.where[colonist]
    game.move(colonist, owner.capital)
    game.tell("{who} takes a colonist from {square} back to its capital", who=owner, square=square)


def why_no_colonist(player: Player, square: Square) -> str | None:
    standing = player.colonist_squares(names.STANDING)
    if not standing:
        return f"this needs a standing colonist, and seat {player.seat} has none"
    if square not in standing:
        where = ", ".join(dict.fromkeys(standing))
        return f"this needs a standing colonist, and seat {player.seat}'s are on {where}"
    return None


def why_no_move(player: Player, start: Square, end: Square) -> str | None:
    if start not in XY or end not in XY:
        return NO_SUCH_SQUARE
    steps, reach = distance(start, end), player.powers.range
    too_far = f"{end} is {steps} steps from {start}, and seat {player.seat}'s range is {reach}"
    return why_no_colonist(player, start) or (too_far if steps > reach else None)
