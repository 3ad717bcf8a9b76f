"""The spaces of a battle board: files from `a`, and four ranks from the attacker's side."""

from functools import cache
from typing import Final

from civlog.domain.rulesets.civilized_war.box import BOX

OPEN: Final = "open"
SIEGE: Final = "siege"
NAVAL: Final = "naval"

ATTACKER: Final = 0
DEFENDER: Final = 1
SIDES: Final = ("attacker", "defender")

RESERVE: Final = "reserve"
RANKS: Final = 4
WALL_RANK: Final = 3


def file_of(space: str) -> int:
    return ord(space[0]) - ord("a")


def rank_of(space: str) -> int:
    return int(space[1])


@cache
def distance(one: str, other: str) -> int:
    return max(abs(file_of(one) - file_of(other)), abs(rank_of(one) - rank_of(other)))


class Grid:
    def __init__(self, board: str) -> None:
        row = BOX.boards[board]
        self.spaces = tuple(f + str(r) for f in "abcde"[: row.files] for r in range(1, RANKS + 1))
        self.adjacent = {
            a: tuple(b for b in self.spaces if distance(a, b) == 1) for a in self.spaces
        }
        self.adjacent[RESERVE] = ()
        self.walls = self._ranks(WALL_RANK, WALL_RANK) if board == SIEGE else ()
        self.deployment = (
            self._ranks(1, row.depths[0]),
            self._ranks(RANKS + 1 - row.depths[1], RANKS),
        )
        self.exits = self._exits(self._ranks(1, 1)), self._exits(self._ranks(RANKS, RANKS))
        """For each side, where one step leads."""

    def _ranks(self, first: int, last: int) -> tuple[str, ...]:
        return tuple(space for space in self.spaces if first <= rank_of(space) <= last)

    def _exits(self, back_rank: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
        retiring = {space: (*self.adjacent[space], RESERVE) for space in back_rank}
        return self.adjacent | retiring | {RESERVE: back_rank}


GRIDS: Final = {board: Grid(board) for board in BOX.boards}
