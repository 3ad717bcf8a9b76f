"""Step 14: which cities have yet to act this turn, and the production that cards add."""

from typing import Final

from civlog.domain.rulesets.ffg2010.grid import Square
from civlog.domain.rulesets.ffg2010.player import Player
from civlog.domain.rulesets.ffg2010.world import World

SECOND_ACTIONS: Final = "second-actions"


def actions_taken(player: Player, city: Square) -> int:
    return player.game.word(player.names.acted).split().count(city)


def idle_cities(player: Player) -> list[Square]:
    acted = player.game.word(player.names.acted).split()
    allowed = 2 if SECOND_ACTIONS in player.used else 1
    capital_acts = player.government.capital_acts
    return [
        city.square
        for city in player.cities
        if acted.count(city.square) < allowed and (capital_acts or not city.capital)
    ]


def spend_action(player: Player, city: Square) -> None:
    game = player.game
    game.set(player.names.acted, f"{game.word(player.names.acted)} {city}".lstrip())


def boost_counter(city: Square) -> str:
    return f"boost/{city}"


def boosters_counter(city: Square) -> str:
    """Names the techs behind a boost, which can be used again if the action is cancelled."""
    return f"boosted-by/{city}"


def budget(game: World, city: Square) -> int:
    """What the city's next action can spend before any trade."""
    own = game.player(game.cities[city].seat).production_of(game.cities[city])
    return own + game.number(boost_counter(city))
