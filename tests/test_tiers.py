"""Markers follow from what a test uses, so the quick tier needs no server, database or browser."""

import subprocess
import sys

from tests.support import ROOT
from tests.tiers import SLOW

SAMPLES = """
import pytest
from tests.conftest import *
from tests.support import Server

@pytest.fixture
def browser(): pass

@pytest.fixture
def tab(browser): pass

def test_plain(): pass
def test_page(tab): pass
def test_database(postgres): pass
def test_shared_server(server): pass
def test_own_server(): Server("games.db")

@pytest.mark.both_databases
def test_store(local): pass

@pytest.mark.slow
def test_marked(): pass

@pytest.mark.installs
def test_wheel(): pass
"""
PLUGIN = """
from tests.conftest import pytest_collection_modifyitems

def pytest_deselected(items):
    for item in items:
        tiers = {m.name for m in item.iter_markers()} & {"quick", "slow", "browser", "postgres"}
        print("tiers", item.name, *sorted(tiers))
"""


def test_each_sort_of_test_gets_its_marker(tmp_path):
    (tmp_path / "test_samples.py").write_text(SAMPLES)
    (tmp_path / "conftest.py").write_text(PLUGIN)
    command = [sys.executable, "-m", "pytest", "-c", ROOT / "pyproject.toml", "--rootdir", tmp_path]
    command += ["--confcutdir", tmp_path, "-s", "-q", "-m", "not quick and quick", tmp_path]
    printed = subprocess.run(command, capture_output=True, text=True).stdout
    assert [line[6:] for line in printed.splitlines() if line.startswith("tiers ")] == [
        "test_plain quick",
        "test_page browser",
        "test_database postgres",
        "test_shared_server slow",
        "test_own_server slow",
        "test_store[sqlite] quick",
        "test_store[postgres] postgres",
        "test_marked slow",
        "test_wheel slow",
    ], printed


def test_the_slow_folders_and_files_exist():
    assert [path for path in SLOW if not (ROOT / path).exists()] == []
