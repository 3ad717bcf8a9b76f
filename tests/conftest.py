import os

import pytest
from hypothesis import settings

from civlog.service.local import LocalClient
from tests.support import Server

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

# Tests start processes while channels are open; the children never use the parent's gRPC.
os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")


@pytest.fixture(autouse=True)
def _no_settings_from_outside(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path_factory.getbasetemp() / "data"))
    for name in (*(n for n in os.environ if n.startswith("CIVLOG_")), "FORCE_COLOR", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def local(tmp_path):
    with LocalClient(tmp_path / "games.db") as client:
        yield client


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server") / "games.db") as running:
        yield running
