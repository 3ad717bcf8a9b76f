"""The guide's example is a package of its own, which needs nothing added to civlog."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from civlog.domain.errors import IllegalAction
from civlog.v1 import referee_pb2 as pb
from tests.support import ROOT, Seated, Server, clean_environment

EXAMPLE = ROOT / "examples" / "tribute"


def python(*arguments, cwd):
    command = [sys.executable, "-m", *arguments]
    done = subprocess.run(
        command, cwd=cwd, env=clean_environment(), capture_output=True, text=True, timeout=600
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Built from a copy into a folder of its own, so that nothing is left in our environment."""
    folder = tmp_path_factory.mktemp("tribute")
    shutil.copytree(EXAMPLE, folder / "source")
    python("pip", "install", "--quiet", "--no-deps", "--target", "site", "./source", cwd=folder)
    return folder / "site"


@pytest.fixture
def _installed(site, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)


def test_the_guide_quotes_the_example_as_it_is():
    guide = (ROOT / "docs/guides/adding-a-game.md").read_text("utf-8")
    for language, name in (("python", "civlog_tribute.py"), ("toml", "pyproject.toml")):
        quotes = re.findall(rf"```{language}\n(.*?)```", guide, re.DOTALL)
        assert quotes
        assert all(quote in (EXAMPLE / name).read_text("utf-8") for quote in quotes)


@pytest.mark.installs
@pytest.mark.usefixtures("_installed")
def test_the_example_passes_the_kit(tmp_path):
    report = python("pytest", "--pyargs", "civlog.kit", "-k", "tribute", "-q", cwd=tmp_path)
    assert re.search(r"^\d+ passed", report, re.MULTILINE)


@pytest.mark.installs
@pytest.mark.usefixtures("_installed")
def test_the_example_is_played_over_grpc(tmp_path):
    with Server(tmp_path / "games.db") as server:
        client = server.client
        request = pb.CreateGameRequest(ruleset="tribute", players=2, claim_seats=[1, 2])
        game = Seated(client, client.call(request, pb.CreateGameResponse))
        with pytest.raises(IllegalAction, match="from its own hand"):
            game.act(1, "offer 21")

        game.submit(offer := game.first_legal())
        for viewer, shown in (("1", offer.action), ("2", "")):
            assert list(client.events(game.id, viewer))[-1].action == shown

        for _ in range(5):
            game.submit(game.first_legal())
        assert game.summary.result.victory == "gold"
        assert client.call(pb.AuditGameRequest(game=game.id), pb.AuditGameResponse).ok
