"""The API as a client's author meets it: a real server, and the generated stub."""

import uuid
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
from google.protobuf import descriptor_pool, message_factory
from google.rpc import error_details_pb2
from grpc import StatusCode
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)
from grpc_status import rpc_status

from civlog.domain.errors import InvalidInput
from civlog.domain.game.aggregate import Game
from civlog.domain.game.commands import rules_of
from civlog.replay.bots.registry import seat_bots
from civlog.replay.formats.record import read_record
from civlog.service.application.routes import ROUTES, Cost
from civlog.service.client.bot_runner import play_through
from civlog.service.client.grpc_client import RemoteClient
from civlog.service.client.in_process import LocalClient
from civlog.service.wire.methods import METHODS, method_for
from civlog.v1 import referee_pb2 as pb
from tests.quiet import quiet, seated
from tests.support import OPERATOR, RULESET, Seated, bearer, history


@pytest.fixture
def game(server):
    return Seated.new(server.client, seed="1")


def refusal(server, request, token=""):
    call = getattr(server.stub, method_for(request).name)
    with pytest.raises(grpc.RpcError) as caught:
        # A stream fails only once it is read.
        next(call(request, metadata=bearer(token)))
    info = error_details_pb2.ErrorInfo()
    rpc_status.from_call(caught.value).details[0].Unpack(info)
    return caught.value.code(), info.reason, caught.value.details()


def test_every_rpc_is_served():
    streams = {name: route.cost in (Cost.WATCH, Cost.JOB) for name, route in ROUTES.items()}
    assert streams == {name: method.streams for name, method in METHODS.items()}


def test_health(server):
    check = health_pb2_grpc.HealthStub(server.channel).Check
    for service in ("", "civlog.v1.RefereeService"):
        status = check(health_pb2.HealthCheckRequest(service=service)).status
        assert status == health_pb2.HealthCheckResponse.SERVING


def test_a_client_that_knows_only_reflection_can_call(server):
    pool = descriptor_pool.DescriptorPool(ProtoReflectionDescriptorDatabase(server.channel))
    method = pool.FindServiceByName("civlog.v1.RefereeService").FindMethodByName("DescribeRuleset")
    request, reply = map(message_factory.GetMessageClass, (method.input_type, method.output_type))
    call = server.channel.unary_unary("/civlog.v1.RefereeService/DescribeRuleset")
    described = reply.FromString(call(request(ruleset=RULESET).SerializeToString()))
    assert (described.ruleset.min_players, described.ruleset.max_players) == (2, 4)
    assert "research TECH" in [verb.usage for verb in described.verbs]
    assert '"space-flight"' in described.components_json


def test_a_whole_game_over_grpc_is_the_game_played_in_memory(server, game):
    expected = history()
    bots = seat_bots(rules_of(Game.begin(expected[0])), ["heuristic"], 2, "1")
    watching = server.stub.WatchEvents(pb.WatchEventsRequest(game=game.id), timeout=300)
    assert next(watching).event.version == 1
    for _ in play_through(server.client, game.summary, game.tokens, bots):
        pass
    assert [reply.event.version for reply in watching] == list(range(2, len(expected) + 1))
    # Now that it is over, anyone may have its record.
    stored = read_record(server.stub.ExportGame(pb.ExportGameRequest(game=game.id)).record).events
    assert [(e.action, e.changes) for e in stored] == [(e.action, e.changes) for e in expected]
    assert server.stub.AuditGame(pb.AuditGameRequest(game=game.id)).ok
    late = pb.SubmitActionRequest(game=game.id, seat=1, action="done")
    assert refusal(server, late, game.tokens[1])[:2] == (
        StatusCode.FAILED_PRECONDITION,
        "GAME_OVER",
    )


def test_each_mistake_gets_its_status_and_stores_nothing(server, game):
    legal = game.first_legal()
    seat, idle, other = legal.seat, 3 - legal.seat, Seated.new(server.client)
    own = game.tokens[seat]

    def submit(**fields):
        return pb.SubmitActionRequest(
            **{"game": game.id, "seat": seat, "action": legal.action} | fields
        )

    def state(**fields):
        return pb.GetStateRequest(game=game.id, **fields)

    def create(**fields):
        return pb.CreateGameRequest(**{"ruleset": RULESET, "players": 2} | fields)

    games = len(list(server.client.games()))
    for request, token, code, reason, words in [
        (submit(action="capital a1"), own, "FAILED_PRECONDITION", "ILLEGAL_ACTION", "middle"),
        (submit(seat=idle), game.tokens[idle], "FAILED_PRECONDITION", "NOT_YOUR_TURN", "waiting"),
        (submit(), game.tokens[idle], "PERMISSION_DENIED", "FORBIDDEN", f"seat {idle}'s"),
        (submit(), other.tokens[seat], "PERMISSION_DENIED", "FORBIDDEN", "another game"),
        (submit(), own[:-1] + "x", "UNAUTHENTICATED", "BAD_TOKEN", "token"),
        (submit(), own[:-32] + "0" * 32, "UNAUTHENTICATED", "BAD_TOKEN", "token"),
        (submit(), "", "UNAUTHENTICATED", "BAD_TOKEN", "needs a token"),
        (submit(seat=3), own, "INVALID_ARGUMENT", "INVALID_INPUT", "seats 1 to 2"),
        (submit(action=""), own, "INVALID_ARGUMENT", "INVALID_INPUT", "empty"),
        (submit(action="x" * 10**6), own, "INVALID_ARGUMENT", "INVALID_INPUT", "at most"),
        (submit(prompt="0.1"), own, "ABORTED", "STALE_PROMPT", f"1.{seat}"),
        (submit(idempotency_key="a b"), own, "INVALID_ARGUMENT", "INVALID_INPUT", "key"),
        (submit(game="f" * 32), own, "NOT_FOUND", "NOT_FOUND", "no game"),
        (submit(game="%"), own, "NOT_FOUND", "NOT_FOUND", "no game"),
        (state(version=2), "", "OUT_OF_RANGE", "VERSION_OUT_OF_RANGE", "1 to 1"),
        (state(version=0), "", "OUT_OF_RANGE", "VERSION_OUT_OF_RANGE", "1 to 1"),
        (state(viewer="all"), own, "PERMISSION_DENIED", "FORBIDDEN", "operator"),
        (state(viewer=str(idle)), own, "PERMISSION_DENIED", "FORBIDDEN", f"seat {idle}'s"),
        (state(viewer="me"), own, "INVALID_ARGUMENT", "INVALID_INPUT", "spectator"),
        (pb.ListActionsRequest(game=game.id, seat=seat), "", "PERMISSION_DENIED", "FORBIDDEN", ""),
        (
            pb.WatchEventsRequest(game=game.id, after=5),
            "",
            "OUT_OF_RANGE",
            "VERSION_OUT_OF_RANGE",
            "",
        ),
        (pb.WatchEventsRequest(game=game.id, viewer="1"), "", "PERMISSION_DENIED", "FORBIDDEN", ""),
        (pb.ExportGameRequest(game=game.id), own, "PERMISSION_DENIED", "FORBIDDEN", "secrets"),
        (pb.AuditGameRequest(game=game.id), own, "PERMISSION_DENIED", "FORBIDDEN", "secrets"),
        (pb.ImportGameRequest(record=b"x"), own, "PERMISSION_DENIED", "FORBIDDEN", "operator"),
        (
            pb.ImportGameRequest(record=b"x"),
            OPERATOR,
            "INVALID_ARGUMENT",
            "BROKEN_RECORD",
            "header",
        ),
        (pb.ListGamesRequest(page_token="x"), "", "INVALID_ARGUMENT", "INVALID_INPUT", "page"),
        (create(ruleset="chess"), "", "NOT_FOUND", "NOT_FOUND", RULESET),
        (create(players=5), "", "INVALID_ARGUMENT", "INVALID_INPUT", "2 to 4"),
        (create(options={"x": ""}), "", "INVALID_ARGUMENT", "INVALID_INPUT", "max_turns"),
        (create(claim_seats=[3]), "", "INVALID_ARGUMENT", "INVALID_INPUT", "no seat 3"),
        (create(name="\x1b[2J"), "", "INVALID_ARGUMENT", "INVALID_INPUT", "control"),
        (create(idempotency_key="1"), "", "INVALID_ARGUMENT", "INVALID_INPUT", "16 to 64"),
    ]:
        got = refusal(server, request, token)
        assert got[:2] == (StatusCode[code], reason), got
        assert words in got[2]
    assert (game.summary.version, len(list(server.client.games()))) == (1, games)
    assert game.submit(legal).version == 2


def test_bytes_that_are_no_request_are_refused(server):
    with pytest.raises(grpc.RpcError) as caught:
        server.channel.unary_unary("/civlog.v1.RefereeService/GetGame")(b"\xff\xff")
    assert caught.value.code() == StatusCode.INVALID_ARGUMENT


def test_a_retried_action_applies_once_even_after_the_game_moved_on(server, game):
    request = game.first_legal(idempotency_key="one")
    first = game.submit(request)
    game.submit(game.first_legal())
    request.action = request.action.upper()
    again = game.submit(request)
    assert (again.version, again.hash, again.event) == (2, first.hash, first.event)
    assert (first.repeated, again.repeated, game.summary.version) == (False, True, 3)
    request.action = "done"
    assert refusal(server, request, game.tokens[request.seat])[0] == StatusCode.ALREADY_EXISTS


def test_a_key_reused_for_another_prompt_is_a_conflict(server, game):
    request = game.first_legal(idempotency_key="one", prompt=game.choices()[0].prompt.id)
    request.prompt, answered = game.submit(request).event.prompts[0].id, request.prompt
    got = refusal(server, request, game.tokens[request.seat])
    assert got[:2] == (StatusCode.ALREADY_EXISTS, "CONFLICT")
    request.prompt = answered
    assert game.submit(request).repeated


def test_a_port_out_of_range_is_refused_and_not_wrapped_round(server):
    host, _, port = server.address.rpartition(":")
    for wrong in (int(port) + 2**16, int(port) - 2**16):
        with pytest.raises(InvalidInput, match="1 to 65535"):
            RemoteClient(f"{host}:{wrong}")


def test_racing_retries_apply_once(game):
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(game.submit, [game.first_legal(idempotency_key="race")] * 8))
    assert {reply.version for reply in replies} == {2}
    assert sum(not reply.repeated for reply in replies) == 1


def test_seats_that_answer_at_the_same_instant_do_not_conflict(server):
    game = seated(server.client, quiet(4, until="research"))
    version = game.summary.version

    def research(choice):
        action = next(action for action in choice.actions if action.startswith("research"))
        return game.act(choice.prompt.seat, action, prompt=choice.prompt.id)

    with ThreadPoolExecutor(4) as pool:
        replies = pool.map(research, game.choices())
        assert sorted(reply.version for reply in replies) == [version + n for n in (1, 2, 3, 4)]
    told = list(server.client.events(game.id, "spectator", version))
    assert {(event.kind, event.action) for event in told} == {("SecretActionTaken", "")}
    assert sum("learns" in line.text for event in told[:3] for line in event.story) == 0
    assert any("learns" in line.text for line in told[3].story)


def test_a_creator_gets_invitations_that_work_once(server):
    made = server.stub.CreateGame(pb.CreateGameRequest(ruleset=RULESET, players=2, claim_seats=[1]))
    own, other = made.seats
    assert (own.WhichOneof("access"), other.WhichOneof("access")) == ("token", "invitation")
    looking = pb.GetStateRequest(game=made.game.game)
    assert refusal(server, looking, other.invitation)[0] == StatusCode.UNAUTHENTICATED

    claim = pb.ClaimSeatRequest(invitation=other.invitation, idempotency_key=str(uuid.uuid4()))
    token = server.stub.ClaimSeat(claim).token
    assert server.stub.GetState(looking, metadata=bearer(token)).viewer == "2"
    assert server.stub.ClaimSeat(claim).token == token
    second = pb.ClaimSeatRequest(invitation=other.invitation)
    assert refusal(server, second)[0] == StatusCode.ALREADY_EXISTS
    assert refusal(server, pb.ClaimSeatRequest(invitation=token))[0] == StatusCode.UNAUTHENTICATED
    stored = b"".join(path.read_bytes() for path in server.store.parent.iterdir())
    for secret in (own.token, token, other.invitation, claim.idempotency_key, OPERATOR):
        assert secret.encode() not in stored


def test_a_retried_creation_or_branch_gives_the_same_game_and_tokens(server, game):
    for request in (
        pb.CreateGameRequest(ruleset=RULESET, players=2, claim_seats=[2]),
        pb.BranchGameRequest(game=game.id, claim_seats=[2]),
    ):
        request.idempotency_key = str(uuid.uuid4())
        call = getattr(server.stub, method_for(request).name)
        assert call(request) == call(request)
        request.name = "another"
        assert refusal(server, request)[0] == StatusCode.ALREADY_EXISTS


def test_a_stream_resumes_with_nothing_missed_and_sees_other_processes(server, game):
    for _ in range(3):
        game.submit(game.first_legal())
    request = pb.WatchEventsRequest(game=game.id, after=2)
    stream = server.stub.WatchEvents(request, metadata=bearer(game.tokens[1]), timeout=60)
    seen = [next(stream).event, next(stream).event]
    with LocalClient(server.store) as beside:
        beside.call(game.first_legal(), pb.SubmitActionResponse)
    seen.append(next(stream).event)
    game.submit(game.first_legal())
    seen.append(next(stream).event)
    stream.cancel()
    assert seen == list(server.client.events(game.id, "1", after=2))
    assert [event.version for event in seen] == [3, 4, 5, 6]


def test_lists_come_in_pages(local):
    ids = [Seated.new(local).id for _ in range(5)]
    request, pages = pb.ListGamesRequest(page_size=2), []
    while not pages or request.page_token:
        page = local.call(request, pb.ListGamesResponse)
        pages.append([game.game for game in page.games])
        request.page_token = page.next_page_token
    assert pages == [ids[:2], ids[2:4], ids[4:]]
