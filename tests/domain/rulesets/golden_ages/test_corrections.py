import pytest

from civlog.domain.errors import InvalidInput
from civlog.domain.rulesets.golden_ages.ruleset import RULESET
from tests.domain.rulesets.golden_ages.setups import Position, position
from tests.support import ROOT


def test_corrected_numbers_are_played():
    components = {
        "basics": {"artist": 5},
        "wonders": {"notre-dame": {"cost": 1}},
        "islands": {"d4": ["game", "game"]},
    }
    now = position(options={"components": components})
    now.act("explore d3 d4", "artist h4", "wonder notre-dame")
    assert (now[1].gold, now[2].points) == (1, 5)


def test_a_corrected_tile_is_placed_by_its_new_edges():
    text = '[tiles]\ntile-0 = [{ edges = "L L L L", resources = "gem" }, {}, {}, {}]'
    land = Position.new(2, components=text).game.land
    assert [land.edges[s] for s in land.edges if land.resources[s] == ("gem",)] == ["LLLL"]


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("domain/rulesets/golden_ages/data/*.toml")), ids=lambda p: p.name
)
def test_a_copy_of_the_data_means_the_standard_box(path):
    assert RULESET.settings(2, {"components": path.read_text()}) == {"components": "standard"}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("[civilizations]\nrussia = { era = 1 }", "line 2.*can't be changed"),
        ("[civilizations]\nrome = { powers = { tireless = true } }", "can't be changed"),
        ("[glory]\n4 = 0", "need 16 glory tiles"),
        ("[basics]\nattack_prices = [1, 2, 3, 4, 5]", "need 20 glory tiles"),
        ("[basics]\njudgements = 3", "4 to 9"),
        ("[techs]\nfire = { powers = { spaces = 0 } }", "start with a building space"),
        ("[techs]\nwheel = { cubes = 1 }", "known from the start"),
        ("[buildings]\nbank = { powers = { spaces = 1 } }", "only technologies"),
        ("[buildings]\nlibrary = { use = { per = 'gem' } }", "only gold and points"),
        ("[buildings]\nwall = { use = { amount = 1 } }", "no amount"),
        ("[tiles]\ntile-5 = [{ edges = 'LLX' }, {}]", "L or S"),
        ("[futures]\nterraforming = 'luck'", "no count"),
    ],
)
def test_what_the_rules_cannot_play_is_refused(text, reason):
    with pytest.raises(InvalidInput, match=reason):
        Position.new(2, components=text)
