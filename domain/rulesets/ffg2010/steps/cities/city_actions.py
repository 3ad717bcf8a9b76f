"""Step 14: which cities have yet to act this turn, and the production that cards add."""

from typing import Final

from civlog.domain.rulesets.ffg2010.board.grid import Square
from civlog.domain.rulesets.ffg2010.player import Player
from civlog.domain.rulesets.ffg2010.world import World

SECOND_ACTIONS: Final = "second-actions"


def actions_taken(player: Player, city: Square) -> int:
    return player.acted.count(city)


def idle_cities(player: Player) -> list[Square]:
    acted = player.acted
    allowed = 2 if SECOND_ACTIONS in player.used else 1
    capital_acts = player.government.capital_acts
    return [
        city.square
        for city in player.cities
        if acted.count(city.square) < allowed and (capital_acts or not city.capital)
    ]


def spend_action(player: Player, city: Square) -> None:
    player.acted += (city,)


def budget(game: World, city: Square) -> int:
    """What the city's next action can spend before any trade."""
    own = game.player(game.cities[city].seat).production_of(game.cities[city])
    return own + game.boost[city]
