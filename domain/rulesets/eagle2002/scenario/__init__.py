"""A position in this game's terms. Each module reads and writes one part of it."""

from collections.abc import Mapping, Sequence
from typing import Any

from civlog.domain.documents.entry import Entry
from civlog.domain.errors import InvalidInput
from civlog.domain.rulesets.eagle2002.scenario import agenda, cards, clock, land, units
from civlog.domain.rulesets.eagle2002.steps.setup import open_box
from civlog.domain.rulesets.eagle2002.world import SET_UP, World


def _filled(values: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value or type(value) is int}


def read_position(game: World, position: Entry, options: Mapping[str, str]) -> None:
    """In an order that lets each part be checked against those before it."""
    position.only(*clock.KEYS, *land.KEYS, "known", "seat")
    open_box(game, options)
    position["seat"].named([str(seat) for seat in game.seats], "seat")
    keys = ("gold", "settlements", "forces", *cards.SEAT_KEYS)
    seats = {seat: position["seat"][seat].only(*keys) for seat in game.seats}
    clock.read_clock(game, position)
    land.read_land(game, position, seats)
    cards.read_cards(game, position, seats)
    for seat, entry in seats.items():
        usual = game.box.basics.gold if game.phase == SET_UP else 0
        game.players[seat].gold += entry["gold"].number(default=usual)
        units.read_forces(game, seat, entry["forces"])
        holds = (
            game.players[seat].gold
            or game.forces(seat).stacks
            or seat in game.cards.owners.values()
        )
        if game.is_out(seat) and (holds or game.players[seat].improvements):
            raise entry.refusal(
                "in the advanced game a seat with no settlement is out, and has nothing"
            )
    clock.schedule(game, position)


def write_position(game: World) -> dict[str, Any]:
    seats = {
        str(seat): _filled(
            {"gold": game.players[seat].gold, "settlements": land.write_settlements(game, seat)}
            | cards.write_cards(game, seat)
            | {"forces": units.write_forces(game, seat)}
        )
        for seat in game.seats
    }
    parts = clock.write_clock(game) | cards.write_known(game) | land.write_markers(game)
    return _filled(parts | {"seat": seats})


def check_resumed(game: World, untold: Sequence[str]) -> None:
    """This game's terms describe every piece."""
    agenda.check_agenda(game)
    if untold:
        raise InvalidInput(f"no play leaves {untold[0]} like that")
    for seat in game.seats:
        units.check_stacks(game, seat)
