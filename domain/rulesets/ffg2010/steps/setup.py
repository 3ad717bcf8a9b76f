"""Laying out the box, and each seat's first choices."""

from collections.abc import Mapping

from civlog.domain.actions import Action, Menu
from civlog.domain.agenda import Question, Step
from civlog.domain.rulesets.ffg2010 import event_kinds
from civlog.domain.rulesets.ffg2010.board.grid import (
    Limit,
    Square,
    Squares,
    block,
    broken_limit,
    surrounded,
    within,
)
from civlog.domain.rulesets.ffg2010.box import event_back, title
from civlog.domain.rulesets.ffg2010.options import apply_options, first_player, nations
from civlog.domain.rulesets.ffg2010.player import Player
from civlog.domain.rulesets.ffg2010.state import zones
from civlog.domain.rulesets.ffg2010.state.attributes import WALLED
from civlog.domain.rulesets.ffg2010.steps.cities.structures import (
    place_structure,
    refill_wonders,
    structure_limits,
)
from civlog.domain.rulesets.ffg2010.steps.turn import BeginTurn
from civlog.domain.rulesets.ffg2010.world import World
from civlog.domain.text import listed
from civlog.domain.trading.offers import keep_terms_private


def set_up(game: World, options: Mapping[str, str]) -> None:
    open_box(game, options)
    for seat, nation in zip(game.seats, nations(game, options), strict=True):
        seat_nation(game.player(seat), nation)
        _draw_starting_cards(game.player(seat))
    refill_wonders(game)
    game.first_player = first_player(game, options)
    game.tell("{who} is the first player", who=game.player(game.first_player))
    for seat in game.turn_order():
        armies = 1 + game.player(seat).nation.armies
        game.then(PlaceCapital(seat), PlaceBonus(seat), Deploy(seat, armies, 1), SetDial(seat))
    game.then(BeginTurn())


def open_box(game: World, options: Mapping[str, str]) -> None:
    """All that belongs to no seat, with nothing drawn."""
    apply_options(game, options)
    game.turn = 0
    game.phase = "set-up"
    _lay_out_market(game)
    _lay_out_decks(game)


def _copies(game: World, kind: str, face: str, count: int, zone: str, *, covered: bool) -> None:
    name = f"{kind}-{face}" if kind in game.box.tokens else face
    for copy in range(1, count + 1):
        game.create(f"{name}.{copy}", kind, face, zone, covered=covered)


def _lay_out_market(game: World) -> None:
    for zone in (zones.WONDER_MARKET, zones.FRONTS, *map(zones.fallen, ("attacker", "defender"))):
        game.open_zone(zone)
    game.open_zone(zones.IN_PLAY)
    keep_terms_private(game)
    for resource in game.box.resources:
        _copies(game, "resource", resource, len(game.seats), zones.MARKET, covered=False)
    for name, building in game.box.buildings.items():
        _copies(game, "building", name, building.stock, zones.STOCK, covered=False)


def _lay_out_decks(game: World) -> None:
    box = game.box
    for name, unit in box.units.items():
        game.open_zone(zones.discards(name))
        for strength, count in unit.cards.items():
            _copies(game, "unit", f"{name}-{strength}", count, zones.deck(name), covered=True)
    for level in range(1, len(box.track.bands) + 1):
        game.open_zone(zones.discards(f"event-{level}"))
    for face, event in box.events.items():
        kind = event_back(face)
        _copies(game, kind, face, event.copies, zones.deck(kind), covered=True)
    for kind, mix in box.tokens.items():
        for face, count in mix.items():
            _copies(game, kind, face, count, zones.deck(kind), covered=True)
    for name, person in box.people.items():
        _copies(game, "person", name, person.copies, zones.deck("person"), covered=True)
    for name, wonder in box.wonders.items():
        game.create(name, "wonder", name, zones.deck(f"wonder-{wonder.age}"), covered=True)
    for name in box.tiles:
        if name not in box.nations:
            game.create(name, "tile", name, zones.deck("tile"), covered=True)


def seat_nation(player: Player, name: str) -> None:
    game, seat, names = player.game, player.seat, player.names
    basics, nation = game.box.basics, game.box.nations[name]
    for zone in (names.forces, names.battle_hand, names.events, names.tokens):
        game.open_zone(zone, (seat,))
    game.open_zone(names.reserve)
    game.keep_private(Player.research.names[seat], (seat,))
    player.nation_name = name
    player.government_name = nation.government
    player.trade = player.culture = player.track = 0
    game.tell("Seat {seat} leads {who}", seat=seat, who=player)

    corner, turned = game.layout.homes[seat - 1]
    game.create(name, "tile", name, zones.slot(corner), turned=turned)
    for kind, face, count in (
        ("city", "capital", 1),
        ("city", "city", basics.city_markers - 1),
        ("figure", "army", basics.armies + nation.armies),
        ("figure", "scout", basics.scouts),
    ):
        for copy in range(1, count + 1):
            game.create(f"{face}-{seat}.{copy}", kind, face, names.supply, seat=seat)
    for tech in game.box.techs:
        zone = names.pyramid if tech == nation.tech else names.unlearned
        game.create(f"{tech}-{seat}", "tech", tech, zone)


def _draw_starting_cards(player: Player) -> None:
    game, names, nation = player.game, player.names, player.nation
    for unit in (*(n for n, unit in game.box.units.items() if unit.basic), *nation.units):
        game.draw_from(unit, names.forces)
    for deck in ["person"] * nation.great_people + ["wonder-1"] * nation.wonders:
        bonus = game.draw_from(deck, names.reserve)
        game.tell("{who} starts with the {bonus}", who=player, bonus=title(game.face(bonus)))


class PlaceCapital(Question[World], frozen=True):
    name = "place-capital"

    def options(self, game: World) -> Menu:
        home = block(game.layout.homes[self.seat - 1][0])
        return Menu().add_each(("capital",), Squares(surrounded(home) & game.land.dry))

    def why_not(self, game: World, action: Action) -> str | None:
        middle = listed(option[1] for option in self.options(game))
        return f"first place the capital on a middle square of the home tile: {middle}"

    def on_capital(self, game: World, square: Square) -> None:
        player = game.player(self.seat)
        marker = game.take(player.names.supply, "capital")
        game.move(marker, square)
        if player.nation.walls:
            WALLED.set(game, marker, True)
        game.tell("{who} places its capital on {square}", who=player, square=square)


class PlaceBonus(Question[World], frozen=True):
    """A great person or wonder that a nation starts with."""

    name = "place-bonus"

    def is_needed(self, game: World) -> bool:
        return bool(game.pieces_in(zones.OF_SEAT[self.seat].reserve))

    def options(self, game: World) -> Menu:
        player, menu = game.player(self.seat), Menu()
        for face in game.faces_in(player.names.reserve):
            sites = within(structure_limits(player, player.cities[0], face))
            menu.add_each(("place", face), Squares(sites))
        return menu

    def why_not(self, game: World, action: Action) -> str | None:
        player = game.player(self.seat)
        match action:
            case ("place", face, square) if game.find(player.names.reserve, face):
                return broken_limit(structure_limits(player, player.cities[0], face), square)
        return None

    def on_place(self, game: World, face: str, square: Square) -> str:
        player = game.player(self.seat)
        game.tell(
            "{who} places the {what} on {square}", who=player, what=title(face), square=square
        )
        place_structure(player, game.take(player.names.reserve, face), square)
        return event_kinds.BONUS_PLACED


class Deploy(Question[World], frozen=True):
    name = "deploy"
    armies: int
    scouts: int

    def is_needed(self, game: World) -> bool:
        return bool(self.armies or self.scouts)

    def _limits(self, game: World) -> list[Limit]:
        player = game.player(self.seat)
        return [
            (player.outskirts, "figures start in the capital's outskirts"),
            (game.land.dry, "figures start on land"),
            (~player.no_room_for(1), "that would break the stacking limit"),
        ]

    def options(self, game: World) -> Menu:
        menu, sites = Menu(), Squares(within(self._limits(game)))
        for figure, left in (("army", self.armies), ("scout", self.scouts)):
            if left:
                menu.add_each(("deploy", figure), sites)
        return menu

    def why_not(self, game: World, action: Action) -> str | None:
        match action:
            case ("deploy", "army", _) if not self.armies:
                return "there is no army left to place"
            case ("deploy", "scout", _) if not self.scouts:
                return "there is no scout left to place"
            case ("deploy", _, square):
                return broken_limit(self._limits(game), square)
        return None

    def on_deploy(self, game: World, figure: str, square: Square) -> None:
        player = game.player(self.seat)
        game.move(game.take(player.names.supply, figure), square)
        game.tell("{who} places its {figure} on {square}", who=player, figure=figure, square=square)
        armies, scouts = self.armies - (figure == "army"), self.scouts - (figure == "scout")
        game.then(Deploy(self.seat, armies, scouts))


class SetDial(Step[World], frozen=True):
    name = "set-dial"
    seat: int

    def run(self, game: World) -> None:
        player = game.player(self.seat)
        player.trade = player.icons_of(player.cities[0]).trade
        game.tell("{who} starts with {trade} trade", who=player, trade=player.trade)
