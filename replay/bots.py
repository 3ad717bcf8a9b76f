"""Bots by name. Each is shown its own seat's view and legal actions, and nothing else."""

import random
from collections.abc import Sequence
from typing import Any, Final

from civlog.domain.actions import Action, Menu
from civlog.domain.errors import InvalidInput, clipped
from civlog.domain.ruleset import Bot, Ruleset, listed
from civlog.domain.views import View

BOT_NAMES: Final = ("random", "heuristic")


class RandomBot:
    def __init__(self, generator: random.Random) -> None:
        self._generator = generator

    def choose(self, view: View, actions: Menu) -> Action:
        return actions.pick(self._generator)


def seat_names(names: Sequence[str], players: int) -> dict[int, str]:
    """A shorter list of names is repeated round the table."""
    tidy = [name.strip().lower() for name in names]
    if not 1 <= len(tidy) <= players:
        raise InvalidInput(f"name 1 to {players} bots, not {len(tidy)}")
    for name in tidy:
        if name not in BOT_NAMES:
            raise InvalidInput(f"no bot {clipped(name)}; there are: {listed(BOT_NAMES)}")
    return {seat: tidy[(seat - 1) % len(tidy)] for seat in range(1, players + 1)}


def seat_bots(
    ruleset: Ruleset[Any], names: Sequence[str], players: int, seed: str
) -> dict[int, Bot]:
    bots = {}
    for seat, name in seat_names(names, players).items():
        generator = random.Random(f"bot/{seat}/{seed}")
        bot = RandomBot(generator) if name == "random" else ruleset.heuristic(seat, generator)
        if bot is None:
            raise InvalidInput(f"{ruleset.id} has no heuristic bot")
        bots[seat] = bot
    return bots
