import pytest

from civlog.domain.rulesets.eagle2002.box import BOX
from civlog.domain.rulesets.eagle2002.steps.exploration import EVENTS
from civlog.domain.views import view
from tests.domain.rulesets.eagle2002.setups import advanced, stage

SCOUT = {"forces": {"funa": "settler", "gobi": "swordsman"}}


def test_the_plague_from_funa():
    angela = {
        "settlements": ["tanganika town", "eritrea"],
        "forces": {"kalahari": "2 dragoon", "funa": "settler", "gobi": "cannon"},
    }
    brad = {"settlements": "nigeria city", "forces": {"atlantia": ["musketeer", "cannon"]}}
    chris = {"settlements": "euphrates town", "forces": {"euphrates": ["settler", "cannon"]}}
    game = stage(angela, brad, chris, era=3, markers={"funa": "plague"}).act("look funa")
    assert game.units(1, "funa") == game.units(1, "kalahari") == game.units(2, "atlantia") == []
    assert game.units(3, "euphrates") == ["cannon", "settler"]
    assert [game.settlements(seat) for seat in (1, 2, 3)] == [
        {"eritrea": 1, "tanganika": 1},
        {"nigeria": 2},
        {"euphrates": 2},
    ]


@pytest.mark.parametrize("era", [1, 2, 3, 4])
def test_the_plague_spreads_further_in_each_era_and_never_to_sea(era):
    line = ["funa", "tanganika", "eritrea", "euphrates", "madagascar"]
    victim = {"forces": dict.fromkeys(line, "settler") | {"guinea": "galley with settler"}}
    game = stage(SCOUT, victim, era=era, markers={"funa": "plague"}).act("look funa")
    assert set(game.game.forces(2).stacks) == {*line[era:], "guinea"}


def test_a_resource_stays_secret_to_those_who_looked_and_the_settler_stops():
    game = stage(SCOUT, {}, markers={"funa": "oil"}).act("look funa")
    assert [view(game.table, eyes).zones["marker/funa"][0].face for eyes in (0, 1, 2)] == [
        "",
        "oil",
        "",
    ]
    game.refuses("move funa sudan settler", "no moves left")
    game.refuses("look funa", "no marker that is new")


def test_treasure_is_ten_gold():
    assert (
        stage(SCOUT, {}, markers={"funa": "treasure"}).act("look funa").game.players[1].gold == 10
    )


def test_the_tribe_goes_to_the_highest_roll_plus_settlements():
    game = stage(SCOUT, {"settlements": ["gaul", "iberia"]}, markers={"funa": "tribe"})
    game.act("look funa", dice=[4, 4, 4, 3])
    assert game.legal(seat=2) == [
        f"place {army} funa" for army in ("swordsman", "horseman", "catapult")
    ]
    assert game.act("place catapult funa").settlements(2)["funa"] == 1


def test_a_tribe_has_a_spearman_if_no_army_is_for_sale():
    game = advanced(SCOUT, {}, markers={"funa": "tribe"}).act("look funa", dice=[6, 6, 1, 1])
    assert game.units(1, "funa") == ["settler", "swordsman"]


def test_a_free_tech_is_of_this_era_with_its_prerequisites_known():
    known = ["construction", "wheel", "ceremonial-burial", "trade", "philosophy"]
    game = advanced(SCOUT, {}, known=known, markers={"funa": "free-tech"}).act("look funa")
    offered = {line.split()[1] for line in game.legal()}
    assert offered == {"code-of-laws", "horseback-riding", "mysticism", "currency"}
    assert game.act("research currency").game.players[1].improvements == ("marketplace",)


def test_no_look_where_a_battle_is_pending():
    game = stage(SCOUT, {"forces": {"sudan": "swordsman"}}, markers={"sudan": "oil"})
    game.act("move funa sudan settler", "intercept sudan").refuses("look sudan", "pending")


def test_every_event_marker_has_an_effect():
    assert {name for name, row in BOX.markers.items() if row.sort == "event"} == EVENTS.keys()
