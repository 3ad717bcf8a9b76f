import random

import pytest

from civlog.domain.errors import InvalidInput
from civlog.domain.rulesets.golden_ages.ruleset import RULESET
from civlog.domain.scenario import write_scenario
from civlog.domain.views import view
from tests.domain.rulesets.golden_ages.setups import Position, position
from tests.support import ROOT


def example(name):
    return (ROOT / f"examples/golden-ages/{name}.toml").read_text()


def test_the_example_of_a_chosen_deal():
    now = Position.read(example("chosen-peoples"))
    assert (now[1].civilization, now[2].civilization) == ("greece", "china")
    assert now.asked == {1: "place-tile"}


@pytest.mark.parametrize(("action", "winner"), [("artist e4", 1), ("develop writing", 2)])
def test_the_example_of_a_last_turn(action, winner):
    assert Position.read(example("last-turn")).act(action).table.result.winners == [winner]


def test_a_refusal_names_its_line():
    text = example("third-attack").replace('cities = ["f3"]', 'cities = ["a1"]')
    line = text.splitlines().index('cities = ["a1"]') + 1
    with pytest.raises(InvalidInput, match=rf"line {line} \(seat.2.cities\): a city needs a tile"):
        Position.read(text)


@pytest.mark.parametrize(
    ("seat", "keys", "reason"),
    [
        ({"capital": "a1"}, {}, "stands on a tile"),
        ({"capital": "h4"}, {}, "another capital"),
        ({"capital": None}, {}, "needs a capital"),
        ({"cities": ["h4"]}, {}, "no other city or capital"),
        ({"cities": ["e3 cubes 2"]}, {}, "needs Construction"),
        ({"cities": "c2, c3, e2, e3, e4, f4"}, {}, "this many cubes"),
        ({"colonists": ["e3"] * 4}, {}, "3 colonists"),
        ({"colonists": ["k9"]}, {}, "a1 to j6"),
        ({"colonists": ["agora"]}, {"phase": "expansion"}, "every colonist stands"),
        ({"techs": ["economy"]}, {}, "economy needs writing"),
        ({"civilization": "india", "techs": "economy, rocketry"}, {"era": 4}, "rocketry needs"),
        ({"civilization": "russia"}, {}, "of era 4"),
        ({"hand": ["spain", "turkey"]}, {}, "one civilization of era 3"),
        ({"buildings": ["bank", "wall"]}, {}, "room for 1"),
        ({"buildings": ["bank", "bank"]}, {}, "no other bank"),
        ({"buildings": ["wall used"]}, {}, "can't have been activated"),
        ({"glory": ["any"] * 5}, {}, "4 spaces"),
        ({"glory": ["6"] * 3}, {}, "no other 6"),
        ({"golden_age": True, "colonists": ["e3"]}, {}, "no standing colonist"),
        ({"golden_age": True}, {"market": {"judgement": "gold"}}, "can't be to move"),
        ({"golden_age": True}, {"to_move": 2}, "has chosen one"),
        ({}, {"market": {"judgement": "gold"}}, "only when a seat starts"),
        ({}, {"market": {"judgements": ["gold"]}}, "3 to 4"),
        ({}, {"first_player": 1}, "seat 2 first"),
        ({}, {"map": {"tiles": ["tile-5 a1 b1"]}}, "no chain"),
        ({}, {"map": {"tiles": ["tile-5 d3 e3"]}}, "covers e3"),
        ({}, {"map": {"tiles": ["tile-2 d2 d3 c3"]}}, "shape"),
        ({}, {"resume": {"agenda": {"main": [["take-turn", 1]]}}}, "ends with after-turn"),
        ({}, {"resume": {"pieces": {"colossus": {"zone": "e3"}}}}, "no play leaves"),
    ],
)
def test_an_impossible_position_is_refused(seat, keys, reason):
    with pytest.raises(InvalidInput, match=reason):
        position(seat, **keys)


def test_no_seat_is_in_a_golden_age_before_its_last_turn():
    golden, keys = {"golden_age": True}, {"first_golden_age": 3, "market": {"judgement": "gold"}}
    with pytest.raises(InvalidInput, match="seat 2 has yet to take its last turn"):
        position({}, golden, golden, era=4, **keys)


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.slow
def test_a_game_reads_back_at_every_question_and_its_turns_need_no_resume(players):
    now, generator = Position.new(players), random.Random(1)
    while not now.table.result:
        text = write_scenario(RULESET, now.table, {})
        copy = Position.read(text)
        assert (view(copy.table, -1).zones, copy.legal()) == (
            view(now.table, -1).zones,
            now.legal(),
        )
        if now.asked[now.to_move] in (
            "take-turn",
            "place-tile",
            "settle-capital",
            "choose-civilization",
        ):
            assert "[resume" not in text
        now.act(generator.choice(now.legal()))
