import pytest

from tests.domain.rulesets.golden_ages.setups import position, up_to


def ends(now, start):
    return {action.split()[2] for action in now.legal(f"explore {start}")}


def test_a_colonist_moves_one_orthogonal_step_onto_anything_or_stays():
    now = position({}, {"colonists": ["e3"], "cities": ["c3"]})
    assert ends(now, "d3") == {"d3", "c3", "e3", "d2", "d4"}
    assert "e4 is 2 steps from d3, and seat 1's range is 1" in now.refusal("explore d3 e4")


def test_east_and_west_join_but_not_north_and_south():
    assert ends(position({"colonists": ["a1"]}), "a1") == {"a1", "b1", "a2", "j1"}


@pytest.mark.parametrize(("tech", "squares"), [("carriage", 13), ("rail", 24), ("aviation", 60)])
def test_range(tech, squares):
    assert len(ends(position({"techs": up_to(tech)}), "d3")) == squares


def test_an_explorer_lies_down_and_cannot_act_again():
    now = position().act("explore d3 d4", "artist h4")
    assert now.colonists(1) == ["d3 standing", "d3 standing", "d4 lying"]
    assert "needs a standing colonist" in now.refusal("explore d4 d5")


def test_an_explorer_may_neither_move_nor_found():
    now = position({"colonists": ["e3"]}).act("explore e3", "pass")
    assert (now[1].gold, now[1].cities, now.colonists(1)[-1]) == (0, [], "e3 lying")


@pytest.mark.parametrize(
    ("tech", "square", "gold"),
    [
        ("hunting", "e3", 1),
        ("hunting", "e2", 2),
        ("hunting", "f3", 0),
        ("hunting", "e4", 0),
        ("hunting", "f2", 0),
        ("agriculture", "f3", 1),
        ("medicine", "f3", 3),
        ("medicine", "h5", 4),
        ("metallurgy", "e4", 1),
        ("engineering", "e4", 3),
        ("currency", "f2", 2),
        ("economy", "f2", 4),
    ],
)
def test_each_symbol_taken_pays_by_the_best_technology(tech, square, gold):
    assert position({"techs": up_to("aviation", tech)}).act(f"explore d3 {square}")[1].gold == gold


@pytest.mark.parametrize("held", [{"cities": ["e3"]}, {"colonists": ["d3", "e3 lying"]}])
def test_a_square_already_held_pays_nothing(held):
    assert position(held).act("explore d3 e3")[1].gold == 0


def test_passing_through_pays_nothing():
    assert position({"techs": ["carriage"]}).act("explore d3 f3")[1].gold == 0


def test_returning_pays_again():
    now = position({"colonists": ["e3", "d3"]}).act("explore e3 d3", "artist h4", "explore d3 e3")
    assert now[1].gold == 1


def test_a_colonist_shares_control_with_a_rivals_city_but_cannot_found_there():
    now = position({"colonists": ["e3"], "techs": ["metallurgy"]}, {"cities": ["e4"]})
    now.act("explore e3 e4")
    assert (now[1].controlled(), now[2].controlled(), now[1].gold) == (["rock"], ["rock"], 1)
    assert now.asked == {2: "take-turn"}


def test_no_one_controls_or_founds_on_a_capitals_square():
    now = position({"colonists": ["g4"], "techs": ["metallurgy"]}).act("explore g4 h4")
    assert (now[1].controlled(), now[1].gold, now.asked) == ([], 0, {2: "take-turn"})
