"""The manual's examples run, and its lists are whole."""

import re
import shlex

from typer.testing import CliRunner

from civlog.cli.main import COMMANDS, app
from civlog.service.wire.errors import CODES
from tests.support import ROOT


def page(name):
    return (ROOT / name).read_text("utf-8")


def block(name, language):
    return re.search(rf"```{language}\n(.*?)```", page(name), re.DOTALL)[1]


def test_the_readmes_first_game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ids = {}
    for exchange in block("README.md", "console").split("$ civlog ")[1:]:
        command, _, expected = exchange.partition("\n")
        output = CliRunner().invoke(app, [ids.get(w, w) for w in shlex.split(command)]).output
        if expected.startswith("game "):
            ids[expected.split()[1]] = output.split()[1]
        for name, game in ids.items():
            output = output.replace(game, name)
        assert re.fullmatch(".*".join(map(re.escape, expected.split("...\n"))), output, re.DOTALL)


def test_the_apis_example(server, capsys):
    exec(block("docs/api.md", "python").replace("127.0.0.1:50051", server.address), {})
    assert "places its capital" in capsys.readouterr().out


def test_every_command_and_error_is_listed():
    assert [name for name in COMMANDS if f"| `{name}" not in page("docs/cli.md")] == []
    for error, code in CODES.items():
        assert re.search(rf"\| `{code.name}` \|.*`{error.reason}`", page("docs/api.md"))


def test_every_link_leads_somewhere():
    for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\(([^)#:]+)[)#]", path.read_text("utf-8")):
            assert (path.parent / target).exists(), (path.name, target)
