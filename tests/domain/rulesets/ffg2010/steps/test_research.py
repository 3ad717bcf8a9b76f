import pytest

from civlog.domain.errors import IllegalAction
from civlog.domain.views import view
from tests.domain.rulesets.ffg2010.setups import PYRAMID

WIDE_PYRAMID = " ".join(PYRAMID)


@pytest.mark.step(70)
def test_every_seat_is_asked_at_once_and_may_answer_in_any_order(game, rome, china):
    rome.has(trade=6)
    china.has(trade=6)
    game.begin("research")
    assert game.waiting_for == [1, 2]
    china.does("research pottery")
    china.may_not("research writing", because="waiting for seat 1")
    assert rome.may("research pottery")


@pytest.mark.step(71)
@pytest.mark.parametrize(
    ("tech", "cost"),
    [("pottery", 6), ("sailing", 11), ("biology", 16), ("flight", 21), ("space-flight", 26)],
)
def test_tech_needs_the_trade_of_its_level(game, rome, china, tech, cost):
    spare = "masonry navigation irrigation democracy banking"  # Room in each row.
    rome.has(trade=cost, techs=f"{WIDE_PYRAMID} {spare} horseback-riding")
    china.has(trade=cost - 1, techs=f"{WIDE_PYRAMID} {spare} horseback-riding")
    game.begin("research")
    assert rome.may(f"research {tech}")
    china.may_not(f"research {tech}", because=f"needs {cost} trade" if cost > 6 else "nothing to")


@pytest.mark.step(72)
@pytest.mark.parametrize(
    ("known", "tech", "fits"),
    [
        ("", "pottery", True),
        ("writing", "sailing", False),
        ("writing currency", "sailing", True),
        ("writing currency monarchy", "sailing", False),
        ("writing currency masonry monarchy", "sailing", True),
        ("writing currency masonry monarchy", "biology", False),
        ("writing currency masonry monarchy chivalry", "biology", True),
        (WIDE_PYRAMID.replace(" mass-media", ""), "space-flight", False),
        (WIDE_PYRAMID, "flight", False),
        (WIDE_PYRAMID, "space-flight", True),
    ],
)
def test_higher_tech_rests_on_two_of_the_row_below(game, rome, known, tech, fits):
    rome.has(trade=27, techs=known)
    game.begin("research")
    if fits:
        assert rome.may(f"research {tech}")
    else:
        rome.may_not(f"research {tech}", because="above two techs")


def test_tech_is_learned_once(game, rome):
    rome.has(trade=6, techs="code-of-laws")
    game.begin("research")
    rome.may_not("research Code of Laws", because="already")


@pytest.mark.step(73)
def test_choice_is_hidden_from_rivals_and_spectators(game, rome, china):
    rome.has(trade=6)
    china.has(trade=6)
    game.begin("research")
    outcome = rome.does("research pottery")
    assert outcome.audience == (1,)
    assert "pottery" not in repr([line for line in outcome.story if line.audience != (1,)]).lower()
    choices = [view(game.engine.table, viewer).counters.get("research/1") for viewer in (0, 1, 2)]
    assert choices == [None, "pottery", None]


@pytest.mark.step(74)
def test_techs_are_revealed_together_when_the_last_seat_has_chosen(game, rome, china):
    rome.has(trade=6)
    china.has(trade=6)
    game.begin("research")
    rome.does("research pottery")
    assert (china.sees("pyramid/1"), rome.trade) == ([], 6)
    china.does("research writing")
    assert (china.sees("pyramid/1"), rome.sees("pyramid/2")) == (["pottery"], ["writing"])


@pytest.mark.step(75, 76)
@pytest.mark.parametrize(("coins", "kept"), [(0, 0), (4, 4)])
def test_sailing_bought_with_18_trade_leaves_only_1_for_each_coin(game, rome, coins, kept):
    rome.has(trade=18, techs="writing", coins=f"pottery:{coins}")
    game.begin("research")
    rome.does("research sailing")
    assert rome.trade == kept


@pytest.mark.step(76)
def test_coins_never_raise_the_dial(game, rome):
    rome.has(trade=6, coins="pottery:4 printing-press:4")
    game.begin("research")
    rome.does("research writing")
    assert rome.trade == 6


@pytest.mark.step(76)
def test_coin_on_the_new_tech_counts_toward_the_trade_kept(game, rome):
    rome.has(trade=11, techs="writing pottery")
    game.begin("research")
    rome.does("research civil-service")
    assert rome.trade == 1


@pytest.mark.step(75)
def test_passing_keeps_all_trade(game, rome):
    rome.has(trade=10)
    game.begin("research")
    rome.does("pass")
    assert (rome.trade, rome.holds("pyramid")) == (10, [])


@pytest.mark.step(77)
def test_tech_takes_effect_at_once_for_its_owner_alone(game, rome, china):
    rome.has(trade=6)
    game.begin("research")
    rome.does("research horseback-riding")
    assert (rome.science.speed, china.science.speed) == (3, 2)


@pytest.mark.step(79)
def test_upgrade_strengthens_the_units_already_trained(game, rome, china):
    rome.has(trade=11, techs="writing pottery", units="mounted-2", armies="h4")
    china.has(units="mounted-2", armies="i4")
    game.begin("research")
    rome.does("research chivalry")
    game.idle_until("movement")
    china.does("done")
    rome.does("move h4 i4 army")
    game.play_out()
    assert rome.figures == {"i4": "army"}  # 3 against 2, where a tie would have lost.


@pytest.mark.step(80)
@pytest.mark.parametrize(
    ("tech", "basic", "upgrade"),
    [
        ("engineering", "granary", "aqueduct"),
        ("printing-press", "library", "university"),
        ("banking", "market", "bank"),
        ("theology", "temple", "cathedral"),
        ("military-science", "barracks", "academy"),
        ("railroad", "workshop", "iron-mine"),
    ],
)
def test_upgrade_flips_the_owners_buildings_and_no_others(game, rome, tech, basic, upgrade):
    rome.has(trade=16, cities="g3", techs=f"{PYRAMID[0]} chivalry monarchy")
    game.put(b2=basic, g2=basic, m5=basic).begin("research")
    rome.does(f"research {tech}")
    assert [game.on(square) for square in ("b2", "g2", "m5")] == [[upgrade], [upgrade], [basic]]


def test_action_of_another_phase_is_quoted_as_it_was_written(game, rome):
    rome.has(trade=6)
    game.begin("research")
    with pytest.raises(IllegalAction, match="'move c3 c4 army' is not legal"):
        rome.does("move c3 c4 army")
