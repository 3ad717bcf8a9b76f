import pytest

from tests.domain.rulesets.ffg2010.setups import Position


@pytest.mark.step(1)
def test_five_phases_come_in_order(game, rome):
    game.land(b2="d")
    rome.has(techs="code-of-laws", armies="h4", trade=5)
    game.begin("start-of-turn")
    assert (game.phase, rome.trade) == ("start-of-turn", 5)
    rome.does("done")
    assert (game.phase, rome.trade) == ("city-management", 6)
    later = []
    for _ in range(4):
        game.idle()
        later.append(game.phase)
    assert later == ["city-management", "movement", "research", "start-of-turn"]


@pytest.mark.step(2, 3)
def test_seats_act_clockwise_from_a_first_player_that_passes_left_each_turn():
    game = Position(players=3).begin("city-management")
    order = []
    while game.world.turn < 5:
        seat = game.seats[game.waiting_for[0] - 1]
        order += game.waiting_for if seat.choices("arts") else []
        game.idle()
    assert order == [1, 2, 3, 2, 3, 1, 3, 1, 2, 1, 2, 3]


@pytest.mark.step(2)
def test_first_player_marker_stays_put_on_turn_1(game):
    game.world.set("turn", 0)
    game.begin("start-of-turn")
    assert (game.world.turn, game.waiting_for) == (1, [2])


@pytest.mark.step(3)
def test_a_seat_finishes_its_phase_before_the_next_begins(game, rome, china):
    rome.has(cities="g3")
    game.begin("city-management")
    rome.does("arts c3")
    china.may_not("arts n6", because="waiting for seat 1")
    rome.does("arts g3")
    assert china.may("arts n6")


@pytest.mark.step(9)
def test_trade_of_every_citys_outskirts_is_added_to_the_dial(game, rome):
    game.land(b2="d", b3="w", h4="d", c3="d", e3="d")  # The centre and e3 are no outskirts.
    rome.has(cities="g3", trade=4)
    game.begin("trade")
    assert rome.trade == 7


@pytest.mark.step(9)
def test_trade_dial_stops_at_27(game, rome):
    game.land(b2="d", b3="d")
    rome.has(trade=26)
    game.begin("trade")
    assert rome.trade == 27


@pytest.mark.step(10)
@pytest.mark.parametrize("figure", ["armies", "scouts"])
def test_blockaded_square_gives_no_trade(game, rome, china, figure):
    game.land(b2="d", b3="d")
    rome.has(armies="b3")
    china.has(**{figure: "b2"})
    game.begin("trade")
    assert rome.trade == 1


@pytest.mark.parametrize(
    ("government", "trade", "production", "capital_arts", "coins", "culture_hand", "battle_hand"),
    [
        ("despotism", 3, 2, 1, 0, 2, 3),
        ("anarchy", 3, 2, 1, 0, 2, 3),
        ("republic", 3, 2, 1, 0, 2, 3),
        ("democracy", 5, 2, 1, 0, 2, 3),
        ("monarchy", 3, 2, 2, 0, 3, 3),
        ("feudalism", 3, 2, 1, 1, 2, 3),
        ("communism", 3, 4, 0, 0, 2, 3),
        ("fundamentalism", 1, 2, 1, 0, 2, 4),
    ],
)
@pytest.mark.card(
    "government:despotism",
    "government:democracy",
    "government:monarchy",
    "government:feudalism",
    "government:communism",
    "government:fundamentalism",
)
@pytest.mark.card("government:anarchy", "government:monarchy", "government:communism", limit=True)
def test_government_changes_the_numbers(
    game, rome, government, trade, production, capital_arts, coins, culture_hand, battle_hand
):
    game.land(b2="d", b3="d", b4="d", c2="f", g2="f")
    rome.has(government=government, cities="g3")
    game.begin("trade")
    assert rome.trade == trade
    assert [rome.production_of(city) for city in rome.cities] == [production] * 2
    assert [rome.arts_of(city) for city in rome.cities] == [capital_arts, 1]
    assert rome.coins == coins
    assert (rome.culture_hand_size, rome.battle_hand_size) == (culture_hand, battle_hand)


@pytest.mark.card("government:fundamentalism", limit=True)
def test_fundamentalism_takes_nothing_from_the_trade_already_saved(game, rome):
    rome.has(government="fundamentalism", trade=5)
    game.begin("trade")
    assert rome.trade == 5
