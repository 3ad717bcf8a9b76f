"""Steps 37 to 41, 48 and 49: where a group of figures can get to."""

from msgspec import Struct

from civlog.domain.rulesets.ffg2010.box import Power
from civlog.domain.rulesets.ffg2010.grid import (
    BIT,
    Area,
    Limit,
    Square,
    area,
    beside,
    squares,
)
from civlog.domain.rulesets.ffg2010.player import Player


class Routes(Struct, frozen=True):
    """The map as one group finds it."""

    through: Area
    """Squares that it may enter and leave again."""
    stops: Area
    """Squares on which it may end its move."""
    hostile: Area
    """Squares that end the move of whoever stops on them."""
    face_down: Area
    full: Area = 0
    """Squares with no room for it. Flight passes over them, but may not even pause there."""
    locked: Area = 0

    def rings(self, start: Square, points: int) -> list[Area]:
        """What can first be entered in one step, in two, and so on."""
        visited = BIT[start]
        frontier = visited & ~self.locked
        enterable = self.through | self.stops
        rings: list[Area] = []
        while frontier and len(rings) < points:
            ring = beside(frontier) & enterable & ~visited
            rings.append(ring)
            visited |= ring
            frontier = ring & self.through
        return rings

    def destinations(self, start: Square, points: int) -> Area:
        """A group may also pause where it can't stop, if it can explore there and get away."""
        rings = self.rings(start, points)
        reached = sum(rings)
        found = reached & self.stops
        if pauses := reached & ~(self.stops | self.hostile | self.full) & beside(self.face_down):
            for steps, ring in enumerate(rings, 1):
                for square in squares(ring & pauses):
                    if self.can_explore(square, points - steps):
                        found |= BIT[square]
        return found

    def can_explore(self, square: Square, points: int) -> bool:
        """Whether the group could spend a point here and still end its move lawfully."""
        if BIT[square] & self.stops:
            return points > 0
        return bool(sum(self.rings(square, points - 1)) & self.stops)

    def path(self, start: Square, end: Square, points: int) -> list[Square]:
        """A shortest route, both ends included. Of several, the one that arrives from the north
        or else the west, working back from the end."""
        route = [end]
        rings = self.rings(start, points)
        steps = next(n for n, ring in enumerate(rings) if ring & BIT[end])
        for ring in reversed(rings[:steps]):
            route.append(squares(beside(BIT[route[-1]]) & ring & self.through)[0])
        return [start, *reversed(route)]


class Map:
    """The map as one seat's figures find it, whatever their grouping."""

    def __init__(self, player: Player) -> None:
        game, powers = player.game, player.science.powers
        self.player = player
        self.cities = area([city.square for city in player.cities])
        self.rival_cities = game.centres ^ self.cities
        self.hostile = game.huts | game.villages | self.rival_cities | player.enemies
        self.locked = game.locked
        self.flies = Power.FLY in powers
        self.crossable = game.land.revealed if Power.CROSS_WATER in powers else game.land.dry
        self.standing = player.footing & ~self.cities
        if not player.government.attacks_cities:
            self.standing &= ~self.rival_cities

    def _barred_to_scouts(self) -> Area:
        player = self.player
        return (
            self.hostile & ~player.game.huts if player.government.scouts_take_huts else self.hostile
        )

    def routes(self, start: Square, size: int, has_scout: bool) -> Routes:
        full = self.player.no_room_for(size) & ~BIT[start]
        stops = self.standing & ~full
        if has_scout:
            stops &= ~self._barred_to_scouts()
        through = self.crossable if self.flies else self.crossable & ~(self.hostile | full)
        if self.locked:
            through &= ~self.holding(full)
        face_down = self.player.game.land.face_down
        return Routes(through, stops, self.hostile, face_down, full, self.locked)

    def holding(self, full: Area) -> Area:
        """The locked squares that would hold a group. Flight never touches those it passes over."""
        return self.locked & ~(self.hostile | full)

    def limits(self, size: int, has_scout: bool) -> list[Limit]:
        """Why a group can't stop somewhere, for refusals."""
        player = self.player
        barred = self._barred_to_scouts() if has_scout else 0
        return [
            (player.game.land.revealed, "that square is not on a face-up tile"),
            (self.crossable, "figures can't enter water without a tech such as Navigation"),
            (player.footing, "figures can't stop on water without a tech such as Sailing"),
            (~self.cities, "figures pass through their own city but can't stop in it"),
            (~barred, "scouts can't enter a hut, a village, or an enemy's square"),
            (self.standing, "a Democracy may not attack cities"),
            (~player.no_room_for(size), f"the stacking limit is {player.science.stacking}"),
        ]
