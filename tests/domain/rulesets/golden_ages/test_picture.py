from civlog.domain.rulesets.golden_ages.ruleset import RULESET
from civlog.domain.views import view
from tests.domain.rulesets.golden_ages.setups import TILES, position


def drawn(now, viewer=0):
    return RULESET.picture(view(now.table, viewer))


def test_squares_show_resources_cities_capitals_and_colonists():
    now = position({"cities": ["e2"], "colonists": ["e2 lying", "e2"]}, {"colonists": ["e2"]})
    (board,) = drawn(now).boards
    cells = {cell.zone: cell for cell in board.cells}
    assert (len(cells), board.wraps) == (60, True)
    shown = [cells[square].ground + cells[square].feature for square in ("e2", "d3", "d1", "a1")]
    assert shown == ["#ggC1", "#@1", "o*", "~"]
    assert [(stack.seat, stack.text) for stack in cells["e2"].stacks] == [(1, "i_"), (2, "i")]


def test_the_drawn_tile_and_the_coasts_are_shown_while_tiles_are_laid():
    board, tile = drawn(position(phase="expansion", map={"tiles": TILES, "drawn": "tile-6"})).boards
    assert [(c.label, c.feature, c.edges) for c in tile.cells] == [
        ("A", "g", "SLLL"),
        ("B", "*", "SSLL"),
    ]
    assert next(cell.edges for cell in board.cells if cell.zone == "f4") == "LSLL"


def test_a_panel_shows_secrets_only_to_their_holder():
    now = position({"future": "cold-fusion", "hand": ["brazil"], "glory": ["5"]})
    own, other = (str(drawn(now, viewer).panels[0]) for viewer in (1, 2))
    for secret in ("Cold Fusion", "Brazil", "('Glory', '5')"):
        assert secret in own
        assert secret not in other


def test_a_panel_gives_the_prices_that_the_seat_would_pay():
    japan = {"civilization": "japan", "techs": ["agriculture"]}
    china, japan, _ = drawn(position({"civilization": "china"}, japan, era=4)).panels
    assert ("Attacks", "cost 1, 3, 6, 10 gold") in china.rows
    assert ("", "Architecture for 3 (1 building space; 2 cubes; 1 VP at the end)") in japan.rows


def test_only_china_is_shown_the_tile_that_it_put_under_the_pile():
    now = position({"civilization": "china"}, market={"under_glory": ["2 seen by 1", "5"]})
    shown = [dict(drawn(now, viewer).panels[-1].rows)["Glory"] for viewer in (1, 2, 0)]
    assert shown == ["under the pile: 2, ?", "under the pile: ?, ?", "under the pile: ?, ?"]
