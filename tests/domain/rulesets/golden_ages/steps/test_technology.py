import pytest

from tests.domain.rulesets.golden_ages.setups import ROWS, position, up_to

CUBES = {
    "carriage": 1,
    "rail": 1,
    "agriculture": 1,
    "architecture": 2,
    "metallurgy": 1,
    "writing": 1,
}


@pytest.mark.parametrize(
    ("tech", "cost"), [p for row in ROWS for p in zip(row, (3, 5, 8, 12), strict=True)]
)
def test_each_technologys_price_and_cubes(tech, cost):
    before = up_to(tech)[:-1]
    assert f"costs {cost}" in position({"gold": cost - 1, "techs": before}).refusal(
        f"develop {tech}"
    )
    now = position({"gold": cost, "techs": before})
    reserve = now[1].reserve
    now.act(f"develop {tech}")
    assert (now[1].gold, now[1].reserve - reserve) == (0, CUBES.get(tech, 0))
    assert (list(now[1].developed), now.asked) == (up_to(tech), {2: "take-turn"})


def test_construction_needs_metallurgy_and_nothing_is_bought_twice():
    now = position({"gold": 99, "techs": ["writing"]})
    assert "Construction needs Metallurgy" in now.refusal("develop construction")
    assert "already has" in now.refusal("develop writing")


@pytest.mark.parametrize(
    ("tech", "points"), [("rocketry", 3), ("genetics", 4), ("computer science", 6), ("economy", 4)]
)
def test_level_five_scores_at_once(tech, points):
    techs = up_to(tech.replace(" ", "-"))[:-1]
    seat = {"gold": 12, "techs": techs, "cities": ["f2", "f3", "g4", "e4"], "colonists": ["c6"]}
    assert position(seat).act(f"develop {tech}")[1].points == points
