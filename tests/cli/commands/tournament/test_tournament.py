import csv
import hashlib
import hmac
import json
import re
from pathlib import Path

import rfc8785

from civlog.cli.commands.tournament.command_table import TOURNAMENT_COMMANDS
from tests.support import ROOT

MANUAL = (ROOT / "docs/guides/tournaments.md").read_text("utf-8")


def sha256(value, before=b""):
    return hashlib.sha256(before + rfc8785.dumps(value)).hexdigest()


def test_the_manuals_example(civlog):
    commands = re.search(r"```sh\n(.*?)\n```", MANUAL, re.DOTALL)[1].replace("civlog ", "")
    first, *rest = commands.replace("examples/", f"{ROOT.as_posix()}/examples/").split("\n")
    tournament = civlog.json(first)["tournament"]
    outputs = [civlog(line.replace("ID", tournament[:8])).stdout for line in rest]
    assert "ok, the chain, pairings, standings and 9 records hold" in outputs[-1]
    with open("standings.csv", encoding="utf-8-sig") as file:
        # Eight tables of four share out two points each.
        assert round(sum(float(row["points"]) for row in csv.DictReader(file))) == 16
    assert [name for name in TOURNAMENT_COMMANDS if f"`{name}" not in MANUAL] == []


def test_the_manual_is_enough_to_check_hashes_and_seeds(civlog):
    tournament = civlog.json("tournament new golden-ages --open")["tournament"]
    for name in ("Nile", "Volga"):
        civlog(f"tournament join {tournament} {name}")
    for line in ("pair {}", "result {} 1 1 2", "finish {}"):
        civlog("tournament " + line.format(tournament))
    lines = civlog(f"tournament export {tournament} -o -").stdout.splitlines()
    header, *rest = map(json.loads, lines)
    last, events = "0" * 64, rest[: header["events"]]
    for event in events:
        claimed = event.pop("hash")
        assert claimed == (last := sha256(event, bytes.fromhex(last)))
    facts = {event["fact"]["kind"]: event["fact"] for event in events}
    master = facts["TournamentFinished"]["seed"]
    entropy = [[e["fact"]["entrant"], e["fact"]["entropy"]] for e in (events[2], events[4])]

    def keyed(*name):
        return hmac.digest(master["text"].encode(), rfc8785.dumps([*name, entropy]), "sha256").hex()

    created = rest[header["events"] + 2]
    assert facts["TournamentFounded"]["commitment"] == sha256(["sealed", *master.values()])
    assert facts["RoundPaired"]["lot"] == keyed("lot", 1)
    assert created["opened"]["seed"]["text"] == keyed("table", 1, 0, 1)
    assert created["origin"]["game"] == sha256(["game", tournament, 1, 0, 1])[:32]


def test_results_without_records_and_a_ruling_after_the_seal(civlog):
    Path("list.csv").write_text("Spring Open\r\n\r\nNAME;Club\r\nNile;A\r\n<b>Volga;B", "utf-16")
    made = civlog.json("tournament new golden-ages --cardboard --entrants list.csv")
    tournament = made["tournament"]
    paired = civlog.json(f"tournament pair {tournament} --table 2,nile, --reason agreed")
    assert paired["tables"][0]["game"] is None
    assert "waits for results" in civlog(f"tournament finish {tournament}", code=1).stderr
    civlog(f"tournament result {tournament} 1 1 2")
    civlog(f"tournament finish {tournament}")
    assert "needs its reason" in civlog(f"tournament result {tournament} 1 2 1", code=1).stderr
    civlog(f"tournament result {tournament} 1 2 1 --reason miscounted")
    rows = civlog.json(f"tournament standings {tournament}")["standings"]
    assert [(row["name"], row["points"]) for row in rows] == [("Nile", 1), ("<b>Volga", 0)]

    key = civlog.json("keys")[0]["key"]
    told = civlog(f"tournament audit {tournament} --key {key} --page audit.html").stdout
    assert "was entered by hand, without a record" in told
    assert "after the tournament's seal changed the places of round 1, table 1 to 2 1" in told
    assert "&lt;b&gt;Volga" in Path("audit.html").read_text("utf-8")


def test_a_bad_list_founds_nothing(civlog):
    Path("list.csv").write_text("name,bot\nNile,\nVolga,clever\n")
    refusal = civlog("tournament new golden-ages --entrants list.csv", code=1).stderr
    assert "'Volga': no bot 'clever'" in refusal
    assert civlog.json("tournament list") == []


def test_a_list_is_not_entered_as_people_when_a_bot_was_asked_for(civlog):
    Path("list.csv").write_text("Nile\nVolga\n")
    tournament = civlog.json("tournament new golden-ages")["tournament"]
    line = f"tournament enter {tournament} --entrants list.csv --bot random"
    assert "`bot` column" in civlog(line, code=1).stderr
    assert civlog.json(f"tournament show {tournament}")["entrants"] == []
