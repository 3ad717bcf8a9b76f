"""Opening any version of a game ten times the usual length, beside a usual one."""

import random
from functools import partial
from pathlib import Path
from typing import Any
from uuid import uuid4

from msgspec.structs import replace

from benchmarks.common import Comparison, rates, usual_game
from civlog.domain.game.aggregate import Game
from civlog.domain.game.changes import Create, Finish, Move, changes_to_build
from civlog.domain.ruleset import Ruleset
from civlog.service.persistence.store import Store

PLAYERS = 3
SEEKS = 300


def stretched(game: Game, length: int) -> Game:
    """The game's own changes over and over: each pass starts by laying its first table out anew.

    Few rulesets allow a game this long, and a seek runs no rules.
    """
    first, *rest = game.pending
    start = Game.begin(first).table
    long = Game.begin(first, uuid4().hex)
    while long.version < length:
        for event in rest[: length - long.version]:
            changes = tuple(change for change in event.changes if not isinstance(change, Finish))
            long.append(replace(event, version=long.version + 1, changes=changes))
        if long.version < length:
            again = [c for c in changes_to_build(start) if not isinstance(c, Create)]
            again += [Move(piece, zone) for piece, zone in start.where.items()]
            long.append(replace(rest[0], version=long.version + 1, changes=tuple(again)))
    return long


def run(folder: Path, ruleset: Ruleset[Any]) -> Comparison:
    store, usual = Store(folder / "civlog.db"), usual_game(ruleset, PLAYERS, "seek")
    long = stretched(usual, 10 * usual.version)

    def seek(game: str, last: int) -> int:
        for version in random.Random(0).choices(range(1, last + 1), k=SEEKS):
            store.repository.game(game, version)
        return SEEKS

    for game in (usual, long):
        store.save(game)
    slow, quick = rates(*(partial(seek, game.id.hex, game.version) for game in (long, usual)))
    return Comparison(
        f"Seeking a random version of {long.version} events of {ruleset.id}, uncached",
        "us a seek",
        1e6 / slow,
        f"a usual game of {usual.version}",
        1e6 / quick,
        target=2,
        at_most=True,
    )
