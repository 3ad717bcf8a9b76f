import re
from collections import Counter

import pytest

from tests.domain.rulesets.golden_ages.setups import Position, starting


def test_the_box_holds_what_the_rules_list():
    kinds = Counter(
        re.sub(r"(-of)?-\d$", "", p.kind) for p in Position.new(4).table.pieces.values()
    )
    assert kinds == {
        "glory": 16,
        "tile": 17,
        "wonder": 16,
        "civilization": 25,
        "future-technology": 10,
        "judgement": 9,
        "building": 24,
        "colonist": 12,
        "capital": 4,
        "cube": 48,
    }


def test_glory_tiles_are_worth_two_to_six():
    values = Counter(Position.new(2).game.faces("deck/glory"))
    assert values == {"2": 2, "3": 4, "4": 4, "5": 4, "6": 2}


def test_a_seat_starts_with_three_gold_and_five_of_twelve_cubes():
    seat = starting("greece", "china")[1]
    assert (seat.gold, seat.points, seat.reserve) == (3, 0, 5)
    assert seat.game.faces("supply/1").count("cube") == 7


def test_a_seat_is_dealt_a_civilization_of_each_era_and_a_future_technology():
    game = Position.new(3).game
    for seat in (1, 2, 3):
        cards = game.pieces_in(f"civilization/{seat}") + game.pieces_in(f"hand/{seat}")
        kinds = [*(f"civilization-{era}" for era in (1, 2, 3, 4)), "future-technology"]
        assert sorted(map(game.kind, cards)) == kinds


def test_only_its_holder_sees_a_hand_and_no_one_sees_a_deck():
    now = Position.new(2)
    assert all(now.seen(1, "hand/1"))
    assert now.seen(2, "hand/1") == now.seen(0, "hand/1") == [""] * 4
    decks = [zone for zone in now.table.zones if zone.startswith("deck/")]
    assert {face for deck in decks for face in now.seen(1, deck)} == {""}


def test_five_judgements_lie_face_up():
    assert len(set(Position.new(2).seen(0, "judgements")) - {""}) == 5


@pytest.mark.parametrize(("players", "copies"), [(2, [1, 1, 1]), (3, [2, 2, 1]), (4, [2, 2, 2])])
def test_fewer_players_remove_the_marked_buildings(players, copies):
    faces = [piece.face for piece in Position.new(players).table.pieces.values()]
    for era in (
        "granary library market",
        "bank university wall",
        "museum observatory factory",
        "central laboratory movie-theater",
    ):
        assert [faces.count(name) for name in era.split()] == copies


def test_the_square_tile_lies_in_the_middle_turned_at_random():
    lands = [Position.new(2, str(seed)).game.land for seed in range(20)]
    assert all(sorted(land.edges) == ["e3", "e4", "f3", "f4"] for land in lands)
    assert {
        square for land in lands for square in land.edges if "rock" in land.resources[square]
    } == {*("e3", "e4", "f3", "f4")}
