import pytest

from civlog.domain.rulesets.eagle2002.science import partners
from civlog.domain.views import view
from tests.domain.rulesets.eagle2002.setups import advanced, stage

MARKERS = dict.fromkeys(("gaul", "iberia", "italia"), "wine") | {"germania": "oil"}
ONE = {"settlements": ["gaul", "iberia", "germania"], "gold": 9}
TWO = {"settlements": ["italia", "balkans"]}


def trade(one=None, two=None, make=stage, **position):
    return make(ONE | (one or {}), TWO | (two or {}), phase="trade", markers=MARKERS, **position)


def test_a_lent_card_counts_for_one_production_and_goes_back():
    game = trade().act("offer 2 give 4 gold get wine").act("accept offer-1", seat=2)
    game.act("done", "done", dice=[1, 1])
    assert (game.game.players[1].gold, game.game.players[2].gold) == (5 + 3 + 20, 4 + 10)
    assert game.game.resources(2) == ["wine"]


def test_a_borrowed_card_is_not_passed_on():
    game = trade().act("offer 2 give oil").act("accept offer-1", seat=2)
    game.refuses("offer 1 give oil", "not 'oil'", seat=2)


def test_pieces_cards_and_settlements_change_hands_for_good():
    forces = {"gaul": "2 swordsman", "azores": "galley with settler"}
    game = trade(
        {"forces": forces, "techs": [1], "wonders": "ancient-armies"},
        {"forces": {"black": "galley"}},
    )
    game.act("offer 2 give swordsman@gaul galley-1 tech-1 ancient-armies iberia get balkans")
    game.act("accept offer-1", seat=2)
    assert game.units(1, "gaul") == game.units(2, "gaul") == ["swordsman"]
    assert game.units(2, "azores") == ["galley-2", "settler"]
    assert set(game.settlements(2)) == {"iberia", "italia"}
    assert (len(game.game.cards.techs[2]), game.game.cards.wonders[2]) == (1, ("ancient-armies",))


def test_no_seat_parts_with_its_last_settlement():
    trade().act("offer 2 get italia balkans").refuses("accept offer-1", "last settlement", seat=2)


def test_a_traded_tech_does_not_repeat_its_gift():
    game = (
        trade({"techs": "wheel"}, make=advanced)
        .act("offer 2 give wheel")
        .act("accept offer-1", seat=2)
    )
    assert (game.game.cards.techs[2], game.game.forces(2).stacks) == (("wheel",), {})


def test_terms_are_private_and_an_offer_recalls_a_seat_that_had_finished():
    game = stage(ONE, TWO, {}, phase="trade").act("done", seat=2).act("offer 2 give gold")
    assert 2 in game.asked
    assert ["terms/1/2" in view(game.table, eyes).counters for eyes in range(4)] == [
        False,
        True,
        True,
        False,
    ]


def test_three_offers_a_turn():
    game = trade()
    for number in (1, 2, 3):
        game.act("offer 2 give gold", f"withdraw offer-{number}")
    game.refuses("offer 2 give gold", "at most 3 offers")


@pytest.mark.parametrize(
    ("tech", "near", "far"),
    [
        ("alphabet", "sudan", "nile"),
        ("trade", "kalahari", "bahia"),
        ("astronomy", "bahia", "cuba"),
        ("navigation", "cuba", "japan"),
        ("navigation", "sudan", "dnieper"),
        ("steam-power", "caucasus", "volga"),
    ],
)
def test_the_range_of_trade_from_funa(tech, near, far):
    game = advanced(
        *({"settlements": r} for r in ("funa", near, far)), era=3, known=tech, phase="trade"
    )
    assert partners(game.game, 1) == [2]
    game.refuses("offer 3 promise", "range of trade")


def test_flight_reaches_everywhere():
    assert advanced({}, {}, era=4, known="flight", phase="trade").asked == {1: "deal", 2: "deal"}


def test_magellan_forces_one_swap():
    game = trade({"techs": "metallurgy"}, make=advanced, era=3)
    assert game.legal() == ["swap 2 oil wine", "pass"]
    assert game.bot() == "swap 2 oil wine"
    game.act("swap 2 oil wine")
    assert (game.game.resources(1), game.asked[1]) == (["wine"] * 3, "deal")
