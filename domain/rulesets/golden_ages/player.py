"""One seat's holdings, and the small things that happen to them."""

from functools import cached_property
from typing import TYPE_CHECKING

from civlog.domain.rulesets.golden_ages import names
from civlog.domain.rulesets.golden_ages.box import COLONISTS, Powers
from civlog.domain.rulesets.golden_ages.grid import XY, Square
from civlog.domain.rulesets.golden_ages.science import Science, powers_of, science_of

if TYPE_CHECKING:
    from civlog.domain.rulesets.golden_ages.world import World


class Player:
    def __init__(self, game: "World", seat: int) -> None:
        self.game = game
        self.seat = seat
        self.names = names.seat_names(seat)
        self.capital_piece = f"capital-{seat}"
        self.colonists = tuple(f"colonist-{seat}.{n}" for n in range(1, COLONISTS + 1))
        self._powers = Powers()
        self._powers_source: object = None

    def __str__(self) -> str:
        return f"Seat {self.seat}"

    @cached_property
    def rivals(self) -> list["Player"]:
        return [player for player in self.game.players if player is not self]

    @cached_property
    def rival_colonists(self) -> list[str]:
        return [colonist for rival in self.rivals for colonist in rival.colonists]

    # Gold and points

    @property
    def gold(self) -> int:
        return int(self.game.table.counters[self.names.gold])

    @property
    def points(self) -> int:
        return self.game.number(self.names.points)

    def earn(self, gold: int, reason: str) -> None:
        if gold:
            self.game.add(self.names.gold, gold)
            self.game.tell(
                "{who} takes {gold} gold for {reason}", who=self, gold=gold, reason=reason
            )

    def pay(self, gold: int) -> None:
        self.game.add(self.names.gold, -gold)

    def score(self, points: int, reason: str) -> None:
        self.game.add(self.names.points, points)
        self.game.tell(
            "{who} scores {points} VP for {reason}", who=self, points=points, reason=reason
        )

    @property
    def in_golden_age(self) -> bool:
        return self.names.golden_age in self.game.table.counters

    # Cards and technologies

    @property
    def civilization(self) -> str:
        cards = self.game.pieces_in(self.names.civilization)
        return self.game.face(cards[0]) if cards else ""

    @property
    def structures(self) -> tuple[str, ...]:
        """Its buildings and wonders, as pieces."""
        zones = self.game.table.zones
        return zones.get(self.names.buildings, ()) + zones.get(self.names.wonders, ())

    def held(self, kind: str) -> str | None:
        """The secret card with this back."""
        hand = self.game.pieces_in(self.names.hand)
        return next((card for card in hand if self.game.kind(card) == kind), None)

    @property
    def attacks(self) -> int:
        return len(self.game.pieces_in(self.names.glory))

    @property
    def developed(self) -> list[str]:
        return self.game.word(self.names.techs).split()

    @property
    def science(self) -> Science:
        return science_of(self.game.box, self.game.table.counters.get(self.names.techs, ""))

    @property
    def powers(self) -> Powers:
        """Nearly every rule asks, so it is kept until the seat's cards or technologies change."""
        game, own = self.game, self.names
        zones, techs = game.table.zones, game.table.counters.get(own.techs, "")
        source = (
            zones.get(own.civilization),
            zones.get(own.buildings),
            zones.get(own.wonders),
            techs,
        )
        if source != self._powers_source:
            faces = tuple(map(game.face, game.pieces_in(own.civilization) + self.structures))
            self._powers, self._powers_source = powers_of(game.box, techs, faces), source
        return self._powers

    def learn(self, tech: str) -> None:
        """Note it down, and free its cubes."""
        game, known = self.game, {*self.developed, tech}
        game.set(self.names.techs, " ".join(name for name in game.box.techs if name in known))
        for _ in range(game.box.techs[tech].cubes):
            game.move(game.take(self.names.supply, "cube"), self.names.reserve)

    # The map

    @property
    def capital(self) -> Square:
        """Its supply, until the capital is placed."""
        return self.game.table.where[self.capital_piece]

    @property
    def cities(self) -> list[Square]:
        return sorted(square for square, city in self.game.cities.items() if city.seat == self.seat)

    @property
    def reserve(self) -> int:
        return len(self.game.pieces_in(self.names.reserve))

    def colonist_squares(self, posture: str) -> list[Square]:
        """A square for each such colonist on the map."""
        where, pieces = self.game.table.where, self.game.table.pieces
        squares = []
        for colonist in self.colonists:
            if pieces[colonist].face == posture and where[colonist] in XY:
                squares.append(where[colonist])
        squares.sort()
        return squares

    def colonists_in(self, zone: str) -> list[str]:
        where = self.game.table.where
        return [colonist for colonist in self.colonists if where[colonist] == zone]

    def colonist(self, square: Square, posture: str = names.STANDING) -> str:
        return next(c for c in self.colonists_in(square) if self.game.face(c) == posture)

    def holds(self, square: Square) -> bool:
        """Whether it has a colonist or a city there."""
        game = self.game
        if square in map(game.table.where.get, self.colonists):
            return True
        city = game.cities.get(square)
        return city is not None and city.seat == self.seat

    def controlled(self) -> list[str]:
        """Every resource symbol that it controls."""
        where = self.game.table.where
        squares = {*self.cities, *(where[colonist] for colonist in self.colonists)}
        return [symbol for square in sorted(squares) for symbol in self.game.symbols(square)]
