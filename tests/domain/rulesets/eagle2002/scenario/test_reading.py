import random
import re

import pytest

from civlog.domain.engine.randomness import FastLuck
from civlog.domain.errors import InvalidInput
from civlog.domain.scenario import read_scenario
from tests.domain.rulesets.eagle2002.setups import Position
from tests.domain.rulesets.harness import Dice
from tests.support import ROOT

HEAD = 'ruleset = "eagle2002"\nplayers = 2\n'
ADVANCED = 'options.rules = "advanced"\n'


def read(text):
    return Position(read_scenario(text, FastLuck(random.Random(0))).table, Dice())


def example(name):
    return read((ROOT / "examples" / "eagle2002" / f"{name}.toml").read_text("utf-8"))


def test_the_orinoco_example():
    assert example("orinoco").act("attack orinoco 2").asked == {1: "pick", 2: "pick"}


def test_the_mekong_example():
    game = example("mekong").act("move bengal sunda caravel-1", "board mekong caravel-1 settler")
    assert "The resource is iron" in game.act("land caravel-1 tanami settler", "look tanami").story


def test_the_space_race_example():
    game = example("space-race").act("research fusion", "buy colony-ship").end_turn()
    assert (game.table.result.victory, game.table.result.winners) == ("space", [1])


def test_a_bare_header_is_the_usual_set_up():
    game = read(HEAD)
    assert (game.asked, game.game.players[1].gold, len(game.table.zones["markers/spare"])) == (
        {1: "choose-home"},
        20,
        16,
    )


def test_names_are_read_forgivingly():
    forces = 'seat.1.forces."Gran Chaco" = "2 Machine Gunner, Modern Armor"\nera = 4'
    assert read(HEAD + forces).units(1, "gran-chaco") == [
        "machine-gunner",
        "machine-gunner",
        "tank",
    ]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ('seat.1.settlements = ["gaul", "gaul"]', "has a settlement already"),
        ('seat.1.settlements = "black"', "no region"),
        ('seat.1.settlements = "gaul lent 2"', "from the trade phase"),
        ('seat.1.settlements = "gaul city"\nmarkers.gaul = "jungle"', "can't bear"),
        ('markers.gaul = "plague open"', "never open"),
        ('markers.gaul = "desert seen 1"', "only a resource"),
        ('discarded = "plague, plague, plague, plague"', "only 3 plague"),
        ('seat.1.forces.gaul = "galley"', "fleets are at sea"),
        ('seat.1.forces.black = "settler"', "fleets are at sea"),
        ('seat.1.forces.black = "galley with 4 settler"', "at most 3"),
        ('seat.1.forces.black = ["galley 1", "galley 1"]', "fleet 1 already"),
        ('seat.1.forces.gaul = "tank"', "later era"),
        ("seat.1.techs = [1, 1]", "up to the present"),
        ("seat.1.techs = [16]", "too few"),
        ('seat.1.wonders = "modern-gold"', "later era"),
        ('seat.1.improvements = "bank"', "only the advanced"),
        ('seat.1.techs = "flight"\n' + ADVANCED, "one era ahead"),
        ('seat.1.wonders = "oracle"\n' + ADVANCED, "needs mysticism"),
        ("seat.1.gold = 5\n" + ADVANCED, "is out"),
        ("seat.3.gold = 5", "no seat"),
    ],
)
def test_an_impossible_position_is_refused_by_line(line, reason):
    with pytest.raises(InvalidInput, match=f"line 3.*{reason}"):
        read(HEAD + line)


@pytest.mark.parametrize("units", ["settler#1", "settler*3", "settler*-1"])
def test_a_resume_cannot_forge_cargo_or_moves(units):
    forged = f'seat.1.forces.gaul = "settler"\nresume.counters."forces/1/gaul" = "{units}"'
    with pytest.raises(InvalidInput, match="no play leaves"):
        read(HEAD + forged)


@pytest.mark.parametrize(
    "step",
    ['"join", 1', '"choose-home", 1', '"place-bought", 1, "settler"', '"arm-tribe", 1, "sunda"'],
)
def test_a_resume_cannot_forge_a_question(step):
    forged = f'seat.1.gold = 5\nresume.agenda.main = [[{step}], ["begin-phase", "trade"]]'
    with pytest.raises(InvalidInput, match=r"no play leaves|no tribe's village"):
        read(HEAD + forged)


def test_the_manuals_scenario_and_corrections():
    manual = (ROOT / "docs/games/eagle2002.md").read_text("utf-8")
    scenario, corrections = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    game = read(f"{scenario}[options.components]\n{corrections}")
    assert game.units(1, "sunda") == ["caravel-1", "knight", "settler"]
    assert game.game.box.basics.tribe_sign == -1
