import pytest

from tests.domain.rulesets.civilized_war.setups import STOPPED, base_game, stage

EAST = {"akkad": 5, "sumer": 4, "zagros": 4, "media": 3, "syria": 4}
SOUTH = {"abydos": 5, "fayum": 5, "nubia": 3, "marmarica": 3, "negev": 3, "siwa": 1}
NORTH = {"jazira": 4, "armenia": 4, "van": 3, "caucasus": 3, "pontus": 3, "colchis": 3}
SITES = ["ur", "susa", "babylon", "dura", "tyre", "judea", "antioch", "damascus"]


def struck(calamity, victim, *rivals, **keys):
    victim = {"tokens": EAST} | victim
    return stage(
        "calamities", victim | {"hand": [calamity, *victim.get("hand", [])]}, *rivals, **keys
    )


def test_calamities_strike_from_the_lowest_stack_and_support_is_checked_again():
    victim = {"cities": SITES[:3], "tokens": {"akkad": 5, "sumer": 4}, "hand": ["famine"]}
    game = stage("calamities", victim, {"cities": ["thebes", "tanis"], "hand": ["volcano"]})
    assert game.asked == {2: "erupt"}
    game.act("destroy thebes", "lose akkad 5", "lose sumer 4")
    assert game.asked == {1: "support"}


def test_a_volcano_destroys_a_city_beside_it():
    game = struck("volcano", {"cities": ["cyclades", "ur"]}, {"cities": ["miletus"]}, players=5)
    assert (game[1].cities, game[1].tokens) == (("ur",), EAST)
    assert game.asked != {1: "aftershock"}


def test_an_earthquake_may_reduce_a_neighbour_and_units_check_morale():
    victim = {"cities": ["antioch", "ur"], "armies": {"antioch": ["legion", "militia"]}}
    rival = {"cities": ["cyprus", "tyre"], "tokens": SOUTH, "armies": {"cyprus": ["captain"]}}
    game = struck("volcano", victim, rival).act("destroy antioch", dice=[4, 4])
    assert game.legal() == ["pass", "reduce cyprus"]
    game.act("reduce cyprus", dice=[6])
    assert (game[1].armies, game[2].armies) == ({"antioch": ("legion",)}, {})
    assert (game[1].cities, game[2].cities, game[2].tokens["cyprus"]) == (("ur",), ("tyre",), 2)


def test_famine_takes_nine_and_twenty_from_rivals_at_most_eleven_each():
    game = struck("famine", {}, {"tokens": SOUTH}, {"tokens": NORTH})
    game.act("lose akkad 5", "lose sumer 4")
    assert game.ends("assign 2") == ["10", "11", "9"]
    game.act("assign 2 11").play_on()
    assert [game.points(seat) for seat in (1, 2, 3)] == [11, 9, 11]


def test_with_pottery_each_grain_saves_four_and_is_kept():
    farmer = {"advances": ["pottery"], "hand": ["2 grain"]}
    game = struck("famine", farmer, farmer | {"tokens": SOUTH}).act("show grain 2", "lose akkad 1")
    game.act("show grain 1").play_on()
    assert (game.points(1), game.points(2), game.hand(1)) == (19, 13, ["grain", "grain"])
    assert struck("famine", {"hand": ["2 grain"]}).asked == {1: "lose-points"}


def test_points_are_lost_exactly_and_a_city_pays_part_within_the_limit():
    game = struck("famine", {"cities": ["tyre", "ur"], "tokens": {}})
    assert game.legal() == ["lose tyre 4", "lose tyre 5", "lose ur 4", "lose ur 5"]
    assert game.act("lose ur 5")[1].tokens == {"tyre": 1}


def test_with_no_exact_way_the_overshoot_is_the_least():
    game = struck("famine", {"cities": SITES[:3], "tokens": {}, "treasury": 55}).act("lose ur 5")
    assert game.ends("lose") == ["babylon 5", "susa 5"]


@pytest.mark.parametrize(("calamity", "left"), [("famine", 2), ("epidemic", 1)])
def test_every_army_where_losses_are_taken_loses_two_or_three(calamity, left):
    army = {"armies": {"akkad": ["4 militia"], "ur": ["militia"]}}
    game = struck(calamity, army | {"tokens": EAST | SOUTH}, army).act("lose akkad 4").play_on()
    assert game[1].armies == game[2].armies == {"akkad": ("militia",) * left, "ur": ("militia",)}


BIG = {"tokens": EAST | {"arabia": 2, "phoenicia": 3}, "cities": SITES[:3]}


def test_civil_war_splits_off_fifteen_and_twenty_and_armies_follow_their_cities():
    game = struck("civil-war", BIG | {"armies": {"ur": ["legion"], "akkad": ["militia"]}})
    game.act("pick ur 5", "pick susa 5", "pick akkad 5")
    assert game.asked == {2: "pick-faction"}
    game.act("pick sumer 4", "pick zagros 4", "pick syria 4", "pick media 3", "pick arabia 2")
    game.act("keep second")
    assert (game.points(2), game[2].cities) == (35, ("susa", "ur"))
    assert (game[1].armies, game[2].armies) == ({"akkad": ("militia",)}, {"ur": ("legion",)})


def test_the_victim_may_keep_either_faction_and_what_cant_be_replaced():
    rival = {"treasury": 52}
    victim = BIG | {"advances": ["law", "philosophy"], "treasury": 20}
    game = struck("civil-war", victim, rival).act("pick ur 5", "pick susa 5", "pick akkad 5")
    game.act("keep first", "seize sumer 3")
    assert (game[2].cities, game[2].tokens, game.points(1)) == (("babylon",), {"sumer": 3}, 32)


@pytest.mark.parametrize(
    ("victim", "rival"),
    [
        (BIG | {"cities": SITES[:2]}, {}),
        (BIG | {"advances": ["law", "democracy"], "cities": SITES[:4]}, {}),
        (BIG, {"treasury": 41}),
    ],
)
def test_no_war_without_a_second_faction_or_when_the_victim_has_most_stock(victim, rival):
    assert struck("civil-war", victim, rival).asked == STOPPED


NILE = {
    "tokens": {"abydos": 5, "fayum": 5, "zagros": 4, "media": 3},
    "cities": ["memphis", "tanis", "susa"],
}


@pytest.mark.parametrize(
    ("advances", "lost", "rivals_loss"), [([], 17, 10), (["engineering"], 7, 7)]
)
def test_a_flood_takes_seventeen_and_ten_from_the_plain_most_exposed(advances, lost, rivals_loss):
    victim = {
        "tokens": EAST | {"abydos": 4},
        "cities": ["ur", "babylon", "susa"],
        "advances": advances,
    }
    game = struck("flood", victim).play_on()
    assert (game.points(1), game[1].tokens["abydos"]) == (39 - lost, 4)
    assert "susa" in game[1].cities
    rival = {"tokens": SOUTH, "cities": ["tanis"], "advances": advances}
    assert (
        struck("flood", {"tokens": {"memphis": 1}}, rival).play_on().points(2) == 25 - rivals_loss
    )


def test_with_nothing_exposed_a_coastal_city_goes():
    victim = {"tokens": {"syria": 4}, "cities": ["tyre", "susa"]}
    assert struck("flood", victim).points(1) == 9
    assert struck("flood", victim | {"advances": ["engineering"]})[1].tokens["tyre"] == 2


@pytest.mark.parametrize("unit", ["militia", "phalanx", "legion", "garrison"])
def test_three_of_some_types_spare_an_area_but_no_white_city_and_none_is_lost(unit):
    armies = {"fayum": [f"3 {unit}"], "tanis": [f"3 {unit}"], "abydos": ["3 archers"]}
    game = struck("flood", NILE | {"armies": armies})
    assert game.legal() == ["done", "spare fayum"]
    game.act("spare fayum")
    assert (game[1].tokens, game[1].cities) == ({"fayum": 5, "zagros": 4, "media": 3}, ("susa",))
    assert game[1].army_size == 9


@pytest.mark.parametrize(("advances", "lost", "each"), [([], 16, 10), (["medicine"], 8, 5)])
def test_an_epidemic_takes_sixteen_and_ten_from_each_rival_but_the_trader(advances, lost, each):
    victim = {"tokens": EAST | {"phoenicia": 4}, "advances": advances}
    game = struck(
        "epidemic from 3", victim, {"tokens": SOUTH, "advances": advances}, {"tokens": NORTH}
    )
    assert [game.play_on().points(seat) for seat in (1, 2, 3)] == [24 - lost, 20 - each, 20]


def test_an_epidemic_shares_out_twenty_five_and_empties_no_area():
    west = {"galatia": 4, "lydia": 4, "lycia": 3, "bithynia": 3}
    rivals = ({"tokens": tokens} for tokens in (SOUTH, NORTH, west))
    game = struck("epidemic", {"tokens": {"akkad": 5}, "cities": ["ur"]}, *rivals).play_on()
    assert game[1].tokens == {"akkad": 1, "ur": 1}
    assert game.points(2) + game.points(3) + game.points(4) == 54 - 25


@pytest.mark.parametrize(("advances", "kept"), [([], 4), (["law"], 5), (["law", "democracy"], 6)])
def test_civil_disorder_reduces_all_cities_but_four(advances, kept):
    game = struck("civil-disorder", {"cities": SITES, "advances": advances}).play_on()
    assert len(game[1].cities) == kept


def test_cities_with_four_units_are_secure():
    units = ["4 militia", "4 legion", "4 phalanx", "4 archers", "4 garrison", "3 slingers"]
    game = struck(
        "civil-disorder", {"cities": SITES, "armies": dict(zip(SITES, units, strict=False))}
    )
    assert game[1].cities == tuple(sorted(SITES[:5]))


@pytest.mark.parametrize(
    ("advances", "lost", "rivals_loss"),
    [([], 4, 2), (["law"], 3, 1), (["law", "philosophy"], 2, 0)],
)
def test_iconoclasm_reduces_four_cities_and_two_of_rivals(advances, lost, rivals_loss):
    rival = {"cities": ["thebes", "tanis", "memphis"], "tokens": SOUTH, "advances": advances}
    game = struck("iconoclasm", {"cities": SITES, "advances": advances}, rival).play_on()
    assert (len(game[1].cities), len(game[2].cities)) == (8 - lost, 3 - rivals_loss)


def test_iconoclasm_takes_half_of_an_army_rounding_down():
    game = struck("iconoclasm", {"cities": ["ur"], "armies": {"ur": ["4 militia", "legion"]}})
    game.act("disband ur militia", "disband ur legion")
    assert (game[1].armies["ur"], game.asked) == (("militia",) * 3, STOPPED)


COAST = {
    "tokens": EAST,
    "cities": ["tyre", "judea", "antioch", "cyprus", "ur"],
    "hand": ["piracy from 2"],
}


@pytest.mark.parametrize(
    ("raiders", "own", "lost"), [(0, 0, 0), (2, 0, 2), (4, 0, 3), (3, 1, 2), (1, 2, 1)]
)
def test_the_trader_names_a_city_for_each_raider_over_the_victims_ships(raiders, own, lost):
    game = base_game(
        "calamities", COAST | {"ships": ["tyre"] * own}, {"ships": ["negev"] * raiders}
    )
    assert len(game.play_on()[1].cities) == 5 - lost


def test_raiders_must_be_in_reach_and_piracy_needs_a_trader():
    assert stage("calamities", COAST, {"ships": ["marmarica"]})[1].tokens == EAST | {"judea": 3}
    assert stage("calamities", COAST | {"hand": ["piracy"]}, {"ships": ["negev"]})[1].tokens == EAST


def pirates():
    fleet = {"ships": ["2 tyre"], "armies": {"tyre": ["6 militia"], "judea": ["legion"]}}
    return stage("calamities", COAST | fleet, {"ships": ["negev"]}).act("raid cyprus", "sally tyre")


def deployed():
    game = pirates().act("carry militia", "done", "deploy pirate a3", "done")
    return game.act("deploy militia a2", "deploy crew c1")


def test_one_ship_load_meets_two_more_pirates_than_raiders_under_the_traders_command():
    game = pirates()
    assert game.legal() == ["carry militia", "done"]
    game.act(*["carry militia"] * 5)
    assert game.asked == {2: "fight"}
    assert game.act("deploy pirate a3", "deploy pirate b3", "deploy pirate c3").asked == {
        1: "fight"
    }


def test_a_pirate_attacks_and_defends_on_three_and_shoots_on_one():
    for line, number in (("melee a3 a2", 3), ("shoot a3 a2", 1)):
        for roll in (number, number + 1):
            game = deployed().act("done", line, dice=[roll])
            assert game.field["a2"].endswith("disrupted") == (roll == number)
    for roll in (3, 4):
        game = deployed().act("melee a2 a3", dice=[6, roll])
        assert game.field["a2"].endswith("disrupted") == (roll == 3)


def test_beating_the_pirates_cancels_the_card():
    game = deployed().act("done", "done", "done", "retreat")
    assert (len(game[1].cities), game[2].ships, game.asked) == (5, {"negev": 1}, STOPPED)


@pytest.mark.parametrize(("roll", "ships", "units"), [(4, 2, 6), (5, 1, 5)])
def test_otherwise_it_has_its_full_effect_and_survivors_return(roll, ships, units):
    game = deployed().act("done", "done", "retreat", dice=[roll, 1])
    assert "cyprus" not in game[1].cities
    assert (game[1].ships, len(game[1].armies["tyre"])) == ({"tyre": ships}, units)


def test_the_pirates_number_at_most_five():
    game = stage("calamities", COAST | {"ships": ["tyre"]}, {"ships": ["4 negev"]})
    game.act("raid cyprus", "raid tyre", "raid judea", "sally tyre")
    assert "Babylon sails from Tyre against 5 Pirates" in game.story


def test_only_a_ship_that_could_reach_a_raider_sallies_and_only_in_the_variant():
    seats = COAST | {"ships": ["tyre", "marmarica"]}, {"ships": ["antioch"]}
    assert stage("calamities", *seats).act("raid tyre").ends("sally") == ["tyre"]
    assert base_game("calamities", *seats).act("raid tyre").asked == STOPPED


def test_a_volcano_tests_every_seats_units():
    visitor = {"armies": {"cyclades": ["militia", "phalanx"]}}
    game = struck("volcano", {"cities": ["cyclades"]}, visitor, players=5, dice=[4, 4])
    assert game[2].armies == {"cyclades": ("phalanx",)}


@pytest.mark.parametrize(("calamity", "left"), [("famine", 2), ("epidemic", 1)])
def test_a_rivals_losses_cost_the_armies_there_too_but_no_ship(calamity, left):
    visitor = {"armies": {"negev": ["4 militia"]}, "ships": ["negev"]}
    game = struck(calamity, visitor, {"tokens": {"negev": 3}}).play_on()
    assert (game[1].armies, game[1].ships) == ({"negev": ("militia",) * left}, {"negev": 1})


def test_in_a_civil_war_units_with_no_counter_are_lost():
    victim = BIG | {"advances": ["law", "philosophy"], "armies": {"ur": ["2 elephants"]}}
    game = struck("civil-war", victim, {"armies": {"nubia": ["elephants"]}})
    game.act("pick ur 5", "pick susa 5", "pick akkad 5", "keep second")
    assert (game[1].armies, game[2].armies["ur"]) == ({}, ("elephants",))


def test_with_democracy_the_victim_picks_twenty_five():
    game = struck("civil-war", BIG | {"advances": ["law", "democracy"], "cities": SITES[:5]})
    game.act(*(f"pick {city} 5" for city in SITES[:4]))
    assert (game.asked, game.act("pick tyre 5").asked) == ({1: "pick-faction"}, {2: "pick-faction"})


def test_the_victim_chooses_between_plains_that_are_equally_exposed():
    game = struck("flood", {"tokens": {"fayum": 3, "akkad": 3}})
    assert game.act("flood nile")[1].tokens == {"akkad": 3}


def test_two_units_spare_nothing():
    game = struck("flood", {"tokens": {"fayum": 3}, "armies": {"fayum": ["2 legion"]}})
    assert (game[1].tokens, game[1].army_size) == ({}, 2)


def test_sparing_saves_every_seats_tokens_and_a_city_with_no_site():
    dikes = {"armies": {"fayum": ["3 militia"], "abydos": ["3 legion"]}}
    game = struck("flood", {"tokens": {"fayum": 3, "tanis": 1}, "cities": ["abydos"]}, dikes)
    game.act("spare fayum", "spare abydos")
    assert (game[1].tokens, game[1].cities) == ({"fayum": 3}, ("abydos",))


def test_secure_cities_count_among_those_kept():
    armies = {"ur": ["4 militia"], "susa": ["4 legion"]}
    game = struck("civil-disorder", {"cities": SITES, "armies": armies})
    assert len(game.act(*(f"reduce {city}" for city in SITES[4:]))[1].cities) == 4


def test_iconoclasm_spares_the_trader():
    rival = {"cities": ["thebes", "tanis"], "tokens": SOUTH}
    game = struck("iconoclasm from 2", {"cities": SITES}, rival).play_on()
    assert (len(game[1].cities), len(game[2].cities)) == (4, 2)
