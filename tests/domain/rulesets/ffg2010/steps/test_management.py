import pytest


@pytest.mark.step(14)
def test_each_city_takes_exactly_one_action(game, rome):
    game.production(4).land(d4="g+wheat")
    rome.has(cities="g3")
    game.begin("city-management")
    assert {choice.split()[0] for choice in rome.choices()} == {"build", "arts", "harvest"}
    rome.does("arts c3")
    for again in ("arts c3", "harvest c3 wheat", "build c3 army b2"):
        rome.may_not(again, because="no action left")
    rome.may_not("done", because="g3 has not")
    rome.may_not("arts n6", because="none on 'n6'")


@pytest.mark.step(27)
def test_arts_give_1_culture_and_1_more_for_each_icon(game, rome, china):
    game.land(b2="m+culture").put(b3="temple")
    game.begin("city-management")
    rome.does("arts c3", "done")
    china.does("arts n6")
    assert (rome.culture, china.culture) == (4, 1)


@pytest.mark.step(28)
@pytest.mark.parametrize("structure", ["temple", "artist", "louvre"])
def test_blockaded_square_gives_no_culture(game, rome, china, structure):
    game.put(b3=structure)
    china.has(armies="b3")
    game.begin("city-management")
    rome.does("arts c3")
    assert rome.culture == 1


@pytest.mark.step(34, 35)
def test_harvest_takes_one_token_however_many_icons(game, rome):
    game.land(b2="w+silk", b3="w+silk", b4="m+iron")
    game.begin("city-management")
    assert rome.choices("harvest c3") == {"silk", "iron"}
    rome.may_not("harvest c3 wheat", because="no wheat to harvest")
    rome.does("harvest c3 silk")
    assert rome.holds("tokens") == ["silk"]
    assert game.on("market").count("silk") == 1


@pytest.mark.step(35)
def test_no_harvest_from_an_empty_market(game, rome, china):
    game.land(b2="w+silk")
    china.has(resources="silk silk")
    game.begin("city-management")
    rome.may_not("harvest c3 silk", because="market has no silk")


def test_no_harvest_from_a_square_blockaded_or_built_on(game, rome, china):
    game.land(b2="f+silk", b3="g+wheat", b4="m+iron").put(b3="granary")
    china.has(armies="b2")
    game.begin("city-management")
    assert rome.choices("harvest c3") == {"iron"}


@pytest.mark.card("government:feudalism")
@pytest.mark.card("government:feudalism", limit=True)
def test_feudal_city_harvests_from_any_outskirts_but_each_icon_once_a_turn(game, rome):
    game.land(b2="m+iron")
    rome.has(cities="g3", government="feudalism")
    game.begin("city-management")
    rome.does("harvest g3 iron")
    rome.may_not("harvest c3 iron", because="once a turn")


def test_other_cities_harvest_only_their_own_outskirts(game, rome):
    game.land(b2="m+iron")
    rome.has(cities="g3")
    game.begin("city-management")
    rome.may_not("harvest g3 iron", because="no iron to harvest")


@pytest.mark.parametrize(
    ("tech", "currency", "price"), [("democracy", "trade", 6), ("printing-press", "culture", 5)]
)
class TestInvesting:
    @pytest.mark.card("democracy", "printing-press")
    def test_buys_one_coin_a_turn(self, game, rome, tech, currency, price):
        rome.has(techs=tech, **{currency: 12})
        game.begin("city-management")
        rome.does(f"invest {tech}")
        assert (rome.coins, getattr(rome, currency)) == (1, 12 - price)
        rome.may_not(f"invest {tech}", because="one coin a turn")
        game.idle_until("city-management", turn=2)
        game.idle()
        assert rome.may(f"invest {tech}")

    def test_needs_the_whole_price(self, game, rome, tech, currency, price):
        rome.has(techs=tech, **{currency: price - 1})
        game.begin("city-management")
        rome.may_not(f"invest {tech}", because=f"{price} {currency}")

    @pytest.mark.card("democracy", "printing-press", limit=True)
    def test_stops_at_4_coins(self, game, rome, tech, currency, price):
        rome.has(coins=f"{tech}:4", **{currency: price})
        game.begin("city-management")
        rome.may_not(f"invest {tech}", because="up to 4")

    def test_needs_the_tech(self, game, rome, tech, currency, price):
        rome.has(**{currency: price})
        game.begin("city-management")
        rome.may_not(f"invest {tech}", because="a seat that knows them")


class TestEngineering:
    @pytest.fixture(autouse=True)
    def _engineers(self, game, rome):
        game.production(9).land(f2="f", g2="f", h2="f", f3="f", h3="f")
        rome.has(techs="engineering", cities="g3")

    @pytest.mark.card("engineering")
    @pytest.mark.card("engineering", limit=True)
    def test_one_city_a_turn_splits_its_production_over_two_items(self, game, rome):
        game.begin("city-management")
        rome.does("build c3 army d4")
        rome.may_not("build c3 scout d4", because="c3 has 5 production")
        rome.does("build c3 infantry", "build g3 army g4")
        assert (len(rome.holds("forces")), rome.asked) == (1, None)

    def test_second_item_may_be_rushed(self, game, rome):
        rome.has(trade=3)
        game.begin("city-management")
        rome.does("build c3 army d4", "build c3 scout d4 rush 1")
        assert (rome.figures, rome.trade) == ({"d4": "army scout"}, 0)

    def test_second_item_comes_straight_after_the_first(self, game, rome):
        rome.has(culture=3)
        game.begin("city-management")
        rome.does("build c3 army d4", "advance")
        rome.may_not("build c3 infantry", because="no action left")

    def test_second_item_is_not_the_arts(self, game, rome):
        game.begin("city-management")
        rome.does("build c3 army d4")
        rome.may_not("arts c3", because="no action left")

    @pytest.mark.card("engineering", limit=True)
    def test_there_is_no_third_item(self, game, rome):
        rome.has(trade=27)
        game.begin("city-management")
        rome.does("build c3 army d4", "build c3 army d4")
        rome.may_not("build c3 army d3 rush 3", because="no action left")

    def test_boost_is_shared_by_the_two_items(self, game, rome):
        rome.has(events="festival-1")
        game.begin("city-management")
        rome.does("event festival-1 c3", "build c3 scout d4", "build c3 scout d4")
        assert rome.figures == {"d4": "scout scout"}

    def test_first_item_adds_nothing_to_the_seconds_budget(self, game, rome):
        game.begin("city-management")
        rome.does("build c3 aqueduct d4")
        rome.may_not("build c3 army d4", because="c3 has 1 production")


def test_refusals_name_the_words_that_are_too_many(game, rome):
    rome.has(techs="engineering")
    game.production(10).begin("city-management")
    rome.may_not("build c3 army d4 please", because="leave out 'please'")
    rome.does("build c3 army d4")
    rome.may_not("finish c3", because="a second action")
