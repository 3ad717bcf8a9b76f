"""The PettingZoo environment, on every ruleset."""

import random
import re
import sys

import pytest
from pettingzoo.test import api_test, seed_test

from civlog.domain.actions import Menu
from civlog.domain.engine.registry import installed_rulesets
from civlog.domain.errors import IllegalAction, InvalidInput
from civlog.domain.forms import Basket, Form
from civlog.kit.twins import twin_table
from civlog.replay.environment import env
from civlog.replay.environment.spelling import WORDS, Spelling, numbered
from tests.support import ROOT

every_ruleset = pytest.mark.parametrize("rules", installed_rulesets(), ids=lambda rules: rules.id)


@every_ruleset
# Its advice is against a mask in a dictionary, as PettingZoo's own board games have.
@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
def test_pettingzoos_own_tests(rules):
    api_test(env(rules.id, rules.max_players, max_actions=40), num_cycles=100)
    seed_test(lambda: env(rules.id, max_actions=20), num_cycles=20)


@every_ruleset
def test_an_observation_depends_on_nothing_that_its_seat_cannot_see(rules):
    game, generator, differed = env(rules.id), random.Random(1), False
    game.reset(seed=1)
    engine = game.unwrapped._engine
    for step, acting in enumerate(game.agent_iter(400)):
        if game.terminations[acting]:
            break
        for seat, agent in enumerate(game.agents if step % 50 == 0 else (), 1):
            real, seen = engine.table, game.observe(agent)
            engine.table = twin_table(rules, real, seat, generator)
            differed |= engine.table != real
            assert (game.observe(agent)["observation"] == seen["observation"]).all()
            assert seen["action_mask"].any() == (agent == acting)
            engine.table = real
        game.step(generator.choice(list(game.words(acting))))
    assert differed


def test_half_an_action_shows_only_to_its_own_seat():
    game = env("ffg2010")
    game.reset(seed=1)
    before = {agent: game.observe(agent)["observation"] for agent in game.agents}
    acting = game.agent_selection
    assert list(game.words(acting).values()) == ["capital"]
    with pytest.raises(IllegalAction):
        game.step(0)
    game.step(*game.words(acting))
    assert [a for a in game.agents if (game.observe(a)["observation"] != before[a]).any()] == [
        acting
    ]


def test_the_manuals_game_ends_with_rewards_by_rank(capsys):
    exec(
        re.search(r"```python\n(.*?)```", (ROOT / "docs/guides/data.md").read_text(), re.DOTALL)[1],
        {},
    )
    ends = sorted(re.findall(r"seat_\d (\S+) .*'rank': (\d)", capsys.readouterr().out))
    assert ends in ([("-1.0", "2"), ("1.0", "1")], [("0.0", "1"), ("0.0", "1")])


def test_the_words_spell_every_legal_action_and_no_other():
    deal = Form(("offer", "2"), (Basket("give", {"gold": 2}), Basket("get", {"wine": 1})), True)
    listed = ["done", "move a1 a2", "move a1 a2 army", "move b1 b2", "offer 2 peace"]
    menu = Menu.of((tuple(action.split()) for action in listed), [deal])

    def spelt(path):
        spelling, whole = Spelling(menu), None
        for number in path:
            whole = spelling.choose(number)
        if whole:
            return {" ".join(whole)}
        return set().union(*(spelt([*path, number]) for number in spelling.options))

    terms = ["give gold", "give 2 gold", "get wine", "give gold get wine", "give 2 gold get wine"]
    assert spelt([]) == {*listed, *(f"offer 2 {each}" for each in terms)}


def test_words_that_collide_all_get_a_number():
    words = {f"word-{n}" for n in range(1000)}
    numbers = numbered(words)
    assert set(numbers.values()) == words
    assert all(0 < number < WORDS for number in numbers)


def test_bad_settings_and_a_missing_extra_are_explained(monkeypatch):
    with pytest.raises(InvalidInput, match="2 to 4 players"):
        env("ffg2010", 9)
    for name in ("civlog.replay.environment", "civlog.replay.environment.aec"):
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(ModuleNotFoundError, match=r"civlog\[rl\]"):
        __import__("civlog.replay.environment")
