import pytest

from tests.domain.rulesets.golden_ages.setups import AWAY, Position, position, up_to
from tests.support import ROOT

TARGET = {"cities": ["c3"]}
FIFTEEN = ["2", "2", *"3333", *"4444", *"5555", "6"]


def test_the_third_attack_costs_eight_and_clears_the_square_of_every_rival():
    now = Position.read((ROOT / "examples/golden-ages/third-attack.toml").read_text())
    now.act("attack e3 f3")
    assert (now[1].gold, now[1].attacks, now[2].reserve) == (1, 3, 5)
    assert now.colonists(3) == ["f1 standing"] * 3
    now.act("found 2")
    assert (now.game.cities, now.colonists(1)[-1]) == ({"f3": (1, 2)}, "f3 lying")


@pytest.mark.parametrize(("before", "price"), [(0, 3), (1, 5), (2, 8), (3, 12)])
def test_the_invasion_track(before, price):
    seat = {"colonists": ["c3"], "glory": ["any"] * before}
    assert position(seat | {"gold": price}, TARGET).act("attack c3")[1].gold == 0
    assert f"costs {price} gold" in position(seat | {"gold": price - 1}, TARGET).refusal(
        "attack c3"
    )


def test_there_is_no_fifth_attack():
    now = position({"gold": 99, "glory": ["any"] * 4}, TARGET)
    assert "at most 4" in now.refusal("attack d3 c3")


def test_gold_from_the_move_goes_towards_the_price():
    assert position({"gold": 2}, TARGET).act("attack d3 c3")[1].gold == 0


def test_an_attack_needs_a_rival_off_any_capital():
    now = position({"gold": 9, "colonists": ["g4", "d3"], "cities": ["c3"]}, {"colonists": ["d3"]})
    assert "no rival" in now.refusal("attack d3 c3")
    assert "capital" in now.refusal("attack g4 h4")
    assert "capital" in now.refusal("attack d3")


def test_colonists_go_home_standing_or_lying_and_the_attackers_city_stays():
    now = position({"gold": 3, "cities": ["c3"]}, {"colonists": ["c3", "c3 lying", "agora"]})
    now.act("attack d3 c3")
    assert now.colonists(2) == ["agora lying", "h4 lying", "h4 standing"]
    assert (now[1].cities, now.asked) == (["c3"], {2: "take-turn"})


def test_only_the_attacker_learns_the_glory_tiles_value():
    now = position({"gold": 3}, TARGET).act("attack d3 c3")
    (value,) = now.seen(1, "glory/1")
    assert now.seen(2, "glory/1") == now.seen(0, "glory/1") == [""]
    assert set(now.heard(1)) - set(now.heard(2)) == {f"It is worth {value} VP"}


def test_rocketry_strikes_anywhere_with_no_colonist_and_may_found_there():
    seat = {"gold": 3, "techs": up_to("rocketry"), "colonists": AWAY}
    now = position(seat, {"cities": ["f4"]}).act("strike f4")
    assert (now[1].gold, now[1].attacks, now[2].cities) == (0, 1, [])
    assert now.act("found")[1].gold == 1 + 1  # the cube and the game
    assert "needs Rocketry" in position({"gold": 3}, TARGET).refusal("strike c3")


def test_rocketry_leaves_the_choice_of_a_colonist():
    now = position({"gold": 3, "techs": up_to("rocketry")}, TARGET)
    assert {"strike c3", "attack d3 c3"} <= set(now.legal())
    assert now.act("strike c3").colonists(1) == ["d3 standing"] * 3


def test_the_defenders_walls_add_up_and_no_others_count():
    walled = {"buildings": ["wall"], "colonists": ["c3"]}
    seat = {"gold": 9, "colonists": ["c3"]}
    assert position(seat, walled, walled, {}).act("attack c3")[1].gold == 0
    assert (
        position(seat | walled, TARGET, {"buildings": ["wall"]}, {}).act("attack c3")[1].gold == 6
    )


@pytest.mark.parametrize("seed", "abcde")
def test_china_pays_two_less_and_keeps_the_higher_of_two_tiles(seed):
    now = position({"civilization": "china", "gold": 1, "colonists": ["c3"]}, TARGET, seed=seed)
    now.act("attack c3")
    assert now[1].gold == 0
    assert now.seen(1, "glory/1") >= now.seen(1, "under-glory/1") > [""]
    assert now.seen(2, "under-glory/1") == [""]


def test_tiles_under_the_pile_are_drawn_last_and_in_order():
    seat = {"gold": 3, "colonists": ["c3"]}
    for under, drawn in ((FIFTEEN, "6"), ([*FIFTEEN, "6"], "2")):
        now = position(seat, TARGET, market={"under_glory": under}).act("attack c3")
        assert now.seen(1, "glory/1") == [drawn]
        assert len(now.game.glory_under_pile()) == 15


def test_france_takes_four_gold_after_an_attack_but_not_to_pay_for_it():
    france = {"civilization": "france", "colonists": ["c3"]}
    assert position(france | {"gold": 3}, TARGET).act("attack c3")[1].gold == 4
    assert position(france | {"gold": 2}, TARGET).legal("attack") == []


@pytest.mark.parametrize(("wonder", "gold"), [("great-wall", 3), ("united-nations", 5)])
def test_wonders_that_profit_from_a_rivals_attack_on_anyone(wonder, gold):
    seat = {"gold": 5, "colonists": ["c3"], "glory": ["any"]}
    assert position(seat, TARGET, {"wonders": [wonder]}, era=4).act("attack c3")[3].gold == gold
    assert position(seat | {"wonders": [wonder]}, TARGET, era=4).act("attack c3")[1].gold == 0
