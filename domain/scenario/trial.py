"""Tries a position out on copies, before a game is staked on it."""

import random
from typing import Any, Final

from civlog.domain.actions import Action
from civlog.domain.engine.randomness import FastLuck
from civlog.domain.engine.runner import Engine
from civlog.domain.ruleset import Ruleset
from civlog.domain.table import Table
from civlog.domain.views import view
from civlog.domain.visibility.audience import OMNISCIENT, SPECTATOR
from civlog.domain.visibility.determinization import sample_table

_PLAYOUT_LENGTH: Final = 40
_LONG_PLAYOUT_LENGTH: Final = 200
_FOLLOW_UP_LENGTH: Final = 8


def try_out(ruleset: Ruleset[Any], table: Table, *, thoroughly: bool) -> None:
    """Raises whatever the rules do. The same table always meets the same trial."""
    generator = random.Random(0)
    ruleset.picture(view(table, OMNISCIENT))
    _play(ruleset, table, generator, _LONG_PLAYOUT_LENGTH if thoroughly else _PLAYOUT_LENGTH)
    if thoroughly:
        sample_table(ruleset, table, SPECTATOR, generator)
    engine = Engine(ruleset, table.copy())
    for seat in table.prompts:
        for action in {action[0]: action for action in engine.legal(seat)}.values():
            length = _FOLLOW_UP_LENGTH if thoroughly else 0
            _play(ruleset, table, generator, length, (seat, action))


def _play(
    ruleset: Ruleset[Any],
    table: Table,
    generator: random.Random,
    length: int,
    first: tuple[int, Action] | None = None,
) -> None:
    table = table.copy()
    engine = Engine(ruleset, table, FastLuck(generator), version=1, recording=True)
    if first:
        engine.act(*first)
    for played in range(length + 1):
        for seat, prompt in table.prompts.items():
            if not engine.legal(seat):
                raise RuntimeError(f"seat {seat} is asked to {prompt.question}, but has no action")
        if played == length or not table.prompts:
            return
        seat = generator.choice(sorted(table.prompts))
        engine.act(seat, engine.legal(seat).pick(generator))
