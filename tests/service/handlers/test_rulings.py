"""Players, arbiters, clocks, bots and spectators, through the API."""

import time
import uuid

import grpc
import pytest

from civlog.domain.errors import (
    BadSignature,
    BadToken,
    Conflict,
    Forbidden,
    InvalidInput,
    NotFound,
    NotYourTurn,
    VersionOutOfRange,
)
from civlog.domain.game.signatures import public_key
from civlog.replay.audit.auditor import audit
from civlog.replay.audit.check_signatures import Evidence
from civlog.replay.formats.record import read_record
from civlog.service.auth import caller
from civlog.service.client.in_process import LocalClient
from civlog.service.client.receipts import add_proof, checked_receipt
from civlog.service.wire.methods import method_for
from civlog.v1 import referee_pb2 as pb
from tests.disputed import SIGNER
from tests.quiet import audited, exported
from tests.support import Seated, Server, bearer

pytestmark = pytest.mark.both_databases

PUBLIC = ""
FIXED = {"first_player": "1"}


def ask(client, request, token=None):
    return client.call(request, method_for(request).response, token)


def ruling(game, seat, text, token=None, **fields):
    request = pb.SubmitRulingRequest(game=game.id, seat=seat, ruling=text, **fields)
    return ask(game.client, request, token or game.tokens.get(seat))


def with_arbiter(client, **fields):
    request = pb.CreateGameRequest(
        ruleset="ffg2010", players=2, claim_all=True, with_arbiter=True, options=FIXED, **fields
    )
    made = ask(client, request)
    return Seated(client, made), made.arbiter_token


def notes(game):
    return [(note.kind, note.author, note.text) for note in game.client.notes(game.id)]


def ready(game, seat):
    request = pb.SubmitActionRequest(game=game.id, seat=seat, action="ready")
    add_proof(request, game.summary)
    return checked_receipt(request, game.submit(request))


def test_the_set_up_waits_for_the_seats_and_their_entropy_is_in_the_record(local):
    game = Seated.new(local, wait_for_seats=True)
    assert not local.state(game.id).table.zones
    with pytest.raises(InvalidInput, match="hash of version 1"):
        game.act(1, "ready", entropy="lucky")
    with pytest.raises(InvalidInput, match="not set up"):
        ask(local, pb.BranchGameRequest(game=game.id))
    receipts = ready(game, 2), ready(game, 1)
    assert local.state(game.id).picture.boards
    record = read_record(exported(local, game.id))
    assert [e.entropy for e in record.events[1:]] == [r.entropy for r in receipts]
    assert all(r.entropy.startswith(record.events[0].hash) for r in receipts)
    assert audit(record, Evidence(receipts=receipts)).ok


def test_a_bad_option_is_refused_before_anyone_waits(local):
    with pytest.raises(InvalidInput, match="nations"):
        Seated.new(local, wait_for_seats=True, options={"nations": "atlantis"})


def test_a_chosen_seed_gives_the_same_set_up_with_or_without_the_wait(local):
    waited, plain = Seated.new(local, seed="7", wait_for_seats=True), Seated.new(local, seed="7")
    ready(waited, 1)
    ready(waited, 2)
    assert local.state(waited.id).table == local.state(plain.id).table


def test_a_seal_and_receipts_hold_under_any_of_the_referees_keys(local):
    game = Seated.new(local)
    first = game.first_legal()
    receipts = [checked_receipt(first, game.submit(first))]
    with pytest.raises(Forbidden):
        ask(local, pb.RotateKeyRequest(), game.tokens[1])
    ask(local, pb.RotateKeyRequest())
    resignation = pb.SubmitRulingRequest(game=game.id, seat=1, ruling="resign")
    receipts.append(checked_receipt(resignation, ask(local, resignation)))
    keys = [each.key for each in ask(local, pb.RotateKeyRequest()).keys]
    assert [receipt.key for receipt in receipts] == keys[:2]
    record = read_record(exported(local, game.id, PUBLIC))
    for key in keys:
        assert audit(record, Evidence((key,), tuple(receipts))).ok
    assert not audit(record, Evidence((public_key(SIGNER),))).ok


def test_an_imported_game_keeps_its_own_referees_seal(local, tmp_path):
    game = Seated.new(local)
    ruling(game, 1, "resign")
    with LocalClient(tmp_path / "other.db") as other:
        ask(other, pb.ImportGameRequest(record=exported(local, game.id), seal=True))
        assert exported(other, game.id) == exported(local, game.id)


def test_not_even_the_operator_moves_for_a_seat_that_signs(local):
    game = Seated.new(local, options=FIXED)
    ruling(game, 1, f"key {public_key(SIGNER)}")
    request = pb.SubmitActionRequest(game=game.id, seat=1, action="Capital  B2")
    for unsigned in (request, pb.SubmitRulingRequest(game=game.id, seat=1, ruling="resign")):
        with pytest.raises(BadSignature):
            ask(local, unsigned)
    with pytest.raises(InvalidInput, match="signs"):
        ask(local, pb.SetPassesRequest(game=game.id, seat=1, set=["deals"]))
    add_proof(request, game.summary, SIGNER)
    assert game.submit(request).event.action == "capital b2"
    assert audited(local, game.id) == []


def test_a_players_token_acts_in_each_game_and_lists_those_that_wait(local):
    player = ask(local, pb.RegisterPlayerRequest(name=" Nile  Delta "), PUBLIC)
    request = pb.CreateGameRequest(ruleset="ffg2010", players=2, options=FIXED)
    first, second, _ = (ask(local, request) for _ in range(3))
    ask(local, pb.ClaimSeatRequest(invitation=first.seats[0].invitation), player.token)
    ask(local, pb.ClaimSeatRequest(invitation=second.seats[1].invitation), player.token)
    with pytest.raises(Conflict, match="holds seat 1 already"):
        ask(local, pb.ClaimSeatRequest(invitation=first.seats[1].invitation), player.token)

    def listed(**fields):
        return [g.game for g in ask(local, pb.ListGamesRequest(**fields), player.token).games]

    assert listed(mine=True) == [first.game.game, second.game.game]
    assert listed(my_turn=True) == [first.game.game]
    move = pb.SubmitActionRequest(game=first.game.game, seat=1, action="capital b2")
    ask(local, move, player.token)
    move.game = second.game.game
    with pytest.raises(Forbidden):
        ask(local, move, player.token)
    ask(local, pb.SubmitRulingRequest(game=second.game.game, seat=1, ruling="pause"))
    assert listed(my_turn=True) == [first.game.game, second.game.game]
    holders = ask(local, pb.GetGameRequest(game=second.game.game), PUBLIC).holders
    assert [(h.taken, h.name) for h in holders] == [(False, ""), (True, "Nile Delta")]
    local.dispatcher.store.rebuild_projections()
    assert listed(mine=True) == [first.game.game, second.game.game]


def test_a_renewed_token_is_dead(local):
    game, arbiter = with_arbiter(local)
    player = ask(local, pb.RegisterPlayerRequest(name="Nile")).token
    for old in (game.tokens[2], arbiter, player):
        was, new = ask(local, pb.WhoAmIRequest(), old), ask(local, pb.RenewTokenRequest(), old)
        assert ask(local, pb.WhoAmIRequest(), new.token) == was
        with pytest.raises(BadToken):
            ask(local, pb.WhoAmIRequest(), old)


def test_a_replaced_player_loses_token_key_and_stream(server):
    game, arbiter = with_arbiter(server.client)
    ruling(game, 1, f"key {public_key(SIGNER)}")
    watch = pb.WatchEventsRequest(game=game.id, after=2)
    stream = server.stub.WatchEvents(watch, metadata=bearer(game.tokens[1]), timeout=60)
    stream.initial_metadata()
    key = str(uuid.uuid4())
    invitation = ruling(game, 0, "replace 1", arbiter, idempotency_key=key).invitation
    assert ruling(game, 0, "replace 1", arbiter, idempotency_key=key).invitation == invitation
    with pytest.raises(grpc.RpcError) as caught:
        next(stream)
    assert caught.value.code() == grpc.StatusCode.UNAUTHENTICATED
    with pytest.raises(BadToken):
        game.act(1, "capital b2")
    game.tokens[1] = ask(game.client, pb.ClaimSeatRequest(invitation=invitation), PUBLIC).token
    assert game.act(1, "capital b2").version == 4


def test_only_its_own_arbiter_rules_on_a_game_and_none_plays(local):
    (game, arbiter), (_, other) = with_arbiter(local), with_arbiter(local)
    for token in (game.tokens[1], other):
        with pytest.raises(Forbidden):
            ruling(game, 0, "forfeit 2", token)
    for request in (
        game.first_legal(),
        pb.SubmitRulingRequest(game=game.id, seat=1, ruling="resign"),
    ):
        with pytest.raises(Forbidden, match="arbiter's"):
            ask(local, request, arbiter)
    done = ruling(game, 0, "Adjudicate 2 2", arbiter, reason="Closing time")
    assert (done.event.actor, done.event.reason) == ("arbiter", "Closing time")
    assert list(done.game.result.ranks) == [1, 1]


@pytest.mark.parametrize(
    "look",
    [
        lambda game: pb.GetStateRequest(game=game, viewer="all"),
        lambda game: pb.ReadEventsRequest(game=game, viewer="2"),
        lambda game: pb.ListActionsRequest(game=game, seat=1),
        lambda game: pb.ExportGameRequest(game=game),
        lambda game: pb.AuditGameRequest(game=game),
        lambda game: pb.DiffGamesRequest(
            before=pb.Moment(game=game), after=pb.Moment(game=game), viewer="all"
        ),
    ],
)
def test_an_arbiters_look_is_logged_for_all_to_see(local, look):
    game, arbiter = with_arbiter(local)
    assert ask(local, pb.GetStateRequest(game=game.id), arbiter).viewer == "spectator"
    assert notes(game) == []
    ask(local, look(game.id), arbiter)
    (note,) = ask(local, pb.ListNotesRequest(game=game.id), PUBLIC).notes
    assert (note.kind, note.author, note.version) == ("look", "arbiter", 1)


def test_comments_are_for_the_table_until_the_game_is_over(local):
    game, player = Seated.new(local), ask(local, pb.RegisterPlayerRequest(name="Nile"))
    comment = pb.AddNoteRequest(game=game.id, version=1, text="A <b>bold</b>\nstart")
    for _ in range(2):
        ask(local, comment, game.tokens[2])
    with pytest.raises(Forbidden):
        ask(local, comment, player.token)
    with pytest.raises(InvalidInput, match="control"):
        ask(local, pb.AddNoteRequest(game=game.id, text="\x1b[2J"))
    ruling(game, 1, "resign")
    ask(local, comment, player.token)
    authors = ["seat 2", f"player Nile ({player.player[:8]})"]
    assert notes(game) == [("comment", author, "A <b>bold</b> start") for author in authors]


def test_spectators_lag_by_the_delay_on_every_route(local, monkeypatch):
    game = Seated.new(local, delay_seconds=600, options=FIXED)
    game.act(1, "capital b2")
    ask(local, pb.AddNoteRequest(game=game.id, text="Good"), game.tokens[2])

    def seen():
        return {
            ask(local, pb.GetGameRequest(game=game.id), PUBLIC).game.version,
            ask(local, pb.ListGamesRequest(), PUBLIC).games[0].version,
            ask(local, pb.GetTreeRequest(game=game.id), PUBLIC).games[0].version,
            ask(local, pb.GetStateRequest(game=game.id), PUBLIC).version,
            ask(local, pb.ListActionsRequest(game=game.id), PUBLIC).version,
            len(ask(local, pb.ReadEventsRequest(game=game.id), PUBLIC).events),
            len(ask(local, pb.ListNotesRequest(game=game.id), PUBLIC).notes) + 1,
        }

    assert seen() == {1}
    for request in (pb.GetStateRequest, pb.BranchGameRequest):
        with pytest.raises(VersionOutOfRange):
            ask(local, request(game=game.id, version=2), PUBLIC)
    assert ask(local, pb.GetStateRequest(game=game.id), game.tokens[2]).version == 2
    later = time.time() + 601
    monkeypatch.setattr(caller.time, "time", lambda: later)
    assert seen() == {2}


def test_a_private_game_and_its_branches_stay_private(local):
    game = Seated.new(local, private=True)
    ruling(game, 1, "resign")
    branch = ask(local, pb.BranchGameRequest(game=game.id, version=1), game.tokens[1]).game.game
    assert not ask(local, pb.ListGamesRequest(), PUBLIC).games
    for hidden in (game.id, branch):
        with pytest.raises(NotFound):
            ask(local, pb.GetGameRequest(game=hidden), PUBLIC)


def test_a_bot_plays_on_for_a_seat_that_resigned_which_is_placed_last(local):
    game = Seated.new(local, 3, seed="1", options={"max_turns": "2"}, bots={2: "random"})
    ruling(game, 1, "resign")
    with pytest.raises(NotYourTurn):
        game.act(1, "done", by_bot=True)
    ruling(game, 3, "bot heuristic")
    assert game.summary.result.ranks[0] == 3
    assert audited(local, game.id) == []


def test_an_unknown_bot_is_refused_and_none_stops_a_clock(local):
    with pytest.raises(InvalidInput, match="no bot 'clever'"):
        Seated.new(local, bots={2: "clever"})
    with pytest.raises(Forbidden, match="only the arbiter"):
        ruling(Seated.new(local, clock="1h"), 1, "bot random")


def last_event(server, game):
    *_, last = server.stub.WatchEvents(pb.WatchEventsRequest(game=game), timeout=120)
    return last.event


def test_a_server_plays_its_bots_to_the_end(server):
    game = Seated.new(server.client, options={"max_turns": "1"}, bots={1: "random", 2: "heuristic"})
    assert last_event(server, game.id).result.winners


def test_a_clock_survives_a_restart(local, location):
    lost = Seated.new(local, clock="1s", options=FIXED)
    moved = Seated.new(local, clock="1s", on_timeout="move", options=FIXED | {"max_turns": "1"})
    with Server(location) as server:
        ending = last_event(server, lost.id)
        assert (ending.kind, ending.actor, ending.result.victory) == (
            "SeatTimedOut",
            "clock",
            "time",
        )
        assert list(ending.result.winners) == [2]
        assert last_event(server, moved.id).actor == "clock"
    assert audited(local, lost.id) == audited(local, moved.id) == []


def test_an_arbiters_branch_does_not_get_round_the_delay(local):
    game, arbiter = with_arbiter(local, delay_seconds=600)
    game.act(1, "capital b2")
    branch = ask(local, pb.BranchGameRequest(game=game.id), arbiter).game.game
    with pytest.raises(NotFound):
        ask(local, pb.GetStateRequest(game=branch), PUBLIC)


def test_a_client_refuses_a_receipt_for_another_move_than_it_is_shown(local):
    game = Seated.new(local, options=FIXED)
    request = pb.SubmitActionRequest(game=game.id, seat=1, action="capital b2")
    reply = game.submit(request)
    reply.event.action = "capital c2"
    with pytest.raises(BadSignature):
        checked_receipt(request, reply)
