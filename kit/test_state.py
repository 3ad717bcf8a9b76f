"""The fold of the events is the game."""

from collections import Counter

from eventsourcing.persistence import JSONTranscoder

from civlog.domain.actions import read_action
from civlog.domain.engine.randomness import KeyedLuck
from civlog.domain.engine.runner import Engine
from civlog.domain.game.aggregate import Game
from civlog.domain.game.commands import rules_of
from civlog.domain.game.hash_chain import canonical
from civlog.domain.table import Piece, Table, Value
from civlog.domain.views import view
from civlog.domain.visibility.audience import OMNISCIENT
from civlog.kit.games import History, examined, versions
from civlog.replay.audit.auditor import audit
from civlog.replay.formats.record import read_record, write_record
from civlog.replay.history.diff import CounterChange
from civlog.replay.history.timeline import step
from civlog.service.persistence.mapper import GameMapper, GameSnapshot, decode_event


def live_engine(events: History) -> Engine:
    """As a playout runs: one table throughout, nothing recorded, derived values cached."""
    game = Game.begin(events[0])
    engine = Engine(rules_of(game), Table(), KeyedLuck(game.head.seed.text))
    engine.start(game.origin.players, game.origin.options)
    return engine


def test_the_fold_of_the_stored_events_equals_the_live_state(events: History) -> None:
    engine = live_engine(events)
    for game, event in versions([decode_event(canonical(event)) for event in events]):
        assert game.table == engine.table, game.version
        if event:
            engine.act(event.seat or 0, read_action(event.action))


def test_cached_values_never_go_stale(events: History) -> None:
    engine = live_engine(events)
    for event in events[1:]:
        engine.act(event.seat or 0, read_action(event.action))
        bare = engine.table.copy()
        bare.memo.clear()
        fresh = Engine(engine.ruleset, bare).game
        for derived, value in engine.table.memo.items():
            assert derived.__get__(fresh) == value, (event.version, derived.__doc__)


def test_a_snapshot_equals_the_fold(events: History) -> None:
    mapper = GameMapper(JSONTranscoder())
    for game, _ in examined(events):
        restored = mapper.to_domain_event(mapper.to_stored_event(GameSnapshot.take(game)))
        assert restored.mutate(None) == game.copy(), game.version


def test_pieces_are_conserved(events: History) -> None:
    box = {name: piece.kind for name, piece in Game.begin(events[0]).table.pieces.items()}
    for game, _ in versions(events):
        table = game.table
        placed = [(name, zone) for zone, names in table.zones.items() for name in names]
        assert len(placed) == len(box)
        assert dict(placed) == table.where
        assert {name: piece.kind for name, piece in table.pieces.items()} == box


def test_a_client_that_applies_the_changes_keeps_up_with_its_view(events: History) -> None:
    def key(zone: str, piece: Piece) -> object:
        return zone, piece.kind, piece.face, piece.label, tuple(sorted(piece.attrs.items()))

    for viewer in (OMNISCIENT, 0, 1):
        table, pieces, counters = Table(), Counter[object](), dict[str, Value | None]()
        for event in events:
            for change in step(table, event, viewer).changes:
                if isinstance(change, CounterChange):
                    assert counters.get(change.name) == change.before
                    counters[change.name] = change.after
                    continue
                if change.before:
                    pieces[key(change.before.zone, change.before.piece)] -= 1
                if change.after:
                    pieces[key(change.after.zone, change.after.piece)] += 1
            if event.version % 10 == 1:
                shown = view(table, viewer)
                assert pieces == Counter(key(z, p) for z, held in shown.zones.items() for p in held)
                assert {k: v for k, v in counters.items() if v is not None} == shown.counters


def test_the_record_audits_clean(events: History) -> None:
    record = write_record(Game.begin(events[0]).id.hex, events)
    assert audit(read_record(record)).findings == []
