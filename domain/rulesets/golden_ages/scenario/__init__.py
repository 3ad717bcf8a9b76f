"""A position in this game's terms. Each module reads and writes one part of it."""

from collections.abc import Mapping, Sequence
from typing import Any

from civlog.domain.documents.entry import Entry
from civlog.domain.errors import InvalidInput
from civlog.domain.rulesets.golden_ages.scenario import board, holdings, market, turn
from civlog.domain.rulesets.golden_ages.scenario.clock import read_clock
from civlog.domain.rulesets.golden_ages.scenario.dealer import Dealer
from civlog.domain.rulesets.golden_ages.steps.setup import open_box
from civlog.domain.rulesets.golden_ages.world import World


def read_position(game: World, position: Entry, options: Mapping[str, str]) -> None:
    """Whatever is named is placed before anything is drawn in its stead."""
    position.only("era", "phase", "first_player", "to_move", "first_golden_age", *_TABLES)
    open_box(game, options)
    position["seat"].named([str(seat) for seat in game.seats], "seat")
    keys = (*holdings.KEYS, *board.SEAT_KEYS)
    seats = {player: position["seat"][player.seat].only(*keys) for player in game.players}
    dealer = Dealer(game, read_clock(game, position))

    board.read_map(dealer, position["map"])
    for player, entry in seats.items():
        holdings.read_holdings(dealer, player, entry)
        board.read_capital(player, entry["capital"])
    for player, entry in seats.items():
        board.read_cities(player, entry["cities"])
        board.read_colonists(player, entry["colonists"])
    market.read_market(dealer, position["market"])
    for player, entry in seats.items():
        holdings.draw_the_rest(dealer, player, entry)
    market.draw_the_rest(dealer, position["market"])
    turn.schedule(dealer, position, seats)


_TABLES = ("map", "seat", "market")


def write_position(game: World) -> dict[str, Any]:
    seats = {
        str(player.seat): _filled(holdings.write_holdings(player) | board.write_seat(player))
        for player in game.players
    }
    tables = _filled(board.write_map(game)), seats, market.write_market(game)
    return _filled(turn.write_turn(game)) | dict(zip(_TABLES, tables, strict=True))


def _filled(values: dict[str, Any]) -> dict[str, Any]:
    """A seat's gold is the one value whose default isn't nothing."""
    return {key: value for key, value in values.items() if value or key == "gold"}


def check_resumed(game: World, untold: Sequence[str]) -> None:
    """This game's terms describe every piece, so `[resume]` has only steps to add."""
    if untold:
        raise InvalidInput(f"no play leaves {untold[0]} like that in {game.table.where[untold[0]]}")
    turn.check_agenda(game)
