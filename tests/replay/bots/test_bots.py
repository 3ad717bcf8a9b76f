import random

import pytest

from civlog.domain.engine.randomness import FastLuck
from civlog.domain.engine.registry import installed_rulesets
from civlog.domain.engine.runner import Engine
from civlog.domain.errors import InvalidInput
from civlog.domain.table import Table
from civlog.replay.bots.registry import seat_names
from civlog.replay.bots.selfplay import MAX_ACTIONS


@pytest.mark.parametrize("ruleset", installed_rulesets(), ids=lambda ruleset: ruleset.id)
@pytest.mark.parametrize("seed", range(15))
def test_random_play_never_crashes_or_stalls(ruleset, seed):
    generator, counts = random.Random(seed), range(ruleset.min_players, ruleset.max_players + 1)
    engine = Engine(ruleset, Table(), FastLuck(generator))
    engine.start(players := counts[seed % len(counts)], {})
    while engine.table.prompts and engine.version < MAX_ACTIONS:
        seat = generator.choice(sorted(engine.table.prompts))
        engine.act(seat, engine.legal(seat).pick(generator))
    assert engine.table.result.winners
    assert len(engine.table.result.ranks) == players


def test_names_are_repeated_round_the_table():
    assert seat_names(["Random", "heuristic"], 3) == {1: "random", 2: "heuristic", 3: "random"}


@pytest.mark.parametrize("names", [[], ["clever"], ["random"] * 3])
def test_bad_names_are_refused(names):
    with pytest.raises(InvalidInput):
        seat_names(names, 2)
