from civlog.domain.rulesets.eagle2002.ruleset import RULESET
from civlog.domain.views import view
from tests.domain.rulesets.eagle2002.setups import stage


def cell(game, viewer, zone):
    cells = RULESET.picture(view(game.table, viewer)).boards[0].cells
    return next(cell for cell in cells if cell.zone == zone)


def test_a_region_shows_its_settlement_resource_forces_and_neighbours():
    own = {"settlements": "funa city", "forces": {"funa": ["2 swordsman", "settler"]}}
    funa = cell(stage(own, {}, markers={"funa": "gems"}), 0, "funa")
    assert (funa.feature, funa.owner, funa.stacks[0].text) == ("1C$gems", 1, "2is")
    assert funa.neighbours == ("guinea", "kalahari", "nigeria", "sudan", "tanganika")


def test_a_face_down_resource_is_named_only_to_those_who_looked():
    game = stage({}, {}, markers={"funa": "gems seen 1"})
    assert [cell(game, eyes, "funa").feature for eyes in (1, 2)] == ["$gems", "$"]
