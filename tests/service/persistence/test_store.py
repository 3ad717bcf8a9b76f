import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import psycopg
import pytest
from msgspec import structs

from civlog.domain.errors import (
    BrokenRecord,
    CivlogError,
    Conflict,
    InvalidInput,
    RulesUnavailable,
    Unavailable,
)
from civlog.domain.game.aggregate import Game
from civlog.domain.game.hash_chain import canonical
from civlog.domain.views import view
from civlog.domain.visibility.audience import OMNISCIENT
from civlog.kit.games import versions
from civlog.replay.formats.record import write_record
from civlog.service.application.routes import ROUTES
from civlog.service.client.in_process import LocalClient
from civlog.service.persistence.mapper import GameSnapshot
from civlog.service.persistence.store import Store
from civlog.service.wire.from_proto import view_of
from civlog.v1 import analysis_pb2 as apb
from civlog.v1 import referee_pb2 as pb
from tests.quiet import audited
from tests.support import Seated, analysed, game_id, history, rehashed

pytestmark = pytest.mark.both_databases


def is_sqlite(path):
    return isinstance(path, Path)


def sql(path, *statements):
    """The last statement's rows. A pair has SQLite's form first, then PostgreSQL's."""
    if is_sqlite(path):
        database = sqlite3.connect(path, isolation_level=None)
    else:
        database = psycopg.connect(path, autocommit=True)
    with closing(database):
        for each in statements:
            cursor = database.execute(each if isinstance(each, str) else each[not is_sqlite(path)])
        return cursor.fetchall() if cursor.description else []


def unguarded(trigger):
    return f"DROP TRIGGER {trigger}", "DROP TRIGGER events_never_change ON stored_events"


def put(client, events):
    request = pb.ImportGameRequest(record=write_record(game_id(events), events))
    return client.call(request, pb.ImportGameResponse)


@pytest.fixture
def path(location, local):
    return location


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE stored_events SET state = 'x'",
        "DELETE FROM stored_events",
        (
            "INSERT OR REPLACE INTO stored_events SELECT * FROM stored_events",
            """INSERT INTO stored_events SELECT * FROM stored_events
               ON CONFLICT (originator_id, originator_version) DO UPDATE SET state = 'x'""",
        ),
        (
            """INSERT OR REPLACE INTO stored_events (rowid, originator_id, originator_version)
               VALUES (1, 'new', 1)""",
            "TRUNCATE stored_events",
        ),
        "INSERT INTO stored_events SELECT originator_id, 3, topic, state FROM stored_events",
        f"INSERT INTO stored_events VALUES ('{'0' * 32}', 2, 'civlog.game.continued', 'x')",
    ],
)
def test_the_database_refuses_an_edit_a_deletion_or_a_gap(local, path, statement):
    Seated.new(local)
    with pytest.raises((sqlite3.IntegrityError, psycopg.IntegrityError)):
        sql(path, statement)


def test_commits_are_synchronous_and_topics_are_not_class_paths(local, path):
    game = Seated.new(local)
    game.submit(game.first_legal())
    query, due = "SELECT * FROM pragma_synchronous, pragma_journal_mode", (2, "wal")
    if not is_sqlite(path):
        sql(path, f"ALTER DATABASE {path.rpartition('/')[2]} SET synchronous_commit = off")
        query, due = "SHOW synchronous_commit", ("on",)
    with Store(path) as store, store.recorder.writing() as cursor:
        assert tuple(store.recorder.run(cursor, query).fetchone()) == due
    assert sql(path, "SELECT topic FROM stored_events") == [
        ("civlog.game.created",),
        ("civlog.seating.created",),
        ("civlog.key.made",),
        ("civlog.game.continued",),
    ]


def test_every_version_opens_alike_whatever_becomes_of_the_snapshots(local, path):
    events = history()
    game = put(local, events).game.game
    snapshots = sql(path, "SELECT originator_version FROM stored_snapshots")
    assert snapshots == [(version,) for version in range(100, len(events) + 1, 100)]
    for harm in (
        "SELECT 'none'",
        "UPDATE stored_snapshots SET state = 'x' WHERE originator_version = 100",
        "UPDATE stored_snapshots SET topic = 'civlog.game.snapshot.99'",
        "DELETE FROM stored_snapshots",
    ):
        sql(path, harm)
        with LocalClient(path) as client:
            for folded, _ in versions(events):
                assert (
                    client.dispatcher.store.repository.game(game, folded.version).table
                    == folded.table
                )


@pytest.mark.parametrize("loss", ["DROP TABLE", "DELETE FROM"])
def test_projections_are_rebuilt_from_the_events(local, path, loss):
    game = Seated.new(local, name="kept")
    request = game.first_legal(idempotency_key="once")
    game.submit(request)
    local.call(pb.BranchGameRequest(game=game.id), pb.BranchGameResponse)
    before = list(local.games())
    sql(path, f"{loss} listings", f"{loss} commands")
    with LocalClient(path) as client:
        assert list(client.games()) == before
        assert client.call(request, pb.SubmitActionResponse).repeated


def test_a_failed_write_loses_nothing_and_shows_nothing(local, path):
    game = Seated.new(local)
    request = game.first_legal(idempotency_key="once")
    sql(path, "ALTER TABLE dues RENAME TO dues_gone")
    with pytest.raises(Unavailable):
        game.submit(request)
    assert local.state(game.id).version == 1
    sql(path, "ALTER TABLE dues_gone RENAME TO dues")
    assert game.submit(request).version == 2


def test_an_audit_finds_an_event_edited_in_the_store(local, path):
    game = put(local, history()[:30]).game.game
    state = canonical(structs.replace(history()[16], actor="player"))
    sql(path, unguarded("events_never_change"))
    rewrite(path, "UPDATE stored_events SET state = {} WHERE originator_version = 17", state)
    (finding,) = local.call(pb.AuditGameRequest(game=game), pb.AuditGameResponse).findings
    assert (finding.version, finding.kind) == (17, "chain")


def rewrite(path, statement, data):
    sql(path, (statement.format(f"x'{data.hex()}'"), statement.format(f"'\\x{data.hex()}'")))


@pytest.mark.parametrize(
    "edit",
    [
        (b'"result":null', b'"result":{"victory":"military","ranks":[2,1]}'),
        (b'"name":""', b'"name":"Final"'),
        (b'"seed":"creator"', b'"seed":"server"'),
    ],
)
def test_an_audit_finds_an_edited_listing(local, path, edit):
    game = put(local, history()[:30]).game.game
    ((summary,),) = sql(path, "SELECT summary FROM listings")
    rewrite(path, "UPDATE listings SET summary = {}", summary.replace(*edit))
    assert audited(local, game) == [(30, "store")]


def test_an_audit_finds_a_listing_that_was_wound_back(local, path):
    game = put(local, history()[:20]).game.game
    sql(path, "CREATE TABLE earlier AS SELECT summary FROM listings")
    put(local, history()[:30])
    sql(path, "UPDATE listings SET summary = (SELECT summary FROM earlier)")
    assert audited(local, game) == [(21, "store")]


def test_a_listing_cannot_pass_for_another_games(local, path):
    game, other = Seated.new(local), Seated.new(local)
    sql(
        path,
        f"UPDATE listings SET summary = (SELECT summary FROM listings WHERE game = '{other.id}')",
    )
    with pytest.raises(Unavailable, match="damaged"):
        audited(local, game.id)


def test_an_audit_finds_an_edited_snapshot(local, path):
    game = put(local, history()[:110]).game.game
    sql(path, "DELETE FROM stored_snapshots")
    forged = Game.replayed(history()[:100])
    forged.table.counters["gift"] = 1
    local.dispatcher.store.snapshots.put([GameSnapshot.take(forged)])
    assert audited(local, game) == [(100, "store")]


@pytest.mark.parametrize("lost", [1, 17, 30])
def test_a_lost_event_is_reported_and_never_skipped(local, path, lost):
    game = put(local, history()[:30]).game.game
    deletion = f"DELETE FROM stored_events WHERE originator_version = {lost}"
    sql(path, unguarded("events_never_go"), deletion)
    with LocalClient(path) as client:
        for read in (
            lambda: client.state(game),
            lambda: list(client.events(game)),
            lambda: client.call(pb.ExportGameRequest(game=game), pb.ExportGameResponse),
        ):
            with pytest.raises(Unavailable, match="lost events"):
                read()
        assert audited(client, game) == [(lost, "chain")]


def test_a_local_call_that_fails_unexpectedly_is_a_civlog_error(local, monkeypatch):
    monkeypatch.setattr(ROUTES["ListGames"], "handler", lambda caller, request: 1 / 0)
    with pytest.raises(CivlogError, match="ZeroDivisionError"):
        list(local.games())


@pytest.mark.parametrize(
    ("failure", "refusal"),
    [(sqlite3.OperationalError("disk full"), Unavailable), (ZeroDivisionError(), CivlogError)],
)
def test_a_failure_in_the_midst_of_a_stream_is_told_as_in_a_call(
    local, monkeypatch, failure, refusal
):
    game = Seated.new(local)
    monkeypatch.setattr(local.dispatcher.store.repository, "history", Mock(side_effect=failure))
    for request in (apb.ReviewGameRequest(game=game.id), pb.WatchEventsRequest(game=game.id)):
        with pytest.raises(refusal):
            analysed(local, request)


def test_a_stored_action_is_acknowledged_though_its_snapshot_cannot_be_made(local, monkeypatch):
    game = Seated.new(local)
    failure = Unavailable("the store has lost events")
    monkeypatch.setattr(local.dispatcher.store, "_snapshots_of", Mock(side_effect=failure))
    assert game.submit(game.first_legal()).version == game.summary.version == 2


def test_a_delayed_spectator_leaves_the_live_game_open(local):
    game = Seated.new(local, delay_seconds=600)
    game.submit(game.first_legal())
    assert local.call(pb.GetStateRequest(game=game.id), pb.GetStateResponse, "").version == 1
    assert local.dispatcher.cache.game(game.id).game.version == 2


def test_a_prefix_of_very_many_games_names_none_of_them(local, monkeypatch):
    """Those that weren't read could begin with it too."""
    monkeypatch.setattr("civlog.service.persistence.unit_of_work.MAX_MATCHES", 1)
    games = [Seated.new(local, private=True).id for _ in range(17)]
    prefix = Counter(game[0] for game in games).most_common(1)[0][0]
    with pytest.raises(InvalidInput, match="give more of it"):
        local.call(pb.GetGameRequest(game=prefix), pb.GetGameResponse, "")
    assert local.game(games[0]).game == games[0]


def test_importing_again_adds_only_what_is_new(local):
    events = history()
    assert [put(local, events[:end]).added for end in (40, 40, 20, 150)] == [40, 0, 0, 110]
    expected = view(Game.replayed(events[:150]).table, OMNISCIENT)
    assert view_of(local.state(game_id(events))) == expected


def test_an_import_never_rewrites_history_or_lands_in_part(local):
    events = list(history()[:40])
    other = rehashed([*events[:9], structs.replace(events[9], actor="player"), *events[10:]])
    with pytest.raises(BrokenRecord, match="version 11"):
        put(local, [*other[:10], *events[10:]])
    assert not list(local.games())
    put(local, events[:20])
    with pytest.raises(Conflict):
        put(local, other)
    assert local.game(game_id(events)).version == 20


def test_a_game_under_other_rules_opens_but_is_not_played_on(local):
    first, *rest = history()[:40]
    origin = structs.replace(first.origin, components="0" * 64)
    game = put(local, rehashed([structs.replace(first, origin=origin), *rest])).game
    assert local.state(game.game).version == 40
    request = pb.SubmitActionRequest(game=game.game, seat=game.prompts[0].seat, action="done")
    with pytest.raises(RulesUnavailable, match="replayed but not played"):
        local.call(request, pb.SubmitActionResponse)


def test_a_file_that_is_no_store_is_refused_and_left_alone(tmp_path):
    text, foreign, newer = (tmp_path / name for name in ("notes.txt", "other.db", "newer.db"))
    text.write_text("Dear diary, " * 100)
    sql(foreign, "CREATE TABLE recipes (name)")
    LocalClient(newer).close()
    sql(newer, "PRAGMA user_version = 2")
    for file, cause in ((text, "not a database"), (foreign, "another program"), (newer, "upgrade")):
        before = file.read_bytes()
        with pytest.raises(Unavailable, match=cause):
            LocalClient(file)
        assert file.read_bytes() == before


def test_an_odd_file_name_and_another_applications_settings_do_no_harm(tmp_path, monkeypatch):
    monkeypatch.setenv("PERSISTENCE_MODULE", "eventsourcing.popo")
    monkeypatch.setenv("CIPHER_KEY", "x")
    odd = tmp_path / "my games #1?mode=memory é.db"
    with LocalClient(odd) as client:
        game = Seated.new(client)
    with LocalClient(shutil.copy(odd, tmp_path / "copy.db")) as client:
        assert client.game(game.id).version == 1
