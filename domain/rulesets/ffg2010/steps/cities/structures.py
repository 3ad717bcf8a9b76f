"""Steps 20 to 26 and 33: where buildings, wonders and great people go, and what they replace."""

from civlog.domain.rulesets.ffg2010.board.grid import ALL, Area, Limit, Square, squares
from civlog.domain.rulesets.ffg2010.box import title
from civlog.domain.rulesets.ffg2010.player import City, Player
from civlog.domain.rulesets.ffg2010.state import zones
from civlog.domain.rulesets.ffg2010.state.attributes import COINS, GATHERS, WALLED
from civlog.domain.rulesets.ffg2010.world import World

BLOCKADED = "enemy figures blockade that square"


def structure_limits(player: Player, city: City, face: str) -> list[Limit]:
    """For a building or wonder. A second of a limited sort can only go on top of the first."""
    game = player.game
    limits = [
        (city.outskirts, "it must go in the outskirts of the city that builds it"),
        (~player.enemies, BLOCKADED),
    ]
    building = game.box.buildings.get(face)
    if building and building.terrain:
        limits.append((game.land.of_terrain[building.terrain], "it needs " + building.terrain))
        return limits
    limits.append((game.land.dry, "it needs land"))
    if building:
        only = game.structures.starred & city.outskirts or ALL
        limits.append((only, "a city has one starred building, though it may build over it"))
    elif face in game.box.wonders:
        only = game.structures.wonders & city.outskirts or ALL
        limits.append((only, "a city has one wonder, though it may build over it"))
    return limits


def person_limits(player: Player) -> list[Limit]:
    return [
        (player.outskirts, "a great person goes in the outskirts of one of your cities"),
        (~player.enemies, BLOCKADED),
        (player.game.land.dry, "a great person needs land"),
    ]


def place_structure(player: Player, piece: str, square: Square) -> None:
    game = player.game
    if old := game.structures.at.get(square):
        if game.kind(old) == "person":
            game.move(old, player.names.reserve)
            game.tell("The {what} goes into reserve", what=title(game.face(old)))
        else:
            remove_structure(game, old)
    game.move(piece, square)


def remove_structure(game: World, piece: str) -> None:
    what = title(game.face(piece))
    if game.kind(piece) == "building":
        game.flip(piece, game.box.basic_side(game.face(piece)))
        game.move(piece, zones.STOCK)
        game.tell("The {what} goes back to the market", what=what)
    else:
        COINS.remove(game, piece)
        game.move(piece, zones.OUT_OF_GAME)
        game.tell("The {what} leaves the game", what=what)


def structures_in(game: World, members: Area) -> list[str]:
    at = game.structures.at
    return [at[square] for square in squares(members) if square in at]


def destroy_city(game: World, city: City) -> None:
    owner = game.player(city.seat)
    game.tell("{who}'s city on {square} is destroyed", who=owner, square=city.square)
    for structure in structures_in(game, city.outskirts):
        remove_structure(game, structure)
    WALLED.remove(game, city.marker)
    GATHERS.remove(game, city.marker)
    game.move(city.marker, owner.names.supply)


def refill_wonders(game: World) -> None:
    """The deck is ancient over medieval over modern."""
    for age in sorted({wonder.age for wonder in game.box.wonders.values()}):
        while game.can_draw(f"wonder-{age}"):
            if len(game.pieces_in(zones.WONDER_MARKET)) == game.box.basics.wonders_on_sale:
                return
            wonder = game.draw_from(f"wonder-{age}", zones.WONDER_MARKET)
            game.tell("The {wonder} goes on sale", wonder=title(game.face(wonder)))
