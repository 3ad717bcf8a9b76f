"""Each forgery is made by an operator, who recomputes the hashes and signs again."""

import io
import json

import pytest
from msgspec.structs import replace

from civlog.domain.game.events import Opening
from civlog.domain.game.signatures import new_private_key, public_key
from civlog.domain.tournament import events as facts
from civlog.domain.tournament import pairing
from civlog.domain.tournament.aggregate import decode_event
from civlog.domain.tournament.state import TournamentState
from civlog.replay.audit.check_signatures import Evidence
from civlog.replay.audit.receipts import Seal
from civlog.replay.tournament.audit import audit_tournament
from civlog.replay.tournament.export import write_front
from civlog.service.client.in_process import LocalClient
from civlog.service.wire.from_proto import receipt_of
from tests.service.handlers.tournaments.office import RIVERS, Office

KEY = new_private_key()
RECORD = b'{"format":"civlog.record"'


class Published:
    def __init__(self, data, receipt):
        self.data, self.receipt = data, receipt
        front, *records = data.split(RECORD)
        self.records = [RECORD + record for record in records]
        self.front = front.splitlines(keepends=True)
        self.events = list(map(decode_event, self.front[1:-1]))

    def first(self, sort):
        return next(event for event in self.events if isinstance(event.fact, sort))

    def forged(self, sort, **fields):
        target, book = self.first(sort), None
        for event in self.events:
            event = replace(event, fact=replace(event.fact, **fields)) if event is target else event
            if book and isinstance(event.fact, facts.Joined) and sort is facts.Founded:
                event = replace(event, fact=replace(event.fact, entropy=""))
            book = book or TournamentState(event.fact)
            book.fold(replace(event, hash=event.hash_after(book.hash)))
        seal = Seal.on(KEY, book.id, book.version, book.hash)
        return write_front(book, seal) + b"".join(self.records)


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    """Bots play one table, and the other's result is entered by hand."""
    with LocalClient(tmp_path_factory.mktemp("published") / "games.db") as client:
        bots = ["random", "random", "random", ""]
        entrants = [{"name": name, "bot": bot} for name, bot in zip(RIVERS, bots, strict=False)]
        office = Office(client, entrants=entrants, rounds=1)
        receipt = receipt_of(office.join("Congo").receipt)
        tables = office("PairRound").round.tables
        table = next(t.table for t in tables if "Congo" in [seat.name for seat in t.seats])
        office("EnterResult", table=table, places=[1, 2])
        office("FinishTournament")
        return Published(office.export(), receipt)


def findings(data, **evidence):
    report = audit_tournament("", io.BytesIO(data), Evidence(**evidence), workers=1)
    return [(finding.version, finding.kind) for finding in report.verdict.findings]


def test_a_sound_export_passes_however_it_was_saved(published):
    text = published.data.decode().replace("\n", "\r\n\r\n")
    for data in (published.data, text.encode("utf-8-sig"), text.encode("utf-16")):
        assert findings(data, keys=(published.receipt.key,), receipts=(published.receipt,)) == []
    assert findings(published.forged(facts.Finished)) == []


def test_keys_may_come_in_any_order(published):
    lines = (dict(reversed(json.loads(line).items())) for line in published.data.splitlines())
    assert findings("\n".join(map(json.dumps, lines)).encode()) == []


def test_an_edit_of_any_event_breaks_the_chain_there(published):
    for event in published.events:
        lines = published.front.copy()
        lines[event.version] = lines[event.version].replace(b'"time":"2', b'"time":"1')
        assert findings(b"".join(lines + published.records)) == [(event.version, "chain")]


def test_forgeries_are_found_at_their_version(published):
    paired, scored = published.first(facts.Paired), published.first(facts.Scored)
    (a, b), (c, d) = paired.fact.tables
    other_ranks = (1, 2) if scored.fact.ranks != (1, 2) else (2, 1)
    for sort, fields, kind in [
        (facts.Paired, {"tables": ((a, c), (b, d))}, "illegal action"),
        (facts.Paired, {"tables": ((b, a), (c, d))}, "illegal action"),
        (facts.Paired, {"lot": "0", "by_hand": True, "reason": "so"}, "draw"),
        (facts.Scored, {"ranks": other_ranks}, "wrong effect"),
        (facts.Scored, {"how": "adjudicated"}, "wrong effect"),
        (facts.Scored, {"ending": None, "how": "entered"}, "illegal action"),
        (facts.Scored, {"ending": replace(scored.fact.ending, hash="0" * 64)}, "chain"),
        (facts.Finished, {"seed": Opening("", "another")}, "draw"),
    ]:
        assert findings(published.forged(sort, **fields)) == [(published.first(sort).version, kind)]


def test_games_must_keep_to_the_terms_and_to_one_duplicate_seed(published):
    scored = [event.version for event in published.events if isinstance(event.fact, facts.Scored)]
    assert (scored[0], "draw") in findings(published.forged(facts.Paired, duplicate=True))
    terms = published.first(facts.Founded).fact.terms
    published = Published(published.forged(facts.Founded, terms=replace(terms, revision=999)), None)
    # Its entropy is gone with the old version 1, so the lot gives it away first.
    assert findings(published.data) == [(published.first(facts.Paired).version, "draw")]
    live = TournamentState(published.events[0].fact)
    for event in published.events[:-1]:
        live.fold(event)
    data = write_front(live, None) + b"".join(published.records)
    assert findings(data) == [(version, "illegal action") for version in scored]
    assert (live.version + 1, "unfinished") in findings(data, finished=True)


def test_another_key_and_a_rewritten_joining_are_exposed(published):
    joined, last = published.first(facts.Joined).version, len(published.events)
    resealed = published.forged(facts.Finished)
    assert findings(resealed, keys=(published.receipt.key,)) == [(last, "signature")]
    keys = (published.receipt.key, public_key(KEY))
    renamed = published.forged(facts.Entered, name="Tigris")
    assert findings(renamed, keys=keys, receipts=(published.receipt,)) == [(joined, "receipt")]


@pytest.mark.parametrize("column", ["points", "rank", "rating", "buchholz"])
def test_the_standings_are_recomputed(published, column):
    table = json.loads(published.front[-1])
    table["standings"][-1][column] += 1
    data = b"".join([*published.front[:-1], json.dumps(table).encode(), b"\n", *published.records])
    assert findings(data) == [(len(published.events), "wrong effect")]


def test_a_record_may_not_be_edited_dropped_moved_or_added(published):
    front, (one, two) = b"".join(published.front), published.records
    first, last = published.first(facts.Scored).version, len(published.events)
    edited = one.replace(b'"actor":"bot"', b'"actor":"player"', 1)
    assert findings(front + edited + two) == [(first, "chain")]
    assert findings(front + one) == [(first + 1, "chain")]
    assert findings(front + two + one) == [(first, "chain"), (first + 1, "chain")]
    assert findings(front + one + two + two) == [(last, "chain")]


def test_progress_is_told_for_each_record(published):
    told = []
    audit_tournament("", io.BytesIO(published.data), progress=lambda *count: told.append(count))
    assert told == [(1, 2), (2, 2)]


def test_another_revision_of_pairing_is_unverified_and_excuses_nothing(published, monkeypatch):
    paired, last = published.first(facts.Paired), len(published.events)
    (a, b), (c, d) = paired.fact.tables
    claimed = published.forged(facts.Paired, tables=((a, c), (b, d)), revision=0)
    assert findings(claimed) == [(paired.version, "unverified")]
    monkeypatch.setattr(pairing, "REVISION", pairing.REVISION + 1)
    assert findings(published.data) == []
    monkeypatch.setattr(pairing, "_seated", lambda *_: [[b, a], [d, c]])
    assert findings(published.data) == [(paired.version, "unverified")]
    extra = published.data + published.records[0]
    assert findings(extra) == [(paired.version, "unverified"), (last, "chain")]
