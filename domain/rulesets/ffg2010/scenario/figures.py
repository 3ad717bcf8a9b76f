"""A seat's armies and scouts."""

from typing import Any, Final

from civlog.domain.documents.entry import Entry
from civlog.domain.rulesets.ffg2010.board.grid import Limit, area
from civlog.domain.rulesets.ffg2010.box import Power
from civlog.domain.rulesets.ffg2010.player import Player
from civlog.domain.rulesets.ffg2010.scenario.pieces import (
    Dealer,
    check_site,
    read_square,
    write_marks,
)
from civlog.domain.rulesets.ffg2010.scenario.tiles import on_the_map
from civlog.domain.rulesets.ffg2010.scenario.turn import Now
from civlog.domain.rulesets.ffg2010.state import zones
from civlog.domain.rulesets.ffg2010.state.attributes import MOVED, OWNER
from civlog.domain.rulesets.ffg2010.world import World

_FIGURES: Final = {"armies": "army", "scouts": "scout"}
KEYS: Final = tuple(_FIGURES)
_SUPPLY: Final = "supply"
_SET_ASIDE: Final = "set-aside"
"""Keeps the figures that a file puts in the supply from being taken again."""


def read_figures(dealer: Dealer, player: Player, sheet: Entry, now: Now) -> None:
    game, supply = player.game, player.names.supply
    for key, face in _FIGURES.items():
        for entry in sheet[key].each():
            head, marks = entry.marked("moved [TURN]", "moving")
            if head.given and head.text() == _SUPPLY:
                place = _SET_ASIDE
            else:
                place = read_square(head)
                check_site(entry, place, _limits(dealer, player, now))
            figure = dealer.take(entry, supply, face, place)
            dealer.stamp(figure, marks, MOVED)
            if "moving" in marks:
                if (now.phase, now.seat) != ("movement", player.seat):
                    raise entry.refusal("only the seat to move, in movement, has a moving group")
                join_group(game, entry, figure)


def join_group(game: World, entry: Entry, figure: str) -> None:
    """A figure that has fallen since is still counted in its group."""
    group, where = [*game.last_group, figure], game.table.where
    if len({where[member] for member in group} - {_SET_ASIDE}) > 1:
        raise entry.refusal("the moving group is all in one place")
    if where[figure] != _SET_ASIDE:
        MOVED.mark(game, figure)
    game.last_group = tuple(sorted(group, key=game.face))


def return_to_supply(game: World) -> None:
    for figure in game.pieces_in(_SET_ASIDE):
        game.move(figure, game.player(OWNER.of(game, figure)).names.supply)


def _limits(dealer: Dealer, player: Player, now: Now) -> list[Limit]:
    game = player.game
    # A group that may only cross water can pause there, or be held there.
    afloat = game.land.revealed if player.can(Power.CROSS_WATER) else game.land.dry
    # Figures step off a city's centre just after it is founded.
    founding = (now.phase, now.seat) == ("start-of-turn", player.seat)
    new_cities = area(city.square for city in player.cities if founding and not city.capital)
    return [
        on_the_map(game),
        (afloat, "figures can't enter water without a tech such as Navigation"),
        (~game.centres | new_cities, "no figure stands on a city's centre"),
        (~dealer.tokens, "no figure stands on a hut or village"),
        (~player.enemies, "another seat's figures are there; attackers go under [battle]"),
        (~player.no_room_for(1), f"{player}'s stacking limit is {player.science.stacking}"),
    ]


def write_figures(player: Player) -> dict[str, Any]:
    """A figure in the supply is written only if it still bears a mark."""
    game, group = player.game, player.game.last_group
    written: dict[str, list[str]] = {key: [] for key in _FIGURES}
    for key, face in _FIGURES.items():
        for figure in game.table.kinds["figure"]:
            place = game.table.where[figure]
            own = OWNER.of(game, figure) == player.seat and game.face(figure) == face
            if own and place != zones.ATTACKERS:
                marks = write_marks(game, figure)
                if figure in group:
                    marks = [*(mark for mark in marks if mark != "moved"), "moving"]
                if place != player.names.supply:
                    written[key].append(" ".join([place, *marks]))
                elif marks:
                    written[key].append(" ".join([_SUPPLY, *marks]))
    return written
