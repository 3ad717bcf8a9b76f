import pytest

from civlog.domain.rulesets.golden_ages.box import BOX
from tests.domain.rulesets.golden_ages.setups import adopting, position, starting, up_to


def test_each_civilizations_era_and_number():
    eras = (
        "babylon phoenicia egypt greece persia rome china",
        "inca aztec mongolia france arabia byzantium",
        "spain turkey england portugal prussia austria",
        "russia japan united-states european-union india brazil",
    )
    assert {name: (card.era, card.number) for name, card in BOX.civilizations.items()} == {
        name: (era, number)
        for era, row in enumerate(eras, 1)
        for number, name in enumerate(row.split(), 1)
    }


@pytest.mark.parametrize(
    ("card", "tech"),
    [
        ("babylon", "agriculture"),
        ("phoenicia", "writing"),
        ("egypt", "metallurgy"),
        ("persia", "carriage"),
    ],
)
def test_a_free_first_technology_with_its_cube(card, tech):
    seat = starting(card, "china")[1]
    assert (list(seat.developed), seat.gold, seat.reserve) == ([tech], 3, 6)


def test_rome_starts_with_two_more_gold():
    assert starting("rome", "china")[1].gold == 5


@pytest.mark.parametrize(
    ("card", "era", "gold"), [("arabia", 2, 4), ("byzantium", 2, 5), ("portugal", 3, 4)]
)
def test_gold_on_adoption(card, era, gold):
    assert adopting(card, era)[1].gold == gold


@pytest.mark.parametrize(
    ("card", "tech"),
    [
        ("turkey", "architecture"),
        ("england", "currency"),
        ("prussia", "rail"),
        ("austria", "construction"),
    ],
)
def test_era_threes_technology_is_free_or_six_gold_or_nothing(card, tech):
    whole = up_to(tech)
    seats = [adopting(card, 3, techs=techs)[1] for techs in (whole[:1], whole, [])]
    assert [(list(seat.developed), seat.gold) for seat in seats] == [
        (whole, 0),
        (whole, 6),
        ([], 0),
    ]


@pytest.mark.parametrize(
    ("card", "square", "bonus", "tech", "total"),
    [
        ("inca", "f3", 2, "agriculture", 3),
        ("aztec", "f2", 2, "currency", 4),
        ("mongolia", "e4", 2, "metallurgy", 3),
        ("spain", "f2", 3, "currency", 5),
        ("brazil", "f2", 4, "economy", 8),
    ],
)
def test_a_resource_bonus_pays_alone_and_adds_to_a_technology(card, square, bonus, tech, total):
    for techs, gold in ((up_to("rail"), bonus), (up_to("rail", tech), total)):
        now = position({"civilization": card, "techs": techs}, era=4).act(f"explore d3 {square}")
        assert now[1].gold == gold


def test_greece_builds_one_wonder_of_its_choice_free():
    now = position({"civilization": "greece", "gold": 6}).act("wonder notre-dame", "artist h4")
    now.act("wonder great-wall free", "artist h4")
    assert (now.game.faces("wonders/1"), now.legal("wonder")) == (["great-wall", "notre-dame"], [])


@pytest.mark.parametrize(("end", "gold"), [("j1", 3), ("f1", 3), ("e1", 0)])
def test_portugal_is_paid_for_a_move_across_the_seam(end, gold):
    seat = {"civilization": "portugal", "colonists": ["a1"], "techs": up_to("aviation")}
    assert position(seat, era=3).act(f"explore a1 {end}")[1].gold == gold


def test_russias_explorer_stays_standing_but_not_its_soldier():
    now = position({"civilization": "russia", "gold": 3}, {"colonists": ["d5"]}, era=4)
    assert "d4 standing" in now.act("explore d3 d4", "artist h4").colonists(1)
    assert "d5 lying" in now.act("attack d4 d5").colonists(1)


def test_japan_buys_several_technologies_each_for_two_less():
    now = position({"civilization": "japan", "gold": 6}, era=4)
    now.act("develop carriage", "develop rail", "develop writing", "pass")
    assert (now[1].gold, now.asked) == (6 - 1 - 3 - 1, {2: "take-turn"})


def test_japan_has_no_discount_through_a_building():
    now = position({"civilization": "japan", "gold": 6, "buildings": ["library"]}, era=4)
    assert (now.act("activate library writing")[1].gold, now.asked) == (5, {2: "take-turn"})


@pytest.mark.parametrize(
    ("action", "gold"),
    [
        ("explore g4 g5", 4),
        ("explore g4 h4", 4),
        ("explore e3 f3", 4),
        ("attack g4 g5", 1),
        ("explore g4 g3", 0),
        ("explore e3 d3", 0),
        ("explore e3 e3", 0),
    ],
)
def test_the_united_states_is_paid_for_moving_to_a_rival(action, gold):
    seat = {"civilization": "united-states", "colonists": ["g4", "e3"]}
    rival = {"colonists": ["g5", "e3", "agora"], "cities": ["f3"]}
    assert position(seat, rival, era=4).act(action)[1].gold == gold


@pytest.mark.parametrize("action", ["artist d3", "build central d3", "activate notre-dame e3"])
def test_the_european_union_is_paid_for_the_agora(action):
    seat = {"civilization": "european-union", "colonists": ["e3 lying"], "wonders": ["notre-dame"]}
    assert position(seat, era=4, market={"buildings": ["central"]}).act(action)[1].gold == 4


def test_india_leaps_to_level_five_with_no_points_and_may_still_buy_the_rest():
    now = adopting("india", 4, cities=["f2"], techs=up_to("economy"))
    assert now.legal() == ["develop rocketry", "develop genetics", "develop computer-science"]
    seat = now.act("develop rocketry")[1]
    assert (seat.points, seat.powers.range, seat.powers.strikes, seat.reserve) == (0, 1, True, 5)
    assert "carriage" in seat.science.within_reach
