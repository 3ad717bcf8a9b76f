import pytest

STRONG = "infantry-3 artillery-3 mounted-3"


@pytest.mark.step(66)
def test_beating_figures_offers_up_to_3_trade_3_culture_or_one_token(game, rome, china):
    china.has(trade=9, culture=2, resources="iron", huts="spy silk", techs="pottery")
    game.put(b2="barracks").battle()
    assert rome.choices("loot") == {
        "trade 1", "trade 2", "trade 3", "culture 1", "culture 2", "iron", "hut", "nothing",
    }  # fmt: skip
    rome.may_not("loot trade 4", because="up to 3")
    rome.may_not("loot spy", because="by its back")


@pytest.mark.step(66)
@pytest.mark.parametrize(
    ("loot", "won", "left"),
    [
        ("trade 3", (3, 0, []), (2, 4, ["iron", "spy"])),
        ("culture 3", (0, 3, []), (5, 1, ["iron", "spy"])),
        ("iron", (0, 0, ["iron"]), (5, 4, ["spy"])),
        ("hut", (0, 0, ["spy"]), (5, 4, ["iron"])),
        ("nothing", (0, 0, []), (5, 4, ["iron", "spy"])),
    ],
)
def test_spoils_come_out_of_the_losers_pocket(game, rome, china, loot, won, left):
    china.has(trade=5, culture=4, resources="iron", huts="spy")
    game.put(b2="barracks")
    rome.has(armies="h8")
    game.battle()
    rome.does(f"loot {loot}")
    assert [(s.trade, s.culture, s.holds("tokens")) for s in (rome, china)] == [won, left]


@pytest.mark.step(66)
def test_city_that_holds_takes_the_spoils_of_figures(game, rome, china):
    rome.has(culture=3, techs="pottery")
    game.siege()
    assert china.choices("loot") == {"culture 1", "culture 2", "culture 3", "nothing"}


def test_market_token_is_taken_and_not_a_hut_that_holds_the_same(game, rome, china):
    china.has(resources="iron", huts="iron")
    game.put(b2="barracks").battle()
    rome.does("loot iron")
    assert (china.sees("tokens/1"), rome.sees("tokens/2")) == (["iron"], ["?"])


class TestCity:
    @pytest.fixture(autouse=True)
    def _town(self, china):
        china.has(cities="i4", techs="pottery sailing writing", trade=5)
        china.has(events="gift-1 ruin-2", resources="iron iron", huts="spy")

    @pytest.mark.step(67)
    def test_offers_a_tech_with_a_place_an_event_or_up_to_two_tokens(self, game, rome):
        rome.has(techs="writing")
        game.battle(STRONG).play_out()
        assert rome.choices("loot") == {
            "tech pottery", "event 1", "event 2",
            "iron", "hut", "iron iron", "hut iron", "nothing",
        }  # fmt: skip
        rome.may_not("loot tech writing", because="Rome knows it already")
        rome.may_not("loot tech Code of Laws", because="China knows no such tech")
        rome.may_not("loot tech sailing", because="place in the pyramid")
        rome.may_not("loot trade 3", because="a city yields")

    @pytest.mark.step(67)
    def test_tech_is_learned_for_nothing_and_the_loser_keeps_it(self, game, rome, china):
        rome.has(techs="writing currency", trade=4)
        game.battle(STRONG).play_out()
        rome.does("loot tech sailing")
        assert (rome.science.speed, rome.trade, china.science.speed) == (4, 4, 4)

    @pytest.mark.step(67)
    def test_event_is_chosen_by_its_back(self, game, rome, china):
        game.battle(STRONG).play_out()
        rome.does("loot event 2")
        assert (rome.holds("events"), china.holds("events")) == (["ruin-2"], ["gift-1"])

    @pytest.mark.step(67)
    def test_two_tokens_are_named_in_any_order(self, game, rome, china):
        game.battle(STRONG).play_out()
        rome.does("loot iron hut")
        assert (rome.holds("tokens"), china.holds("tokens")) == (["iron", "spy"], ["iron"])

    def test_stolen_event_counts_against_the_hand_limit(self, game, rome):
        rome.has(events="gift-1 gift-1")
        game.battle(STRONG).play_out()
        rome.does("loot event 2")
        assert rome.choices() == {"discard gift-1", "discard ruin-2"}


def test_rivals_starting_tech_has_its_true_level_for_the_looter(game, rome, china):
    game.world.set(china.names.nation, "russia")
    china.has(cities="i4", techs="communism pottery")
    rome.has(techs="writing currency")
    game.battle(STRONG).play_out()
    assert rome.choices("loot tech") == {"pottery"}
