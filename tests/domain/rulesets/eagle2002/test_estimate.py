import pytest

from civlog.domain.rulesets.eagle2002.ruleset import RULESET
from tests.domain.rulesets.eagle2002.setups import advanced, stage


def estimates(game):
    return RULESET.estimate(game.table)


@pytest.mark.parametrize("make", [stage, advanced])
@pytest.mark.parametrize(
    "more",
    [
        {},
        {"gold": 30},
        {"settlements": "gaul town"},
        {"settlements": ["gaul", "iberia"]},
        {"forces": {"gaul": "swordsman"}},
        {"forces": {"gaul": "settler"}},
    ],
)
def test_a_seat_with_more_is_ahead_and_like_seats_are_level(make, more):
    own, rival = estimates(make({"settlements": "gaul"} | more, {"settlements": "nile"}))
    assert own > rival if more else own == rival


def test_a_piece_counts_from_its_purchase():
    game = stage({"settlements": ["gaul", "iberia"], "gold": 20}, {}, phase="purchase")
    bought = estimates(game.act("buy horseman"))
    assert estimates(game.act("place horseman gaul")) == bought


def test_a_seat_that_is_out_has_nothing():
    assert estimates(advanced({"gold": 20}, {}, {"settlements": []}))[2] == 0


def test_a_finished_game_gives_its_scores():
    own = {"settlements": "gaul city", "techs": [0, 0, 0, 3], "gold": 50}
    game = stage(own, {"settlements": "nile town"}, era=4, phase="purchase").end_turn()
    assert estimates(game) == [3 + 3 * 2, 2]
