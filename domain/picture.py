"""A position as a viewer should draw it, in terms that need no knowledge of the game."""

from msgspec import Struct


class Cell(Struct, frozen=True):
    """A square of the map. Its texts are short codes, which the legend explains."""

    zone: str
    x: int
    y: int
    colour: str
    ground: str
    """One character, so that the map reads without colour."""
    feature: str = ""
    owner: int = 0
    """The seat whose feature it is, or 0."""
    figures: str = ""
    occupier: int = 0


class Panel(Struct, frozen=True):
    title: str
    rows: tuple[tuple[str, str], ...]
    seat: int = 0


class Picture(Struct, frozen=True):
    cells: tuple[Cell, ...]
    panels: tuple[Panel, ...]
    legend: tuple[tuple[str, str], ...] = ()
