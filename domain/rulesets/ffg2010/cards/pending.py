"""Actions that have been declared and may still be answered. The last resolves first.

The stack is public, in counters: `pending` is its depth, `pending/1` is `SEAT ACTION`, and
`pending/1/targets` and `pending/1/outcome` say whom it is aimed at and what has stopped it.
"""

from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from typing import Final

from msgspec import Struct

from civlog.domain.actions import Action
from civlog.domain.rulesets.ffg2010.world import World

DEPTH: Final = "pending"


class Stopped(StrEnum):
    CANCELLED = "cancelled"
    REFUSED = "refused"
    """By the United Nations."""
    UNPAID = "unpaid"
    """A gift among its payment was cancelled or refused."""


class Pending(Struct, frozen=True):
    seat: int
    action: Action
    """As it was played, but a move is `move` and then each square of its route."""
    targets: tuple[int, ...] = ()
    outcome: str = ""


def depth(game: World) -> int:
    return game.number(DEPTH)


def top(game: World) -> Pending | None:
    return at(game, depth(game)) if DEPTH in game.table.counters else None


def at(game: World, level: int) -> Pending:
    name = f"{DEPTH}/{level}"
    return _read(game.word(name), game.word(f"{name}/targets"), game.word(f"{name}/outcome"))


@lru_cache(maxsize=64)
def _read(declared: str, targets: str, outcome: str) -> Pending:
    seat, *action = declared.split()
    return Pending(int(seat), tuple(action), tuple(map(int, targets.split())), outcome)


def push(game: World, seat: int, action: Action, targets: Iterable[int] = ()) -> None:
    game.add(DEPTH, 1)
    name = f"{DEPTH}/{depth(game)}"
    game.set(name, " ".join([str(seat), *action]))
    game.set(f"{name}/targets", " ".join(map(str, sorted(targets))) or None)


def stop(game: World, outcome: Stopped) -> None:
    game.set(f"{DEPTH}/{depth(game)}/outcome", outcome.value)


def pop(game: World) -> Pending:
    last, name = top(game), f"{DEPTH}/{depth(game)}"
    assert last is not None
    for counter in (name, f"{name}/targets", f"{name}/outcome"):
        game.set(counter, None)
    game.set(DEPTH, depth(game) - 1 or None)
    return last
