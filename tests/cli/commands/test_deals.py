"""Forms, promises and standing passes at the command line."""

import json

import pytest

from civlog.replay.formats.record import write_record
from tests.quiet import quiet
from tests.support import game_id

AT = len(quiet(until="deal"))


@pytest.fixture
def game(civlog, tmp_path):
    events = quiet(until="deal")
    (tmp_path / "deal.jsonl").write_bytes(write_record(game_id(events), events))
    return civlog.json("import deal.jsonl")["game"]


def last(civlog, game, viewer="all"):
    return civlog.json(f"log {game} --as {viewer}")[-1]


def test_actions_shows_the_forms_and_their_limits_are_the_rules(civlog, game):
    form = civlog.json(f"actions {game} --seat 1")["forms"][0]
    assert (form["seat"], form["head"], form["promise"]) == (1, "offer 2", True)
    give = form["baskets"][0]
    item, most = give["limits"][0]["item"], give["limits"][0]["most"]
    shown = civlog(f"actions {game} --seat 1").stdout
    assert f"  {form['usage']}\n    give at most: {most} {item}" in shown
    line = f"act {game} 1 {form['head']} --prompt {form['prompt']} {give['keyword']}"
    civlog(f"{line} {most + 1} {item}", code=1)
    civlog(f"{line} {most} {item}")


def test_a_promise_as_a_shell_passes_it(civlog, game):
    action = 'offer 2 get 2 trade promise "No attack, honest"'
    assert action in civlog(f"act {game} 1 {action}").stdout
    assert (last(civlog, game, 2)["action"], last(civlog, game, 3)["promise"]) == (action, None)
    replayed = civlog(f"replay {game} --brief --as 3", typed="end\n").stdout
    assert "honest" not in replayed
    assert action in civlog(f"replay {game} --brief --as 2", typed="end\n").stdout
    made = civlog.json(f"branch {game} --at {AT} --try '3: {action}'")
    assert (last(civlog, made["game"])["seat"], last(civlog, made["game"])["action"]) == (3, action)


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ('BRANCH Fresh offer 2 promise "We\'re #1 ½"  # a boast', "We're #1 ½"),
        ("branch 3: offer 2 PROMISE Rome is #1", "Rome is #1"),
        ("branch offer 2 get trade # with no promise at all", None),
    ],
)
def test_a_promise_in_replays_branch(civlog, game, typed, text):
    made = civlog(f"replay {game} --at {AT} --json", typed=typed).stdout.splitlines()[-1]
    told = last(civlog, json.loads(made)["game"])
    assert (told["kind"], told["promise"]) == ("OfferMade", text)


def test_a_promise_cannot_drive_the_terminal(civlog, game):
    acted = civlog(f"act {game} 1 offer 2 promise '[bold]\u202e{{who}}'").stdout
    for shown in (acted, civlog(f"log {game}").stdout):
        assert r'"[bold]\u202e{who}"' in shown


def test_passes_are_listed_set_and_cleared(civlog, game):
    fresh = civlog.json(f"passes {game} 2")
    assert fresh["passes"] == []
    assert fresh["available"] == civlog.json("rulesets ffg2010")[0]["passes"]
    assert "Decline every offer." in civlog("rulesets ffg2010").stdout
    now = civlog.json(f"passes {game} 2 --set offers --set deals --set moves")
    assert (now["passes"], now["version"]) == (["moves", "deals", "offers"], AT + 1)
    rows = [
        line.split()[:2] for line in civlog(f"passes {game} 2 --clear moves").stdout.split("\n")
    ]
    assert [row for row in rows if "yes" in row] == [["deals", "yes"], ["offers", "yes"]]
    acted = civlog.json(f"act {game} 1 offer 2 get trade")
    assert (acted["version"], acted["latest_version"], acted["waiting"]) == (AT + 2, AT + 4, [1, 3])
    told = civlog(f"act {game} 3 offer 2 get trade").stdout
    assert told.endswith(f"now at version {AT + 7}: waiting for seat 1 (deal), seat 3 (deal)\n")
    assert "it has events" in civlog(f"passes {game} 2 --set naps", code=1).stderr
    assert "no seat 4" in civlog(f"passes {game} 4", code=1).stderr
