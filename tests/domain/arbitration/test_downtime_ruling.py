"""The clock's ruling that gives downtime back."""

import pytest

from civlog.domain.arbitration.commands import rule
from civlog.domain.engine.registry import load_ruleset
from civlog.domain.errors import IllegalAction
from civlog.domain.game.aggregate import stamp_of
from civlog.domain.game.commands import GameSettings, create_game
from civlog.domain.game.events import Clock


@pytest.fixture
def game():
    settings = GameSettings(clock=Clock(60))
    return create_game(load_ruleset("ffg2010"), 2, {"first_player": "1"}, settings)


def after(game, seconds, text, seat=None, actor="clock"):
    time = stamp_of(game.conduct.as_of + seconds * 1000)
    return rule(game, seat, text, actor=actor, history=tuple, time=time)


def test_a_running_clock_is_charged_only_for_the_rest_of_the_time(game):
    after(game, 500, "downtime 480000")
    assert game.conduct.left == {1: 40_000, 2: 60_000}


def test_no_clock_gains_by_it(game):
    with pytest.raises(IllegalAction, match="1 to 10000, not"):
        after(game, 10, "downtime 10001")


def test_a_proposal_outlasts_it(game):
    after(game, 0, "pause", 2, "player")
    after(game, 10, "downtime 5000")
    assert (game.conduct.proposal, game.conduct.agreed) == ("pause", (2,))


def test_it_is_only_the_clocks_and_only_while_one_runs(game):
    with pytest.raises(IllegalAction, match="the arbiter may"):
        after(game, 10, "downtime 5000", actor="arbiter")
    after(game, 0, "pause", actor="arbiter")
    with pytest.raises(IllegalAction, match="no clock is running"):
        after(game, 10, "downtime 5000")
