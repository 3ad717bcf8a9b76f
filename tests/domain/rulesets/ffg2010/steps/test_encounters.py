import pytest

from tests.domain.rulesets.ffg2010.setups import Position


def weak_village(game, holds="iron"):
    for unit in ("infantry", "artillery", "mounted"):
        game.only(unit, f"{unit}-1", f"{unit}-3")
    return game.put(i4=f"village:{holds}")


STRONG = "infantry-3 artillery-3 mounted-3"


@pytest.mark.step(44)
def test_army_stops_on_a_hut_and_keeps_its_token_face_down(game, rome, china):
    game.put(i4="hut:spy")
    rome.has(armies="h4 h8")
    game.begin("movement")
    rome.does("move h4 i4 army")
    assert game.on("i4") == ["army"]
    assert not rome.choices("continue")
    assert (rome.sees("tokens/1"), china.sees("tokens/1")) == (["spy"], ["?"])


@pytest.mark.step(45, 50)
def test_seat_to_the_left_plays_a_barbarian_of_each_type_and_none_of_its_own():
    game = Position(players=3).put(i4="village:iron")
    _, china, germany = game.seats
    china.has(armies="h4")
    germany.has(units="aircraft-7")
    game.begin("movement")
    china.does("move h4 i4 army")
    assert game.waiting_for == [3]
    types = sorted(face.split("-")[0] for face in germany.choices("play"))
    assert types == ["artillery", "infantry", "mounted"]


@pytest.mark.step(45)
def test_beating_a_village_takes_its_token(game, rome, china):
    weak_village(game).battle(STRONG).play_out()
    assert (rome.figures, rome.holds("tokens")) == ({"i4": "army"}, ["iron"])
    assert china.holds("forces") == []


def test_barbarians_are_rank_1_with_no_bonus_whoever_plays_them(game, rome, china):
    china.has(techs="replaceable-parts ballistics combustion")
    weak_village(game).put(m5="academy").battle("infantry-3 mounted-3 artillery-3")
    china.does("play mounted-1")
    rome.does("attack mounted-3 front-1")
    assert (game.fronts, game.bonuses) == ({"front-1": "mounted-3, 1 wounds"}, (0, 0))


def test_losing_to_a_village_costs_the_figures_and_nothing_else(game, rome, china):
    rome.has(trade=5, culture=2)
    china.has(techs="code-of-laws")
    game.put(i4="village:iron").battle(armies=2).play_out()
    assert (rome.figures, rome.trade, rome.culture) == ({}, 5, 2)
    assert (game.on("i4"), china.coins, china.holds("forces")) == (["iron"], 0, [])
    assert game.world.turn == 2


def test_village_may_hold_a_great_person(game, rome):
    weak_village(game, "great-person").only("person", "general").battle(STRONG).play_out()
    rome.does("place general b2")
    assert (rome.holds("tokens"), rome.combat_bonus) == ([], 4)


def test_barbarians_make_up_for_an_empty_deck_from_another(game, china):
    game.only("mounted").put(i4="village:iron").battle()
    china.may_not("muster mounted", because="still has a card")
    china.does("muster infantry")
    hand = [face.split("-")[0] for face in china.holds("battle_hand")]
    assert hand == ["artillery", "infantry", "infantry"]


@pytest.mark.step(46)
def test_army_destroys_lone_scouts_and_takes_spoils_with_no_battle(game, rome, china):
    china.has(scouts="i4 i4", trade=5, units="infantry-3")
    rome.has(techs="code-of-laws", armies="h8")
    game.battle()
    rome.does("loot trade 3")
    assert (game.on("i4"), china.holds("supply").count("scout")) == (["army"], 2)
    assert (rome.trade, rome.coins) == (3, 0)
    assert not rome.choices("continue")


@pytest.mark.step(47, 50)
def test_army_that_meets_an_army_attacks_at_once(game, rome, china):
    rome.has(armies="h8")
    game.battle("infantry-2", "mounted-2")
    assert [game.world.number(f"battle/{side}") for side in ("attacker", "defender")] == [1, 2]
    assert (china.asked, rome.asked) == ("play-unit", None)


@pytest.mark.step(47)
def test_escorted_scout_falls_with_its_armies(game, rome, china):
    china.has(armies="i4 i4", scouts="i4", techs="masonry")
    game.battle("infantry-2", "infantry-1").play_out()
    assert (rome.figures, china.figures) == ({"i4": "army"}, {})
