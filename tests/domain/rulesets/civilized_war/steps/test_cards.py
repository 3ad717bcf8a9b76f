"""Phases 9 to 11, and 13."""

import pytest

from civlog.domain.rulesets.civilized_war.advances import price
from civlog.domain.rulesets.civilized_war.cards import draw_card
from civlog.domain.views import view
from civlog.domain.visibility.audience import SPECTATOR
from tests.domain.rulesets.civilized_war.setups import STOPPED, base_game, stage

SITES = ["ur", "susa", "babylon", "dura", "tyre", "judea", "thebes", "tanis", "memphis"]


def test_a_seat_draws_from_as_many_stacks_as_it_has_cities():
    hand = set(stage("trade-cards", {"cities": SITES}).hand(1))
    assert len(hand & {"hides", "ochre"}) == len(hand & {"iron", "papyrus"}) == 1
    assert hand > {"salt", "grain", "cloth", "bronze", "spices", "gems", "gold"}
    assert len(stage("trade-cards", {"cities": SITES[:2]}).hand(1)) == 2


def test_fewest_cities_draw_first_a_calamity_lies_last_and_an_empty_stack_gives_nothing():
    seats = {"cities": SITES[:4]}, {"cities": SITES[4:7]}
    game = stage("trade-cards", *seats, discards=["9 salt"])
    assert game.game.faces_in("calamities/2") == ["famine"]
    assert (len(game.hand(1)), len(game.hand(2))) == (3, 2)


def test_a_card_of_stack_nine_costs_eighteen():
    game = stage("trade-cards", {"treasury": 37}).act("draw", "draw")
    assert (game.hand(1), game[1].treasury, game.asked) == (["gold", "gold"], 1, STOPPED)


def test_spent_cards_go_beneath_their_stack():
    game = stage("succession", {}, discards=["2 gold"])
    drawn = [draw_card(game.game, game[1], 9) for _ in range(5)]
    assert drawn == ["gold", "piracy", "gold", "gold", None]


def dealing():
    hands = {"hand": ["2 salt", "iron", "epidemic"]}, {"hand": ["3 cloth"]}, {"hand": ["2 gems"]}
    return stage("trade", *hands)


def test_a_deal_states_number_value_and_one_commodity():
    game = dealing()
    assert game.ends("offer") == ["2 iron", "2 salt"]
    game.act("offer 2 salt").refuses("send salt", "at least 3 cards")
    game.act("send salt epidemic")
    assert game.story[-1] == "Assyria puts up 3 cards worth 12, with Salt among them"
    game.act("counter cloth", "send cloth cloth", "accept")
    assert game.hand(1) == ["cloth", "cloth", "cloth", "iron"]
    assert game.hand(2) == ["epidemic", "salt", "salt"]


def test_more_than_three_cards_may_be_given_and_a_declined_offer_returns():
    game = dealing().act("offer 2 iron", "add salt", "send epidemic salt")
    assert "4 cards worth 14" in game.story[-1]
    assert game.act("decline").hand(1) == ["epidemic", "iron", "salt", "salt"]


def test_a_calamity_in_a_deal_stays_secret_until_it_is_revealed():
    hands = {"hand": ["2 salt", "epidemic"]}, {"hand": ["3 cloth"]}, {}
    game, public = stage("trade", *hands, then=True), []
    for line in (
        "offer 2 salt",
        "send epidemic salt",
        "counter cloth",
        "send cloth cloth",
        "accept",
    ):
        assert "epidemic" not in str(view(game.table, 2).zones)
        outcome = game.act(line).outcome
        public += [told.text for told in outcome.story if told.audience == "all"]
        public += [outcome.action] * (outcome.audience == "all")
        for outsider in (SPECTATOR, 3):
            assert "epidemic" not in str(view(game.table, outsider).zones)
    assert "epidemic" not in str(public).lower()
    assert "epidemic" in str(view(game.table, 2).zones)
    game.act("pass", "pass", "pass", "done", "done")
    assert {"Epidemic strikes Babylon", "It came in a deal from Assyria"} < set(game.story)


def test_trade_ends_after_a_pass_with_no_deal_or_after_four():
    assert dealing().act("pass", "pass").asked == STOPPED
    game = stage("trade", {"hand": ["3 salt"]}, {"hand": ["3 salt"]})
    deal = ("send salt salt", "counter salt", "send salt salt", "accept")
    for _ in range(4):
        game.act("offer 2 salt", *deal, "pass")
    assert game.asked == STOPPED


COSTS = {
    30: "mysticism",
    45: "pottery cloth-making",
    60: "drama-and-poetry music",
    80: "metalworking astronomy architecture riding",
    110: "agriculture coinage literacy tactics",
    140: "engineering medicine",
    170: "law",
    200: "democracy",
    240: "philosophy",
}


def test_each_cards_cost():
    game = stage("advances", {})
    assert {(price(game.game, game[1], name), name) for name in game.game.box.advances} == {
        (cost, name) for cost, names in COSTS.items() for name in names.split()
    }


@pytest.mark.parametrize(
    ("held", "card", "cost"),
    [
        ("pottery riding", "agriculture", 90),
        ("pottery law", "democracy", 190),
        ("pottery", "riding", 70),
        ("astronomy tactics", "medicine", 100),
        ("engineering", "tactics", 90),
        ("mysticism music", "philosophy", 190),
        ("music mysticism", "law", 160),
        ("drama-and-poetry music", "literacy", 85),
        ("architecture literacy", "law", 130),
        ("architecture literacy", "philosophy", 200),
        ("astronomy coinage", "mysticism", 0),
    ],
)
def test_credits(held, card, cost):
    game = stage("advances", {"advances": held.split()})
    assert price(game.game, game[1], card) == cost


def test_cards_are_paid_for_together_with_sets_and_treasury():
    game = stage("advances", {"hand": ["4 cloth", "iron"], "treasury": 12})
    game.act("buy pottery", "buy cloth making").refuses("buy mysticism", "costs 30")
    game.act("done").refuses("pay", "90 is owed")
    game.act("spend cloth 4", "pay")
    assert (game[1].advances, game[1].treasury) == ({"pottery", "cloth-making"}, 2)
    assert game.hand(1) == ["iron"]


def test_no_change_is_given_and_the_treasury_never_overpays():
    game = stage("advances", {"hand": ["3 grain"], "treasury": 5})
    game.act("buy mysticism", "done", "spend grain 3")
    assert (game[1].advances, game[1].treasury, game.hand(1)) == ({"mysticism"}, 5, [])


def test_the_last_on_the_track_buys_first():
    assert stage("advances", {"treasury": 30}, {"treasury": 30}).asked == {2: "acquire"}


def test_law_is_needed_from_an_earlier_round():
    game = stage("advances", {"hand": ["9 salt", "8 grain"]}).act("buy law")
    game.refuses("buy democracy", "needs Law from an earlier round")
    game.refuses("buy law", "one copy")


def test_eleven_cards_at_most_but_for_riding_and_tactics():
    held = " ".join(COSTS.values()).replace("riding", "").split()[:11]
    seat = {"advances": held, "hand": ["9 salt"]}
    assert stage("advances", seat).ends("buy") == ["riding", "tactics"]
    assert base_game("advances", seat).asked == STOPPED


def test_a_hand_is_cut_to_six_commodities():
    game = stage("calamities", {"hand": ["4 salt", "3 iron", "piracy"]}).act("discard iron")
    assert (len(game.hand(1)), game.asked) == (6, STOPPED)


SEVEN = ["pottery", "music", "astronomy", "mysticism", "cloth-making", "riding", "coinage"]
COSTING_1000 = ["law", "philosophy", "democracy", "engineering", "medicine", "riding", "mysticism"]


@pytest.mark.parametrize(
    ("space", "cities", "advances", "after"),
    [
        (3, 0, [], 4),
        (4, 1, [], 4),
        (4, 2, [], 5),
        (7, 2, ["mysticism"], 7),
        (7, 2, ["mysticism", "pottery"], 8),
        (9, 2, SEVEN[:6], 9),
        (9, 2, SEVEN, 10),
        (9, 1, SEVEN, 9),
        (13, 2, SEVEN, 13),
        (13, 2, COSTING_1000, 14),
        (4, 0, [], 4),
        (5, 0, [], 4),
    ],
)
def test_babylons_marker_needs_each_epochs_mark(space, cities, advances, after):
    seat = {"space": space, "cities": SITES[:cities], "advances": advances}
    assert stage("succession", seat)[1].space == after


def finalist(cities, **seat):
    return {"space": 15, "cities": cities, "advances": COSTING_1000} | seat


def test_the_last_space_needs_the_target_and_hidden_sets_must_be_shown():
    short = stage("succession", finalist(SITES[:2], hand=["6 cloth", "6 bronze"], treasury=3))
    short.refuses("finish", "1400 or more, and yours is 1399")
    game = stage("succession", finalist(SITES[:2], hand=["6 cloth", "6 bronze"], treasury=4))
    assert game.act("finish").table.result.victory == "succession"
    assert game.table.result.ranks == (1, 2)


def test_the_higher_score_settles_a_tie_on_the_last_space():
    seats = (
        finalist(SITES[:2], hand=["8 salt", "7 cloth"]),
        finalist(SITES[2:4], hand=["8 grain", "6 bronze"]),
    )
    assert stage("succession", *seats).act("finish", "finish").table.result.ranks == (2, 1)


def test_round_thirty_ranks_by_space_then_score_and_equals_share():
    seats = (
        {"space": 1, "treasury": 50},
        {"space": 2},
        {"space": 2, "hand": ["iron"]},
        {"space": 2, "treasury": 2},
    )
    result = stage("succession", *seats, turn=30).table.result
    assert (result.victory, result.ranks) == ("time", (4, 3, 1, 1))
    assert stage("succession", *seats, turn=29).table.result is None


def test_a_hand_dealt_anew_that_cant_pay_cancels_the_purchase():
    game = stage("advances", {"hand": ["3 grain"]}).act("buy mysticism")
    for card in game.game.pieces_in("hand/1")[1:]:
        game.game.move(card, "discards")
    game.act("done", "spend grain 1")
    assert (game[1].advances, game.asked) == (set(), STOPPED)
