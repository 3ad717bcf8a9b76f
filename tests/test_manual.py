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
    exec(block("docs/reference/api.md", "python").replace("127.0.0.1:50051", server.address), {})
    assert "places its capital" in capsys.readouterr().out


def test_every_command_and_error_is_listed():
    assert [name for name in COMMANDS if f"| `{name}" not in page("docs/reference/cli.md")] == []
    for error, code in CODES.items():
        assert re.search(rf"\| `{code.name}` \|.*`{error.reason}`", page("docs/reference/api.md"))


def prose(path):
    return re.sub(r"```.*?```", "", path.read_text("utf-8"), flags=re.DOTALL)


def anchors(path):
    """The anchors that GitHub gives a page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(path), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_and_anchor_leads_somewhere():
    broken = []
    for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]:
        for link in re.findall(r"\]\(([^):]+)\)", prose(path)):
            name, _, anchor = link.partition("#")
            target = path.parent / name if name else path
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((path.name, link))
    assert broken == []


def test_the_readme_lists_every_page():
    pages = [str(path.relative_to(ROOT)) for path in ROOT.glob("docs/**/*.md")]
    assert [name for name in pages if f"({name})" not in page("README.md")] == []


def test_every_stored_topic_is_described():
    sources = [*ROOT.glob("domain/**/*.py"), *ROOT.glob("service/**/*.py")]
    declared = r'TOPIC\b.* = "(civlog\.\w+\.[\w.]+)"'
    topics = {topic for path in sources for topic in re.findall(declared, path.read_text("utf-8"))}
    assert {"civlog.game.created", "civlog.tournament.created", "civlog.key.made"} <= topics
    assert {
        topic for topic in topics if f"`{topic}`" not in page("docs/reference/format.md")
    } == set()
