import pytest

from tests.domain.rulesets.eagle2002.setups import advanced, stage

IDLE = {"settlements": "gaul"}


@pytest.fixture
def voyage():
    """The rulebook's example, once the caravel has come and is loaded."""
    forces = {"mekong": ["2 settler", "catapult"], "bengal": "caravel", "gobi": "pikeman"}
    game = stage({"forces": forces}, IDLE, era=2, markers={"tanami": "iron", "tasmania": "gems"})
    game.act("move bengal sunda caravel-1")
    return game.act(
        *(f"board mekong caravel-1 {unit}" for unit in ("catapult", "settler", "settler"))
    )


def test_mekong_both_settlers_land_in_tanami_and_look(voyage):
    voyage.act("land caravel-1 tanami settler", "land caravel-1 tanami settler", "look tanami")
    assert voyage.units(1, "tanami") == ["settler", "settler"]
    assert "The resource is iron" in voyage.story


def test_mekong_one_settler_lands_in_tanami_and_one_in_tasmania(voyage):
    voyage.act("land caravel-1 tanami settler", "look tanami", "land caravel-1 tasmania settler")
    assert voyage.units(1, "tanami") == voyage.units(1, "tasmania") == ["settler"]


def test_mekong_a_settler_lands_and_the_caravel_sails_on(voyage):
    voyage.act("land caravel-1 tanami settler", "look tanami", "move sunda coral caravel-1")
    assert voyage.units(1, "coral") == ["caravel-1", "catapult", "settler"]


def test_mekong_the_caravel_sails_on_and_a_settler_lands_in_tasmania(voyage):
    voyage.act("move sunda coral caravel-1", "land caravel-1 tasmania settler", "look tasmania")
    assert "The resource is gems" in voyage.story


def test_mekong_all_stay_aboard_in_another_sea(voyage):
    voyage.act("move sunda luzon caravel-1")
    assert voyage.units(1, "luzon") == ["caravel-1", "catapult", "settler", "settler"]
    voyage.refuses("move luzon yellow caravel-1", "no moves left")


def test_an_army_cannot_board_and_land_in_one_turn(voyage):
    voyage.refuses("land caravel-1 tanami catapult", "no moves left")


def test_a_settler_from_the_himalayas_can_board_but_not_land():
    game = stage({"forces": {"himalaya": "settler", "sunda": "caravel"}}, IDLE, era=2)
    game.act("move himalaya mekong settler", "board mekong caravel-1 settler")
    game.refuses("land caravel-1 tanami settler", "no moves left")


def test_a_fleet_carries_three():
    game = stage({"forces": {"mekong": "settler", "sunda": "galley with 3 swordsman"}}, IDLE)
    game.refuses("board mekong galley-1 settler", "at most 3")


@pytest.mark.parametrize(
    ("fleet", "moves"), {"galley": 1, "caravel": 2, "frigate": 2, "battleship": 3}.items()
)
def test_fleets_moves_and_the_map_wraps(fleet, moves):
    game = stage({"forces": {"polynesian": fleet, "gobi": "settler"}}, IDLE, era=4)
    seas = ["polynesian", "marianas"] * 3
    for n in range(moves):
        game.act(f"move {seas[n]} {seas[n + 1]} {fleet}-1")
    game.refuses(f"move {seas[moves]} {seas[moves + 1]} {fleet}-1", "no moves left")


def test_a_tired_settler_is_named_by_its_moves_left():
    game = stage({"forces": {"gobi": "settler", "ural": "settler"}}, IDLE)
    game.act("move ural gobi settler", "move gobi steppe settler/1")
    assert "move gobi ural settler" in game.legal()
    assert game.legal("move steppe") == []


def test_all_moves_a_whole_stack_and_types_name_their_figures():
    game = advanced({"forces": {"gobi": ["settler", "2 swordsman"]}}, {})
    game.act("move gobi steppe spearman", "move gobi ural all")
    assert game.units(1, "ural") == ["settler", "swordsman"]


def test_aircraft_fly_three_spaces_over_enemies_to_a_base():
    own = {
        "settlements": "euphrates",
        "forces": {"funa": "fighter", "kalahari": "tank", "nigeria": "settler"},
    }
    game = stage(own, {"forces": {"sudan": "tank", "euphrates": "tank"}}, era=4)
    assert [line for line in game.legal() if "fighter" in line] == [
        "move funa euphrates fighter",
        "move funa kalahari fighter",
    ]
    assert game.act("move funa euphrates fighter").asked == {1: "move"}


def test_a_carrier_holds_two_aircraft_and_a_battleship_none_in_the_advanced_game():
    forces = {"funa": "3 fighter", "guinea": "carrier", "agulhas": "battleship"}
    game = advanced({"forces": forces}, {}, era=4)
    assert game.legal("move funa") == ["move funa guinea fighter"]
    game.act("move funa guinea fighter", "move funa guinea fighter")
    assert game.legal("move funa") == []


def test_aircraft_left_at_sea_without_a_ship_are_lost():
    game = stage(
        {"forces": {"guinea": ["battleship", "3 fighter"], "black": ["battleship", "3 fighter"]}},
        IDLE,
        era=4,
    )
    game.act("move guinea agulhas battleship-1", "move guinea agulhas fighter", "done")
    assert (game.units(1, "guinea"), game.units(1, "agulhas")) == ([], ["battleship-1", "fighter"])
    assert game.units(1, "black").count("fighter") == 3


def test_intercepted_pieces_stop_and_the_battle_waits_for_the_other_moves():
    game = stage(
        {"forces": {"gobi": "2 settler", "ural": "swordsman"}}, {"forces": {"steppe": "swordsman"}}
    )
    game.act("move gobi steppe settler", "intercept steppe")
    game.refuses("move steppe persia settler", "no moves left")
    game.refuses("done", "first 'fight'")
    game.act("move ural steppe swordsman", "fight steppe", dice=[6, 1])
    assert game.units(1, "steppe") == []
    assert game.units(1, "gobi") == ["settler"]


def test_rivals_may_share_a_region_in_peace():
    game = stage({"forces": {"gobi": "settler"}}, {"forces": {"steppe": "swordsman"}})
    game.act("move gobi steppe settler", "pass", "move steppe persia settler")
    assert game.units(1, "persia") == ["settler"]


def test_the_first_battle_ends_all_movement():
    forces = {"gobi": ["swordsman"], "nile": "swordsman", "gaul": "settler"}
    game = stage({"forces": forces}, {"settlements": ["gobi", "nile"]}).act("attack gobi 2")
    game.refuses("move gaul iberia settler", "ends all of its movement")
    assert game.legal() == ["attack nile 2", "done"]


def test_a_misspelt_space_is_named(voyage):
    voyage.refuses("move gobi stepe pikeman", "no space 'stepe'; try steppe")
