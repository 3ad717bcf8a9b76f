"""Random play in memory, beside Catanatron's. Both set up, list, pick, check and apply."""

import random
from importlib.metadata import version
from pathlib import Path

import catanatron

from benchmarks.common import RULESET, Comparison, rates
from civlog.domain.engine import Engine
from civlog.domain.luck import FastLuck
from civlog.domain.table import Table


def civilization() -> int:
    actions = 0
    for seed in range(9):
        generator, table = random.Random(seed), Table()
        engine = Engine(RULESET, table, FastLuck(generator))
        engine.start(2 + seed % 3, {})
        while table.prompts:
            seat = min(table.prompts)
            engine.act(seat, engine.legal(seat).pick(generator))
            actions += 1
    return actions


def catan() -> int:
    actions = 0
    for seed in range(1, 31):
        game = catanatron.Game([*map(catanatron.RandomPlayer, catanatron.Color)], seed=seed)
        game.play()
        actions += len(game.state.actions)
    return actions


def run(_: Path) -> Comparison:
    ours, theirs = rates(civilization, catan)
    peer = f"catanatron {version('catanatron')}"
    return Comparison("Random play to the end", "actions/s", ours, peer, theirs, target=0.3)
