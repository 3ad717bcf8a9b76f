import pytest


@pytest.mark.step(5, 6)
def test_scout_founds_a_city_and_returns_to_the_supply(game, rome):
    rome.has(scouts="f3")
    game.begin("start-of-turn")
    rome.does("found f3")
    assert game.on("f3") == ["city"]
    assert rome.holds("supply").count("scout") == 2


def test_new_city_collects_and_acts_on_the_turn_of_its_founding(game, rome):
    game.land(g3="d", f3="d")
    rome.has(scouts="f3")
    game.begin("start-of-turn")
    rome.does("found f3")
    assert rome.trade == 1
    assert rome.may("arts f3")


@pytest.mark.step(5)
@pytest.mark.parametrize(
    ("square", "rule"),
    [
        ("g3", "needs land"),
        ("f1", "eight revealed squares"),
        ("h6", "eight revealed squares"),
        ("b7", "hut or village"),
        ("f6", "hut or village"),
        ("k2", "enemy figure"),
        ("e5", "overlap"),
        ("n4", "overlap"),
    ],
)
def test_city_site_must_meet_every_requirement(game, rome, china, square, rule):
    game.land(g3="w").face_down("i5").put(a8="hut:silk", g7="village:iron")
    rome.has(scouts=square, techs="code-of-laws")
    china.has(scouts="l1")
    game.begin("start-of-turn")
    rome.may_not(f"found {square}", because=rule)


@pytest.mark.step(5)
def test_two_cities_are_the_limit(game, rome):
    rome.has(scouts="f3 j3", techs="code-of-laws")
    game.begin("start-of-turn")
    rome.does("found f3")
    rome.may_not("found j3", because="limit of 2 cities")


@pytest.mark.step(5)
@pytest.mark.card("irrigation")
def test_irrigation_allows_a_third_city(game, rome):
    rome.has(scouts="f3 j3", techs="irrigation")
    game.begin("start-of-turn")
    rome.does("found f3", "found j3")
    assert [city.square for city in rome.cities] == ["c3", "f3", "j3"]


@pytest.mark.card("government:republic")
def test_only_a_republics_army_founds_a_city(game, rome, china):
    rome.has(armies="f3", techs="code-of-laws")
    china.has(armies="j6", government="republic")
    game.begin("start-of-turn")
    rome.may_not("found f3", because="no scout there")
    rome.may_not("found f3 army", because="Republic")
    rome.does("done")
    china.does("found j6 army")
    assert game.on("j6") == ["city"]


@pytest.mark.step(7)
def test_figure_on_the_new_centre_steps_to_a_neighbouring_legal_square(game, rome):
    game.land(e2="w", f2="w")
    rome.has(scouts="f3", armies="f3 g3 g3")
    game.begin("start-of-turn")
    rome.does("found f3")
    assert rome.choices() == {f"shift army {s}" for s in ("g2", "e3", "e4", "f4", "g4")}
    rome.may_not("shift army h3", because="nearest square")
    rome.does("shift army g4")
    assert rome.figures == {"g3": "army army", "g4": "army"}


@pytest.mark.step(7)
def test_figure_on_an_island_city_goes_to_the_nearest_land(game, rome):
    game.land(**dict.fromkeys(["e2", "f2", "g2", "e3", "g3", "e4", "f4", "g4"], "w"))
    rome.has(scouts="f3", armies="f3")
    game.begin("start-of-turn")
    rome.does("found f3")
    assert rome.may("shift army h3")
    assert not rome.may("shift army i3")
