import gc
import os

import pytest
from hypothesis import settings

from civlog.service.client.in_process import LocalClient
from tests.postgres import PG_CTL, Postgres
from tests.programs import program
from tests.support import Server
from tests.tiers import markers_for

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

# Tests start processes while channels are open; the children never use the parent's gRPC.
os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")


@pytest.hookimpl(tryfirst=True)  # before `-m` selects
def pytest_collection_modifyitems(items):
    for item in items:
        for marker in markers_for(item):
            item.add_marker(marker)


def pytest_collection_finish():
    gc.freeze()  # or every full collection of garbage walks all the collected tests


@pytest.fixture(autouse=True)
def _no_settings_from_outside(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path_factory.getbasetemp() / "data"))
    for name in (*(n for n in os.environ if n.startswith("CIVLOG_")), "FORCE_COLOR", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def postgres():
    with Postgres(program(*PG_CTL)) as running:
        yield running


@pytest.fixture
def location(request, tmp_path):
    """Where the `local` store is. A test with the mark `both_databases` runs once on each."""
    if getattr(request, "param", "") == "postgres":
        return request.getfixturevalue("postgres").new_database()
    return tmp_path / "games.db"


def pytest_generate_tests(metafunc):
    if (
        metafunc.definition.get_closest_marker("both_databases")
        and "location" in metafunc.fixturenames
    ):
        metafunc.parametrize("location", ["sqlite", "postgres"], indirect=True)


@pytest.fixture
def local(location):
    with LocalClient(location) as client:
        yield client


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server") / "games.db") as running:
        yield running
