import pytest

from civlog.domain.agenda import Question
from civlog.domain.rulesets.golden_ages.bot.heuristic import ANSWERS
from civlog.domain.rulesets.golden_ages.ruleset import RULESET
from civlog.replay.bots.registry import seat_bots
from tests.domain.rulesets.golden_ages.setups import AWAY, Position, position
from tests.support import ROOT


def test_it_has_an_answer_to_every_question():
    assert set(ANSWERS) == {step.name for step in RULESET.steps if issubclass(step, Question)}


@pytest.mark.parametrize("seed", range(6))
def test_it_beats_random(seed):
    names = ["heuristic", "random"][:: 1 if seed % 2 else -1]
    now, bots = Position.new(2, str(seed)), seat_bots(RULESET, names, 2, str(seed))
    while not now.table.result:
        now.act(now.bot(bot=bots[now.to_move]))
    assert now.table.result.winners == [names.index("heuristic") + 1]


def test_it_chooses_the_judgement_that_it_leads():
    market = {"judgements": ["gold", "cubes", "rock", "gems"]}
    now = position(
        {"colonists": AWAY, "cities": ["f2"]}, {"gold": 30, "cities": ["e4"]}, market=market
    )
    assert now.bot() == "judge gems"


def test_it_keeps_a_card_when_the_new_one_would_give_nothing():
    seat = {"civilization": "inca", "hand": ["austria"]}
    assert position(seat, era=3, phase="era-set-up").bot() == "keep"
    assert position(seat | {"techs": ["metallurgy"]}, era=3, phase="era-set-up").bot() == "adopt"


def test_it_goes_for_its_future_technology_on_the_last_turn():
    now = Position.read((ROOT / "examples/golden-ages/last-turn.toml").read_text())
    assert now.act(now.bot()).table.result.winners == [2]
