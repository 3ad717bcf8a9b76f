import pytest

from tests.domain.rulesets.ffg2010.marks import each_card
from tests.domain.rulesets.ffg2010.setups import Position

GIFTS = [("gift-1", "gift-1-to-2"), ("gift-2", "gift-2"), ("gift-3", "gift-3")]


@pytest.mark.step(81)
def test_market_token_goes_back_and_a_hut_token_leaves_the_game(game, rome):
    rome.has(techs="pottery", resources="iron", huts="silk")
    game.begin("city-management")
    rome.does("use pottery with iron hut-silk")
    assert (game.on("market").count("iron"), game.on("market").count("silk")) == (2, 2)
    assert game.on("box") == ["silk"]


def test_seat_chooses_which_token_pays(game, rome):
    rome.has(techs="currency", resources="incense", huts="incense wheat")
    game.begin("city-management")
    assert rome.choices("use currency with") == {"incense", "hut-incense"}


@each_card("card word", GIFTS)
def test_gift_stands_for_wheat_silk_a_spy_or_iron(card, word):
    for phase, use in (
        ("city-management", "construction c3"),
        ("trade", "horseback-riding 2"),
        ("movement", "communism a1"),
    ):
        game = Position()
        rome = game.seats[0].has(techs=use.split()[0], events=card)
        game.begin(phase)
        rome.does(f"use {use} with {word}")
        assert rome.holds("events") == []
    game = Position()
    rome, china = game.seats
    rome.has(techs="mathematics", events=card)
    game.battle("infantry-1", "mounted-3")
    china.does("play mounted-3")
    rome.does(f"use mathematics with {word}")
    assert (game.fronts, game.on(f"discards/event-{card[-1]}")) == ({}, [card])


@each_card("card word", GIFTS, limit=True)
def test_gift_is_never_incense_and_is_uranium_only_at_level_3(game, rome, card, word):
    rome.has(techs="currency atomic-theory", events=card)
    game.begin("city-management")
    rome.may_not(f"use currency with {word}", because="costs incense")
    assert rome.may(f"use atomic-theory with {word}") == (card == "gift-3")


@pytest.mark.parametrize(("word", "coins"), [("gift-1-to-3", 1), ("gift-2", 0), ("gift-3", 0)])
def test_only_a_level_1_gift_gives_a_chosen_rival_a_coin(three, word, coins):
    rome = three.seats[0].has(techs="construction", events=word[:6])
    three.begin("city-management")
    rome.does(f"use construction c3 with {word}")
    assert [seat.coins for seat in three.seats] == [0, 0, coins]


def test_gifts_coin_can_be_the_rivals_15th(game, rome, china):
    rome.has(techs="construction", events="gift-1")
    china.has(loose_coins=14)
    game.begin("city-management")
    rome.does("use construction c3 with gift-1-to-2")
    assert game.result == ("economic", (2, 1))


def test_one_gift_is_one_resource_whomever_it_favours(three):
    rome = three.seats[0].has(techs="pottery", events="gift-1")
    three.begin("city-management")
    rome.may_not("use pottery with gift-1-to-2 gift-1-to-3", because="2 of any resource")


def test_cancelled_gift_leaves_its_ability_unused_and_the_rest_goes_back(game, rome, china):
    rome.has(techs="pottery", events="gift-1", resources="iron silk")
    china.has(events="cancel-2")
    game.begin("city-management")
    rome.does("use pottery with gift-1-to-2 iron")
    china.does("event cancel-2")
    assert (rome.coins, china.coins) == (0, 0)
    assert (rome.holds("tokens"), game.on("discards/event-1")) == (["iron", "silk"], ["gift-1"])
    assert rome.may("use pottery with iron silk")


def test_gifts_coin_stands_though_the_ability_is_cancelled(game, rome, china):
    rome.has(techs="pottery", events="gift-1", resources="iron")
    china.has(techs="mass-media", huts="spy")
    game.begin("city-management")
    rome.does("use pottery with gift-1-to-2 iron")
    china.does("use mass-media with hut-spy")
    assert (rome.coins, china.coins, rome.holds("tokens")) == (0, 1, [])


def test_refused_gift_goes_back_and_may_favour_another_rival(three):
    rome, china, germany = three.seats
    rome.has(techs="pottery", events="gift-1", resources="iron")
    three.put(m2="united-nations").begin("city-management")
    rome.does("use pottery with gift-1-to-2 iron")
    china.does("refuse")
    assert rome.choices("use pottery with") == {"gift-1-to-3 iron"}
    rome.does("use pottery with gift-1-to-3 iron")
    assert (rome.coins, china.coins, germany.coins) == (1, 0, 1)


def test_refusal_says_when_no_rival_will_take_the_gift(game, rome, china):
    rome.has(techs="construction", events="gift-1")
    game.put(m5="united-nations").begin("city-management")
    rome.does("use construction c3 with gift-1-to-2")
    china.does("refuse")
    rome.may_not("use construction c3 with gift-1-to-2", because="refused your events")


def test_played_event_is_drawn_again_only_after_the_rest_of_its_deck(game, rome):
    rome.has(events="festival-1", culture=6)
    game.only("event-1", "ruin-1").begin("city-management")
    rome.does("event festival-1 c3", "arts c3", "advance")
    assert rome.holds("events") == ["ruin-1"]
    rome.does("advance")
    assert rome.holds("events") == ["festival-1", "ruin-1"]
