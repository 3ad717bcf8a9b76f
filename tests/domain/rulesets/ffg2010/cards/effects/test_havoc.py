import pytest

from tests.domain.rulesets.ffg2010.marks import each_card


class TestRuin:
    @each_card("card army", [("ruin-1", "i5"), ("ruin-2", "g5"), ("ruin-3", "a1")])
    def test_returns_a_building_at_the_edge_of_its_range_to_the_stock(self, game, rome, card, army):
        rome.has(events=card, armies=army)
        game.put(m5="university").begin("start-of-turn")
        rome.does(f"event {card} m5")
        assert (game.on("m5"), game.on("stock").count("library")) == ([], 6)

    @each_card("card army steps", [("ruin-1", "i4", 4), ("ruin-2", "g4", 6)], limit=True)
    def test_reaches_no_further(self, game, rome, card, army, steps):
        rome.has(events=card, armies=army, reserve="artist")
        game.put(m5="library").begin("start-of-turn")
        rome.may_not(f"event {card} m5", because=f"within {steps} steps")

    @pytest.mark.parametrize(("army", "reaches"), [("h5", True), ("h6", False)])
    def test_range_goes_round_a_face_down_tile(self, game, rome, army, reaches):
        """From h5, m4 is 6 steps along row 4. From h6, m5 is 6 steps only across the tile."""
        rome.has(events="ruin-2", armies=army, reserve="artist")
        game.seats[1].has(cities="n3")
        game.put(m4="library", m5="library").face_down("i5").begin("start-of-turn")
        assert rome.choices("event ruin-2") == ({"m4"} if reaches else set())

    @each_card("card two", [("ruin-1", False), ("ruin-2", False), ("ruin-3", True)], limit=True)
    def test_takes_rivals_buildings_and_only_level_3_takes_two(self, game, rome, card, two):
        rome.has(events=card, armies="m4")
        game.put(m5="library", n5="temple", o5="oracle", m6="artist", b2="granary")
        game.begin("start-of-turn")
        assert rome.choices(f"event {card}") == {"m5", "n5", *["m5 n5"] * two}

    @pytest.mark.card("ruin-3")
    def test_walls_are_a_building_on_the_citys_centre(self, game, rome, china):
        rome.has(events="ruin-3")
        china.has(walls="n6")
        game.put(m5="library").begin("start-of-turn")
        rome.does("event ruin-3 n6 m5")
        assert (game.on("m5"), china.cities[0].walled) == ([], False)


@pytest.mark.card("gunpowder")
def test_gunpowder_destroys_a_rivals_building_anywhere(game, rome):
    rome.has(techs="gunpowder", resources="iron silk")
    game.put(m5="library", n5="oracle", b2="granary").begin("city-management")
    for spared in ("n5", "b2"):
        rome.may_not(f"use gunpowder {spared} with iron silk", because="rivals' buildings")
    rome.does("use gunpowder m5 with iron silk")
    assert game.on("m5") == []


@each_card("tech price", [("monarchy", "silk"), ("gunpowder", "iron silk")])
def test_obsolete_wonder_loses_its_effect_and_keeps_its_culture(game, rome, china, tech, price):
    rome.has(techs=tech, resources=price)
    game.put(m5="colossus").begin("city-management")
    rome.does(f"use {tech} colossus with {price}")
    game.idle_until("city-management", turn=2)
    assert (china.trade, china.culture) == (0, 1 + 1)


@each_card(
    "tech price wonders",
    [("monarchy", "silk", {"oracle"}), ("gunpowder", "iron silk", {"oracle", "louvre"})],
    limit=True,
)
def test_only_a_rivals_wonder_of_an_early_age_becomes_obsolete(
    game, rome, china, tech, price, wonders
):
    rome.has(techs=tech, resources=price)
    china.has(cities="j6 j2")
    game.on_sale().put(m5="oracle", i5="louvre", i1="panama-canal", b2="colossus")
    game.begin("city-management")
    assert {choice.split()[0] for choice in rome.choices(f"use {tech}")} == wonders


def test_wonder_on_sale_that_becomes_obsolete_is_replaced(game, rome):
    rome.has(techs="monarchy", resources="silk")
    game.only("wonder-2", "louvre").begin("city-management")
    rome.does("use monarchy oracle with silk")
    assert game.on("wonders") == ["colossus", "hanging-gardens", "louvre", "stonehenge"]


class TestNuclearStrike:
    STRIKE = "use atomic-theory j6 with village-uranium"

    @pytest.fixture(autouse=True)
    def _bomb(self, rome, china):
        rome.has(techs="atomic-theory", villages="uranium")
        china.has(cities="j6")

    @pytest.mark.card("atomic-theory")
    def test_wipes_out_the_city_and_all_in_its_outskirts(self, game, rome, china):
        rome.has(armies="i5 h5")
        china.has(armies="k7 l7", scouts="k6", walls="j6")
        game.put(j5="library", k5="oracle", i6="artist").begin("movement")
        rome.does(self.STRIKE)
        assert (rome.figures, china.figures) == ({"h5": "army"}, {"l7": "army"})
        assert [game.on(square) for square in ("j6", "j5", "k5", "i6")] == [[]] * 4
        assert game.on("box") == ["artist", "oracle", "uranium"]

    @pytest.mark.card("atomic-theory", limit=True)
    def test_spares_capitals_and_its_owners_cities(self, game, rome):
        rome.has(cities="g3")
        game.begin("movement")
        assert rome.choices("use atomic-theory") == {"j6 with village-uranium"}

    def test_is_open_to_a_democracy(self, game, rome, china):
        rome.has(government="democracy")
        game.begin("movement")
        rome.does(self.STRIKE)
        assert len(china.cities) == 1

    def test_is_no_conquest_and_yields_no_spoils(self, game, rome, china):
        rome.has(nation="rome", techs="code-of-laws")
        china.has(resources="silk")
        game.begin("movement")
        rome.does(self.STRIKE)
        assert (rome.track, rome.coins, china.holds("tokens")) == (0, 0, ["silk"])
        assert game.world.turn == 2

    def test_ends_the_move_of_a_group_that_it_catches(self, game, rome):
        rome.has(armies="h5 a8")
        game.begin("movement")
        rome.does("move h5 i5 army", self.STRIKE)
        rome.may_not("continue h5", because="no group")
        assert rome.figures == {"a8": "army"}

    def test_takes_the_panama_canals_coins_out_of_the_game(self, game, rome, china):
        game.put(j5="panama-canal").begin("start-of-turn").idle_until("movement")
        assert china.coins == 1
        rome.does(self.STRIKE)
        assert china.coins == 0


class TestBlight:
    @pytest.mark.card("blight-1")
    @pytest.mark.parametrize("cell", ["g", "f+wheat", "f+coin", "w+silk", "d+culture"])
    def test_level_1_leaves_a_bare_desert(self, game, rome, china, cell):
        rome.has(events="blight-1")
        game.land(m5=cell).begin("start-of-turn")
        rome.does("event blight-1 m5", "arts c3")
        assert (china.trade, china.coins, china.production_of(china.cities[0])) == (1, 0, 0)
        assert (china.arts_of(china.cities[0]), china.choices("harvest")) == (1, set())

    @pytest.mark.card("blight-2")
    def test_level_2_turns_a_forest_into_grassland(self, game, rome):
        rome.has(events="blight-2", techs="writing", trade=15)
        game.land(b2="f").begin("start-of-turn")
        rome.does("event blight-2 b2")
        assert rome.may("build c3 library b2 rush 5")

    @each_card("card spared", [("blight-1", "a1"), ("blight-2", "a1 a2 a3 a4")], limit=True)
    def test_spares_other_terrain_centres_buildings_and_wonders(self, game, rome, card, spared):
        rome.has(events=card)
        game.land(a1="m", a2="d", a3="w", a5="f", m5="f", n5="f", n6="f")
        game.put(m5="temple", n5="oracle").begin("start-of-turn")
        assert not rome.choices(f"event {card}") & {*spared.split(), "m5", "n5", "n6"}
        assert rome.may(f"event {card} a5")

    @pytest.mark.parametrize("piece", ["hut:silk", "village:iron", "artist"])
    def test_falls_under_a_token_or_a_great_person_and_leaves_it_there(self, game, rome, piece):
        rome.has(events="blight-1")
        game.put(m5=piece).begin("start-of-turn")
        rome.does("event blight-1 m5")
        assert (game.world.land.terrain["m5"], game.on("m5")) == ("desert", [piece.split(":")[-1]])

    def test_dries_the_water_under_a_figure(self, game, rome, china):
        rome.has(events="blight-1", armies="h4")
        china.has(techs="sailing", armies="i4")
        game.land(i4="w").begin("start-of-turn")
        rome.does("event blight-1 i4")
        game.idle_until("movement")
        assert rome.may("move h4 i4 army")

    @pytest.mark.parametrize("cell", ["f", "g"])
    @pytest.mark.parametrize("blighter", [0, 1])
    def test_scout_gathers_the_new_desert_whoever_started_first(self, game, cell, blighter):
        player, victim = game.seats[blighter], game.seats[1 - blighter]
        player.has(events="blight-1")
        victim.has(scouts="h1")
        game.land(h1=cell).begin("start-of-turn")
        player.does("event blight-1 h1")
        assert (victim.trade, victim.production_of(victim.cities[0])) == (1, 0)

    def test_one_blight_covers_another_and_lasts(self, game, rome):
        rome.has(events="blight-1 blight-2")
        game.land(b2="f").begin("start-of-turn")
        rome.does("event blight-2 b2", "event blight-1 b2")
        game.idle_until("city-management", turn=3)
        assert rome.trade == 2
