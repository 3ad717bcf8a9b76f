"""Creating every piece, and dealing."""

from collections.abc import Mapping

from civlog.domain.component_overrides import store_corrections
from civlog.domain.rulesets.golden_ages.board.grid import CENTRE_CORNERS, footprints
from civlog.domain.rulesets.golden_ages.box import CENTRE_TILE, ERAS
from civlog.domain.rulesets.golden_ages.corrections import CORRECTABLE
from civlog.domain.rulesets.golden_ages.player import Player
from civlog.domain.rulesets.golden_ages.state import names
from civlog.domain.rulesets.golden_ages.steps.era import BeginEra
from civlog.domain.rulesets.golden_ages.world import World


def set_up(game: World, options: Mapping[str, str]) -> None:
    open_box(game, options)
    lay_centre(game, game.roll("centre", 4) - 1)
    for player in game.players:
        for kind in (*map(names.civilization_kind, range(1, ERAS + 1)), names.FUTURE):
            game.draw(names.deck(kind), player.names.hand)
    for _ in range(game.box.basics.judgements):
        game.draw(names.deck(names.JUDGEMENT), names.JUDGEMENTS)
    game.then(BeginEra(1))


def open_box(game: World, options: Mapping[str, str]) -> None:
    """All that needs no luck."""
    store_corrections(game, options)
    game.box = CORRECTABLE.box_of(game.table)
    for zone in (names.MAP, names.DRAWN_TILE, names.BUILDINGS, names.OUT):
        game.open_zone(zone)
    game.open_zone(names.JUDGEMENTS)
    game.open_zone(names.CHOSEN_JUDGEMENT)
    _make_decks(game)
    for player in game.players:
        _equip(player)


def _make_decks(game: World) -> None:
    def add(piece: str, kind: str, face: str) -> None:
        game.create(piece, kind, face, names.deck(kind), covered=True)

    box = game.box
    for name, squares in box.tiles.items():
        add(name, names.tile_kind(len(squares)), name)
    for name, civilization in box.civilizations.items():
        add(name, names.civilization_kind(civilization.era), name)
    for name, building in box.buildings.items():
        for copy in (1, 2) if len(game.seats) >= building.mark else (1,):
            add(f"{name}.{copy}", names.building_kind(building.era), name)
    for name in box.judgements:
        add(f"judgement-{name}", names.JUDGEMENT, name)
    for name in box.futures:
        add(name, names.FUTURE, name)
    for points, copies in box.glory.items():
        for copy in range(1, copies + 1):
            add(f"glory-{points}.{copy}", names.GLORY, points)
    for name in box.wonders:
        game.create(name, "wonder", name, names.LATER_WONDERS)


def _equip(player: Player) -> None:
    game, own, seat = player.game, player.names, player.seat
    for zone in (own.revealed, own.civilization, own.buildings):
        game.open_zone(zone)
    for zone in (own.hand, own.glory, own.glory_drawn):
        game.open_zone(zone, (seat,))
    player.gold = game.box.basics.gold
    player.points = 0
    game.create(player.capital_piece, "capital", "capital", own.supply, seat=seat)
    for colonist in player.colonists:
        game.create(colonist, "colonist", names.STANDING, own.supply, seat=seat)
    for number in range(1, game.box.cubes + 1):
        zone = own.reserve if number <= game.box.basics.reserve else own.supply
        game.create(f"cube-{seat}.{number}", "cube", "cube", zone, seat=seat)


def lay_centre(game: World, turns: int) -> None:
    game.lay_tile(CENTRE_TILE, footprints(4)[CENTRE_CORNERS[turns], turns])
