import pytest

from civlog.domain.rulesets.ffg2010.board.grid import AT, XY, squares
from tests.domain.rulesets.ffg2010.setups import Position


def drawn(game, corner):
    left, top = XY[corner]
    terrain = game.world.land.terrain
    return " ".join("".join(terrain[AT[left + x, top + y]][0] for x in range(4)) for y in range(4))


@pytest.mark.step(42, 43)
@pytest.mark.parametrize(
    ("explorer", "target", "rows", "hut", "village"),
    [
        pytest.param("h9", "h8", "gffd wgff wwgf wwww", "j7", "h6", id="north"),
        pytest.param("f6", "g6", "wwwg wwgf wgff wffd", "h8", "i6", id="east"),
        pytest.param("h4", "h5", "wwww fgww ffgw dffg", "g6", "i7", id="south"),
        pytest.param("k6", "j6", "dffw ffgw fgww gwww", "i5", "h7", id="west"),
    ],
)
def test_tile_is_turned_away_from_the_explorer(explorer, target, rows, hut, village):
    game = Position(players=3).face_down("g5", "tile-1")
    rome = game.seats[0].has(scouts=explorer)
    game.begin("movement")
    rome.does(f"explore {explorer} {target} scout")
    assert drawn(game, "g5") == rows
    assert (squares(game.world.huts), squares(game.world.villages)) == ([hut], [village])


@pytest.mark.step(42)
def test_exploring_costs_one_step_and_moves_nobody(game, rome):
    game.face_down("i1")
    rome.has(armies="h4")
    game.begin("movement")
    rome.does("explore h4 i4 army")
    assert rome.figures == {"h4": "army"}
    assert rome.choices("continue") == {"g4", "h3", "h5"}  # i4 turned out to be water.


@pytest.mark.step(42)
def test_figure_explores_after_a_step_but_not_after_two(game, rome):
    game.face_down("i1")
    rome.has(armies="f2 g3")
    game.begin("movement")
    rome.does("move f2 h2 army")
    rome.may_not("explore i2", because="no group has movement left")
    rome.does("move g3 h3 army", "explore i3")
    assert not game.world.land.face_down


@pytest.mark.step(42)
def test_face_down_tile_is_not_entered_or_explored_from_a_corner(game, rome):
    game.face_down("i1")
    rome.has(armies="h5 h4", techs="flight")
    game.begin("movement")
    rome.may_not("explore h5 i4 army", because="face-down square beside h5")
    rome.may_not("move h4 i4 army", because="not on a face-up tile")


@pytest.mark.step(43)
def test_huts_and_villages_are_laid_face_down(game, rome, china):
    game.face_down("i1")
    rome.has(armies="h4")
    game.begin("movement")
    rome.does("explore h4 i4 army")
    assert [seat.sees(square) for seat in (rome, china) for square in ("j4", "k2")] == [["?"]] * 4
    assert (len(game.on("deck/hut")), len(game.on("deck/village"))) == (19, 9)
