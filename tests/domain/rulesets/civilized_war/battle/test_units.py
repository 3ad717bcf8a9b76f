"""The unit table's hit numbers, found by rolling each face of the die."""

import pytest

from civlog.domain.rulesets.civilized_war.box import BOX
from tests.domain.rulesets.civilized_war.setups import battle, siege

# Attack, shock, defense, ranged. 0 is a dash.
TABLE = {
    "militia": (2, 0, 2, 0),
    "slingers": (0, 0, 1, 2),
    "archers": (0, 0, 2, 3),
    "phalanx": (2, 0, 4, 0),
    "legion": (3, 0, 3, 0),
    "charioteers": (1, 4, 2, 1),
    "cavalry": (2, 3, 2, 0),
    "elephants": (3, 4, 3, 0),
    "garrison": (0, 0, 2, 0),
    "siege-engine": (0, 0, 2, 1),
    "captain": (2, 0, 2, 0),
    "general": (2, 0, 3, 0),
    "mercenary": (3, 4, 2, 3),
    "mercenary-captain": (3, 4, 2, 2),
}


def number(start, *lines, hits, before=()):
    """The highest roll with which the last action disrupts the unit on `hits`."""
    for roll in (6, 5, 4, 3, 2, 1):
        game = start().act(*lines[:-1])
        if lines[-1] not in game.legal():
            return 0
        if game.act(lines[-1], dice=[*before, roll]).field[hits].endswith("disrupted"):
            return roll
    return 0


@pytest.mark.parametrize("unit", TABLE)
def test_the_unit_table(unit):
    def facing(own, enemy, side="defender"):
        field = {own: f"2 {unit}", enemy: "1 militia", "e1": "1 legion", "e4": "2 legion"}
        return lambda: battle(field, to_play=side)

    assert (
        number(facing("a3", "a2"), "melee a3 a2", hits="a2"),
        number(facing("a4", "a2"), "move a4 a3", "melee a3 a2", hits="a2"),
        number(facing("a3", "a2", "attacker"), "melee a2 a3", hits="a2", before=[6]),
        number(facing("a4", "a2"), "shoot a4 a2", hits="a2"),
    ) == TABLE[unit]


def duel(attacker, defender, start=battle, **others):
    field = {"a2": f"1 {attacker}", "a3": f"2 {defender}", "e1": "1 legion", "e4": "2 legion"}
    return lambda: start(field | others)


@pytest.mark.parametrize("unit", ["phalanx", "legion", "elephants", "siege-engine"])
def test_armor_takes_one_off(unit):
    assert number(duel("legion", unit), "melee a2 a3", hits="a3") == 2
    assert number(duel("archers", unit), "shoot a2 a3", hits="a3") == 2


def test_a_hit_number_never_falls_below_one():
    assert number(duel("charioteers", "legion"), "melee a2 a3", hits="a3") == 1


def test_a_disrupted_unit_strikes_back_at_one_less_and_armor_counts_too():
    assert number(duel("militia", "phalanx disrupted"), "melee a2 a3", hits="a2", before=[6]) == 3
    assert number(duel("legion", "phalanx"), "melee a2 a3", hits="a2", before=[6]) == 3


@pytest.mark.parametrize(
    ("beside", "bonus"),
    [
        ({"b1": "1 captain"}, 1),
        ({"b1": "1 mercenary-captain"}, 1),
        ({"b1": "1 captain", "a1": "1 captain"}, 1),
        ({"c1": "1 captain"}, 0),
        ({"b1": "1 captain disrupted"}, 0),
        ({"b1": "1 general"}, 0),
        ({"b1": "2 captain"}, 0),
    ],
)
def test_an_adjacent_captain_adds_one_to_an_attack(beside, bonus):
    assert number(duel("militia", "militia", **beside), "melee a2 a3", hits="a3") == 2 + bonus


def test_a_captain_adds_nothing_to_a_reply():
    start = duel("militia", "militia", a4="2 captain")
    assert number(start, "melee a2 a3", hits="a2", before=[6]) == 2


def test_a_garrison_defends_at_four_in_its_city_but_not_in_a_bare_fort():
    assert number(duel("militia", "garrison", siege), "melee a2 a3", hits="a2", before=[6]) == 4

    def fort(field):
        return battle(field, defender={"forts": ["tyre"]})

    assert number(duel("militia", "garrison", fort), "melee a2 a3", hits="a2", before=[6]) == 2


def test_a_wall_takes_one_off_a_melee_and_two_off_a_shot():
    assert number(duel("legion", "militia", siege), "melee a2 a3", hits="a3") == 2
    assert number(duel("archers", "militia", siege), "shoot a2 a3", hits="a3") == 1


def test_catapults_hit_any_space_on_two_and_only_in_a_siege():
    field, reserves = {"a1": "1 legion", "e4": "2 militia"}, (["catapults"], ["catapults"])
    assert number(lambda: siege(field, reserves=reserves), "bombard e4", hits="e4") == 2
    assert siege(field, reserves=reserves, to_play="defender").legal("bombard") == ["bombard a1"]
    assert siege(field, reserves=reserves).act("bombard e4").legal("bombard") == []
    game = battle(field, reserves=reserves)
    assert (game.legal("bombard"), game.legal("enter")) == ([], [])


def test_each_of_the_sixteen_types_has_its_movement_class():
    classes = {
        "infantry": "militia slingers archers phalanx legion garrison captain general pirate",
        "harnessed": "charioteers",
        "mounted": "cavalry elephants mercenary mercenary-captain",
        "wheeled": "catapults siege-engine",
    }
    assert {name: row.moves for name, row in BOX.units.items()} == {
        name: moves for moves, names in classes.items() for name in names.split()
    }


def test_a_captain_adds_one_to_a_shot_a_shock_attack_and_an_engines_blow():
    assert number(duel("archers", "militia", b1="1 captain"), "shoot a2 a3", hits="a3") == 4
    field = {"a1": "1 cavalry", "b1": "1 captain", "a3": "2 militia", "e4": "2 legion"}
    assert number(lambda: battle(field), "move a1 a2", "melee a2 a3", hits="a3") == 4
    game = duel("siege-engine", "citizen", siege, b1="1 captain")().act("batter a2 a3", dice=[4])
    assert game.story[-1].endswith("4 against 4, a hit")


@pytest.mark.parametrize(("own", "enemy", "defense"), [("a4", "b4", 4), ("a2", "a1", 2)])
def test_a_garrison_is_in_its_city_in_the_town_but_not_outside_the_wall(own, enemy, defense):
    field = {own: "2 garrison", enemy: "1 militia", "e1": "1 legion"}
    assert number(lambda: siege(field), f"melee {enemy} {own}", hits=enemy, before=[6]) == defense


def test_catapults_are_at_one_less_against_a_wall():
    field, reserves = {"a1": "1 legion", "a3": "2 militia"}, (["catapults"], [])
    assert number(lambda: siege(field, reserves=reserves), "bombard a3", hits="a3") == 1
