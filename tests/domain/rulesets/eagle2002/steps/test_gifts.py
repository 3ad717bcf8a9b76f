"""Every tech, bought in a scenario: its era, cost, and all that its owner gains."""

import pytest

from civlog.domain.rulesets.eagle2002.box import BOX
from tests.domain.rulesets.eagle2002.setups import advanced

TECHS = """
1 alphabet 15
1 masonry 15 hanging-gardens settler settler
1 pottery 20 granary
1 wheel 25 horseman
1 bronze-working 25 colossus
1 ceremonial-burial 25 pyramids horseman horseman
1 code-of-laws 35 courthouse
1 horseback-riding 40 horseman
1 mathematics 40 catapult
1 iron-working 40 swordsman
1 philosophy 40 great-library
1 mysticism 40 oracle
1 trade 50 great-lighthouse
1 currency 50 marketplace
1 construction 50 great-wall
2 banking 50 bank
2 education 60 leonardos-workshop
2 engineering 70 catapult
2 theology 70 bachs-cathedral sistine-chapel
2 feudalism 70 art-of-war pikeman pikeman
2 astronomy 60 copernicus-observatory caravel
2 printing-press 40
2 chivalry 60 knight
2 navigation 60 caravel
2 chemistry 40
3 nationalism 80 shakespeares-theatre
3 physics 80 newtons-university
3 economics 90 smiths-trading-company
3 gunpowder-weapons 90 musketeer
3 cavalry 80 dragoon
3 legislative-government 70 legislature
3 metallurgy 100 magellans-voyage
3 medicine 70 hospital
3 steam-power 120 transcontinental-railroad
3 industrialization 100 factory
4 scientific-method 100 edisons-lab
4 electricity 100 machine-gunner
4 combustion 100 battleship
4 flight 100 fighter
4 fission 150 manhattan-project
4 electronics 70 hoover-dam
4 mass-production 100 universal-suffrage
4 plastics 80 shopping-mall
4 robotics 100 machine-gunner
4 radio 120 united-nations
4 computers 100
4 advanced-flight 100 fighter
4 genetics 100 cure-for-cancer
4 rocketry 120 howitzer
4 space-flight 150 apollo-program
4 miniaturization 100 tank
4 superconductor 120 fighter
4 fusion 150
"""
ROWS = [line.split() for line in TECHS.strip().splitlines()]


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[1])
def test_each_tech(row):
    era, tech, cost, *gains = row
    own = {"gold": 200, "settlements": "madagascar metropolis"}
    game = advanced(
        own, {"settlements": "gobi"}, era=era, phase="purchase", known=list(BOX.techs[tech].needs)
    )
    game.act(f"research {tech}")
    while game.asked == {1: "place-free"}:
        game.act(game.legal("place")[0])
    world = game.game
    figures = [figure for stack in world.forces(1).stacks.values() for figure in stack.figures]
    assert world.players[1].gold == 200 - int(cost)
    assert [*world.cards.wonders[1], *world.players[1].improvements, *figures] == gains


def test_every_tech_and_wonder_is_tested_and_does_something():
    assert [row[1] for row in ROWS] == list(BOX.techs)
    assert BOX.wonders.keys() - {word for row in ROWS for word in row} == {"colony-ship"}
    for name, wonder in BOX.wonders.items():
        assert wonder != type(wonder)(wonder.tech), name
    cards = [*BOX.types.values(), *BOX.improvements.values(), *BOX.wonders.values()]
    for name, tech in BOX.techs.items():
        assert tech.key or tech.gift or any(card.tech == name for card in cards), name
