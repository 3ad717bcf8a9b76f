"""A position in this game's terms. Each module reads and writes one part of it."""

from collections.abc import Mapping
from typing import Any

from civlog.domain.documents.entry import Entry
from civlog.domain.rulesets.ffg2010.scenario import (
    battle,
    cities,
    figures,
    hands,
    market,
    sheets,
    tiles,
    turn,
)
from civlog.domain.rulesets.ffg2010.scenario.pieces import Dealer, filled
from civlog.domain.rulesets.ffg2010.scenario.resumed import check_resumed
from civlog.domain.rulesets.ffg2010.steps.setup import open_box
from civlog.domain.rulesets.ffg2010.world import World

__all__ = ["check_resumed", "read_position", "write_position"]

_SEAT_KEYS = (*sheets.KEYS, *cities.KEYS, *figures.KEYS, *hands.KEYS, *turn.SEAT_KEYS)


def read_position(game: World, position: Entry, options: Mapping[str, str]) -> None:
    """In an order that lets each part be checked against those before it."""
    position.only(*turn.KEYS, "map", "seat", "market", "battle")
    open_box(game, options)
    position["seat"].named([str(seat) for seat in game.seats], "seat")
    seats = {game.player(seat): position["seat"][seat].only(*_SEAT_KEYS) for seat in game.seats}
    dealer = Dealer(game)

    sheets.read_nations(game, seats, options)
    now = turn.read_clock(game, position, options)
    tiles.read_map(dealer, position["map"])
    for player, entry in seats.items():
        sheets.read_sheet(player, entry)
        cities.read_cities(dealer, player, entry, now)
    for player, entry in seats.items():
        cities.read_structures(dealer, player, entry)
        figures.read_figures(dealer, player, entry, now)
        hands.read_hands(dealer, player, entry, now)
    market.read_market(dealer, position["market"])
    battle.read_forces(dealer, position["battle"], now)
    figures.return_to_supply(game)
    dealer.draw_the_rest()
    for player, entry in seats.items():
        sheets.check_not_won(player, entry)
    battle.begin(game, position["battle"])
    turn.schedule(game, position, seats, now)


def write_position(game: World) -> dict[str, Any]:
    seats = {
        str(player.seat): filled(
            sheets.write_sheet(player)
            | cities.write_cities(player)
            | figures.write_figures(player)
            | hands.write_hands(player)
            | turn.write_seat(player)
        )
        for player in map(game.player, game.seats)
    }
    return turn.write_clock(game) | filled(
        {
            "map": tiles.write_map(game),
            "seat": seats,
            "market": market.write_market(game),
            "battle": battle.write_battle(game),
        }
    )
