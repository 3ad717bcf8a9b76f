import json
import shlex

import pytest
from typer.testing import CliRunner

from civlog.cli.main import app
from civlog.replay.formats.record import write_record
from tests.support import game_id, history


class Shell:
    def __call__(self, line, *, code=0, typed=None, **environment):
        environment = {"COLUMNS": "120"} | environment
        result = CliRunner().invoke(
            app, shlex.split(line), input=typed, env=environment, catch_exceptions=False
        )
        assert result.exit_code == code, result.output
        return result

    def json(self, line, **options):
        return json.loads(self(f"{line} --json", **options).stdout)


@pytest.fixture
def civlog(tmp_path, monkeypatch):
    """The command line, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return Shell()


@pytest.fixture
def record(tmp_path):
    path = tmp_path / "game.civlog.jsonl"
    path.write_bytes(write_record(game_id(history()), history()))
    return path


@pytest.fixture
def game(civlog, record):
    """A finished game in the default store."""
    return civlog.json(f"import {record}")["game"]
