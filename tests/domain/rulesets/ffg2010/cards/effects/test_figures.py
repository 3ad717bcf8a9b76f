import pytest

from tests.domain.rulesets.ffg2010.marks import each_card

PUSHES = [("astray-1", 2), ("astray-2", 3), ("astray-3", 4)]


class TestDefection:
    @each_card("card square", [("defection-1", "g3"), ("defection-2", "i3"), ("defection-3", "p8")])
    def test_kills_a_figure_at_the_edge_of_its_range(self, game, rome, china, card, square):
        rome.has(events=card)
        china.has(armies=square, scouts=square)
        game.begin("movement")
        rome.does(f"event {card} {square} scout")
        assert (china.figures, china.holds("supply").count("scout")) == ({square: "army"}, 2)

    @each_card(
        "card square steps", [("defection-1", "g4", 4), ("defection-2", "i4", 6)], limit=True
    )
    def test_range_counts_orthogonal_steps(self, game, rome, china, card, square, steps):
        rome.has(events=card, armies="a1")
        china.has(armies=square)
        game.begin("movement")
        rome.may_not(f"event {card} {square} army", because=f"within {steps} steps")

    def test_range_does_not_cross_a_face_down_tile(self, game, rome, china):
        rome.has(events="defection-2", armies="h7")
        china.has(armies="m7")
        game.face_down("i5").begin("movement")
        rome.may_not("event defection-2 m7 army", because="on face-up tiles")

    def test_range_also_runs_from_a_figure(self, game, rome, china):
        rome.has(events="defection-1", scouts="l8")
        china.has(armies="p8")
        game.begin("movement")
        assert rome.choices("event defection-1") == {"p8 army"}

    @pytest.mark.card("defection-1", limit=True)
    def test_level_1_takes_one_figure_of_a_rivals_and_no_great_person(self, game, rome, china):
        rome.has(events="defection-1", armies="l5")
        china.has(armies="l6 l6")
        game.put(m5="artist").begin("movement")
        assert rome.choices("event defection-1") == {"l6 army"}

    @each_card("card", "defection-2 defection-3", limit=True)
    def test_higher_levels_take_two_figures_or_a_great_person(self, game, rome, china, card):
        rome.has(events=card, armies="l5")
        china.has(techs="masonry", armies="m5 m5", scouts="m5")
        game.put(m5="artist", b2="builder").begin("movement")
        assert rome.choices(f"event {card}") == {
            "m5 army", "m5 scout", "m5 army army", "m5 army scout", "m5 artist",
        }  # fmt: skip
        rome.does(f"event {card} m5 scout army")
        assert game.on("m5") == ["army", "artist"]

    def test_great_person_leaves_the_game(self, game, rome, china):
        rome.has(events="defection-3")
        game.put(m5="artist").begin("movement")
        rome.does("event defection-3 m5 artist")
        assert (game.on("box"), china.holds("reserve")) == (["artist"], [])

    def test_interruption_strikes_the_group_before_its_battle(self, game, rome, china):
        china.has(events="defection-1")
        game.battle("infantry-2 " * 5, "mounted-1", armies=2)
        assert game.pending == ["1 move h4 i4"]
        china.does("event defection-1 h4 army")
        assert (game.on("battle/attackers"), len(rome.holds("battle_hand"))) == (["army"], 3)

    def test_group_that_is_wiped_out_arrives_nowhere_and_the_seat_moves_on(self, game, rome, china):
        rome.has(armies="h4 h8")
        china.has(events="defection-3")
        game.put(i4="hut:silk").begin("movement")
        rome.does("move h4 i4 army")
        china.does("event defection-3 h4 army")
        assert (game.on("i4"), game.pending, rome.figures) == (["silk"], [], {"h8": "army"})
        rome.may_not("continue j4", because="no group")
        assert rome.may("move h8 i8 army")

    def test_survivor_finishes_the_move_and_may_continue(self, game, rome, china):
        rome.has(armies="h4", scouts="h4")
        china.has(events="defection-3")
        game.begin("movement")
        rome.does("move h4 i4 army scout")
        china.does("event defection-3 h4 army")
        rome.does("continue j4")
        assert rome.figures == {"j4": "scout"}

    @pytest.mark.parametrize(("end", "asked"), [("j6", True), ("i7", False)])
    def test_interruption_needs_a_square_of_the_route_in_range(self, game, rome, china, end, asked):
        rome.has(armies="h6")
        china.has(events="defection-1")
        game.begin("movement")
        rome.does(f"move h6 {end} army")
        assert china.may("event defection-1 h6 army") == asked

    def test_interruption_spares_figures_that_are_not_moving(self, game, rome, china):
        rome.has(armies="l4 l7")
        china.has(events="defection-1")
        game.begin("movement")
        rome.does("move l4 l5 army")
        china.may_not("event defection-1 l7 army", because="in answer to a move")

    def test_interruption_takes_the_attackers_general_before_the_battle(self, game, china):
        china.has(events="defection-3")
        game.put(b2="general", m5="artist").battle("infantry-2", "mounted-1")
        assert china.choices("event defection-3") == {"h4 army", "b2 general"}
        china.does("event defection-3 b2 general")
        assert (china.asked, game.world.number("battle/attacker-bonus")) == ("play-unit", 0)

    @pytest.mark.parametrize(("scout", "asked"), [("l6", True), ("l7", False)])
    def test_interruption_needs_the_great_person_in_range(self, game, rome, china, scout, asked):
        rome.has(armies="a1", cities="g3")
        china.has(events="defection-2", scouts=scout)
        game.put(h4="general").begin("movement")
        rome.does("move a1 a2 army")
        assert china.may("event defection-2 h4 general") == asked

    def test_exploring_cannot_be_interrupted(self, game, rome, china):
        rome.has(armies="h4")
        china.has(events="defection-3")
        game.face_down("i1").begin("movement")
        assert rome.does("explore h4 i4 army").kind == "TileExplored"
        assert game.waiting_for == [1]


class TestAstray:
    @each_card("card steps", PUSHES)
    def test_pushes_all_of_a_squares_figures(self, game, rome, china, card, steps):
        rome.has(events=card)
        china.has(armies="h1", scouts="h1")
        game.begin("city-management")
        rome.does(f"event {card} h1 h{1 + steps}")
        assert china.figures == {f"h{1 + steps}": "army scout"}

    @each_card("card steps", PUSHES, limit=True)
    def test_goes_no_further_and_takes_only_a_rivals(self, game, rome, china, card, steps):
        rome.has(events=card, armies="a8")
        china.has(armies="h1")
        game.begin("city-management")
        rome.may_not(f"event {card} h1 h{2 + steps}", because=f"up to {steps} steps")
        rome.may_not(f"event {card} a8 a7", because="a rival's figures")

    def test_keeps_to_open_land_with_room(self, game, rome, china):
        rome.has(events="astray-3", scouts="h2")
        china.has(techs="flight", armies="h1 j1 j1")
        game.land(g1="w").put(i2="hut:silk").begin("city-management")
        assert rome.choices("event astray-3 h1") == {"i1"}

    def test_lifts_a_blockade_in_time_for_the_citys_action(self, game, rome, china):
        rome.has(events="astray-1")
        china.has(armies="b2")
        game.production(4).begin("city-management")
        rome.does("event astray-1 b2 a1")
        assert rome.may("build c3 army d4")


class TestSteamPower:
    @pytest.fixture(autouse=True)
    def _steamer(self, game, rome):
        rome.has(techs="steam-power", resources="silk", armies="h4", scouts="h4")
        game.land(p1="w", p2="w", p3="w")

    @pytest.mark.card("steam-power")
    def test_lifts_a_squares_figures_to_any_water_where_they_stay_this_turn(self, game, rome):
        rome.has(armies="a8")
        game.begin("city-management")
        rome.does("use steam-power h4 p1 with silk")
        game.idle_until("movement")
        assert rome.figures == {"p1": "army scout", "a8": "army"}
        rome.may_not("move p1 o1 army", because="unmoved figures on 'p1': none")

    @pytest.mark.card("steam-power", limit=True)
    def test_needs_water_with_room_and_no_enemy(self, game, rome, china):
        rome.has(armies="p2")
        china.has(scouts="p3")
        game.begin("city-management")
        assert rome.choices("use steam-power h4") == {"p1 with silk"}


class TestCommunism:
    @pytest.mark.card("communism")
    def test_no_figure_leaves_the_square_until_the_next_turn(self, game, rome, china):
        rome.has(techs="communism", huts="spy")
        china.has(armies="h4")
        game.begin("movement")
        rome.does("use communism h4 with hut-spy")
        china.may_not("move h4 i4 army", because="no figure may leave h4")
        game.idle_until("movement", turn=2)
        assert china.may("move h4 i4 army")

    def test_holds_its_owners_figures_too(self, game, rome):
        rome.has(techs="communism", huts="spy", armies="h4 g1")
        game.begin("movement")
        rome.does("use communism h4 with hut-spy")
        rome.may_not("move h4 i4 army", because="no figure may leave h4")

    @pytest.mark.card("communism", limit=True)
    def test_is_once_a_turn_and_never_on_a_citys_centre(self, game, rome):
        rome.has(techs="communism", huts="spy spy", armies="h4")
        game.begin("movement")
        rome.may_not("use communism n6 with hut-spy", because="no city's centre")
        rome.does("use communism a1 with hut-spy")
        rome.may_not("use communism a2 with hut-spy", because="once a turn")

    def test_held_figure_may_still_explore(self, game, rome):
        rome.has(techs="communism", huts="spy", armies="h4")
        game.face_down("i1").begin("movement")
        rome.does("use communism h4 with hut-spy")
        assert rome.choices("explore") == {"h4 i4 army"}

    @pytest.mark.parametrize("square", ["h4", "i4", "j4"])
    def test_interruption_stops_the_group_on_a_square_of_its_route(self, game, rome, china, square):
        rome.has(armies="h4 a8", techs="horseback-riding")
        china.has(techs="communism", huts="spy")
        game.begin("movement")
        rome.does("move h4 j4 army")
        china.may_not("use communism i5 with hut-spy", because="one on its route")
        china.does(f"use communism {square} with hut-spy")
        assert set(rome.figures) == {square, "a8"}
        assert not rome.choices("continue")

    def test_route_is_the_one_that_arrives_from_the_north(self, game, rome, china):
        rome.has(armies="h4")
        china.has(techs="communism", huts="spy")
        game.begin("movement")
        rome.does("move h4 i5 army")
        assert game.pending == ["1 move h4 i4 i5"]

    def test_figure_stopped_on_water_stays_there_and_leaves_next_turn(self, game, rome, china):
        rome.has(armies="h4", techs="navigation")
        china.has(techs="communism", huts="spy")
        game.land(i4="w").begin("movement")
        rome.does("move h4 j4 army")
        china.does("use communism i4 with hut-spy")
        game.idle_until("movement", turn=2)
        assert rome.figures == {"i4": "army"}
        assert rome.may("move i4 j4 army")

    def test_navigator_held_where_it_paused_may_explore_or_stay(self, game, rome, china):
        rome.has(armies="g4", techs="navigation horseback-riding")
        china.has(techs="communism", huts="spy")
        game.land(h4="w").face_down("i1").begin("movement")
        rome.does("move g4 h4 army")
        china.does("use communism h4 with hut-spy")
        assert rome.choices() == {"explore i4", "done"}

    def test_owner_may_hold_its_own_navigator_where_it_paused(self, game, rome):
        rome.has(armies="g4", techs="navigation horseback-riding communism", huts="spy")
        game.land(h4="w").face_down("i1").begin("movement")
        rome.does("move g4 h4 army")
        rome.may_not("done", because="must continue")
        rome.does("use communism h4 with hut-spy", "done")
        assert rome.figures == {"h4": "army"}

    def test_flight_is_not_held_over_a_square_where_it_could_not_pause(self, game, rome, china):
        rome.has(armies="h4", techs="flight")
        china.has(techs="communism", huts="spy", armies="i4")
        game.begin("movement")
        rome.does("move h4 j4 army")
        china.does("use communism i4 with hut-spy")
        assert rome.figures == {"j4": "army"}
