import pytest

from tests.domain.rulesets.golden_ages.setups import position, up_to

# It controls 1 gem, 2 wheat and 3 rock, and has 5 cubes in 4 cities, and 2 glory tiles.
EMPIRE = {
    "techs": up_to("construction"),
    "cities": ["f2", "f3 cubes 2", "g4", "e4"],
    "colonists": ["c6 lying", "d3", "agora"],
    "glory": ["any", "any"],
}
RIVAL = {"colonists": ["e3 lying", "agora", "agora"], "gold": 3}
WONDERS = [
    ("colossus", 1, 3, "phoenicia", 2, 10),
    ("great-library", 1, 4, "china", 3, 0),
    ("hanging-gardens", 1, 3, "babylon", 2, 4),
    ("pyramids", 1, 3, "egypt", 2, 6),
    ("great-wall", 2, 8, "china", 6, 0),
    ("hagia-sophia", 2, 6, "byzantium", 4, 0),
    ("notre-dame", 2, 6, "france", 4, 0),
    ("spiral-minaret", 2, 6, "arabia", 4, 0),
    ("eiffel-tower", 3, 6, "france", 6, 3),
    ("oxford-university", 3, 14, "england", 11, 0),
    ("porcelain-tower", 3, 6, "china", 4, 6),
    ("versailles", 3, 6, "france", 6, 2),
    ("apollo-program", 4, 8, "united-states", 8, 2),
    ("internet", 4, 6, "united-states", 6, 5),
    ("kremlin", 4, 8, "russia", 6, 2),
    ("united-nations", 4, 8, "united-states", 6, 0),
]


@pytest.mark.parametrize(("wonder", "era", "cost", "patron", "less", "points"), WONDERS)
def test_each_wonders_prices_and_points(wonder, era, cost, patron, less, points):
    for civilization, price in (("persia", cost), (patron, less)):
        now = position(EMPIRE | {"civilization": civilization, "gold": price}, RIVAL, era=era)
        now.act(f"wonder {wonder}")
        assert (now[1].gold, now[1].points, now.game.faces("wonders/1")) == (0, points, [wonder])


def test_a_wonder_must_be_on_offer_and_paid_for_and_a_seat_may_own_many():
    now = position({"gold": 6, "wonders": ["colossus", "pyramids", "hagia-sophia"]})
    assert "costs 8 gold, and seat 1 has 6" in now.refusal("wonder great wall")
    assert "on offer" in now.refusal("wonder hagia-sophia")
    assert "only Greece" in now.refusal("wonder notre-dame free")
    assert len(now.act("wonder notre-dame").game.faces("wonders/1")) == 4


def test_the_great_library_gives_a_technology_whose_predecessors_are_known():
    now = position({"gold": 4, "techs": ["carriage"]}, era=1).act("wonder great-library")
    assert [a.split()[1] for a in now.legal()] == ["rail", "agriculture", "metallurgy", "writing"]
    assert (now.act("develop rail")[1].reserve, now.asked) == (7, {2: "take-turn"})


def test_oxford_gives_two_in_turn_with_their_points():
    now = position({"gold": 14, "techs": up_to("rail"), "cities": ["f2"]}, era=3)
    now.act("wonder oxford-university", "develop aviation", "develop rocketry")
    assert (now[1].points, now.asked) == (3, {2: "take-turn"})


def test_a_free_technology_is_lost_if_none_is_left():
    techs = up_to("rocketry", "genetics", "computer-science", "commerce")
    now = position({"gold": 14, "techs": techs}, era=3).act("wonder oxford-university")
    assert (len(now[1].developed), now.asked) == (16, {2: "take-turn"})


def test_hagia_sophia_pays_once_for_each_city():
    seat = {"wonders": ["hagia-sophia"], "colonists": ["f3"], "techs": up_to("construction")}
    assert position(seat).act("explore f3", "found 2")[1].gold == 2 + 2


@pytest.mark.parametrize(
    ("where", "card", "gold", "points"),
    [
        ("buildings", "granary", 1, 0),
        ("buildings", "market", 3, 0),
        ("buildings", "bank", 4, 0),
        ("buildings", "museum", 6, 0),
        ("buildings", "central", 10, 0),
        ("buildings", "movie-theater", 0, 6),
        ("wonders", "colossus", 0, 1),
        ("wonders", "hanging-gardens", 0, 1),
        ("wonders", "pyramids", 0, 1),
    ],
)
def test_a_card_yields_once_an_era(where, card, gold, points):
    now = position(EMPIRE | {where: [card]}, RIVAL, era=4).act(f"activate {card}")
    assert (now[1].gold, now[1].points) == (gold, points)
    assert "once an era" in now.act("develop writing").refusal(f"activate {card}")


@pytest.mark.parametrize(
    ("card", "paid"), [("library", 6), ("university", 5), ("observatory", 3), ("laboratory", 0)]
)
def test_buildings_that_cheapen_a_technology(card, paid):
    seat = {"buildings": [card], "techs": up_to("rail"), "gold": 6}
    assert position(seat, era=4).act(f"activate {card} aviation")[1].gold == 6 - paid


@pytest.mark.parametrize(
    ("action", "rule"),
    [
        ("library architecture", "Architecture needs Agriculture first"),
        ("laboratory architecture", "Architecture needs Agriculture first"),
        ("library rail", "already has Rail"),
        ("laboratory rail", "already has Rail"),
        ("library aviation", "Aviation costs 6 gold, and seat 1 has 5"),
        ("library", "can pay for: agriculture, metallurgy, currency"),
    ],
)
def test_a_technology_through_a_building_is_refused_for_its_own_reason(action, rule):
    seat = {"buildings": ["library", "laboratory"], "techs": up_to("rail", "writing"), "gold": 5}
    assert rule in position(seat, era=4).refusal(f"activate {action}")


def test_no_price_falls_below_nothing():
    assert (
        position({"buildings": ["observatory"]}, era=3).act("activate observatory writing")[1].gold
        == 0
    )


def test_a_card_needs_its_target_but_may_yield_nothing():
    seat = {"techs": up_to("writing", "architecture", "carriage", "metallurgy")}
    now = position(seat | {"buildings": ["library", "factory", "market"]}, era=3)
    assert now.legal("activate") == ["activate market"]
    assert "lying colonist: there is none" in now.refusal("activate factory d3")
    assert "nothing to activate" in position({"buildings": ["wall"]}).refusal("activate wall")


def test_the_factory_stands_up_a_colonist_on_the_map():
    now = position(EMPIRE | {"buildings": ["factory"]}, era=3)
    assert now.legal("activate") == ["activate factory c6"]
    assert "c6 standing" in now.act("activate factory c6").colonists(1)


@pytest.mark.parametrize(
    ("target", "colonists"),
    [
        ("c6", ["agora lying", "agora lying", "d3 standing"]),
        ("agora", ["c6 lying", "d3 standing", "d3 standing"]),
    ],
)
def test_notre_dame_moves_one_colonist_to_or_from_the_agora(target, colonists):
    now = position(EMPIRE | {"wonders": ["notre-dame"]})
    assert now.legal("activate") == ["activate notre-dame c6", "activate notre-dame agora"]
    assert now.act(f"activate notre-dame {target}").colonists(1) == colonists
