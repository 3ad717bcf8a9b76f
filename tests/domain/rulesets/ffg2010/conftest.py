import pytest

pytest.register_assert_rewrite("tests.domain.rulesets.ffg2010.setups")

from tests.domain.rulesets.ffg2010.setups import Position  # noqa: E402


def pytest_configure(config):
    config.addinivalue_line("markers", "step(*numbers): which of the 81 steps a test holds")
    config.addinivalue_line("markers", "card(*names, limit=False): whose effect or limit it holds")


@pytest.fixture
def game():
    return Position()


@pytest.fixture
def rome(game):
    return game.seats[0]


@pytest.fixture
def china(game):
    return game.seats[1]


@pytest.fixture
def three():
    """Germany's capital is on h14, and China's on n3."""
    return Position(players=3)
