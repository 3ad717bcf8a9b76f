"""The heuristic bot's sense in the trade phase."""

import pytest

from civlog.domain.table import TURN
from tests.domain.rulesets.ffg2010.asking import about_to_win, choice, plays
from tests.domain.rulesets.ffg2010.setups import Position

TURNS = range(1, 7)


@pytest.fixture
def game():
    return Position(deals="on")


def dealing(game, turn=1):
    game.world.set(TURN, turn)
    return game.begin("trade")


def swap(turn=1):
    """Each holds the resource that only the other can spend."""
    game = Position(deals="on")
    rome, china = game.seats
    rome.has(techs="chivalry", resources="wheat")
    china.has(techs="banking", resources="incense")
    return dealing(game, turn).seats


def test_offers_what_it_cannot_use_for_what_it_can():
    assert {choice(swap(turn)[0]) for turn in TURNS} == {"offer 2 give wheat get incense", "done"}


def test_does_not_repeat_an_offer_on_the_next_turn():
    offering = [turn for turn in TURNS if choice(swap(turn)[0]) != "done"]
    assert not any(turn + 1 in offering for turn in offering)


def test_lets_a_refused_offer_rest():
    rome, china = next(seats for seats in map(swap, TURNS) if choice(seats[0]) != "done")
    plays(rome)
    china.does("decline offer-1")
    assert choice(rome) == "done"


def test_offers_the_trade_that_research_would_waste():
    def offer(turn):
        game = Position(deals="on")
        rome, china = game.seats
        rome.has(techs="chivalry", trade=10)
        china.has(resources="incense", trade=3)
        dealing(game, turn)
        return choice(rome)

    assert set(map(offer, TURNS)) == {"offer 2 give 4 trade get incense", "done"}


@pytest.mark.parametrize("turn", TURNS)
def test_makes_no_offer_for_what_the_rival_needs_as_much(game, rome, china, turn):
    rome.has(techs="chivalry", resources="wheat")
    china.has(techs="metal-casting", resources="incense", track=14)
    dealing(game, turn)
    assert choice(rome) == "done"


def test_accepts_a_deal_that_serves_both():
    rome, china = swap()
    china.does("offer 1 give incense get wheat")
    assert choice(rome) == "accept offer-1"


def test_gives_nothing_for_a_promise(game, rome, china):
    rome.has(resources="wheat")
    dealing(game)
    china.does("offer 1 get wheat promise")
    assert choice(rome) == "decline offer-1"


def test_counters_a_greedy_offer_with_a_fair_one():
    rome, china = swap()
    china.does("offer 1 get wheat")
    assert choice(rome) == "counter offer-1 give wheat get incense"


def test_haggles_no_more_than_twice_a_turn():
    rome, china = swap()
    china.does("offer 1 get wheat")
    for number in (2, 4):
        assert plays(rome).startswith("counter")
        china.does(f"counter offer-{number} get wheat")
    assert choice(rome) == "decline offer-5"


@pytest.mark.parametrize("turn", TURNS)
def test_never_feeds_a_rival_who_is_about_to_win(turn):
    rome, china = swap(turn)
    about_to_win(china)
    assert choice(rome) == "done"
    china.does("offer 1 give incense get wheat")
    assert choice(rome) == "decline offer-1"


def test_takes_a_gift_from_anyone():
    rome, china = swap()
    about_to_win(china).does("offer 1 give incense")
    assert choice(rome) == "accept offer-1"
