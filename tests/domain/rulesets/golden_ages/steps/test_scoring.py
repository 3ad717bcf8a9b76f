import pytest

from civlog.domain.visibility.audience import SPECTATOR
from tests.domain.rulesets.golden_ages.setups import ROWS, position, up_to

# It controls 4 game, 2 wheat, 3 rock and 1 gem, with 6 cubes in 5 cities.
EMPIRE = {
    "techs": up_to("construction", "writing"),
    "cities": ["f2", "f3 cubes 2", "g4", "e4", "e2"],
    "colonists": ["c6 lying", "e3 lying", "f4 lying"],
    "glory": ["2", "6"],
    "gold": 17,
    "buildings": ["granary", "market"],
    "wonders": ["colossus", "pyramids", "great-library"],
}


def ending(seat, rival=(), judgement="buildings"):
    """Seat 1 ends the game, with an artist if it has a standing colonist."""
    rival = {"golden_age": True, "future": "time-travel"} | dict(rival)
    if seat.get("future") == "time-travel":
        rival["future"] = "biotechnology"
    now = position({"future": "space-flight"} | seat, rival, era=4, market={"judgement": judgement})
    return now.act(now.legal("artist")[0] if now.legal("artist") else "golden-age")


@pytest.mark.parametrize(
    ("card", "points"),
    {
        "game": 8,
        "wheat": 4,
        "rock": 6,
        "gems": 2,
        "cubes": 6,
        "gold": 5,
        "glory": 4,
        "buildings": 6,
        "wonders": 12,
    }.items(),
)
def test_each_judgement(card, points):
    now = position(EMPIRE, {"golden_age": True}, market={"judgement": card}).act("golden-age")
    assert (now[1].points, now[2].points) == (points, 0)


def test_the_final_score_is_itemised():
    now = ending(EMPIRE | {"points": 10})
    assert [line for line in now.heard(SPECTATOR) if line.startswith("Seat 1")][1:] == [
        "Seat 1 scores 6 VP for the Judgement of buildings",
        "Seat 1 scores 5 VP for 17 gold",
        "Seat 1 scores 1 VP for its technologies",
        "Seat 1 scores 8 VP for glory tiles of 2, 6",
        "Seat 1 scores 8 VP for Space Flight",
        "Seat 1 ends with 38 VP",
    ]
    assert (now.table.result.victory, now.table.result.ranks) == ("points", (1, 2))
    assert (now.seen(2, "glory/1"), now[1].gold) == (["2", "6"], 17)


@pytest.mark.parametrize("row", ROWS)
def test_superseded_technologies_still_score(row):
    for known, points in enumerate((0, 1, 3, 7), 1):
        assert ending({}, {"techs": row[:known]})[2].points == points


def test_the_spiral_minaret_scores_for_levels_four_and_five():
    rival = {"techs": up_to("rocketry", "medicine", "currency"), "wonders": ["spiral-minaret"]}
    assert "Seat 2 scores 6 VP for Spiral Minaret" in ending({}, rival).heard(SPECTATOR)


@pytest.mark.parametrize(
    ("card", "own", "equal"),
    [
        ("artificial-intelligence", {"techs": ["writing"]}, {"techs": ["carriage"]}),
        ("biotechnology", {"cities": ["e3"]}, {"cities": ["f4"]}),
        ("cold-fusion", {"cities": ["f2"]}, {"colonists": ["d1 lying"]}),
        ("nanotechnology", {"cities": ["e4"]}, {"cities": ["h3"]}),
        ("new-world-order", {"gold": 1}, {"gold": 1}),
        ("psychohistory", {"cities": ["e3"]}, {"cities": ["e4"]}),
        ("space-flight", {"glory": ["6"]}, {"glory": ["2"]}),
        ("time-travel", {"wonders": ["colossus"]}, {"wonders": ["pyramids"]}),
        ("undersea-agriculture", {"cities": ["f3"]}, {"cities": ["g4"]}),
        ("terraforming", {"cities": ["e4", "f3"]}, {"cities": ["e2"]}),
    ],
)
def test_a_future_technology_scores_eight_for_the_most_and_nothing_for_a_tie(card, own, equal):
    met, tied = (ending(own | {"future": card}, rival) for rival in ({}, equal))
    assert met[1].points - tied[1].points == 8
    assert (met.seen(2, "hand/1"), tied.seen(2, "hand/1")) == ([card], [""])


def test_a_tie_goes_to_more_cities_not_more_cubes():
    rival = {"points": 2, "techs": up_to("construction"), "cities": ["f3 cubes 2", "f4 cubes 2"]}
    now = ending({"cities": ["c2", "c3", "e3"]}, rival)
    assert now[1].points == now[2].points == 3
    assert (now.table.result.victory, now.table.result.ranks) == ("cities", (1, 2))


def test_a_tie_in_cities_too_is_shared():
    assert ending({}, {"points": 3}).table.result.winners == [1, 2]
