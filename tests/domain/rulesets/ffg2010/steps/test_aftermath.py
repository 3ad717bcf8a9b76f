import pytest

STRONG = "infantry-3 artillery-3 mounted-3"


def holder(game):
    return str(game.seats[game.world.occupier("i4") - 1])


@pytest.mark.step(63)
def test_wounded_unit_counts_in_full_at_the_end(game, rome, china):
    game.battle("mounted-3", "mounted-2 infantry-2")
    china.does("play mounted-2")
    rome.does("attack mounted-3 front-1")
    china.does("play infantry-2")
    assert holder(game) == "Rome"  # 3 against 2


@pytest.mark.step(63, 64)
@pytest.mark.parametrize(
    ("attacker", "barracks", "defender", "winner"),
    [
        ("infantry-3", False, "infantry-2", "Rome"),
        ("infantry-2", False, "infantry-2", "China"),
        ("infantry-2", False, "infantry-1 mounted-2", "China"),
        ("infantry-2", True, "infantry-3", "Rome"),
        ("infantry-1", True, "infantry-3", "China"),
        ("", True, "infantry-1", "Rome"),
        ("", False, "", "China"),
    ],
)
def test_higher_total_with_the_bonus_wins_and_a_tie_goes_to_the_defender(
    game, attacker, barracks, defender, winner
):
    if barracks:
        game.put(b2="barracks")
    assert holder(game.battle(attacker, defender).play_out()) == winner


@pytest.mark.step(65)
@pytest.mark.parametrize(
    ("armies", "killed", "left"), [(2, 1, 2), (2, 2, 1), (3, 3, 2), (3, 4, 1), (1, 2, 1), (2, 4, 1)]
)
def test_winner_loses_an_army_for_two_units_but_never_the_last(
    game, rome, china, armies, killed, left
):
    rome.has(techs="masonry")
    china.has(armies="i4 i4")
    game.put(b2="barracks").battle("mounted-2 " * killed, "mounted-2 " * killed, armies=armies)
    for front in range(1, killed + 1):
        china.does("play mounted-2")
        rome.does(f"attack mounted-2 front-{front}")
    assert game.on("i4") == ["army"] * left
    assert rome.holds("supply").count("army") == 6 - left


@pytest.mark.step(65)
def test_winning_defender_loses_armies_too(game, rome, china):
    china.has(armies="i4 i4")
    game.battle("mounted-2 mounted-2", "mounted-2 mounted-2")
    for front in (1, 2):
        china.does("play mounted-2")
        rome.does(f"attack mounted-2 front-{front}")
    assert (china.figures, rome.figures) == ({"i4": "army"}, {})


@pytest.mark.step(67)
def test_beaten_city_is_destroyed_with_all_that_stands_in_its_outskirts(game, rome, china):
    china.has(cities="i4", walls="i4", armies="j4")
    game.put(i3="university", j3="louvre", j5="artist", m5="temple", b2="academy")
    game.battle(STRONG).play_out()
    assert [game.on(square) for square in ("i4", "i3", "j3", "j5")] == [["army"], [], [], []]
    assert (game.on("box"), game.on("stock").count("library")) == (["artist", "louvre"], 6)
    assert (game.on("m5"), china.figures) == (["temple"], {"j4": "army"})
    markers = [p for p in game.world.pieces_in("supply/2") if game.world.face(p) == "city"]
    assert [game.world.attribute(marker, "walls") for marker in markers] == [None, None]


@pytest.mark.step(69)
def test_survivors_of_both_sides_go_home_healed_and_the_killed_lie_face_up(game, rome, china):
    game.battle("mounted-3 artillery-3", "mounted-2 infantry-1")
    china.does("play mounted-2")
    rome.does("attack mounted-3 front-1")
    game.play_out()
    assert rome.holds("forces") == ["artillery-3", "mounted-3"]
    assert china.holds("forces") == ["infantry-1"]
    assert rome.sees("discards/mounted") == ["mounted-2"]
    assert not any(game.world.attribute(u, "wounds") for u in game.world.pieces_in("forces/1"))


@pytest.mark.card("code-of-laws")
@pytest.mark.card("code-of-laws", limit=True)
def test_code_of_laws_adds_one_coin_a_turn_for_a_won_battle(game, rome, china):
    rome.has(techs="code-of-laws", armies="h7")
    china.has(armies="i7")
    game.put(b2="barracks").battle()
    assert rome.coins == 1
    rome.does("move h7 i7 army")
    assert (china.figures, rome.coins) == ({}, 1)


def test_code_of_laws_pays_a_winning_defender_and_not_the_loser(game, rome, china):
    rome.has(techs="code-of-laws")
    china.has(techs="code-of-laws")
    game.battle()
    assert (rome.coins, china.coins) == (0, 1)


@pytest.mark.card("code-of-laws", limit=True)
def test_code_of_laws_holds_at_most_4_coins(game, rome):
    rome.has(coins="code-of-laws:4")
    game.put(b2="barracks").battle()
    assert (holder(game), rome.coins) == ("Rome", 4)
