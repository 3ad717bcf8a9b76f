"""The components, as data/*.toml gives them."""

from functools import cache, cached_property
from typing import Final

from msgspec import Struct

from civlog.domain.component_overrides import load_box

ERAS: Final = 4
COLONISTS: Final = 3
TOP_LEVEL: Final = 5
CENTRE_TILE: Final = "tile-0"
RESOURCES: Final = ("game", "wheat", "rock", "gem")


class _Row(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Effect(_Row, frozen=True):
    """What a card does at one moment. Gold and points are `amount` for `every` so many `per`."""

    does: str = ""
    amount: int = 0
    per: str = ""
    every: int = 1
    tech: str = ""


class Powers(_Row, frozen=True):
    """What a card changes for as long as a seat has it."""

    range: int = 0
    spaces: int = 0
    # Gold for each symbol taken, cube placed and city founded.
    game: int = 0
    wheat: int = 0
    rock: int = 0
    gem: int = 0
    cube: int = 0
    city_gold: int = 0
    large_cities: bool = False
    # Moves
    seam_gold: int = 0
    contact_gold: int = 0
    tireless: bool = False
    # The agora
    agora_gold: int = 0
    agora_points: int = 0
    builds_alone: bool = False
    # The owner's attacks
    attack_discount: int = 0
    attack_gold: int = 0
    picks_glory: bool = False
    strikes: bool = False
    # Rivals' attacks
    toll: int = 0
    war_gold: int = 0
    collects_attacks: bool = False
    # Purchases
    tech_discount: int = 0
    buys_several: bool = False
    free_wonder: bool = False

    def pay_for(self, resource: str) -> int:
        gold: int = getattr(self, resource)
        return gold


class Tech(_Row, frozen=True):
    row: int
    level: int
    cost: int = 0
    points: int = 0
    cubes: int = 0
    powers: Powers = Powers()
    now: Effect = Effect()


class Card(_Row, frozen=True, kw_only=True):
    era: int
    powers: Powers = Powers()
    now: Effect = Effect()
    use: Effect = Effect()
    end: Effect = Effect()


class Civilization(Card, frozen=True, kw_only=True):
    number: int


class Building(Card, frozen=True, kw_only=True):
    mark: int


class Wonder(Card, frozen=True, kw_only=True):
    cost: int
    patron: str = ""
    rebate: int = 0


class TileSquare(_Row, frozen=True):
    resources: tuple[str, ...]
    edges: str


class Basics(_Row, frozen=True):
    gold: int
    reserve: int
    artist: int
    income: int
    judgements: int
    gold_per_point: int
    future_points: int
    attack_prices: tuple[int, ...]


class Box(Struct, frozen=True, eq=False, dict=True, forbid_unknown_fields=True):
    basics: Basics
    glory: dict[str, int]
    judgements: dict[str, Effect]
    futures: dict[str, str]
    islands: dict[str, tuple[str, ...]]
    tiles: dict[str, tuple[TileSquare, ...]]
    techs: dict[str, Tech]
    civilizations: dict[str, Civilization]
    buildings: dict[str, Building]
    wonders: dict[str, Wonder]

    @cached_property
    def cards(self) -> dict[str, Card]:
        return {**self.civilizations, **self.buildings, **self.wonders}

    @cached_property
    def cubes(self) -> int:
        """Of each seat."""
        return self.basics.reserve + sum(tech.cubes for tech in self.techs.values())

    def predecessors(self, name: str) -> list[str]:
        tech = self.techs[name]
        return [n for n, t in self.techs.items() if t.row == tech.row and t.level < tech.level]


BOX: Final = load_box(__package__, Box, "basics", "map", "techs", "civilizations", "structures")


@cache
def title(name: str) -> str:
    """`great-wall` as a person would write it."""
    return name.replace("-", " ").title()


def numeral(era: int) -> str:
    return ("I", "II", "III", "IV")[era - 1]
