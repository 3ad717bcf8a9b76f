import pytest

from civlog.domain.views import SECRET_ACTION, view
from civlog.domain.visibility.audience import SPECTATOR
from tests.domain.rulesets.ffg2010.setups import Game, Position, public


@pytest.fixture
def game():
    game = Position(players=3, deals="on")
    for seat in game.seats:
        seat.has(trade=5, culture=2)
    return game


@pytest.fixture
def germany(game):
    return game.seats[2]


def wealth(seat):
    return seat.trade, seat.culture, seat.holds("tokens"), seat.holds("events")


@pytest.mark.step(12)
def test_accepted_offer_exchanges_every_kind_of_goods_in_one_event(game, rome, china):
    rome.has(resources="wheat wheat", huts="spy")
    china.has(villages="uranium", events="ruin-2")
    game.begin("trade")
    rome.does("offer 2 give 3 trade 2 wheat hut-spy get 2 culture village-uranium ruin-2")
    assert wealth(rome) == (5, 2, ["spy", "wheat", "wheat"], [])
    assert china.does("accept offer-1").kind == "DealMade"
    assert wealth(rome) == (2, 4, ["uranium"], ["ruin-2"])
    assert wealth(china) == (8, 0, ["spy", "wheat", "wheat"], [])


@pytest.mark.step(12)
def test_goods_and_offers_may_be_named_without_their_hyphens(game, rome, china):
    rome.has(events="festival-1", huts="spy")
    game.begin("trade")
    offer = rome.does("offer 2 give festival 1 get 1 trade")
    assert offer.action == "offer 2 give festival-1 get trade"
    assert china.does("counter 1 get hut spy").action == "counter offer-1 get hut-spy"
    assert rome.does("counter offer 2 give 2 trade").action == "counter offer-2 give 2 trade"
    assert china.does("accept 3").action == "accept offer-3"


@pytest.mark.step(12)
def test_promise_can_be_all_that_is_given_and_binds_no_one(game, rome, china):
    rome.has(armies="h4")
    china.has(armies="i4")
    game.begin("trade")
    rome.does('offer 2 get 2 trade promise "no attack this turn"')
    china.does("accept offer-1")
    game.idle_until("movement")
    assert (rome.trade, rome.may("move h4 i4 army")) == (7, True)


@pytest.mark.step(12)
@pytest.mark.parametrize("goods", ["coin", "pottery", "infantry-2", "army", "artist"])
def test_nothing_else_changes_hands(game, rome, goods):
    rome.has(loose_coins=1, techs="pottery", units="infantry-2", armies="h4", reserve="artist")
    game.begin("trade")
    rome.may_not(f"offer 2 give {goods}", because="'give' takes trade, culture; not")


@pytest.mark.parametrize(
    ("action", "because"),
    [
        ("offer 2 give 6 trade", "at most 5 trade"),
        ("offer 2 get 3 culture", "at most 2 culture"),
        ("offer 2 get iron", "not 'iron'"),
        ("offer 2", "needs some terms"),
        ("offer 1 give trade", "a rival's seat: 2, 3"),
        ("accept offer-1", "open offers to Rome: none"),
        ("withdraw offer-1", "Rome's open offers: none"),
    ],
)
def test_terms_that_could_not_be_met_are_refused(game, rome, action, because):
    game.begin("trade")
    rome.may_not(action, because=because)


def test_offer_for_what_the_rival_lacks_cannot_be_accepted_even_in_part(game, rome, china):
    china.has(huts="silk")
    game.begin("trade")
    rome.does("offer 2 give 3 trade get culture hut-spy")
    china.may_not("accept offer-1", because="does not hold all")
    china.does("decline offer-1")
    assert (wealth(rome), wealth(china)) == ((5, 2, [], []), (5, 2, ["silk"], []))


def test_counter_declines_and_gives_what_its_speaker_gives(game, rome, china):
    game.begin("trade")
    rome.does("offer 2 give trade get 2 culture")
    china.does("counter offer-1 give 2 culture get 4 trade")
    china.may_not("accept offer-1", because="open offers to China: none")
    rome.does("accept offer-2")
    assert (rome.trade, rome.culture, china.trade, china.culture) == (1, 4, 9, 0)


def test_counter_takes_the_place_of_the_seats_own_offer_and_says_so(game, rome, china):
    game.begin("trade")
    rome.does("offer 2 give trade")
    china.does("offer 1 give culture")
    story = china.does("counter offer-1 get 2 trade").story
    assert rome.choices("accept") == {"offer-3"}
    assert [line.args for line in story if "lapses" in line.template] == [{"offer": "offer-2"}]


def test_answer_cannot_land_on_terms_that_replaced_a_withdrawn_offer(game, rome, china):
    game.begin("trade")
    rome.does("offer 2 give 5 trade")
    rome.may_not("offer 2 get 5 trade", because="withdraw it first")
    rome.does("withdraw offer-1", "offer 2 get 5 trade")
    china.may_not("accept offer-1", because="open offers to China: offer-2")


def test_only_the_seat_addressed_answers_and_only_the_maker_withdraws(game, rome, china, germany):
    game.begin("trade")
    rome.does("offer 2 give trade")
    for seat in (rome, germany):
        for verb in ("accept", "decline"):
            seat.may_not(f"{verb} offer-1", because=": none")
    china.may_not("withdraw offer-1", because=": none")


def test_seat_makes_5_offers_a_turn_counters_included(game, rome, china):
    game.begin("trade")
    for number in range(1, 5):
        rome.does("offer 2 give trade", f"withdraw offer-{number}")
    china.does("offer 1 give trade")
    rome.does("counter offer-5 get 2 trade")
    china.does("counter offer-6 give trade")
    rome.may_not("offer 3 give trade", because="at most 5 offers")
    rome.may_not("counter offer-7 get 2 trade", because="at most 5 offers")
    rome.does("accept offer-7")
    game.idle_until("trade", turn=2)
    assert rome.does("offer 3 give trade").kind == "OfferMade"


@pytest.mark.step(13)
def test_all_seats_deal_at_once_until_each_is_done(game, rome, china, germany):
    game.begin("trade")
    assert game.waiting_for == [1, 2, 3]
    germany.does("offer 1 give trade")
    rome.does("offer 2 give 2 trade")
    china.does("offer 3 give 3 trade")
    assert [seat.choices("accept") for seat in game.seats] == [{f"offer-{n}"} for n in (1, 2, 3)]
    china.may_not("done", because="first accept, decline or counter offer-2")
    china.does("accept offer-2", "done")
    germany.does("done")
    assert (game.phase, game.waiting_for) == ("trade", [1])
    rome.does("done")
    assert (game.phase, [seat.trade for seat in game.seats]) == ("city-management", [3, 7, 5])


def test_token_offered_to_two_seats_goes_to_the_first_that_accepts(game, rome, china, germany):
    rome.has(resources="iron")
    game.begin("trade")
    rome.does("offer 2 give iron", "offer 3 give iron")
    germany.does("accept offer-2")
    china.may_not("accept offer-1", because=": none")


def test_offers_between_other_seats_outlive_a_deal():
    game = Game(4, first_player="1")
    game.idle_until("trade")
    one, two, three, four = game.seats
    one.does("offer 2 promise peace")
    three.does("offer 4 promise peace")
    two.does("accept offer-1")
    assert four.may("accept offer-2")


@pytest.mark.step(13)
def test_offer_recalls_a_finished_seat_and_stays_open_when_its_maker_finishes(game, rome, china):
    game.begin("trade")
    china.does("done")
    rome.does("offer 2 give 2 trade", "done")
    assert game.waiting_for == [2, 3]
    china.does("accept offer-1")
    assert (china.trade, game.waiting_for) == (7, [2, 3])


def test_trade_beyond_27_is_lost_but_only_after_netting(game, rome, china):
    china.has(trade=26)
    game.begin("trade")
    rome.does("offer 2 give 5 trade get 2 trade")
    china.does("accept offer-1")
    assert (rome.trade, china.trade) == (2, 27)


def test_taker_over_its_hand_limit_discards_while_the_others_deal_on(game, rome, china, germany):
    rome.has(events="ruin-1")
    china.has(events="gift-1 gift-2")
    game.begin("trade")
    rome.does("offer 2 give ruin-1")
    china.does("accept offer-1")
    assert [seat.asked for seat in game.seats] == ["deal", "discard", "deal"]
    germany.does("offer 2 get gift-1")
    china.may_not("accept offer-2", because="first discard")
    china.does("discard gift-1")
    assert china.choices() == {"decline offer-2"}


def test_finished_maker_over_its_hand_limit_is_recalled_to_discard(game, rome, china):
    rome.has(events="gift-1 gift-2")
    china.has(events="ruin-1")
    game.begin("trade")
    rome.does("offer 2 get ruin-1", "done")
    china.does("accept offer-1")
    assert rome.choices("discard") == {"gift-1", "gift-2", "ruin-1"}


def test_full_hands_swap_cards_with_no_discard(game, rome, china):
    rome.has(events="gift-1 gift-2")
    china.has(events="ruin-1 ruin-2")
    game.begin("trade")
    rome.does("offer 2 give gift-1 get ruin-1")
    china.does("accept offer-1")
    assert (rome.holds("events"), rome.asked, china.asked) == (["gift-2", "ruin-1"], "deal", "deal")


def test_horseback_riding_comes_before_the_deals_and_after_one(game, rome, china, germany):
    china.has(techs="horseback-riding")
    germany.has(techs="horseback-riding", resources="silk")
    rome.has(resources="silk")
    game.begin("trade")
    assert (game.waiting_for, germany.asked) == ([3], "use-in-trade")
    germany.does("done", "done")
    rome.does("offer 2 give silk", "done")
    china.does("accept offer-1", "done", "use horseback-riding 1 with silk")
    assert (china.trade, game.phase) == (14, "city-management")


class TestSecrets:
    def test_rival_sees_the_terms_and_the_offered_card_alone(self, game, rome, china, germany):
        rome.has(events="ruin-1 gift-1")
        game.begin("trade")
        shown, event = public(game, rome.does("offer 2 give ruin-1 get 2 trade"), 2)
        assert shown.counters["terms/1/2"] == "give ruin-1 get 2 trade"
        assert event.action == "offer 2 give ruin-1 get 2 trade"
        assert (china.sees("events/1"), germany.sees("events/1")) == (["?", "ruin-1"], ["?", "?"])

    @pytest.mark.parametrize("viewer", [3, SPECTATOR])
    def test_others_see_that_there_is_an_offer_and_then_the_backs(self, viewer):
        records = []
        for card, token, first in (("ruin-1", "spy", "3 trade"), ("gift-1", "silk", "gift-1")):
            game = Position(players=3, deals="on")
            rome, china, _ = game.seats
            rome.has(events="ruin-1 gift-1", trade=3)
            china.has(huts=token)
            game.begin("trade")
            script = [
                (rome, f"offer 2 give {first} promise peace"),
                (china, f"counter offer-1 give hut-{token} get {card}"),
                (rome, "accept offer-2"),
            ]
            records.append([public(game, seat.does(action), viewer) for seat, action in script])
            assert (china.holds("events"), rome.holds("tokens")) == ([card], [token])
        assert records[0] == records[1]
        (offered, event), _, (dealt, _) = records[0]
        assert (event.kind, offered.counters["offer/1/2"]) == (SECRET_ACTION, 1)
        assert [(piece.kind, piece.face) for piece in dealt.zones["tokens/1"]] == [("hut", "")]

    def test_asking_for_a_hidden_thing_reveals_nothing_of_it(self):
        records = []
        for token, card in (("spy", "cancel-2"), ("silk", "ruin-2")):
            game = Position(deals="on")
            rome, china = game.seats
            china.has(huts=token, events=card)
            game.begin("trade")
            record = [game.engine.legal(1).forms]
            record.append(public(game, rome.does("offer 2 get hut-spy cancel-2"), 1))
            record.append(public(game, china.does("decline offer-1"), 1))
            records.append(record)
        assert records[0] == records[1]

    def test_offering_a_known_card_again_does_not_show_a_second_copy(self, game, rome):
        rome.has(events="gift-1 gift-1")
        game.begin("trade")
        rome.does("offer 2 give gift-1", "withdraw offer-1", "offer 2 give gift-1")
        faces = [piece.face for piece in view(game.engine.table, 2).zones["events/1"]]
        assert sorted(faces) == ["", "gift-1"]
