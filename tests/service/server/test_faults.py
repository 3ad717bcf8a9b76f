"""The fault run at its shortest, and that each of its checks can fail."""

import sqlite3
from contextlib import closing
from copy import deepcopy

import pytest
from msgspec import structs

from benchmarks.faults.checks import CHECKS, Kept, problems
from benchmarks.faults.run import fault_run

ON_BOTH = {"kill", "cut_request", "cut_acknowledgement"}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return fault_run(tmp_path_factory.mktemp("faults"), None, kills=1)


def test_on_sqlite(run):
    assert problems(run.ledger, run.kept) == {}
    assert run.struck.keys() >= ON_BOTH
    assert any(told.repeated for told in run.ledger.acknowledged)
    assert {"bot", "clock", "player"} <= {e.actor for h in run.kept.histories.values() for e in h}


def test_on_postgresql(tmp_path, postgres):
    run = fault_run(tmp_path, postgres, kills=1)
    assert problems(run.ledger, run.kept) == {}
    assert run.struck.keys() == ON_BOTH | {"cut_transaction", "cut_commit", "crash_database"}
    played = (h for game, h in run.kept.histories.items() if game not in run.ledger.abandoned)
    assert any(event.kind == "DowntimeReturned" for history in played for event in history)


def _again(events, event):
    events.append(structs.replace(event, version=len(events) + 1))


HARMS = [
    ("lost", lambda ledger, told, events: events.pop(told.version - 1)),
    ("lost", lambda ledger, told, events: ledger.games.append("0" * 32)),
    ("doubled", lambda ledger, told, events: _again(events, events[told.version - 1])),
    ("doubled", lambda ledger, told, events: ledger.games.remove(told.game)),
    ("refused yet kept", lambda ledger, told, events: ledger.refused.append(told[:2])),
    ("forked", lambda ledger, told, events: ledger.streams[told.game].append((2, "another"))),
    ("gap", lambda ledger, told, events: ledger.streams[told.game].pop(1)),
    ("gap", lambda ledger, told, events: ledger.streams[told.game].pop()),
    ("misfired", lambda ledger, told, events: _again(events, events[told.version - 1])),
    ("misfired", lambda ledger, told, events: ledger.abandoned.append(told.game)),
    ("lost on time", lambda ledger, told, events: ledger.abandoned.clear()),
    ("surprise", lambda ledger, told, events: ledger.surprises.append("INTERNAL")),
]


def test_each_check_can_fail(run):
    assert {check for check, _ in HARMS} | {"audit"} == CHECKS.keys()
    for check, harm in HARMS:
        ledger, told = deepcopy(run.ledger), run.ledger.acknowledged[0]
        histories = {game: events.copy() for game, events in run.kept.histories.items()}
        harm(ledger, told, histories[told.game])
        assert check in problems(ledger, run.kept._replace(histories=histories))


def test_a_store_that_rewrote_an_action_is_caught(run, tmp_path):
    told = run.ledger.acknowledged[0]
    with (
        closing(sqlite3.connect(run.store)) as old,
        closing(sqlite3.connect(tmp_path / "db")) as new,
    ):
        old.backup(new)
        new.execute("DROP TRIGGER events_never_change")
        rewrite = "UPDATE stored_events SET state = CAST(replace(state, ?, 'other') AS BLOB)"
        new.execute(f"{rewrite} WHERE originator_id = ?", [told.key, told.game])
        new.commit()
    assert problems(run.ledger, Kept.read(tmp_path / "db")).keys() == {"lost", "audit"}
