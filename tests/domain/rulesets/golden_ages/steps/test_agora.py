import pytest

from tests.domain.rulesets.golden_ages.setups import position, up_to

OFFER = {"buildings": ["bank", "university"]}


def test_an_artist_goes_to_the_agora_for_three_points():
    now = position({"colonists": ["e3"]}).act("artist e3")
    assert (now[1].points, now.colonists(1)[0], now[1].controlled()) == (3, "agora lying", [])


def test_a_builder_goes_to_the_agora_for_a_free_building_that_is_ready():
    now = position(market=OFFER)
    assert "on offer: bank, university" in now.refusal("build wall d3")
    assert "as in: build bank d3" in now.refusal("build bank")
    now.act("build bank d3", "artist h4")
    assert (now.colonists(1)[0], now.game.faces("buildings")) == ("agora lying", ["university"])
    assert now.act("activate bank")[1].gold == 4


@pytest.mark.parametrize(
    ("techs", "kept"),
    [
        ([], ["bank"]),
        (["writing"], ["bank", "granary"]),
        (up_to("architecture"), ["bank", "granary"]),
    ],
)
def test_writing_and_architecture_each_open_a_space(techs, kept):
    now = position({"techs": techs, "buildings": ["granary"]}, market=OFFER).act("build bank d3")
    assert now.game.faces("buildings/1") == kept


def test_with_all_three_spaces_full_the_seat_chooses_what_to_discard():
    seat = {
        "techs": up_to("writing", "architecture"),
        "buildings": ["granary", "library", "market"],
    }
    now = position(seat, market=OFFER).act("build bank d3", "discard library")
    assert now.game.faces("buildings/1") == ["bank", "granary", "market"]
    assert "library" in now.game.faces("out-of-game")


def test_two_copies_of_a_building_each_work():
    now = position(
        {"techs": ["writing"], "buildings": ["bank"]}, {}, {}, market={"buildings": ["bank"]}
    )
    now.act("build bank d3")
    for _ in range(2):
        now.act("artist h4", "artist c2", "activate bank")
    assert now[1].gold == 8


def test_of_two_copies_the_used_one_is_discarded():
    seat = {"techs": ["writing"], "buildings": ["granary", "granary used"]}
    now = position(seat, {}, {}, market=OFFER).act("build bank d3", "artist h4", "artist c2")
    assert now.legal("activate") == ["activate bank", "activate granary"]


@pytest.mark.parametrize(
    "seat", [{"civilization": "rome"}, {"civilization": "arabia"}, {"techs": up_to("genetics")}]
)
def test_some_builders_use_no_colonist(seat):
    assert "uses no colonist" in position(seat, market=OFFER).refusal("build bank d3")
    now = position(seat | {"colonists": ["e3 lying"] * 3}, market=OFFER).act("build bank")
    assert (now.game.faces("buildings/1"), now.colonists(1)) == (["bank"], ["e3 lying"] * 3)


@pytest.mark.parametrize(("action", "points"), [("artist d3", 5), ("build bank d3", 2)])
def test_computer_science_scores_for_the_agora(action, points):
    assert (
        position({"techs": up_to("computer-science")}, market=OFFER).act(action)[1].points == points
    )
