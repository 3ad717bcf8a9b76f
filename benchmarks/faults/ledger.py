"""All that the clients were told, to hold against the store afterwards."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Told(NamedTuple):
    game: str
    key: str
    version: int
    hash: str
    repeated: bool


@dataclass
class Ledger:
    games: list[str] = field(default_factory=list)
    abandoned: list[str] = field(default_factory=list)
    """Games in which no one moves, so that the clock must end them."""
    acknowledged: list[Told] = field(default_factory=list)
    refused: list[tuple[str, str]] = field(default_factory=list)
    """The game and key of each action that was told it had lost the race for its prompt."""
    streams: dict[str, list[tuple[int, str]]] = field(default_factory=dict)
    """For each game, the versions and hashes that its watcher got, over all its connections."""
    outages: list[str] = field(default_factory=list)
    """The words of each UNAVAILABLE, after which the call was made again."""
    surprises: list[str] = field(default_factory=list)
