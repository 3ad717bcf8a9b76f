import random
from collections import Counter

import pytest

from civlog.domain.actions import Menu
from civlog.domain.engine.randomness import KeyedLuck
from civlog.domain.engine.runner import Engine
from civlog.domain.rulesets.ffg2010.ruleset import RULESET
from civlog.domain.scenario import write_scenario
from civlog.domain.table import Table
from civlog.domain.views import view
from civlog.domain.visibility.audience import OMNISCIENT
from civlog.replay.bots.registry import seat_bots
from tests.domain.rulesets.ffg2010.scenario.files import read

USUAL = {"place-capital", "deploy", "start-turn", "manage-cities", "move", "play-unit", "research"}
CARDS = ("use", "event")


def sampled_positions(players, bot, options):
    """Rare questions are sampled most. Cards are played at random, to open many windows."""
    seed = f"{players}/{bot}"
    engine, generator = Engine(RULESET, Table(), KeyedLuck(seed)), random.Random(seed)
    engine.start(players, options)
    bots, table, met = seat_bots(RULESET, [bot], players, seed), engine.table, Counter()
    while table.prompts and engine.version < 1200:
        seat = generator.choice(sorted(table.prompts))
        question, menu = table.prompts[seat].question, engine.legal(seat)
        met[question] += 1
        if met[question] in (1, 8, 64, 256):
            yield question, engine
        cards = [action for action in menu if action[0] in CARDS]
        if cards and generator.random() < 0.3:
            engine.act(seat, generator.choice(cards))
        else:
            plain = Menu.of((action for action in menu if action not in cards), menu.forms)
            engine.act(seat, bots[seat].choose(view(table, seat), plain))


def all_that_can_be_told(engine):
    table = engine.table
    views = [view(table, viewer) for viewer in (OMNISCIENT, 0, *engine.game.seats)]
    asked = {
        seat: (prompt.question, list(engine.legal(seat)), engine.legal(seat).forms)
        for seat, prompt in table.prompts.items()
    }
    return [(shown.zones, shown.counters) for shown in views], asked, table.agenda


@pytest.mark.parametrize(
    ("players", "bot", "options"),
    [
        (2, "random", {"max_turns": "99", "components": "basics.armies = 11"}),
        (4, "random", {"loot": "faq", "first_player": "3"}),
        (2, "heuristic", {"nations": "china,russia"}),
        (3, "heuristic", {"deals": "off"}),
    ],
)
@pytest.mark.slow
def test_any_position_reads_back_the_same(players, bot, options):
    readable, resumed = set(), set()
    for question, engine in sampled_positions(players, bot, options):
        text = write_scenario(RULESET, engine.table, options)
        scenario = read(text, seed=str(engine.version))
        assert scenario.options == RULESET.settings(players, options)
        assert all_that_can_be_told(Engine(RULESET, scenario.table)) == all_that_can_be_told(engine)
        (resumed if "[resume" in text else readable).add(question)
    assert readable >= USUAL
    assert resumed - USUAL
