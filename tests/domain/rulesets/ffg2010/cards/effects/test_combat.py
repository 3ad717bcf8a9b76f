import pytest

from tests.domain.rulesets.ffg2010.marks import each_card
from tests.domain.rulesets.ffg2010.setups import Position


def two_chinese_fronts(game):
    """Strengths 3 and 3, and Rome to play its second and last card."""
    rome, china, *_ = game.seats
    game.battle("mounted-1 mounted-1", "infantry-3 infantry-3")
    china.does("play infantry-3")
    rome.does("play mounted-1", "done")
    china.does("play infantry-3")


def two_wounded_chinese(game, china):
    """Two wounds on each of two fronts, and China to play."""
    rome = game.seats[0]
    game.battle("infantry-2 infantry-2 infantry-2", "infantry-3 infantry-3 infantry-3")
    china.does("play infantry-3")
    rome.does("attack infantry-2 front-1")
    china.does("play infantry-3", "done")
    rome.does("attack infantry-2 front-2")


class TestMetalworking:
    @pytest.fixture(autouse=True)
    def _iron(self, game, rome, china):
        rome.has(techs="metalworking", resources="iron iron")
        china.has(techs="gunpowder")  # Its infantry-3 has strength 5.
        game.battle("infantry-1 infantry-1", "infantry-3 infantry-3 infantry-3")
        china.does("play infantry-3")

    @pytest.mark.step(62)
    @pytest.mark.card("metalworking")
    def test_next_unit_deals_3_more_and_dies_as_easily(self, game, rome):
        rome.does("use metalworking with iron", "attack infantry-1 front-1")
        assert game.fronts == {"front-1": "infantry-3, 4 wounds"}

    @pytest.mark.card("metalworking", limit=True)
    def test_is_lost_if_the_unit_opens_a_front(self, game, rome, china):
        rome.does("use metalworking with iron", "play infantry-1")
        china.does("play infantry-3")
        rome.may_not("use metalworking with iron", because="once a turn")
        rome.does("attack infantry-1 front-1")
        assert game.fronts["front-1"] == "infantry-3, 1 wounds"

    def test_is_not_offered_after_the_play(self, game, rome):
        rome.does("play infantry-1")
        assert game.waiting_for == [2]


@pytest.mark.step(62)
@pytest.mark.card("mathematics")
def test_mathematics_shares_out_3_wounds_before_the_play(game, rome):
    rome.has(techs="mathematics", resources="iron")
    two_chinese_fronts(game)
    rome.does("use mathematics with iron")
    rome.may_not("play mounted-1", because="first share out 3")
    rome.may_not("wound front-2 1", because="front-1 up to 3, front-3 up to 3")
    rome.does("wound front-1 2")
    rome.may_not("wound front-3 2", because="first share out 1")
    rome.does("wound front-3 1")
    assert game.fronts == {
        "front-1": "infantry-3, 2 wounds",
        "front-2": "mounted-1",
        "front-3": "infantry-3, 1 wounds",
    }
    assert rome.asked == "play-unit"


@pytest.mark.step(62)
@pytest.mark.card("ballistics")
def test_ballistics_deals_6_wounds_after_the_last_play_and_can_win_the_battle(game, rome, china):
    rome.has(techs="ballistics", resources="iron")
    two_chinese_fronts(game)
    rome.does("play mounted-1", "use ballistics with iron")
    assert china.holds("forces") == []
    assert (rome.figures, china.figures) == ({"i4": "army"}, {})


@each_card("tech wounds", [("mathematics", 3), ("ballistics", 6)])
def test_lone_front_takes_all_the_wounds_unasked(game, rome, china, tech, wounds):
    rome.has(techs=tech, resources="iron")
    game.battle("infantry-1", "aircraft-7")
    china.does("play aircraft-7")
    rome.does(f"use {tech} with iron")
    assert game.fronts == {"front-1": f"aircraft-7, {wounds} wounds"}


@each_card("tech", "mathematics ballistics metalworking", limit=True)
def test_iron_is_used_once_over_all_the_turns_battles(game, rome, china, tech):
    rome.has(techs=tech, resources="iron iron", armies="h7")
    china.has(armies="i7")
    game.put(b2="academy", b3="general").battle("infantry-1", "aircraft-7")
    china.does("play aircraft-7")
    rome.does(f"use {tech} with iron", "play infantry-1", "move h7 i7 army")
    china.does("play aircraft-7")
    rome.may_not(f"use {tech} with iron", because="once a turn")


@pytest.mark.step(62)
def test_seat_uses_abilities_only_on_its_own_turn_in_a_battle(game, rome, china):
    rome.has(techs="mathematics", resources="iron")
    game.battle("infantry-1 infantry-1", "mounted-3 mounted-3")
    china.does("play mounted-3")
    rome.does("play infantry-1", "done")
    assert (game.waiting_for, rome.choices()) == ([2], set())


@pytest.mark.step(62)
def test_ability_comes_after_both_blows_of_an_attack(game, rome, china):
    rome.has(techs="mathematics", resources="iron")
    game.battle("infantry-1", "infantry-3")
    china.does("play infantry-3")
    rome.does("attack infantry-1 front-1")
    assert (rome.asked, game.fronts) == ("use-in-battle", {"front-1": "infantry-3, 1 wounds"})


def test_side_with_no_card_has_its_turn_until_the_enemy_has_none(game, rome, china):
    rome.has(techs="mathematics", resources="iron")
    game.battle("", "mounted-3 mounted-3")
    china.does("play mounted-3")
    assert rome.choices() == {"use mathematics with iron", "done"}
    rome.does("done")
    china.does("play mounted-3")
    assert (rome.figures, rome.holds("tokens")) == ({}, ["iron"])


def test_barbarians_have_none_of_their_players_abilities(game, rome, china):
    china.has(techs="mathematics", resources="iron")
    game.put(i4="village:iron").battle("infantry-3")
    game.idle()
    rome.does("play infantry-3")
    china.may_not("use mathematics with iron", because="barbarians have no abilities")


@pytest.mark.card("animal-husbandry")
def test_animal_husbandry_heals_3_wounds_for_nothing(game, china):
    two_wounded_chinese(game, china.has(techs="animal-husbandry"))
    china.does("use animal-husbandry", "heal front-2 1")
    china.does("heal front-1 2")
    assert game.fronts == {"front-1": "infantry-3", "front-2": "infantry-3, 1 wounds"}


@pytest.mark.card("biology")
def test_biology_heals_every_wound(game, china):
    two_wounded_chinese(game, china.has(techs="biology"))
    china.does("use biology")
    assert game.fronts == {"front-1": "infantry-3", "front-2": "infantry-3"}


@each_card("tech", "animal-husbandry biology", limit=True)
def test_healing_is_once_in_each_battle(game, rome, china, tech):
    china.has(techs=tech, armies="i7")
    rome.has(armies="h7")
    game.battle("infantry-1 infantry-1 infantry-1", "infantry-3 infantry-3 infantry-3")
    china.may_not(f"use {tech}", because="needs a wounded unit")
    china.does("play infantry-3")
    rome.does("attack infantry-1 front-1")
    china.does(f"use {tech}", "play infantry-3")
    rome.does("attack infantry-1 front-1")
    china.may_not(f"use {tech}", because="once a battle")
    game.play_out()
    rome.does("move h7 i7 army")
    china.does("play infantry-3")
    rome.does("attack infantry-1 front-1")
    assert china.may(f"use {tech}")


def test_free_healing_is_no_resource_ability_for_mass_media_to_cancel(game, rome, china):
    rome.has(techs="mass-media", huts="spy")
    two_wounded_chinese(game, china.has(techs="biology"))
    china.does("use biology")
    assert (game.waiting_for, game.fronts["front-1"]) == ([2], "infantry-3")


def test_third_seat_may_cancel_an_ability_in_anothers_battle(three):
    rome, china, germany = three.seats
    rome.has(techs="mathematics", resources="iron")
    germany.has(techs="mass-media", huts="spy")
    three.battle("infantry-1", "mounted-3")
    china.does("play mounted-3")
    rome.does("use mathematics with iron")
    germany.does("use mass-media with hut-spy")
    assert (three.fronts, rome.asked) == ({"front-1": "mounted-3"}, "play-unit")


@pytest.mark.card("monarchy")
def test_monarchy_kills_one_of_a_rivals_units_at_random():
    killed = set()
    for seed in "12345678":
        game = Position(seed=seed)
        rome, china = game.seats
        rome.has(techs="monarchy", resources="silk")
        china.has(units="mounted-1 mounted-3")
        game.begin("city-management")
        rome.does("use monarchy 2 with silk")
        (unit,) = game.on("discards/mounted")
        assert sorted([unit, *china.holds("forces")]) == ["mounted-1", "mounted-3"]
        assert rome.sees("forces/2") == ["?"]
        killed.add(unit)
    assert killed == {"mounted-1", "mounted-3"}
