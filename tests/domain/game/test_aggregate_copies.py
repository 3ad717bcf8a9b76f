"""What is assumed of `eventsourcing`'s private attributes."""

from uuid import uuid4

from civlog.domain.game.aggregate import Game
from civlog.domain.game.aggregate_copies import blank, shallow_copy
from tests.support import history


def test_a_copy_has_its_own_pending_events_and_may_have_its_own_stream():
    first, second, *_ = history(until=3)
    game, stream = Game.begin(first), uuid4()
    twin = shallow_copy(game, stream)
    twin.append(second)
    assert [(e.originator_id, e.originator_version) for e in twin.collect_events()] == [(stream, 2)]
    assert (game.version, len(game.collect_events())) == (1, 1)


def test_a_blank_aggregate_stands_at_its_version_with_nothing_pending():
    stream, created = uuid4(), Game.begin(history(until=3)[0]).created_on
    game = blank(Game, stream, 7, created)
    assert (game.id, game.version, game.created_on) == (stream, 7, created)
    assert not game.collect_events()
