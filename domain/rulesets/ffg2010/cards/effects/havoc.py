"""Effects that spoil buildings, wonders, cities and the land."""

from collections.abc import Iterable
from itertools import combinations
from typing import ClassVar

from civlog.domain.actions import Action
from civlog.domain.rulesets.ffg2010.board.grid import Area, area, block, contains, squares
from civlog.domain.rulesets.ffg2010.box import title
from civlog.domain.rulesets.ffg2010.cards.effect import Effect
from civlog.domain.rulesets.ffg2010.state import zones
from civlog.domain.rulesets.ffg2010.state.attributes import OBSOLETE, WALLED
from civlog.domain.rulesets.ffg2010.steps.cities.structures import (
    destroy_city,
    refill_wonders,
    remove_structure,
)
from civlog.domain.rulesets.ffg2010.steps.combat.aftermath import send_home


class _AtSquares(Effect, frozen=True):
    def targets(self, *aim: str) -> Iterable[int | None]:
        return map(self.game.owner_of, aim)


class Destroy(_AtSquares, frozen=True):
    """Walls are a building, which stands on the city's centre."""

    name = "destroy"
    rule = "name up to {amount} of the squares of rivals' buildings or walls, {range}"
    ordered_words = 0

    def aims(self) -> Iterable[Action]:
        game, theirs = self.game, 0
        buildings = area(game.on_map("building"))
        for city in game.cities.values():
            if city.seat != self.player.seat:
                walls = area([city.square] if city.walled else [])
                theirs |= city.outskirts & buildings | walls
        sites = sorted(squares(theirs & self.reach))
        for count in range(1, self.ability.amount + 1):
            yield from combinations(sites, count)

    def apply(self, *aim: str) -> None:
        game = self.game
        for square in aim:
            if city := game.cities.get(square):
                WALLED.remove(game, city.marker)
                game.tell("The walls of {city} are destroyed", city=square)
            else:
                remove_structure(game, game.structures.at[square])


class Obsolete(Effect, frozen=True):
    name = "obsolete"
    rule = "name a wonder of age {amount} or less, a rival's or one on sale"

    def aims(self) -> Iterable[Action]:
        game = self.game
        built = [
            piece
            for square, piece in game.on_map("wonder").items()
            if game.owner_of(square) != self.player.seat and not OBSOLETE.of(game, piece)
        ]
        faces = sorted(map(game.face, (*built, *game.pieces_in(zones.WONDER_MARKET))))
        return [(face,) for face in faces if game.box.wonders[face].age <= self.ability.amount]

    def apply(self, *aim: str) -> None:
        game, (face,) = self.game, aim
        game.tell("The {wonder} becomes obsolete", wonder=title(face))
        if on_sale := game.find(zones.WONDER_MARKET, face):
            remove_structure(game, on_sale)
            refill_wonders(game)
        else:
            piece = next(p for p in game.on_map("wonder").values() if game.face(p) == face)
            OBSOLETE.set(game, piece, True)


class WipeOut(_AtSquares, frozen=True):
    name = "wipe-out"
    rule = "in movement, name a rival's city other than a capital"

    def aims(self) -> Iterable[Action]:
        cities = [city for rival in self.rivals for city in rival.cities]
        return [(city.square,) for city in cities if not city.capital]

    def apply(self, *aim: str) -> None:
        game, city = self.game, self.game.cities[aim[0]]
        destroy_city(game, city)
        for owner in map(game.player, game.seats):
            for square, stack in owner.stacks.items():
                if contains(city.outskirts, square):
                    send_home(owner, stack)


class _Blight(_AtSquares, frozen=True):
    becomes: ClassVar[str]

    def prone(self) -> Area:
        raise NotImplementedError

    def aims(self) -> Iterable[Action]:
        game = self.game
        built = area(game.on_map("building")) | game.structures.wonders | game.centres
        return [(square,) for square in squares(self.prone() & ~built)]

    def apply(self, *aim: str) -> None:
        game, (square,) = self.game, aim
        corner = next(corner for corner in game.corners if contains(block(corner), square))
        game.set_attribute(game.pieces_in(zones.slot(corner))[0], square, self.becomes)
        game.tell("{square} turns to {terrain}", square=square, terrain=self.becomes)


class Drought(_Blight, frozen=True):
    name = "drought"
    rule = "name a face-up square with no mountain, city, building or wonder"
    becomes = "desert"

    def prone(self) -> Area:
        land = self.game.land
        return land.revealed & ~land.of_terrain["mountain"]


class Deforest(_Blight, frozen=True):
    name = "deforest"
    rule = "name a forest with no city, building or wonder"
    becomes = "grassland"

    def prone(self) -> Area:
        return self.game.land.of_terrain["forest"]
