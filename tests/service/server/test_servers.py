"""Several servers on one store, each with its own memory of the games."""

import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from civlog.domain.errors import BadToken, CivlogError
from civlog.v1 import referee_pb2 as pb
from tests.quiet import audited, dealing, quiet
from tests.support import OPERATOR, Seated, Server, bearer


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def pair(request, tmp_path_factory):
    if request.param == "postgres":
        store = request.getfixturevalue("postgres").new_database()
    else:
        store = tmp_path_factory.mktemp("shared") / "games.db"
    # Started together, so that both find the store empty.
    with ThreadPoolExecutor(2) as starters:
        one, other = starters.map(Server, [store, store])
    with one, other:
        yield one, other


def through(server, game):
    game.client = server.client
    return game


def test_either_server_takes_any_action_and_a_watcher_on_one_sees_them_all(pair):
    first, *rest = quiet(turns=2)
    game = Seated.new(pair[0].client, 3, seed="1", options=first.origin.options)
    stream = pair[0].stub.WatchEvents(pb.WatchEventsRequest(game=game.id), 120, bearer(OPERATOR))
    for event in rest:
        # In runs, so that each server's memory is now fresh and now stale.
        server = pair[event.version // 3 % 2]
        assert through(server, game).act(event.seat, event.action).version == event.version
    assert [reply.event.action for reply in stream] == ["", *(event.action for event in rest)]
    assert audited(pair[1].client, game.id) == []


def test_one_command_sent_to_both_servers_at_once_applies_once(pair):
    game = Seated.new(pair[0].client, seed="1")
    for version in range(2, 12):
        request = game.first_legal(idempotency_key=str(uuid.uuid4()))
        token = game.tokens[request.seat]
        with ThreadPoolExecutor(4) as senders:
            sent = [
                senders.submit(server.client.call, request, pb.SubmitActionResponse, token)
                for server in pair * 2
            ]
        replies = [future.result() for future in sent]
        assert {(reply.version, reply.hash) for reply in replies} == {(version, replies[0].hash)}
        assert sum(not reply.repeated for reply in replies) == 1


def test_a_retry_is_no_new_action_even_where_it_would_be_legal_again(pair):
    game = dealing(pair[0].client)
    offer = game.act(1, "offer 2 get trade", idempotency_key="the-offer")
    game.act(2, "decline offer-1")
    again = game.act(1, "offer 2 get trade", idempotency_key="the-offer")
    assert (again.repeated, again.version) == (True, offer.version)


def test_a_server_heeds_what_another_changed_beside_the_game(pair):
    one, other = pair
    game = dealing(one.client)
    other.client.call(
        pb.SetPassesRequest(game=game.id, seat=2, set=["offers"]), pb.SetPassesResponse
    )
    offer = game.act(1, "offer 2 get trade")
    assert offer.game.version == offer.version + 1

    game = dealing(one.client)
    key = other.client.call(pb.RotateKeyRequest(), pb.RotateKeyResponse).keys[-1].key
    assert game.act(1, "done").receipt.key == key
    other.client.call(pb.RenewTokenRequest(), pb.RenewTokenResponse, game.tokens[2])
    with pytest.raises(BadToken):
        game.act(2, "done")


def test_a_conflict_in_a_batch_fails_no_other_game(pair):
    one, other = pair
    games = [dealing(one.client) for _ in range(6)]
    through(other, games[3]).act(1, "done")

    def finish(game):
        try:
            return through(one, game).act(1, "done").repeated
        except CivlogError as refusal:
            return refusal.reason

    with ThreadPoolExecutor(6) as senders:
        assert list(senders.map(finish, games)) == [*[False] * 3, "NOT_YOUR_TURN", False, False]


def test_bots_and_clocks_fire_once(pair):
    bots = Seated.new(pair[0].client, options={"max_turns": "2"}, bots={1: "random", 2: "random"})
    timed = Seated.new(pair[0].client, clock="1s")
    for game in (bots, timed):
        stream = pair[1].stub.WatchEvents(pb.WatchEventsRequest(game=game.id), timeout=120)
        events = [reply.event for reply in stream]
        assert [event.version for event in events] == [*range(1, game.summary.version + 1)]
        assert audited(pair[0].client, game.id) == []
    # A busy machine may hold both servers up.
    told = [event.kind for event in events if event.kind != "DowntimeReturned"]
    assert told == ["GameCreated", "SeatTimedOut"]
