import pytest

from civlog.domain.rulesets.golden_ages.ruleset import RULESET
from tests.domain.rulesets.golden_ages.setups import AWAY, Position, position

PLAIN = {"future": "time-travel"}
RIVAL = {"future": "cold-fusion"}


def estimates(now):
    return RULESET.estimate(now.table)


@pytest.mark.parametrize(
    "more",
    [
        {"gold": 3},
        {"points": 1},
        {"techs": ["carriage"]},
        {"buildings": ["bank"]},
        {"wonders": ["colossus"]},
        {"glory": ["2"]},
    ],
)
def test_a_seat_with_more_is_stronger(more):
    assert estimates(position(PLAIN | more, RIVAL))[0] > estimates(position(PLAIN, RIVAL))[0]


def test_hidden_glory_counts_at_its_value():
    low, high = (estimates(position(PLAIN | {"glory": [tile]}, RIVAL))[0] for tile in "26")
    assert high - low == pytest.approx(4)


def test_a_new_game_has_a_score_for_each_seat():
    assert [score > 0 for score in estimates(Position.new(4))] == [True] * 4


def test_a_finished_game_gives_its_scores():
    own, rival = PLAIN | {"points": 20, "gold": 1}, RIVAL | {"points": 7}
    seats = [seat | {"colonists": AWAY} for seat in (own, rival)]
    now = position(*seats, era=4, market={"judgements": ["wheat", "rock"]})
    assert estimates(now.act("judge wheat")) == [20, 7]
