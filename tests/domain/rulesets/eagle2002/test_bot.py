import pytest

from civlog.domain.engine.randomness import KeyedLuck
from civlog.domain.engine.runner import Engine
from civlog.domain.rulesets.eagle2002.ruleset import RULESET
from civlog.domain.table import Table
from civlog.domain.views import view
from civlog.replay.bots.registry import seat_bots
from tests.domain.rulesets.eagle2002.setups import advanced, stage


@pytest.mark.parametrize("options", [{}, {"rules": "advanced", "length": "short"}])
def test_it_beats_random_play(options):
    table = Table()
    engine, bots = (
        Engine(RULESET, table, KeyedLuck("duel")),
        seat_bots(RULESET, ["random", "heuristic"], 2, "duel"),
    )
    engine.start(2, options)
    while table.prompts:
        seat = min(table.prompts)
        engine.act(seat, bots[seat].choose(view(table, seat), engine.legal(seat)))
    assert table.result.winners == [2]


def test_it_takes_an_empty_settlement_and_leaves_a_strong_one_alone():
    own = {"forces": {"gobi": "swordsman"}}
    assert stage(own, {"settlements": "gobi"}).bot() == "attack gobi 2"
    assert stage(own, {"settlements": "gobi", "forces": {"gobi": "3 horseman"}}).bot() == "done"


def test_it_borrows_the_card_that_makes_a_monopoly_and_the_lender_agrees():
    markers = dict.fromkeys(("gaul", "iberia", "nile"), "oil")
    game = stage(
        {"settlements": ["gaul", "iberia"], "gold": 20},
        {"settlements": "nile"},
        phase="trade",
        markers=markers,
    )
    offer = game.bot()
    assert offer.endswith("gold get oil")
    assert game.act(offer).bot(2) == "accept offer-1"


def test_it_keeps_its_settlements():
    game = stage({"gold": 5}, {"settlements": ["nile", "gaul"]}, phase="trade")
    assert game.act("offer 2 give 5 gold get nile").bot(2) == "decline offer-1"


def test_it_declares_an_ending_only_to_win():
    assert advanced({"techs": "radio"}, {}, era=4).bot() == "declare diplomatic"
    leader = {"settlements": ["gaul metropolis", "nile metropolis", "gobi metropolis"]}
    assert advanced({"techs": "radio"}, leader, era=4).bot() == "done"
