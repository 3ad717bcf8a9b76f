import random

import pytest

from civlog.domain.engine.randomness import FastLuck
from civlog.domain.engine.registry import installed_rulesets
from civlog.domain.engine.runner import Engine
from civlog.domain.table import Table
from civlog.domain.views import view
from civlog.domain.visibility.audience import SPECTATOR
from civlog.domain.visibility.incremental_view import IncrementalView


@pytest.mark.parametrize("ruleset", installed_rulesets(), ids=lambda ruleset: ruleset.id)
def test_a_watcher_shows_the_view_and_a_bot_plays_alike_on_either(ruleset):
    generator, table = random.Random(0), Table()
    engine = Engine(ruleset, table, FastLuck(generator))
    engine.start(3, {})
    watchers = {viewer: IncrementalView(viewer) for viewer in (SPECTATOR, 1, 2, 3)}
    while table.prompts and engine.version < 200:
        seat = min(table.prompts)
        for viewer in (SPECTATOR, seat):
            kept, fresh = watchers[viewer].view(table), view(table, viewer)
            assert list(kept.zones.items()) == list(fresh.zones.items())
            assert kept.as_table() == fresh.as_table()
        one, other = (
            ruleset.heuristic(seat, random.Random(seat)).choose(shown, engine.legal(seat))
            for shown in (kept, fresh)
        )
        assert one == other
        engine.act(seat, one if generator.random() < 0.8 else engine.legal(seat).pick(generator))
