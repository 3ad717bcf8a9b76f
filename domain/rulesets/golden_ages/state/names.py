"""The names of zones, phases and kinds of piece. A square's zone is its name, such as `e3`."""

from functools import cache
from typing import Final

from msgspec import Struct

MAP: Final = "map"
DRAWN_TILE: Final = "drawn-tile"
AGORA: Final = "agora"
BUILDINGS: Final = "buildings"
WONDERS: Final = "wonders"
LATER_WONDERS: Final = "later-wonders"
JUDGEMENTS: Final = "judgements"
CHOSEN_JUDGEMENT: Final = "chosen-judgement"
OUT: Final = "out-of-game"

ERA_SET_UP: Final = "era-set-up"
EXPANSION: Final = "expansion"
ACTIONS: Final = "actions"
SCORING: Final = "scoring"

STANDING: Final = "standing"
LYING: Final = "lying"

GLORY: Final = "glory"
FUTURE: Final = "future-technology"
JUDGEMENT: Final = "judgement"


def deck(kind: str) -> str:
    return f"deck/{kind}"


def under_glory(place: int) -> str:
    """A deck has no order, so each tile put under the pile has a zone. Place 1 is drawn first."""
    return f"under-glory/{place}"


def tile_kind(size: int) -> str:
    return f"tile-of-{size}"


def civilization_kind(era: int) -> str:
    return f"civilization-{era}"


def building_kind(era: int) -> str:
    return f"building-{era}"


class SeatNames(Struct, frozen=True):
    """A seat's zones."""

    hand: str
    revealed: str
    civilization: str
    buildings: str
    wonders: str
    glory: str
    glory_drawn: str
    supply: str
    reserve: str


@cache
def seat_names(seat: int) -> SeatNames:
    return SeatNames(*(f"{n.replace('_', '-')}/{seat}" for n in SeatNames.__struct_fields__))
