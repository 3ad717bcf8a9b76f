"""Random play in memory, beside Catanatron's. Both set up, list, pick, check and apply."""

import random
from importlib.metadata import version
from pathlib import Path
from typing import Any, Final

import catanatron

from benchmarks.common import Comparison, rates
from civlog.domain.engine import Engine
from civlog.domain.luck import FastLuck
from civlog.domain.ruleset import Ruleset
from civlog.domain.table import Table
from civlog.replay.selfplay import MAX_ACTIONS

ACTIONS: Final = 20_000


def civilization(ruleset: Ruleset[Any]) -> int:
    """Whole games, round the player counts and the options, until there are enough actions."""
    sizes = range(ruleset.min_players, ruleset.max_players + 1)
    actions = seed = 0
    while actions < ACTIONS or seed < len(sizes):
        generator, table = random.Random(seed), Table()
        engine = Engine(ruleset, table, FastLuck(generator))
        options = {o.name: o.choices[seed % len(o.choices)] for o in ruleset.options if o.choices}
        engine.start(sizes[seed % len(sizes)], options)
        while table.prompts and engine.version < MAX_ACTIONS:
            seat = min(table.prompts)
            engine.act(seat, engine.legal(seat).pick(generator))
            actions += 1
        seed += 1
    return actions


def catan() -> int:
    actions = 0
    for seed in range(1, 31):
        game = catanatron.Game([*map(catanatron.RandomPlayer, catanatron.Color)], seed=seed)
        game.play()
        actions += len(game.state.actions)
    return actions


def run(_: Path, ruleset: Ruleset[Any]) -> Comparison:
    ours, theirs = rates(lambda: civilization(ruleset), catan)
    peer = f"catanatron {version('catanatron')}"
    return Comparison(f"Random play of {ruleset.id}", "actions/s", ours, peer, theirs, target=0.3)
