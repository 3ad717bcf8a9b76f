import pytest

from civlog.domain.engine.runner import Engine
from civlog.domain.errors import InvalidInput
from civlog.domain.rulesets.eagle2002.ruleset import RULESET
from civlog.domain.table import Table
from tests.domain.rulesets.eagle2002.setups import Position, stage
from tests.domain.rulesets.harness import Dice

HOMES = ("mississippi", "steppe", "gran-chaco", "orinoco", "yunnan", "mexica")


def started(players, dice=(), **options):
    table, luck = Table(), Dice(dice)
    Engine(RULESET, table, luck).start(players, options)
    return Position(table, luck)


def choose_homes(game):
    order = []
    for home in HOMES:
        order += game.asked
        game.act(f"start {home}")
    return order


def test_the_highest_roll_chooses_first_and_ties_roll_again():
    assert started(3, [6, 5, 1, 1, 5, 6, 2, 2, 3, 3]).asked == {3: "choose-home"}


def test_homes_are_chosen_round_the_table_and_back():
    game = stage({}, {}, {}, phase="set-up")
    assert choose_homes(game) == [1, 2, 3, 3, 2, 1]
    assert game.settlements(1) == {"mexica": 1, "mississippi": 1}
    assert game.units(3, "orinoco") == ["settler", "swordsman"]
    assert (game.game.players[2].gold, game.game.turn) == (20, 1)


def test_a_home_is_not_shared():
    stage({}, {}, phase="set-up").act("start gobi").refuses("start gobi", "village already")


def test_plague_desert_and_tribe_are_ignored_at_home_and_the_rest_act():
    faces = ("plague", "desert", "tribe", "treasure", "free-tech", "wine")
    game = stage({}, {}, {}, phase="set-up", markers=dict(zip(HOMES, faces, strict=True)))
    choose_homes(game)
    assert game.game.grounds == {"mexica": "wine"}
    assert game.units(1, "mississippi") == game.units(3, "gran-chaco") == ["settler", "swordsman"]
    assert (game.game.players[3].gold, len(game.game.cards.techs[2])) == (30, 1)


def test_each_advanced_seat_is_dealt_a_tech_with_no_prerequisite_and_gets_its_bonus():
    game = stage({}, {}, {}, phase="set-up", options={"rules": "advanced"}, dice=[2, 4, 2])
    choose_homes(game)
    game.act("place settler mexica", "place settler mexica")
    cards = game.game.cards
    assert cards.techs == {1: ("masonry",), 2: ("bronze-working",), 3: ("pottery",)}
    assert cards.wonders == {1: ("hanging-gardens",), 2: ("colossus",), 3: ()}
    assert game.game.players[3].improvements == ("granary",)
    assert game.units(1, "mexica").count("settler") == 3


def test_fewer_blanks_removes_two_for_each_seat():
    zones = started(6, blanks="fewer").table.zones
    assert (len(zones["markers/discarded"]), len(zones["markers/spare"])) == (12, 4)


@pytest.mark.parametrize("option", ["rules", "length", "blanks", "deals", "max_turns"])
def test_a_bad_option_is_refused(option):
    with pytest.raises(InvalidInput, match=option):
        started(2, **{option: "0"})
