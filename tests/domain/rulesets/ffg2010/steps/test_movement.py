import pytest


@pytest.mark.step(36)
def test_figures_move_is_over_once_another_starts(game, rome):
    rome.has(armies="h4 h6 h8")
    game.begin("movement")
    rome.does("move h4 i4 army", "move h6 j6 army")
    rome.may_not("move i4 j4 army", because="unmoved figures on 'i4': none")
    rome.may_not("continue j4", because="no group has movement left")


@pytest.mark.step(36, 37)
def test_figure_continues_with_the_movement_that_it_has_left(game, rome):
    rome.has(armies="h4")
    game.begin("movement")
    rome.does("move h4 i4 army")
    assert rome.choices("continue") == {"h4", "j4", "i3", "i5"}


@pytest.mark.step(36)
def test_figure_moves_again_on_the_next_turn(game, rome):
    rome.has(armies="h4")
    game.begin("movement")
    rome.does("move h4 j4 army")
    game.idle_until("movement", turn=2)
    assert rome.may("move j4 l4 army")


@pytest.mark.step(39)
def test_figures_that_start_together_move_together_or_apart(game, rome):
    rome.has(armies="h4", scouts="h4")
    game.begin("movement")
    assert rome.choices("move h4 j4") == {"army", "scout", "army scout"}
    rome.does("move h4 j4 scout army")
    assert rome.figures == {"j4": "army scout"}


@pytest.mark.step(39)
def test_figure_picks_up_no_company_on_the_way(game, rome):
    rome.has(armies="h4 i4")
    game.begin("movement")
    rome.does("move h4 i4 army")
    rome.may_not("move i4 j4 army army", because="unmoved figures on 'i4': army")
    rome.does("continue j4")
    assert rome.figures == {"i4": "army", "j4": "army"}


class TestCombustion:
    @pytest.fixture(autouse=True)
    def _tanks(self, game, rome):
        game.put(m5="library", m7="temple", n5="louvre", o5="artist", d3="granary")
        rome.has(techs="combustion")

    @pytest.mark.card("combustion")
    @pytest.mark.card("combustion", limit=True)
    def test_army_that_stops_on_a_building_razes_one_a_turn(self, game, rome):
        rome.has(armies="l5 l7")
        game.begin("movement")
        rome.does("move l5 m5 army", "raze m5")
        assert game.on("m5") == ["army"]
        assert not rome.choices("continue")
        rome.does("move l7 m7 army")
        rome.may_not("raze m7", because="once a turn")

    @pytest.mark.parametrize(
        ("move", "square"),
        [("n4 n5 army", "n5"), ("o4 o5 army", "o5"), ("e3 d3 army", "d3"), ("l5 m5 scout", "m5")],
    )
    def test_only_an_army_razes_and_only_a_rivals_building(self, game, rome, move, square):
        rome.has(armies="n4 o4 e3", scouts="l5")
        game.begin("movement")
        rome.does(f"move {move}")
        rome.may_not(f"raze {square}", because="rival's building")

    def test_defended_building_is_razed_only_after_the_battle_is_won(self, game, rome, china):
        rome.has(armies="l5", units="infantry-2")
        china.has(armies="m5")
        game.begin("movement")
        rome.does("move l5 m5 army")
        assert not rome.may("raze m5")
        rome.does("play infantry-2", "raze m5")
        assert game.on("m5") == ["army"]


def test_no_razing_without_combustion(game, rome):
    game.put(m5="library")
    rome.has(armies="l5")
    game.begin("movement")
    rome.does("move l5 m5 army")
    rome.may_not("raze m5", because="Combustion")
