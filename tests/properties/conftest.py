"""Seeded games of every installed ruleset, for properties that must hold at every version."""

import pytest

from civlog.domain.registry import installed_rulesets
from tests.support import history

GAMES = [
    (ruleset.id, players, bots, until)
    for ruleset in installed_rulesets()
    for players, bots, until in [
        (ruleset.min_players, "heuristic", 20_000),
        (ruleset.min_players, "random", 900),
        (ruleset.min_players + 1, "heuristic,random", 500),
        (ruleset.max_players, "heuristic", 20_000),
    ]
]


@pytest.fixture(params=GAMES, ids=lambda game: "-".join(map(str, game[:3])))
def events(request):
    ruleset, players, bots, until = request.param
    return history(players, f"{bots}/{players}", bots, until, ruleset)
