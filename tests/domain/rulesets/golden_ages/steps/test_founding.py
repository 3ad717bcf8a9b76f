import pytest

from tests.domain.rulesets.golden_ages.setups import position, up_to

FIVE = ["c2", "c3", "e2", "f2", "f4"]


def test_a_city_takes_a_cube_and_pays_one_gold_despite_rival_colonists():
    now = position({"colonists": ["f3"]}, {"colonists": ["f3"]}).act("explore f3")
    assert now.legal() == ["found f3 1", "pass"]
    assert "2 with Construction" in now.refusal("found 2")
    now.act("found")
    assert (now[1].cities, now[1].reserve, now[1].gold) == (["f3"], 4, 1)


@pytest.mark.parametrize("square", ["d1", "d4"])
def test_no_city_goes_on_an_island_or_the_sea(square):
    assert position({"colonists": [square]}).act(f"explore {square}").asked == {2: "take-turn"}


@pytest.mark.parametrize(
    ("tech", "cubes", "gold"), [("barter", 1, 1), ("barter", 2, 2), ("commerce", 2, 4)]
)
def test_construction_allows_two_cubes_as_one_city_and_each_pays(tech, cubes, gold):
    now = position({"colonists": ["f3"], "techs": up_to("construction", tech)})
    now.act("explore f3", f"found {cubes}")
    assert (now.game.cities["f3"].cubes, now[1].cities, now[1].gold) == (cubes, ["f3"], gold)


def test_an_empty_reserve_takes_a_cube_from_a_city_of_the_seats_choice():
    now = position({"colonists": ["f3"], "cities": FIVE}, {"cities": ["g4"]})
    assert now.act("explore f3", "found").legal() == [f"take {square}" for square in FIVE]
    now.act("take c3")
    assert (now[1].cities, now[1].gold) == (["c2", "e2", "f2", "f3", "f4"], 1)


def test_only_the_shortfall_comes_from_the_map():
    cities = ["c2 cubes 2", "c3", "e2", "f2"]
    now = position({"colonists": ["f3"], "cities": cities, "techs": up_to("construction")})
    now.act("explore f3", "found 2", "take c2")
    assert (now.game.cities["c2"].cubes, now.game.cities["f3"].cubes, now[1].reserve) == (1, 2, 0)
    assert now.asked == {2: "take-turn"}
