import pytest

from civlog.domain.views import view
from tests.domain.rulesets.eagle2002.setups import advanced, stage


def totals(game):
    return [
        int(line.rpartition(" ")[2]) for line in game.story if " rolls " in line and "adds" in line
    ]


def duel(make, own, theirs, *, mine=None, rival=None, space="gobi", **position):
    """One round, with every die a 1."""
    seats = {"forces": {space: own}} | (mine or {}), {"forces": {space: theirs}} | (rival or {})
    return totals(make(*seats, **position).act(f"attack {space} 2", dice=[1] * 8))


def test_the_battle_of_orinoco_die_for_die():
    brad = {"forces": {"orinoco": ["2 tank", "howitzer", "fighter"]}}
    chris = {
        "settlements": "orinoco metropolis",
        "forces": {"orinoco": ["musketeer", "tank", "cannon", "3 settler"]},
    }
    game = stage(brad, chris, era=4).act("attack orinoco 2")
    game.act("pick tank fighter", "pick cannon", dice=[4, 4, 4, 4, 4, 6, 5, 5])
    assert game.units(1, "orinoco") == ["howitzer", "tank"]
    assert "cannon" not in game.units(2, "orinoco")
    game.act("pick tank", "pick tank", dice=[5, 4, 4, 4, 3, 3, 3, 3])
    game.act("pick tank", dice=[4, 3, 3, 3, 4, 4, 4])
    assert totals(game) == [20, 20, 17, 12, 17, 12]
    assert (game.units(1, "orinoco"), game.units(2, "orinoco")) == (["howitzer", "tank"], [])
    assert (game.settlements(1), game.settlements(2)) == ({"orinoco": 4}, {})


def test_the_sea_battle():
    brad = {"forces": {"coral": ["frigate", "caravel with machine-gunner howitzer"]}}
    game = stage({"forces": {"coral": "2 battleship"}}, brad, era=4).act("attack coral 2")
    assert game.legal(seat=2) == ["pick caravel-2", "pick frigate-1"]
    game.act("pick battleship-1", "pick frigate-1", dice=[2, 2, 2, 1, 2, 2, 2])
    game.act("pick battleship-2", dice=[4, 4, 4, 4, 6, 6])
    assert totals(game) == [7, 6, 16, 12]
    assert (len(game.units(1, "coral")), game.units(2, "coral")) == (2, [])


@pytest.mark.parametrize(
    ("own", "theirs"),
    [("horseman", "swordsman"), ("swordsman", "catapult"), ("catapult", "horseman")],
)
def test_superiority_adds_the_era(own, theirs):
    assert duel(stage, own, theirs) == [2, 1]


def test_standard_catapults_roll_two_dice_from_the_second_era():
    assert duel(stage, "catapult", "catapult", era=3) == [2, 2]


def test_standard_science_adds_one_for_two_techs_and_a_settlement_nothing():
    seats = {"mine": {"techs": [3, 2]}, "rival": {"techs": [1], "settlements": "gobi"}}
    assert duel(stage, "swordsman", "swordsman", era=2, **seats) == [3, 1]


@pytest.mark.parametrize(("era", "total"), [(1, 3), (2, 2)])
def test_a_settlement_adds_one_or_two_with_the_great_wall_in_its_era(era, total):
    rival = {"settlements": "gobi", "techs": "construction"}
    assert duel(advanced, "horseman", "horseman", rival=rival, era=era) == [1, total]


@pytest.mark.parametrize(
    ("figure", "tech", "total"),
    [
        ("swordsman", "bronze-working", 1),
        ("swordsman", "iron-working", 2),
        ("horseman", "wheel", 1),
        ("horseman", "horseback-riding", 2),
        ("catapult", "mathematics", 2),
        ("catapult", "engineering", 2),
        ("galley", "trade", 1),
        ("pikeman", "feudalism", 2),
        ("knight", "chivalry", 2),
        ("caravel", "astronomy", 2),
        ("caravel", "navigation", 4),
        ("musketeer", "gunpowder-weapons", 3),
        ("musketeer", "steam-power", 5),
        ("dragoon", "cavalry", 3),
        ("cannon", "metallurgy", 4),
        ("cannon", "industrialization", 6),
        ("frigate", "metallurgy", 3),
        ("frigate", "steam-power", 5),
        ("machine-gunner", "electricity", 4),
        ("machine-gunner", "robotics", 6),
        ("tank", "mass-production", 4),
        ("tank", "miniaturization", 7),
        ("howitzer", "rocketry", 6),
        ("howitzer", "space-flight", 8),
        ("battleship", "combustion", 5),
        ("carrier", "advanced-flight", 4),
    ],
)
def test_each_types_dice_and_modifier(figure, tech, total):
    afloat = figure in ("galley", "caravel", "frigate", "battleship", "carrier")
    space = "coral" if afloat else "gobi"
    assert duel(advanced, figure, figure, space=space, era=4, known=tech) == [total, total]


@pytest.mark.parametrize(
    ("tech", "dice"),
    {"flight": 1, "advanced-flight": 2, "rocketry": 3, "superconductor": 4}.items(),
)
def test_advanced_aircraft_add_dice(tech, dice):
    game = advanced(
        {"forces": {"gobi": ["knight", "fighter"]}},
        {"forces": {"gobi": "knight"}},
        era=4,
        known=tech,
    )
    assert totals(game.act("attack gobi 2", "pick knight fighter", dice=[1] * 8)) == [2 + dice, 2]


def test_picks_are_made_at_once_and_in_secret():
    army = {"forces": {"gobi": ["swordsman", "horseman"]}}
    game = stage(army, army).act("attack gobi 2")
    assert game.asked == {1: "pick", 2: "pick"}
    game.act("pick horseman", seat=2)
    assert [view(game.table, eyes).counters.get("pick/2") for eyes in (0, 1, 2)] == [
        None,
        None,
        "horseman",
    ]


def test_the_oracles_enemy_shows_its_pick_first():
    army = {"forces": {"gobi": ["swordsman", "horseman"]}}
    game = advanced(army | {"techs": "mysticism"}, army).act("attack gobi 2")
    assert game.asked == {2: "show-pick"}
    game.act("pick swordsman")
    assert view(game.table, 1).counters["battle/shown"] == "swordsman"
    assert game.bot() == "pick horseman"
    assert totals(game.act("pick horseman", dice=[1, 1])) == [2, 1]


def test_an_ally_lends_its_units_with_its_own_science_and_the_leader_takes_the_prize():
    army = {"forces": {"gobi": "swordsman"}}
    game = stage(army, army | {"settlements": "gobi"}, army | {"techs": [2]})
    game.act("attack gobi 2", "join attacker", "pick 3:swordsman", dice=[1, 1])
    assert (totals(game), game.settlements(1)) == ([2, 1], {"gobi": 1})


def test_the_interceptor_with_the_most_units_leads():
    rivals = {"forces": {"gobi": "swordsman"}}, {"forces": {"gobi": "2 swordsman"}}
    game = stage({"forces": {"ural": "swordsman"}}, *rivals)
    game.act("move ural gobi swordsman", "intercept gobi", "intercept gobi")
    assert game.legal(seat=3) == ["pick swordsman", "pick 2:swordsman"]


def test_nothing_changes_hands_if_both_sides_die():
    rival = {"settlements": "gobi", "forces": {"gobi": ["swordsman", "settler"]}}
    game = stage({"forces": {"gobi": "swordsman"}}, rival).act("attack gobi 2", dice=[3, 3])
    assert (game.settlements(2), game.units(2, "gobi")) == ({"gobi": 1}, ["settler"])


def test_lone_aircraft_die_without_a_roll():
    game = stage({"forces": {"gobi": "swordsman"}}, {"forces": {"gobi": "2 fighter"}}, era=4)
    assert (totals(game.act("attack gobi 2")), game.units(2, "gobi")) == ([], [])


def test_a_seat_that_loses_its_last_settlement_is_out():
    victim = {"settlements": "gobi", "gold": 7, "techs": "masonry", "forces": {"nile": "settler"}}
    game = advanced({"forces": {"gobi": "swordsman", "gaul": "settler"}}, victim, {})
    game.act("attack gobi 2")
    cards = game.game.cards
    assert (cards.wonders[1], cards.techs[2], "masonry" in cards.known) == (
        ("hanging-gardens",),
        (),
        True,
    )
    assert (game.game.players[1].gold, game.game.players[2].gold, game.units(2, "nile")) == (
        17,
        0,
        [],
    )
    assert game.end_turn().game.turn_order() == [3, 1]


def test_the_manhattan_project_destroys_one_region_once_and_leaves_its_marker():
    victim = {"settlements": ["gobi city", "nile"], "forces": {"gobi": "3 tank"}}
    own = {"techs": "fission", "forces": {"gaul": "tank"}}
    game = advanced(own, victim, era=4, markers={"gobi": "oil"})
    game.refuses("bomb greenland", "not its last settlement")
    game.act("bomb gobi")
    assert (game.settlements(2), game.units(2, "gobi")) == ({"nile": 1}, [])
    assert (game.game.grounds, game.legal("bomb")) == ({"gobi": "oil"}, [])
