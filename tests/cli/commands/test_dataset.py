"""`civlog dataset`."""

import csv
import itertools
import json
import sys
from pathlib import Path

import pytest
from pyarrow import parquet

from civlog.cli.commands.dataset import formats
from civlog.cli.commands.dataset.rows import COLUMNS
from civlog.replay.formats.record import write_record
from tests.support import ROOT, game_id, history


def read_csv(name):
    with open(name, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_tables_agree_with_the_record(civlog, game, monkeypatch):
    monkeypatch.setattr(formats, "BATCH", 100)
    events, branch = history(), civlog.json(f"branch {game} --at 5")["game"]
    written = civlog.json("dataset events -o events.parquet")
    assert (written["games"], written["rows"]) == (2, len(events) + 1)
    *rows, last = parquet.read_table("events.parquet").to_pylist()
    assert [(r["version"], r["kind"], r["seat"]) for r in rows] == [
        (event.version, event.kind, event.seat) for event in events
    ]
    assert (last["game"], last["version"], last["kind"]) == (branch, 6, "GameBranched")
    assert any(change["after"]["face"] == "capital" for change in json.loads(rows[1]["changes"]))

    civlog("dataset seats -o seats.csv --finished")
    ranks = next(c for c in events[-1].changes if hasattr(c, "ranks")).ranks
    assert [(int(r["rank"]), r["won"]) for r in read_csv("seats.csv")] == [
        (rank, "1" if rank == 1 else "0") for rank in ranks
    ]
    civlog("dataset games -o none.parquet --ruleset eagle2002")
    assert parquet.read_table("none.parquet").num_rows == 0


def test_names_stay_text_in_a_spreadsheet_and_exact_in_parquet(civlog):
    names = ["=1+1", "007", "a;=1+1", "Zoë"]
    for name in names:
        civlog(f"new ffg2010 --players 2 --wait --name '{name}'")
    civlog("dataset games -o games.csv")
    civlog("dataset games -o games.parquet")
    assert [row["name"] for row in read_csv("games.csv")] == ["'=1+1", "'007", "a;'=1+1", "Zoë"]
    assert parquet.read_table("games.parquet")["name"].to_pylist() == names


def test_a_seat_gets_only_what_it_may_see(civlog):
    events = history(until=80)
    Path("live.jsonl").write_bytes(write_record(game_id(events), events))
    token = civlog.json("import live.jsonl")["seats"][1]["token"]
    civlog("new ffg2010 --players 2 --private")
    civlog(f"dataset events -o mine.csv --token {token}")
    assert [row["action"] for row in read_csv("mine.csv")] == [
        event.action if event.audience == "all" or 2 in event.audience else "" for event in events
    ]
    assert any(row["kind"] == "SecretActionTaken" for row in read_csv("mine.csv"))
    assert Path("mine.csv").stat().st_mode & 0o077 == 0
    civlog(f"dataset events -o all.csv --token {token} --as all", code=1)
    assert not Path("all.csv").exists()


@pytest.mark.parametrize("write", [formats.as_csv, formats.as_parquet])
def test_rows_are_written_before_the_next_are_read(write):
    counter = itertools.count()
    parts = write({"version": "number"}, ({"version": n} for n in counter))
    assert all(itertools.islice(parts, 3))
    assert next(counter) <= 3 * formats.BATCH


def test_bad_files_and_a_missing_extra_are_explained(civlog, game, monkeypatch):
    assert "is a database" in civlog("dataset games -o civlog.db --format csv", code=1).stderr
    assert "--format" in civlog("dataset games -o games.xlsx", code=2).stderr
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    assert "civlog[parquet]" in civlog("dataset games -o games.parquet", code=1).stderr


def test_the_manual_lists_every_column():
    manual = (ROOT / "docs/guides/data.md").read_text("utf-8")
    for columns in COLUMNS.values():
        assert ", ".join(f"`{name}`" for name in columns) in manual
