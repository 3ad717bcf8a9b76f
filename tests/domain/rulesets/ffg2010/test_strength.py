"""The estimate is rough, so these hold its direction and not its figures."""

import math
import random

import pytest

from civlog.domain.rulesets.ffg2010.ruleset import RULESET
from civlog.domain.rulesets.ffg2010.strength import strengths
from tests.domain.rulesets.ffg2010.setups import Game


def lead(game):
    rome, china = strengths(game.world)
    return rome - china


def test_like_positions_score_alike(game):
    assert lead(game) == 0


@pytest.mark.parametrize(
    "has",
    [
        {"track": 1},
        {"techs": "pottery"},
        {"loose_coins": 1},
        {"cities": "g3"},
        {"armies": "h4", "units": "infantry-2"},
    ],
)
def test_a_step_towards_any_victory_is_a_gain(game, rome, has):
    rome.has(**has)
    assert lead(game) > 0


@pytest.mark.parametrize("building", ["workshop", "harbor", "temple"])
def test_a_building_is_a_gain_unless_it_is_blockaded(game, china, building):
    china.has(scouts="b2")
    without = lead(game)
    game.put(b2=building)
    assert lead(game) == without
    game.put(c2=building)
    assert lead(game) > without


def test_one_path_nearly_run_beats_three_half_run(game, rome, china):
    rome.has(loose_coins=14)
    china.has(loose_coins=7, track=10, techs="pottery writing currency masonry sailing monarchy")
    assert lead(game) > 0


def test_the_winner_leads_whatever_the_loser_had(game, china):
    china.has(track=20, loose_coins=14)
    game.put(b2="general", c2="general", d2="general").siege("infantry-3").play_out()
    assert game.result == ("military", (1, 2))
    assert lead(game) > 0


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_seat_has_a_score_at_every_version_and_the_table_is_untouched(players):
    engine, generator = Game(players, max_turns="4").engine, random.Random(players)
    while engine.table.prompts:
        before = engine.table.copy()
        scores = RULESET.estimate(engine.table)
        assert len(scores) == players
        assert all(map(math.isfinite, scores))
        assert engine.table == before
        seat = min(engine.table.prompts)
        engine.act(seat, engine.legal(seat).pick(generator))
