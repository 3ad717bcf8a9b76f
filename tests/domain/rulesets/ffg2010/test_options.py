import pytest

from civlog.domain.errors import InvalidInput
from tests.domain.rulesets.ffg2010.setups import Game


@pytest.mark.parametrize("first", [1, 2, 3])
def test_first_player_sets_up_first_and_leads_turn_1(first):
    game = Game(3, first_player=str(first))
    assert game.waiting_for == [first]
    game.idle_until("city-management")
    assert (game.world.turn, game.waiting_for) == (1, [first])


def test_first_player_is_otherwise_drawn_by_lot():
    assert {Game(seed=seed).waiting_for[0] for seed in "12345678"} == {1, 2}


@pytest.mark.parametrize(("options", "asked"), [({}, True), ({"deals": "off"}, False)])
def test_seats_are_asked_to_deal_unless_deals_are_off(options, asked):
    game, prompts = Game(**options), set()
    while game.world.turn < 2:
        prompts |= {seat.asked for seat in game.seats}
        game.idle()
    assert ("deal" in prompts) == asked


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"first_player": "3"}, "random, or 1 to 2"),
        ({"first_player": "0"}, "random, or 1 to 2"),
        ({"loot": "all"}, "rulebook or faq"),
        ({"deals": "no"}, "on or off"),
    ],
)
def test_unknown_value_is_refused_with_what_is_allowed(options, complaint):
    with pytest.raises(InvalidInput, match=complaint):
        Game(**options)
