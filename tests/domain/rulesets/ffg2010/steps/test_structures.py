import pytest

from civlog.domain.rulesets.ffg2010.box import Icons

TERRAIN = {"b2": "w", "c2": "d", "d2": "m", "b3": "g", "d3": "f"}
LAND = "c2 d2 b3 d3"

# Icons are trade, production, culture, coins and combat bonus.
BUILDINGS = [
    ("harbor", "navigation", 7, "b2", (2, 1, 0, 0, 0)),
    ("trading-post", "code-of-laws", 7, "c2", (2, 0, 1, 0, 0)),
    ("workshop", "construction", 7, "d2", (0, 3, 0, 0, 0)),
    ("iron-mine", "railroad", 10, "d2", (0, 4, 0, 0, 0)),
    ("granary", "pottery", 5, "b3", (1, 1, 0, 0, 0)),
    ("aqueduct", "engineering", 8, "b3", (2, 2, 0, 0, 0)),
    ("library", "writing", 5, "b3", (1, 0, 1, 0, 0)),
    ("university", "printing-press", 8, "b3", (2, 0, 2, 0, 0)),
    ("market", "currency", 7, LAND, (1, 1, 1, 0, 0)),
    ("bank", "banking", 10, LAND, (1, 1, 1, 1, 0)),
    ("temple", "philosophy", 7, LAND, (0, 0, 2, 0, 0)),
    ("cathedral", "theology", 10, LAND, (0, 0, 3, 0, 0)),
    ("barracks", "metalworking", 7, LAND, (2, 0, 0, 0, 2)),
    ("academy", "military-science", 10, LAND, (2, 0, 0, 0, 4)),
]


@pytest.mark.step(20, 22, 78)
@pytest.mark.parametrize(("building", "tech", "cost", "sites"), [row[:4] for row in BUILDINGS])
def test_building_needs_its_tech_its_cost_and_its_terrain(
    game, rome, china, building, tech, cost, sites
):
    game.land(**TERRAIN)  # 3 production
    rome.has(techs=tech, trade=21)
    china.has(armies="b4 c4 d4")
    game.begin("city-management")
    legal = {f"{square} rush {cost - 3}" for square in sites.split()}
    assert rome.choices(f"build c3 {building}") == legal
    rome.does(f"build c3 {building} {min(legal)}")
    assert game.on(min(legal)[:2]) == [building]
    while rome.asked:
        game.idle()
    china.may_not(f"build n6 {building} m5", because="no tech that unlocks")


@pytest.mark.step(21)
@pytest.mark.parametrize(
    ("structure", "icons"),
    [
        *((row[0], row[4]) for row in BUILDINGS),
        ("artist", (1, 0, 2, 0, 0)),
        ("builder", (0, 2, 0, 1, 0)),
        ("general", (0, 0, 0, 0, 4)),
        ("humanitarian", (1, 1, 1, 1, 0)),
        ("industrialist", (0, 0, 2, 1, 0)),
        ("scientist", (2, 1, 0, 0, 0)),
    ],
)
def test_structure_shows_its_own_icons_and_none_of_the_squares(game, rome, structure, icons):
    game.land(b2="f+coin").put(b2=structure)
    assert rome.icons_of(rome.cities[0]) == Icons(*icons)
    assert (rome.coins, rome.combat_bonus) == icons[3:]


@pytest.mark.step(21)
def test_temple_in_a_forest_gives_2_culture_and_no_production(game, rome):
    game.production(7)
    rome.has(techs="philosophy")
    game.begin("city-management")
    rome.does("build c3 temple b2")
    assert rome.icons_of(rome.cities[0]) == Icons(production=5, culture=2)


@pytest.mark.step(22)
def test_city_has_one_starred_building_and_any_number_of_others(game, rome):
    game.production(7).put(d4="market", d3="library")
    rome.has(techs="philosophy writing")
    game.begin("city-management")
    rome.may_not("build c3 temple c4", because="one starred building")
    rome.may_not("build c3 library b2", because="needs grassland; b2 is forest")
    assert rome.may("build c3 temple d4")
    assert rome.may("build c3 library c4")


@pytest.mark.step(24)
def test_city_has_one_wonder_on_land_beside_its_starred_building(game, rome):
    game.production(10).land(d3="w").put(c4="temple", d4="louvre")
    game.begin("city-management")
    rome.may_not("build c3 stonehenge b2", because="one wonder")
    rome.may_not("build c3 stonehenge d3", because="needs land")
    rome.does("build c3 stonehenge d4")
    assert (game.on("c4"), game.on("d4")) == (["temple"], ["stonehenge"])


@pytest.mark.step(26)
@pytest.mark.parametrize(
    ("old", "becomes", "zone"),
    [("bank", "market", "stock"), ("louvre", "louvre", "box"), ("artist", "artist", "reserve/1")],
)
def test_what_is_built_over_goes_to_the_stock_the_box_or_the_reserve(
    game, rome, old, becomes, zone
):
    game.production(5).put(d4=old)
    rome.has(techs="writing")
    before = game.on(zone).count(becomes)
    game.begin("city-management")
    rome.does("build c3 library d4")
    assert game.on("d4") == ["library"]
    assert game.on(zone).count(becomes) == before + 1


def test_blockaded_square_takes_no_building_or_wonder(game, rome, china):
    game.production(10)
    rome.has(techs="writing")
    china.has(scouts="d4")
    game.begin("city-management")
    rome.may_not("build c3 library d4", because="blockade")
    rome.may_not("build c3 stonehenge d4", because="blockade")


def test_building_and_its_upgrade_share_their_stock(game, rome):
    game.production(8).put(**dict.fromkeys(["m5", "n5", "o5", "m6", "o6", "m7"], "library"))
    rome.has(techs="printing-press")
    game.begin("city-management")
    rome.may_not("build c3 university d4", because="no University is left")


def test_only_the_upgrade_is_built_once_it_is_unlocked(game, rome):
    game.production(8)
    rome.has(techs="pottery engineering")
    game.begin("city-management")
    rome.may_not("build c3 granary d4", because="Aqueduct has replaced the Granary")
