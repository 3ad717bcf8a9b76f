"""The guides that follow one job from start to finish work as they are written."""

import re
import shlex
import subprocess
import sys
import time

import pytest
from typer.testing import CliRunner

from civlog.cli.main import app
from tests.support import ROOT, Server

pytestmark = pytest.mark.slow

CAPITALS = r"\b[A-Z][A-Z_]{3,}\b"
FIRST_OF_EVERY_LIST = "1\n" * 1000


def blocks(guide, language):
    text = (ROOT / "docs/guides" / guide).read_text("utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


class Reader:
    """Types a guide's commands. A word in capitals gets its value where it is first printed."""

    def __init__(self, guide, address=""):
        session = "".join(blocks(guide, "console")).replace("127.0.0.1:50051", address)
        self.exchanges = [part.split("\n", 1) for part in re.split(r"(?m)^\$ ", session)[1:]]
        typed = " ".join(command for command, _ in self.exchanges)
        self.values = dict.fromkeys(re.findall(CAPITALS + "(?!=)", typed))
        self.environment = {"COLUMNS": "120"}

    def follow(self):
        assert self.exchanges
        for command, shown in self.exchanges:
            words = [self.values.get(word, word) for word in shlex.split(command)]
            output, deadline = self.run(*words), time.monotonic() + 60
            while not (match := re.fullmatch(self.pattern(shown), output, re.DOTALL)):
                # The reader is told to check until the bots at the other table have finished.
                assert "is being played" in output, f"{command}\n{output}"
                assert time.monotonic() < deadline, output
                time.sleep(0.2)
                output = self.run(*words)
            self.values |= match.groupdict()

    def run(self, program, *arguments):
        if program == "export":
            self.environment.update(argument.split("=") for argument in arguments)
            return ""
        if program == "python":
            command = [sys.executable, *arguments]
            return subprocess.check_output(command, input=FIRST_OF_EVERY_LIST, text=True)
        assert program == "civlog"
        if arguments[0] == "play":
            return self.play_to_the_end(arguments)
        result = CliRunner().invoke(app, arguments, env=self.environment)
        assert result.exit_code == 0, result.output
        return result.stdout

    def play_to_the_end(self, arguments):
        """A rival's move can overtake a line, which ends a script. A person would type another."""
        for _ in range(5):
            result = CliRunner().invoke(app, arguments, FIRST_OF_EVERY_LIST, self.environment)
            if "the game is over" in result.stderr:
                return result.stdout
        pytest.fail(result.output)

    def pattern(self, shown):
        def translate(part):
            if part.startswith("..."):
                return ".*?"
            if part not in self.values:
                return re.escape(part)
            known = self.values[part]
            return rf"{known[:8]}\w*" if known else rf"\b(?P<{part}>\w{{8,}})\b"

        return "".join(map(translate, re.split(rf"(\.\.\.\n?|{CAPITALS})", shown)))


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_write_a_client(tmp_path, server):
    (tmp_path / "client.py").write_text("\n".join(blocks("write-a-client.md", "python")))
    Reader("write-a-client.md", server.address).follow()


def test_run_a_tournament(tmp_path):
    (entrants,) = blocks("run-a-tournament.md", "csv")
    (tmp_path / "entrants.csv").write_text(entrants)
    with Server(tmp_path / "club.db") as server:
        Reader("run-a-tournament.md", server.address).follow()


def test_study_a_game(tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    Reader("study-a-game.md").follow()
