"""A seat's cities, and the buildings, wonders and great people in their outskirts."""

from typing import Any, Final

from civlog.domain.documents.entry import Entry
from civlog.domain.rulesets.ffg2010.board.grid import (
    Limit,
    Square,
    area,
    block,
    contains,
    grown,
    squares,
    surrounded,
)
from civlog.domain.rulesets.ffg2010.box import Marvel
from civlog.domain.rulesets.ffg2010.player import Player
from civlog.domain.rulesets.ffg2010.scenario import pieces
from civlog.domain.rulesets.ffg2010.scenario.pieces import (
    Dealer,
    check_site,
    plain_words,
    read_square,
    split_square,
    write_marks,
    write_piece,
)
from civlog.domain.rulesets.ffg2010.scenario.tiles import on_the_map
from civlog.domain.rulesets.ffg2010.scenario.turn import Now
from civlog.domain.rulesets.ffg2010.state import zones
from civlog.domain.rulesets.ffg2010.state.attributes import COINS, GATHERS, OBSOLETE, PLACED, WALLED

_STRUCTURES: Final = {"buildings": "building", "wonders": "wonder", "great_people": "person"}
KEYS: Final = ("capital", "cities", *_STRUCTURES)


def read_cities(dealer: Dealer, player: Player, sheet: Entry, now: Now) -> None:
    game, capital = player.game, sheet["capital"]
    middle = surrounded(block(game.layout.homes[player.seat - 1][0])) & game.land.dry
    if not capital.given and not now.is_setting_up(player):
        capital = capital.holding(squares(middle)[0] + " walls" * player.nation.walls)
    if capital.given:
        rule = f"the capital stands on land in the middle of its home: {', '.join(squares(middle))}"
        _found(dealer, player, capital, "capital", [(middle, rule)])
    for entry in sheet["cities"].each():
        if now.phase == "set-up":
            raise entry.refusal("no city is founded during the set-up")
        if len(player.cities) == player.science.cities:
            raise entry.refusal(f"{player}'s techs allow {player.science.cities} cities in all")
        limits = [
            on_the_map(game),
            (game.land.dry, "a city needs land"),
            (surrounded(game.land.revealed), "a city needs eight face-up squares around it"),
            (~grown(dealer.tokens), "a city can't be next to a hut or village"),
        ]
        _found(dealer, player, entry, "city", limits)


def _found(dealer: Dealer, player: Player, entry: Entry, face: str, limits: list[Limit]) -> None:
    game = player.game
    head, marks = entry.marked("walls", "gathers SQUARES")
    square = read_square(head)
    apart = ~grown(grown(game.centres)), "its outskirts would overlap another city's"
    check_site(entry, square, [*limits, apart])
    marker = dealer.take(entry, player.names.supply, face, square)
    WALLED.set(game, marker, "walls" in marks)
    sent: list[Square] = []
    for word in plain_words(marks["gathers"]) if "gathers" in marks else ():
        others = [s for city in game.cities.values() for s in GATHERS.of(game, city.marker)]
        once = ~area([*sent, *others]), "a square is sent to one city only"
        check_site(word, read_square(word), [on_the_map(game), once])
        sent.append(read_square(word))
    GATHERS.set(game, marker, tuple(sent))


def read_structures(dealer: Dealer, player: Player, sheet: Entry) -> None:
    for entry in sheet["buildings"].each():
        _build(dealer, player, entry)
    for entry in sheet["wonders"].each():
        _build_wonder(dealer, player, entry)
    for entry in sheet["great_people"].each():
        head, marks = entry.marked("placed [TURN]")
        name, square = split_square(head)
        source, face = (people := pieces.people(player.game))[name.name(people, "great person")]
        _check_plot(player, entry, square)
        person = dealer.take(entry, source, face, square)
        player.game.reveal(person)
        dealer.stamp(person, marks, PLACED)


def _check_plot(player: Player, entry: Entry, square: Square, terrain: str = "") -> None:
    game = player.game
    ground = game.land.of_terrain[terrain] if terrain else game.land.dry
    limits = [
        (player.outskirts, f"it must be in the outskirts of a city of {player}'s"),
        (~area(game.structures.at), "something else is built there"),
        (ground, f"it needs {terrain or 'land'}; {square} is {game.land.terrain.get(square)}"),
    ]
    check_site(entry, square, limits)


def _check_alone(player: Player, entry: Entry, square: Square, others: int, what: str) -> None:
    if any(contains(city.outskirts, square) and city.outskirts & others for city in player.cities):
        raise entry.refusal(f"a city has one {what}")


def _build(dealer: Dealer, player: Player, entry: Entry) -> None:
    game = player.game
    name, square = split_square(entry)
    face = name.name(game.box.buildings, "building")
    building = game.box.buildings[face]
    _check_plot(player, entry, square, building.terrain)
    if building.starred:
        _check_alone(player, entry, square, game.structures.starred, "starred building")
    game.flip(dealer.take(entry, zones.STOCK, game.box.basic_side(face), square), face)


def _build_wonder(dealer: Dealer, player: Player, entry: Entry) -> None:
    game = player.game
    head, marks = entry.marked("obsolete", "coins N")
    name, square = split_square(head)
    source, face = (wonders := pieces.wonders(game))[name.name(wonders, "wonder")]
    _check_plot(player, entry, square)
    _check_alone(player, entry, square, game.structures.wonders, "wonder")
    wonder = dealer.take(entry, source, face, square)
    game.reveal(wonder)
    OBSOLETE.set(game, wonder, "obsolete" in marks)
    if "coins" in marks:
        if game.box.wonders[face].effect != Marvel.COINS:
            raise entry.refusal("that wonder never holds coin tokens")
        COINS.set(game, wonder, marks["coins"].number())


def write_cities(player: Player) -> dict[str, Any]:
    game = player.game
    phrases = {c: " ".join([c.square, *write_marks(game, c.marker)]) for c in player.cities}
    return {
        "capital": next((phrase for city, phrase in phrases.items() if city.capital), ""),
        "cities": [phrase for city, phrase in phrases.items() if not city.capital],
    } | {
        key: [
            write_piece(game, piece)
            for square, piece in game.on_map(kind).items()
            if contains(player.outskirts, square)
        ]
        for key, kind in _STRUCTURES.items()
    }
