"""Each nation's power. What it starts with is tested with the set-up."""

import pytest


@pytest.fixture
def lead(game):
    return lambda nation, **things: game.seats[0].has(nation=nation, **things)


class TestAmerica:
    @pytest.mark.card("america")
    def test_3_trade_buys_2_production(self, game, lead):
        america = lead("america", trade=6)
        game.begin("city-management")
        america.does("build c3 army b2 rush 4")
        assert (america.trade, america.figures) == (0, {"b2": "army"})

    @pytest.mark.card("america", limit=True)
    def test_part_of_a_lot_costs_the_whole_3(self, game, lead):
        america = lead("america", trade=8)
        game.production(1).begin("city-management")
        america.may_not("build c3 scout d4 rush 5", because="8 trade buys 4 more")
        america.does("build c3 army d4 rush 3")
        assert america.trade == 2

    def test_odd_point_goes_to_engineerings_second_item(self, game, lead):
        america = lead("america", trade=15, techs="engineering")
        game.begin("city-management")
        america.does("build c3 infantry rush 5")
        assert america.choices("build c3 army b2") == {"rush 3"}


class TestChina:
    @pytest.mark.card("china")
    @pytest.mark.parametrize("token", ["hut:silk", "village:iron"])
    def test_gains_3_culture_for_a_hut_or_village(self, game, lead, token):
        china = lead("china")
        game.put(i4=token, b2="general", b3="general", b4="general").battle().play_out()
        assert china.culture == 3

    @pytest.mark.card("china")
    @pytest.mark.card("china", limit=True)
    def test_recovers_one_killed_unit_even_in_defeat(self, game, lead):
        china, rival = lead("china"), game.seats[1].has(nation="rome")
        game.battle("infantry-1 infantry-2", "aircraft-7")
        rival.does("play aircraft-7")
        china.does("attack infantry-1 front-1", "attack infantry-2 front-1")
        assert china.choices() == {"recover infantry-1", "recover infantry-2", "pass"}
        china.does("recover infantry-2")
        assert china.holds("forces") == ["infantry-2"]
        assert game.on("discards/infantry") == ["infantry-1"]

    def test_recovered_unit_still_counts_toward_the_loss_of_an_army(self, game, lead):
        china, rival = lead("china"), game.seats[1]
        game.put(b2="general", b3="general").battle("infantry-1 infantry-2", "aircraft-7", armies=2)
        rival.does("play aircraft-7")
        china.does("attack infantry-1 front-1", "attack infantry-2 front-1", "recover infantry-2")
        assert china.figures == {"i4": "army"}

    @pytest.mark.card("china", limit=True)
    def test_recovers_no_barbarian_that_it_played(self, game, rome, china):
        china.has(nation="china")
        game.put(i4="village:iron").battle("aircraft-7")
        game.idle()
        rome.does("attack aircraft-7 front-1")
        game.play_out()
        assert china.asked != "recover-unit"
        assert china.holds("forces") == []


class TestEgypt:
    @pytest.mark.card("egypt")
    def test_citys_action_builds_an_unlocked_building_at_no_cost(self, game, lead):
        egypt = lead("egypt", techs="banking", cities="g3", trade=5)
        game.begin("city-management")
        egypt.does("build c3 bank b2 free")
        assert (game.on("b2"), egypt.trade, egypt.choices("arts")) == (["bank"], 5, {"g3"})

    @pytest.mark.card("egypt", limit=True)
    def test_is_once_a_turn_and_only_for_a_building_on_its_terrain(self, game, lead):
        egypt = lead("egypt", techs="construction masonry", cities="g3")
        game.begin("city-management")
        egypt.may_not("build c3 temple b2 free", because="no tech that unlocks")
        egypt.may_not("build c3 workshop b2 free", because="needs mountain")
        for item in ("oracle b2", "army b2", "infantry"):
            egypt.may_not(f"build c3 {item} free", because="a building")
        egypt.does("build c3 walls free")
        egypt.may_not("build g3 walls free", because="once a turn")

    def test_does_not_combine_with_engineerings_split(self, game, lead):
        egypt = lead("egypt", techs="engineering", cities="g3 g7")
        game.production(10).land(f2="f", g2="f").begin("city-management")
        egypt.does("build c3 infantry")
        egypt.may_not("build c3 aqueduct d4 free", because="whole action")
        egypt.does("build g3 aqueduct h4 free")
        egypt.may_not("build g3 army h3", because="no action left")

    def test_is_egypts_alone(self, game, rome):
        rome.has(techs="pottery")
        game.begin("city-management")
        rome.may_not("build c3 granary b2 free", because="only Egypt")


class TestGermany:
    @pytest.mark.card("germany")
    @pytest.mark.parametrize(("tech", "unit"), [("chivalry", "mounted"), ("flight", "aircraft")])
    def test_tech_for_a_unit_gives_one_and_a_resource(self, game, lead, tech, unit):
        germany = lead("germany", trade=21)
        germany.has(techs="pottery writing masonry currency navigation")
        germany.has(techs="sailing irrigation engineering banking biology")
        game.begin("research")
        germany.does(f"research {tech}")
        assert (game.phase, germany.trade) == ("research", 0)
        germany.does("take silk")
        assert [face.split("-")[0] for face in germany.holds("forces")] == [unit]
        assert germany.holds("tokens") == ["silk"]

    @pytest.mark.card("germany", limit=True)
    def test_other_techs_give_nothing(self, game, lead):
        germany = lead("germany", trade=6)
        game.begin("research")
        germany.does("research masonry")
        assert (germany.holds("forces"), game.world.turn) == ([], 2)

    def test_resource_is_taken_only_after_every_seat_has_chosen(self, game, lead, china):
        germany = lead("germany", trade=11, techs="pottery writing")
        china.has(trade=6)
        game.begin("research")
        germany.does("research chivalry")
        assert (game.waiting_for, china.sees("forces/1")) == ([2], [])
        china.does("pass")
        assert (germany.asked, china.sees("forces/1")) == ("take-resource", ["?"])

    def test_applies_to_a_copied_tech_below_its_rank(self, game, lead, china):
        germany = lead("germany", techs="pottery writing gunpowder", events="exchange-2")
        china.has(techs="democracy")
        game.begin("start-of-turn")
        germany.does("event exchange-2 2 democracy", "take iron")
        assert (len(germany.holds("forces")), china.asked) == (1, "learn-tech")

    @pytest.mark.card("germany", limit=True)
    def test_gets_only_what_the_deck_and_the_market_still_hold(self, game, lead, china):
        germany = lead("germany", trade=11, techs="pottery writing")
        china.has(resources="iron silk wheat incense " * 2)
        game.only("mounted").begin("research")
        germany.does("research chivalry")
        assert (germany.holds("forces"), germany.holds("tokens"), game.world.turn) == ([], [], 2)


class TestRome:
    @pytest.fixture(autouse=True)
    def _glory(self, rome):
        rome.has(nation="rome")

    @pytest.mark.card("rome")
    def test_founding_a_city_is_a_free_step(self, game, rome):
        rome.has(scouts="g3")
        game.begin("start-of-turn")
        rome.does("found g3")
        assert (rome.track, len(rome.holds("events")), rome.culture) == (1, 1, 0)

    @pytest.mark.card("rome")
    @pytest.mark.card("rome", limit=True)
    @pytest.mark.parametrize(("item", "steps"), [("stonehenge", 1), ("granary", 0)])
    def test_wonder_is_a_free_step_and_a_building_is_not(self, game, rome, item, steps):
        rome.has(techs="pottery")
        game.production(10).begin("city-management")
        rome.does(f"build c3 {item} d4")
        assert rome.track == steps

    @pytest.mark.card("rome")
    @pytest.mark.card("rome", limit=True)
    @pytest.mark.parametrize(("foe", "steps"), [("village", 1), ("city", 1), ("hut", 0), ("", 0)])
    def test_only_a_village_or_city_is_a_conquest(self, game, rome, china, foe, steps):
        if foe == "city":
            china.has(cities="i4")
        elif foe:
            game.put(i4=f"{foe}:iron")
        game.put(b2="general", b3="general", b4="general").battle().play_out()
        assert (rome.figures, rome.track) == ({"i4": "army"}, steps)

    def test_step_for_a_conquest_wins_once_the_spoils_are_taken(self, game, rome, china):
        rome.has(track=20, armies="a8")
        china.has(cities="i4", resources="silk")
        game.put(b2="general", b3="general").battle()
        rome.does("loot silk")
        assert (game.result, game.waiting_for) == (("culture", (1, 2)), [])


class TestRussia:
    @pytest.mark.card("russia")
    @pytest.mark.card("russia", limit=True)
    @pytest.mark.parametrize(("techs", "most"), [("", 3), ("masonry", 4)])
    def test_stacks_one_figure_more(self, game, lead, techs, most):
        russia = lead("russia", techs=techs, armies="i4 " * (most - 1) + "h4 j4")
        game.begin("movement")
        russia.does("move h4 i4 army")
        russia.may_not("move j4 i4 army", because=f"stacking limit is {most}")

    @pytest.mark.card("russia")
    @pytest.mark.parametrize("figure", ["army", "scout"])
    def test_gives_up_a_figure_in_a_city_for_a_tech_with_no_attack(self, game, lead, china, figure):
        russia = lead("russia", armies="l6", scouts="l6", government="democracy")
        china.has(techs="pottery writing sailing", units="mounted-3")
        game.begin("movement")
        russia.does(f"infiltrate l6 n6 {figure}")
        assert russia.choices() == {"learn pottery", "learn writing"}
        russia.does("learn writing")
        assert russia.holds("pyramid") == ["writing"]
        assert russia.figures == {"l6": "scout" if figure == "army" else "army"}

    @pytest.mark.card("russia", limit=True)
    def test_infiltrates_alone_within_its_move_and_once_a_turn(self, game, lead, china):
        russia = lead("russia", armies="l6 l6 k6")
        china.has(techs="pottery writing")
        game.begin("movement")
        russia.may_not("infiltrate l6 n6 army army", because="lone figure")
        russia.may_not("infiltrate k6 n6 army", because="within its move")
        russia.does("move l6 m6 army", "infiltrate n6", "learn pottery")
        russia.may_not("infiltrate l6 n6 army", because="once a turn")

    def test_needs_a_tech_to_learn(self, game, lead, china):
        russia = lead("russia", armies="l6")
        china.has(techs="sailing")
        game.begin("movement")
        russia.may_not("infiltrate l6 n6 army", because="fits its pyramid")

    def test_figure_stopped_on_the_way_leaves_the_power_unused(self, game, lead, china):
        russia = lead("russia", armies="l6 n4")
        china.has(techs="pottery", events="defection-1")
        game.begin("movement")
        russia.does("infiltrate l6 n6 army")
        china.does("event defection-1 l6 army")
        assert (russia.holds("pyramid"), russia.choices("infiltrate")) == ([], {"n4 n6 army"})
