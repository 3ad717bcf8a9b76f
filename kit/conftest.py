from collections.abc import Iterator
from pathlib import Path

import pytest

from civlog.domain.engine.registry import installed_rulesets
from civlog.kit.games import History, played, trials
from civlog.service.client.base import Client
from civlog.service.client.in_process import LocalClient

TRIALS = [trial for ruleset in installed_rulesets() for trial in trials(ruleset)]


@pytest.fixture(params=TRIALS, ids=str)
def events(request: pytest.FixtureRequest) -> History:
    return played(request.param)


@pytest.fixture
def client(tmp_path: Path) -> Iterator[Client]:
    with LocalClient(tmp_path / "kit.db") as local:
        yield local
