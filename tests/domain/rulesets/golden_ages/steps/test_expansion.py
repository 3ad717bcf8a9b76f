import json
import random

import pytest

from civlog.domain.rulesets.golden_ages.board.grid import XY, turned
from civlog.domain.rulesets.golden_ages.board.land import Land, land_of
from civlog.domain.rulesets.golden_ages.box import BOX
from tests.domain.rulesets.golden_ages.setups import TILES, Position, position


def first_tile(tile):
    header = {"ruleset": "golden-ages", "players": 2, "phase": "expansion", "to_move": 1}
    seats = {"1": {"civilization": "babylon"}}
    return Position.read(json.dumps(header | {"seat": seats, "map": {"drawn": tile}}))


def later_tile(tile, *seats):
    seats = seats or ({},)
    first = seats[0] | {"civilization": "babylon"}
    return position(first, *seats[1:], phase="expansion", map={"tiles": TILES, "drawn": tile})


@pytest.mark.parametrize(("tile", "count"), [(1, 17), (2, 20), (3, 17), (4, 17)])
def test_placements_beside_the_square_tile_alone(tile, count):
    assert len(first_tile(f"tile-{tile}").legal()) == count


def test_about_one_random_four_player_map_in_twenty_needs_a_mismatch():
    generator, mismatched = random.Random(0), 0
    for _ in range(300):
        laid, clashes = [("tile-0", ("e3", "f3", "e4", "f4"))], []
        for number in generator.sample(range(1, 5), 4) + generator.sample(range(5, 17), 12):
            land, tile = land_of(BOX, laid), BOX.tiles[f"tile-{number}"]
            laid.append((f"tile-{number}", generator.choice(land.placements(tile))))
            clashes += land.clashes(tile, laid[-1][1])
        mismatched += bool(clashes)
    assert 0.02 < mismatched / 300 < 0.08


def test_a_quarter_turn_moves_each_edge_one_place_on():
    assert turned("SLLS", 1) == "SSLL"


def test_era_one_draws_three_squares_and_later_eras_two():
    assert {len(action.split()) for action in Position.new(2).legal()} == {4}
    assert {len(action.split()) for action in position(phase="expansion").legal()} == {3}


@pytest.mark.parametrize(
    ("action", "rule"),
    [
        ("place a1 a2 b2", "must share an edge"),
        ("place d2 d3 e3", "one covers e3"),
        (
            "place d3 d4 c4",
            "not mirrored or split; on those squares, A, B and C would be c4, d4, d3",
        ),
        ("place d4 d3 c4", "would be c4, d4, d3"),
        ("place d2 d3 d4", "not mirrored or split"),
        ("place j6 j7 k7", "from a1 to j6"),
        ("place d3 d4", "name 3 squares"),
        ("place g3 g4 h4", "sea, but g4 and f4 would differ"),
    ],
)
def test_a_misplaced_tile_is_refused(action, rule):
    assert rule in first_tile("tile-2").refusal(action)


def test_the_rims_neither_join_tiles_nor_have_to_match():
    land = Land({}, {"j3": "SSSS", "c3": "LLLL"})
    assert ("a3", "b3") in land.placements(BOX.tiles["tile-12"])
    assert ("a3", "a4") not in land.placements(BOX.tiles["tile-12"])


def test_with_no_match_the_fewest_mismatches_are_allowed():
    land = Land({}, dict.fromkeys(["a1", "b1"], "SSSS"))
    placements = land.placements(BOX.tiles["tile-12"])
    assert ("a2", "a3") in placements
    assert ("a2", "b2") not in placements


def test_with_no_room_the_tile_is_discarded_and_the_capital_stays(monkeypatch):
    assert Land({}, dict.fromkeys(XY.keys() - {"a1"}, "LLLL")).placements(BOX.tiles["tile-5"]) == ()
    monkeypatch.setattr(Land, "placements", lambda *_: ())
    now = later_tile("tile-5")
    assert "tile-5" in now.game.faces("out-of-game")
    assert (now[1].capital, now.asked) == ("d3", {1: "take-turn"})


def test_the_islands():
    islands = {square: " ".join(found) for square, found in land_of(BOX, []).resources.items()}
    assert islands == {
        "d1": "gem",
        "h1": "wheat wheat",
        "c2": "rock game",
        "a3": "game wheat",
        "j4": "game rock",
        "h5": "wheat game",
        "c6": "rock rock",
        "g6": "gem",
    }


def test_a_tile_covers_an_island_and_sends_colonists_there_home():
    now = later_tile("tile-16", {"colonists": ["h5"]}, {"colonists": ["h6"]}).act("place h5 h6")
    assert now.game.symbols("h5") == ("wheat",)
    assert (now.colonists(1), now.colonists(2)) == (["d3 standing"] * 3, ["h4 standing"] * 3)


def test_the_first_capital_goes_on_the_seats_tile_with_three_colonists():
    now = first_tile("tile-2")
    now.act(place := now.legal()[0])
    squares = place.split()[1:]
    assert now.legal() == [f"capital {square}" for square in squares]
    now.act(f"capital {squares[1]}")
    assert now.colonists(1) == [f"{squares[1]} standing"] * 3
    assert now.asked == {2: "place-tile"}


def test_a_moved_capital_covers_a_resource_and_takes_its_colonists_along():
    now = later_tile("tile-12", {"colonists": ["d3", "d3", "e4"]}, {"colonists": ["d3"]})
    now.act("place e5 e6")
    assert "the tile just laid" in now.refusal("capital e3")
    assert now.game.symbols("e5") == ("rock",)
    now.act("capital e5")
    assert now.game.symbols("e5") == ()
    assert now.colonists(1) == ["e4 standing", "e5 standing", "e5 standing"]
    assert now[1].controlled() == ["rock"]


def test_a_rival_left_behind_by_a_capital_controls_the_square_unpaid():
    now = later_tile("tile-12", {}, {"colonists": ["d3"], "techs": ["metallurgy"]})
    now.act("place e5 e6", "capital e5")
    assert (now[2].controlled(), now[2].gold) == (["rock"], 0)


def test_a_later_capital_may_stay():
    assert later_tile("tile-12").act("place e5 e6", "stay")[1].capital == "d3"
