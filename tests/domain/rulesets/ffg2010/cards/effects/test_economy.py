import pytest

from tests.domain.rulesets.ffg2010.marks import each_card

WHEAT = [("animal-husbandry", 3), ("construction", 5), ("banking", 7)]
FESTIVALS = [("festival-1", 4), ("festival-2", 6), ("festival-3", 8)]


@pytest.mark.step(81)
@each_card("tech extra", WHEAT)
def test_wheat_adds_production_in_one_city(game, rome, tech, extra):
    rome.has(techs=f"{tech} flight", resources="wheat", cities="g3", trade=27)
    game.begin("city-management")
    rome.does(f"use {tech} c3 with wheat")
    assert rome.choices("build c3 aircraft") == {f"rush {12 - extra}"}
    assert rome.choices("build g3 infantry") == {"rush 5"}


@each_card("card extra", FESTIVALS)
def test_festival_adds_production_in_one_city(game, rome, card, extra):
    rome.has(techs="flight", events=card, cities="g3", trade=27)
    game.begin("city-management")
    rome.does(f"event {card} c3")
    assert rome.choices("build c3 aircraft") == {f"rush {12 - extra}"}
    assert rome.choices("build g3 infantry") == {"rush 5"}


@each_card("card", "festival-1 festival-2 festival-3", limit=True)
def test_festival_is_for_your_own_city_that_has_yet_to_act(game, rome, card):
    rome.has(events=card, cities="g3")
    game.begin("city-management")
    rome.does("arts c3")
    assert rome.choices(f"event {card}") == {"g3"}
    rome.may_not(f"event {card} n6", because="your cities that has yet to act")


def test_boosts_add_up_and_are_spent_when_the_city_acts(game, rome):
    rome.has(techs="construction flight", resources="wheat", events="festival-3")
    game.begin("city-management")
    rome.does("use construction c3 with wheat", "event festival-3 c3")
    assert (game.on("in-play"), game.on("market").count("wheat")) == (["festival-3", "wheat"], 1)
    assert game.on("discards/event-3") == []
    rome.does("build c3 aircraft")
    assert (game.on("in-play"), game.on("market").count("wheat")) == ([], 2)
    assert game.on("discards/event-3") == ["festival-3"]


@pytest.mark.step(81)
@each_card("tech culture", [("currency", 3), ("chivalry", 5), ("metal-casting", 7)])
def test_incense_buys_culture(game, rome, tech, culture):
    rome.has(techs=tech, resources="incense")
    game.begin("city-management")
    rome.does(f"use {tech} with incense")
    assert (rome.culture, rome.holds("tokens")) == (culture, [])


@pytest.mark.card("horseback-riding")
def test_horseback_riding_gives_9_trade_and_6_to_the_chosen_rival(three):
    rome = three.seats[0].has(techs="horseback-riding", resources="silk")
    three.begin("trade")
    assert rome.choices("use horseback-riding") == {"2 with silk", "3 with silk"}
    rome.does("use horseback-riding 3 with silk")
    assert [seat.trade for seat in three.seats] == [9, 0, 6]


@pytest.mark.card("horseback-riding", limit=True)
def test_horseback_riding_is_once_in_the_trade_phase_and_the_dial_stops_at_27(game, rome):
    rome.has(techs="horseback-riding", resources="silk silk", trade=20)
    game.begin("trade")
    rome.does("use horseback-riding 2 with silk")
    assert (rome.trade, game.phase) == (27, "city-management")
    rome.may_not("use horseback-riding 2 with silk", because="used at: trade")


@pytest.mark.card("pottery")
def test_pottery_turns_any_two_resources_into_a_coin(game, rome):
    rome.has(techs="pottery", resources="iron", huts="spy")
    game.begin("city-management")
    rome.does("use pottery with iron and hut-spy")
    assert (rome.coins, rome.holds("tokens")) == (1, [])


@pytest.mark.card("pottery", limit=True)
def test_pottery_holds_at_most_4_coins(game, rome):
    rome.has(coins="pottery:4", resources="iron silk")
    game.begin("city-management")
    rome.may_not("use pottery with iron silk", because="room for another coin")


@pytest.mark.card("philosophy")
def test_philosophy_turns_any_three_resources_into_a_great_person(game, rome):
    rome.has(techs="philosophy", resources="iron silk silk")
    game.only("person", "builder").begin("city-management")
    rome.does("use philosophy with silk iron silk", "place builder b2")
    assert (game.on("b2"), rome.holds("tokens")) == (["builder"], [])
    assert rome.may("arts c3")


def test_philosophy_needs_a_great_person_in_the_pile(game, rome):
    rome.has(techs="philosophy", resources="iron silk silk")
    game.only("person").begin("city-management")
    rome.may_not("use philosophy with iron silk silk", because="left in the pile")


class TestSecondActions:
    USE = "use atomic-theory with village-uranium"

    @pytest.fixture(autouse=True)
    def _reactor(self, rome):
        rome.has(techs="atomic-theory", villages="uranium")

    @pytest.mark.card("atomic-theory")
    def test_each_city_acts_twice_for_this_turn(self, game, rome):
        rome.has(cities="g3")
        game.begin("city-management")
        rome.does("arts c3", self.USE, "arts c3", "arts g3")
        rome.may_not("arts c3", because="no action left")
        rome.does("arts g3")
        assert rome.culture == 4
        game.idle_until("city-management", turn=3)
        assert rome.culture == 6

    def test_capital_in_anarchy_has_neither_action(self, game, rome):
        rome.has(cities="g3", government="anarchy")
        game.begin("city-management")
        rome.does(self.USE, "arts g3")
        assert rome.choices("arts") == {"g3"}

    def test_second_action_may_harvest_the_same_icon(self, game, rome):
        game.land(b2="m+iron").begin("city-management")
        rome.does("harvest c3 iron", self.USE, "harvest c3 iron")
        assert rome.holds("tokens") == ["iron", "iron"]

    def test_boost_serves_only_one_of_the_actions(self, game, rome):
        rome.has(events="festival-2")
        game.begin("city-management")
        rome.does(self.USE, "event festival-2 c3", "build c3 infantry")
        rome.may_not("build c3 infantry", because="c3 has 0 production")

    def test_engineering_splits_only_one_of_the_actions(self, game, rome):
        rome.has(techs="engineering")
        game.production(10).begin("city-management")
        rome.does(self.USE, *["build c3 infantry"] * 3)
        assert (len(rome.holds("forces")), rome.asked) == (3, None)

    def test_city_finishes_its_split_before_it_builds_anew(self, game, rome):
        rome.has(techs="engineering")
        game.production(6).begin("city-management")
        rome.does(self.USE, "build c3 infantry")
        rome.may_not("build c3 mounted", because="'finish c3'")
        rome.does("finish c3", "build c3 mounted")
        assert len(rome.holds("forces")) == 2

    def test_egypt_builds_for_free_in_only_one_of_the_actions(self, game):
        egypt = game.seats[0].has(nation="egypt", techs="pottery")
        game.begin("city-management")
        egypt.does(self.USE, "build c3 granary b2 free")
        egypt.may_not("build c3 granary b3 free", because="once a turn")
        assert egypt.may("arts c3")
