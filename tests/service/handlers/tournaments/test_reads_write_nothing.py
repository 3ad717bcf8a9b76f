"""A read shows each ended game's result and stores nothing. What it shows is later stored."""

import time

import pytest

from civlog.service.client.in_process import LocalClient
from civlog.service.persistence.store import Store
from civlog.v1 import tournament_pb2 as tp
from tests.service.handlers.tournaments.office import RIVERS, Office, call

pytestmark = pytest.mark.both_databases


def event_lines(office):
    return office("ExportTournament").data.splitlines()[1:-1]


def test_reads_show_results_and_leave_the_store_as_it_was(local):
    office, recorder = Office(local), local.dispatcher.store.recorder
    for table in office("PairRound").round.tables:
        office.rule(table.game, "adjudicate 1 2")
    before = recorder.max_notification_id()
    (listed,) = call(local, "ListTournaments", "").tournaments
    assert listed.status == tp.TOURNAMENT_STATUS_BETWEEN_ROUNDS
    assert office("GetTournament", "", invitation=office.invitations["Nile"]).tournament == listed
    assert [row.points for row in office("GetStandings").standings] == [1, 1, 0, 0]
    assert office.export().count(b'"civlog.record"') == 2
    office("PairRound", preview=True)
    assert recorder.max_notification_id() == before


@pytest.mark.parametrize("write", ["join", "withdraw", "enter"])
def test_each_export_begins_every_later_one(local, write):
    office = Office(local, RIVERS)
    first, second, third = office("PairRound").round.tables
    shown = []
    for table in (third, first):
        office.rule(table.game, "adjudicate 1 2")
        shown.append(event_lines(office))
        time.sleep(0.002)
    if write == "join":
        office.join("Nile")
    elif write == "withdraw":
        office("WithdrawEntrant", entrant=second.seats[0].name)
    else:
        office("EnterTournament", entrants=[{"name": "Rhine"}])
    shown.append(event_lines(office))
    assert len(shown[0]) < len(shown[1]) < len(shown[2])
    assert [shown[2][: len(lines)] for lines in shown] == shown


def test_a_result_that_was_shown_during_a_write_stays_before_it(local, location, monkeypatch):
    office = Office(local)
    game, shown, commit = office("PairRound").round.tables[0].game, [], Store.save

    def overtaken(store, *items, **terms):
        monkeypatch.setattr(Store, "save", commit)
        with LocalClient(location) as other:
            call(other, "SubmitRuling", None, game=game, ruling="adjudicate 1 2")
            front = call(other, "ExportTournament", None, tournament=office.id)
        shown.extend(front.data.splitlines()[1:-1])
        commit(store, *items, **terms)

    monkeypatch.setattr(Store, "save", overtaken)
    office("EnterTournament", entrants=[{"name": "Rhine"}])
    assert b"TableScored" in shown[-1]
    assert event_lines(office)[:-1] == shown
