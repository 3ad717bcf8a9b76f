import pytest

GREAT_PEOPLE = (3, 7, 12, 18)


@pytest.mark.step(29, 30)
@pytest.mark.parametrize(
    ("step", "culture", "trade"),
    [(1, 3, 0), (7, 3, 0), (8, 5, 3), (14, 5, 3), (15, 7, 6), (21, 7, 6)],
)
def test_step_costs_the_price_of_the_space_entered(game, rome, step, culture, trade):
    rome.has(track=step - 1, culture=10, trade=10)
    game.begin("city-management")
    rome.does("advance")
    assert (rome.track, rome.culture, rome.trade) == (step, 10 - culture, 10 - trade)


@pytest.mark.step(30)
@pytest.mark.parametrize(("culture", "trade"), [(4, 27), (20, 2)])
def test_both_costs_are_paid_in_full(game, rome, culture, trade):
    rome.has(track=7, culture=culture, trade=trade)
    game.begin("city-management")
    rome.may_not("advance", because="costs 5 culture and 3 trade")


@pytest.mark.step(29)
def test_seat_advances_as_often_as_it_can_pay_before_or_after_its_cities_act(game, rome):
    rome.has(culture=5)
    game.begin("city-management")
    rome.does("advance", "arts c3", "advance")
    assert (rome.track, rome.culture) == (2, 0)


@pytest.mark.step(31, 32)
@pytest.mark.parametrize("step", range(1, 21))
def test_space_gives_a_great_person_or_an_event_of_its_level(game, rome, step):
    rome.has(track=step - 1, culture=7, trade=6)
    game.begin("city-management")
    rome.does("advance")
    gained = len(rome.holds("reserve")), [card[-1] for card in rome.holds("events")]
    level = "1" if step <= 7 else "2" if step <= 14 else "3"
    assert gained == ((1, []) if step in GREAT_PEOPLE else (0, [level]))


@pytest.mark.step(31)
def test_hand_over_its_limit_is_discarded_down_at_once(game, rome):
    rome.has(events="gift-1 ruin-1", culture=6)
    game.only("event-1", "revolt-1").begin("city-management")
    rome.does("advance")
    assert rome.choices() == {"discard gift-1", "discard ruin-1", "discard revolt-1"}
    rome.may_not("advance", because="hand limit of 2")
    rome.does("discard gift-1")
    assert game.on("discards/event-1") == ["gift-1"]
    assert rome.may("advance")


def test_leaving_monarchy_lowers_the_hand_limit(game, rome):
    rome.has(techs="monarchy", government="monarchy", events="gift-1 ruin-1 revolt-1")
    game.begin("start-of-turn")
    rome.does("govern anarchy")
    assert rome.asked == "discard"


def test_scouts_coin_keeps_computers_extra_card_from_turn_to_turn(game, rome):
    game.land(h1="m+coin")
    rome.has(techs="computers", coins="democracy:3", scouts="h1")
    game.begin("start-of-turn").idle_until("city-management")
    rome.has(events="gift-1 ruin-1 revolt-1")
    game.idle_until("city-management", turn=3)
    assert len(rome.holds("events")) == 3


@pytest.mark.parametrize(("scouts", "limit"), [("", 2), ("h1", 3)])
def test_computers_seat_discards_before_it_plays_at_the_start_of_a_turn(game, rome, scouts, limit):
    game.land(h1="m+coin")
    rome.has(techs="computers", coins="democracy:3", scouts=scouts)
    game.begin("start-of-turn").idle_until("city-management")
    rome.has(events=" ".join(["revolt-1", "gift-1", "ruin-1"][:limit]))
    game.put(b2="sydney-opera-house").idle_until("start-of-turn")
    rome.may_not("event revolt-1 2", because=f"hand limit of {limit}")
    rome.does("discard gift-1", "event revolt-1 2")


def test_computers_extra_card_goes_once_the_coin_is_no_longer_sent(game, rome):
    game.land(h1="m+coin")
    rome.has(techs="computers", coins="democracy:3", scouts="h1")
    game.begin("start-of-turn").idle_until("movement")
    rome.has(events="gift-1 ruin-1 revolt-1").does("move h1 j1 scout")
    game.idle_until("city-management", turn=3)
    assert len(rome.holds("events")) == 2


@pytest.mark.step(32, 33)
def test_great_person_goes_on_unblockaded_land_in_any_citys_outskirts(game, rome, china):
    game.land(b2="w").only("person", "artist").put(g4="library")
    rome.has(track=2, culture=3, cities="g3")
    china.has(armies="b3")
    game.begin("city-management")
    rome.does("advance")
    rome.may_not("place artist b2", because="land")
    rome.may_not("place artist b3", because="blockade")
    rome.may_not("place artist m5", because="one of your cities")
    rome.does("place artist g4", "arts g3")
    assert (game.on("g4"), rome.culture) == (["artist"], 3)


@pytest.mark.step(33)
def test_great_person_in_reserve_does_nothing(game, rome):
    game.only("person", "builder")
    rome.has(track=2, culture=3)
    game.begin("city-management")
    rome.does("advance", "reserve")
    assert (rome.holds("reserve"), rome.coins) == (["builder"], 0)
    assert not rome.choices("place")


@pytest.mark.parametrize(("deck", "track"), [("person", 2), ("event-1", 0)])
def test_step_is_still_taken_when_its_deck_is_empty(game, rome, deck, track):
    rome.has(track=track, culture=3)
    game.only(deck).begin("city-management")
    rome.does("advance")
    assert (rome.track, rome.asked) == (track + 1, "manage-cities")
