"""Forms and promises, through a real server."""

import pytest
from msgspec import structs

from civlog.domain.errors import Conflict, InvalidInput
from civlog.domain.game.aggregate import Game
from civlog.domain.game.commands import engine_for
from civlog.replay.formats.record import read_record, write_record
from civlog.service.client.bot_runner import play_through
from civlog.service.wire.from_proto import menu_of
from civlog.v1 import referee_pb2 as pb
from tests.programs import verified
from tests.quiet import QuietBot, audited, dealing, exported, quiet, seated
from tests.support import bearer

TEXT = 'No attack, "Zoë": HONEST_1'
OFFER = f'offer 2 get 2 trade promise "{TEXT}"'


@pytest.fixture
def game(server):
    return dealing(server.client)


def test_a_client_gets_the_menu_that_the_rules_made(game):
    engine = engine_for(Game.replayed(quiet(until="deal")))
    for choice in game.choices():
        ours, theirs = engine.legal(choice.prompt.seat), menu_of(choice)
        assert len(theirs.forms) == 2
        assert list(theirs) == list(ours)
        # As text, since the order of a basket's limits counts.
        assert repr(theirs.forms) == repr(ours.forms)
        assert [form.usage for form in choice.forms] == [form.usage for form in ours.forms]


def test_a_bot_fills_a_form_through_the_api(server, game):
    class Beggar:
        def choose(self, view, actions):
            return actions.forms[0].fill(get={"trade": 2})

    played = play_through(server.client, game.summary, game.tokens, {1: Beggar()})
    assert next(played).action == "offer 2 get 2 trade"


def test_a_promise_reaches_the_two_seats_alone_on_every_route(server, game):
    done = game.act(1, f"OFFER 2 get trade, trade Promise: {TEXT}")
    assert (done.event.action, done.event.promise) == (OFFER, TEXT)
    for seat in (1, 2, 3, 0):
        token, where = game.tokens.get(seat, ""), {"game": game.id, "after": done.version - 1}
        page = server.client.call(pb.ReadEventsRequest(**where), pb.ReadEventsResponse, token)
        stream = server.stub.WatchEvents(pb.WatchEventsRequest(**where), metadata=bearer(token))
        for event in (page.events[0], next(stream).event):
            assert event.action == (OFFER if seat in (1, 2) else "")
            assert (b"HONEST" in event.SerializeToString()) == (seat in (1, 2))
        stream.cancel()
    sampled = server.client.call(pb.BranchGameRequest(game=game.id), pb.BranchGameResponse, "")
    assert b"HONEST" not in exported(server.client, sampled.game.game)


@pytest.mark.parametrize("text", ["", '""', "x" * 201, "\x1b[2J"])
def test_a_bad_promise_is_refused(game, text):
    version = game.summary.version
    with pytest.raises(InvalidInput, match="promise"):
        game.act(1, f"offer 2 promise {text}")
    assert game.summary.version == version


def test_a_retry_must_make_the_same_promise(game):
    first = game.act(1, OFFER, idempotency_key="k")
    again = game.act(1, f"offer 2 GET trade trade promise {TEXT}", idempotency_key="k")
    assert (again.repeated, again.event) == (True, first.event)
    for other in (OFFER.replace("HONEST", "honest"), "offer 2 get 2 trade", "offer 2 get 99 trade"):
        with pytest.raises(Conflict):
            game.act(1, other, idempotency_key="k")


@pytest.mark.parametrize("left_out", [False, True])
def test_a_record_may_leave_a_promise_out_and_still_audits_and_is_followed(
    game, local, left_out, tmp_path
):
    version = game.act(1, OFFER).version
    game.act(2, "accept offer-1")
    events = read_record(exported(game.client, game.id)).events
    if left_out:
        events[version - 1] = structs.replace(events[version - 1], opened={})
    record = write_record(game.id, events)
    assert (b"HONEST" in record) != left_out
    assert verified(record, tmp_path)["pieces"]
    seated(local, events)
    request = pb.BranchGameRequest(game=game.id, version=version - 1, follow=True)
    made = local.call(request, pb.BranchGameResponse)
    assert (made.followed, made.stopped_at) == (2, 0)
    followed, _ = local.events(made.game.game, after=version)
    assert followed.action == ("offer 2 get 2 trade promise" if left_out else OFFER)
    assert audited(local, game.id) == audited(local, made.game.game) == []


def test_a_finished_games_promises_are_open_to_all(server, game):
    version = game.act(1, OFFER).version
    bots = dict.fromkeys(game.tokens, QuietBot())
    list(play_through(server.client, game.summary, game.tokens, bots))
    request = pb.ReadEventsRequest(game=game.id, after=version - 1)
    assert server.stub.ReadEvents(request).events[0].promise == TEXT
