"""Whose turn it is in a position, and the steps that follow."""

from collections.abc import Mapping
from typing import Any, Final

from civlog.domain.agenda import Step
from civlog.domain.documents.entry import Entry
from civlog.domain.errors import InvalidInput
from civlog.domain.rulesets.golden_ages.board.grid import XY
from civlog.domain.rulesets.golden_ages.box import CENTRE_TILE, ERAS
from civlog.domain.rulesets.golden_ages.player import Player
from civlog.domain.rulesets.golden_ages.scenario.dealer import Dealer
from civlog.domain.rulesets.golden_ages.state import names
from civlog.domain.rulesets.golden_ages.steps import era
from civlog.domain.rulesets.golden_ages.steps.civilizations import ChooseCivilization
from civlog.domain.rulesets.golden_ages.steps.expansion import (
    DrawTile,
    PlaceTile,
    SettleCapital,
    tile_size,
)
from civlog.domain.rulesets.golden_ages.steps.golden_age import ChooseJudgement
from civlog.domain.rulesets.golden_ages.steps.turn import TakeTurn
from civlog.domain.rulesets.golden_ages.world import World
from civlog.domain.table import MAIN_LANE

_CLOSING: Final[dict[str, type[era.AfterCivilization | era.AfterExpansion | era.AfterTurn]]] = {
    names.ERA_SET_UP: era.AfterCivilization,
    names.EXPANSION: era.AfterExpansion,
    names.ACTIONS: era.AfterTurn,
}


def schedule(dealer: Dealer, position: Entry, seats: Mapping[Player, Entry]) -> None:
    game, clock, players = dealer.game, dealer.clock, len(dealer.game.seats)
    if clock.phase != names.ERA_SET_UP:
        leader = era.leader(game).seat
        if position["first_player"].number(1, players, default=leader) != leader:
            raise position["first_player"].refusal(f"the civilizations make seat {leader} first")
        game.first_player = leader
    order = [player.seat for player in game.in_turn_order()]
    seat = position["to_move"].number(1, players, default=order[0])
    _read_golden_ages(game, position)
    for key in ("drawn", "just_laid"):
        if position["map"][key].given and clock.phase != names.EXPANSION:
            raise position["map"][key].refusal("tiles are laid only in the phase of expansion")

    steps: list[Step[World]]
    if clock.phase == names.ERA_SET_UP:
        unsettled = order
        revealed = game.pieces_in(game.player(seat).names.revealed)
        steps = [ChooseCivilization(seat)] if revealed else []
    elif clock.phase == names.EXPANSION:
        unsettled = order[order.index(seat) :]
        steps = [_expansion_step(dealer, position["map"], seat)]
    else:
        unsettled = []
        steps = [_action_step(game, position, seat)]
    for player, entry in seats.items():
        has_settled = clock.era > 1 or player.seat not in unsettled
        if has_settled != (player.capital in XY):
            rule = "needs a capital by now" if has_settled else "has yet to place its capital"
            raise entry["capital"].refusal(f"seat {player.seat} {rule}")
    has_drawn = any(isinstance(step, PlaceTile | SettleCapital) for step in steps)
    _check_tiles_left(game, position["map"], len(unsettled) - has_drawn)

    if clock.begun:
        game.to_move = seat
        game.then(*steps, _CLOSING[clock.phase](seat))
    else:
        game.then(era.BeginEra(clock.era))


def _read_golden_ages(game: World, position: Entry) -> None:
    golden = [player.seat for player in game.in_turn_order() if player.in_golden_age]
    entry, judgement = position["first_golden_age"], position["market"]["judgement"]
    if golden or entry.given:
        first = entry.number(1, len(game.seats)) if entry.given else golden[0]
        if first not in golden:
            raise entry.refusal(f"seat {first} is not in a Golden Age")
        game.first_golden_age = first
    elif judgement.given:
        raise judgement.refusal("it is chosen only when a seat starts a Golden Age")


def _expansion_step(dealer: Dealer, table: Entry, seat: int) -> Step[World]:
    game, drawn, just_laid = dealer.game, table["drawn"], table["just_laid"]
    size = tile_size(game.era)
    if drawn.given and just_laid.given:
        raise drawn.refusal("a seat settles its capital before the next tile is drawn")
    if drawn.given:
        tiles = [name for name, squares in game.box.tiles.items() if len(squares) == size]
        dealer.place(drawn, drawn.name(tiles, f"tile of {size} squares"), names.DRAWN_TILE)
        return PlaceTile(seat)
    if just_laid.given:
        laid = {name: at for name, at in game.tiles() if name != CENTRE_TILE and len(at) == size}
        squares = laid[just_laid.name(laid, f"laid tile of {size} squares")]
        if any(game.pieces_in(square) for square in squares):
            raise just_laid.refusal("nothing is on a tile that was just laid")
        return SettleCapital.on(seat, squares)
    return DrawTile(seat)


def _action_step(game: World, position: Entry, seat: int) -> Step[World]:
    golden = [player.seat for player in game.players if player.in_golden_age]
    if golden and not game.pieces_in(names.CHOSEN_JUDGEMENT):
        if golden != [seat]:
            raise position["market"]["judgement"].refusal("the first Golden Age has chosen one")
        return ChooseJudgement(seat)
    if seat in golden:
        raise position["to_move"].refusal(f"seat {seat} is in a Golden Age, so it can't be to move")
    if golden and game.era == ERAS:
        waiting = game.after(seat)
        while waiting not in golden:
            waiting = game.after(waiting)
        if waiting != game.first_golden_age:
            raise position["to_move"].refusal(f"seat {waiting} has yet to take its last turn")
    return TakeTurn(seat)


def _check_tiles_left(game: World, table: Entry, this_era: int) -> None:
    needed = {2: (ERAS - game.era) * len(game.seats), 3: 0}
    needed[tile_size(game.era)] += this_era
    for size, count in needed.items():
        if len(game.pieces_in(names.deck(names.tile_kind(size)))) < count:
            raise table["tiles"].refusal(f"{count} tiles of {size} squares must be left to draw")


def write_turn(game: World) -> dict[str, Any]:
    return {
        "era": game.era,
        "phase": game.phase,
        "first_player": game.first_player,
        "to_move": game.to_move,
        "first_golden_age": game.first_golden_age,
    }


def check_agenda(game: World) -> None:
    seat = game.to_move
    closing = _CLOSING[game.phase](seat)
    last, *others = game.table.agenda.get(MAIN_LANE, ((),))
    if len(game.table.agenda) > 1 or last != closing.stored():
        raise InvalidInput(f"only the main lane is used, and it ends with {closing.name} {seat}")
    turning = (era.BeginEra.name, *(step.name for step in _CLOSING.values()))
    if any(step[0] in turning or step[1] != seat for step in others):
        raise InvalidInput(f"the steps before {closing.name} are part of seat {seat}'s turn")
