import pytest

from tests.domain.rulesets.eagle2002.setups import advanced, stage

WINE = dict.fromkeys(("gaul", "iberia", "italia", "nile"), "wine")
MARKERS = WINE | {"sudan": "spices", "funa": "fertile", "gobi": "oil"}
ANGELA = {"settlements": ["gaul", "iberia", "italia"]}
BRAD = {"settlements": ["nile", "sudan town", "funa town"]}
CHRIS = {"settlements": ["gobi town", "ural town"]}


def incomes(make, *seats, dice=(4, 4), **position):
    game = make(*seats, phase="production", dice=dice, **position).game
    return [game.players[seat].gold for seat in game.seats]


def test_the_standard_example_makes_25_20_and_10():
    seats = ANGELA | {"techs": [1, 1]}, BRAD | {"techs": [2, 2]}, CHRIS | {"techs": [3, 1]}
    assert incomes(stage, *seats, era=2, markers=MARKERS) == [25, 20, 10]


def test_the_advanced_example_makes_39_37_and_16():
    seats = (
        ANGELA | {"improvements": "bank"},
        BRAD | {"improvements": "castle"},
        CHRIS | {"improvements": "bank"},
    )
    known = ["banking", "feudalism"]
    assert incomes(advanced, *seats, era=2, markers=MARKERS, known=known) == [39, 37, 16]


@pytest.mark.parametrize(("cards", "bonus"), [(3, 20), (4, 40), (5, 80)])
def test_monopolies(cards, bonus):
    regions = ["gaul", "iberia", "italia", "nile", "gobi"][:cards]
    markers = dict.fromkeys(regions, "oil")
    assert incomes(stage, {"settlements": regions}, {}, markers=markers) == [cards + bonus, 10]


# Four plain metropolises make 3 each, and one is happy: 14. Each point then adds 2, or doubles one.
FOUR = {"settlements": [f"{region} metropolis" for region in ("gaul", "iberia", "nile", "gobi")]}
GAINS = {"h": 2, "hh": 4, "p": 5, "pp": 8}
IMPROVEMENTS = """
1 granary p pottery, 1 ziggurat h ceremonial-burial, 1 courthouse h code-of-laws,
1 library p philosophy, 1 temple h mysticism, 1 marketplace p currency, 1 aqueduct p construction,
1 colosseum h construction, 2 bank p banking, 2 university p education, 2 cathedral hh theology,
2 castle h feudalism, 3 capitol h nationalism, 3 stock-market p economics,
3 legislature h legislative-government, 3 hospital h medicine, 3 railroad p steam-power,
3 factory p industrialization, 4 research-lab p scientific-method, 4 highway-system p combustion,
4 nuclear-plant p fission, 4 manufacturing-plant p mass-production, 4 shopping-mall h plastics,
4 television-station hh radio, 4 internet p computers, 4 airport p advanced-flight,
4 healthcare-complex h genetics, 4 fusion-reactor pp fusion"""


@pytest.mark.parametrize(
    ("era", "name", "points", "tech"), [row.split() for row in IMPROVEMENTS.split(",")]
)
def test_each_improvement(era, name, points, tech):
    made = incomes(advanced, FOUR | {"improvements": name}, {}, era=era, known=tech)
    assert made[0] == 14 + GAINS[points]


@pytest.mark.parametrize(
    ("era", "tech", "gain"),
    [
        (1, "bronze-working", 5), (1, "trade", 5), (3, "economics", 10), (2, "theology", 4),
        (3, "nationalism", 2), (4, "mass-production", 2), (4, "genetics", 4), (3, "steam-power", 5),
        (4, "electronics", 5), (2, "trade", 0), (3, "theology", 0),
    ],
)  # fmt: skip
def test_wonders_of_income_work_in_their_era(era, tech, gain):
    assert incomes(advanced, FOUR | {"techs": tech}, {}, era=era)[0] == 14 + gain


def test_rival_claims_after_production_are_rolled_for():
    rich = {"gold": 50, "settlements": "gaul"}, {"gold": 55, "settlements": "nile"}
    game = stage(*rich, era=2, phase="production")
    assert game.asked == {1: "claim", 2: "claim"}
    game.act("claim medieval-gold", "claim medieval-gold", dice=[1, 2, 2, 2])
    assert (game.game.cards.wonders, game.game.players[2].gold) == (
        {1: (), 2: ("medieval-gold",)},
        65,
    )
