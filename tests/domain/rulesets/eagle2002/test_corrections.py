import pytest

from civlog.domain.errors import InvalidInput
from civlog.domain.rulesets.eagle2002.ruleset import RULESET
from tests.domain.rulesets.eagle2002.setups import advanced, stage


def test_a_corrected_price_is_charged():
    options = {"components": "techs.wheel.cost = 7"}
    game = advanced({"gold": 30}, {}, phase="purchase", options=options).act("research wheel")
    assert game.game.players[1].gold == 23


def test_the_english_rulebooks_tribe_subtracts_settlements():
    seats = {"forces": {"funa": "settler"}}, {"settlements": ["gaul", "iberia"]}
    game = stage(
        *seats, markers={"funa": "tribe"}, options={"components": "basics.tribe_sign = -1"}
    )
    assert game.act("look funa", dice=[4, 4, 4, 5]).settlements(1) == {"funa": 1}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('techs.mathematics.needs = ["currency"]', "need each other"),
        ('techs.currency.needs = ["flight"]', "later era"),
        ('techs.wheel.needs = ["pottery"]', "set-up deals"),
        ('techs.wheel.gift = "bank"', "does not unlock"),
        ('wonders.pyramids.figures = ["tank"]', "later era"),
        ("markers.blank.count = 0\nmarkers.wine.count = 0", "needs a marker"),
        ("critical.bands = [5, 3, 8, 10, 12]", "must rise"),
        ("advanced.fees = [50, 5, 10, 10]", "part of the price"),
        ("figures.tank.moves = 2", "can't be changed"),
    ],
)
def test_a_box_that_cannot_be_played_is_refused(text, reason):
    with pytest.raises(InvalidInput, match=reason):
        RULESET.settings(2, {"components": text})
