"""What a stranger may create is bounded by address, and a game under way always goes on."""

import itertools
import time
import uuid
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from civlog.domain.errors import BadToken, Forbidden, InvalidInput, LimitReached, VersionOutOfRange
from civlog.service.server.limits import token_buckets
from civlog.service.server.limits.addresses import Proxies, is_loopback, read_network
from civlog.service.server.limits.quotas import Quotas
from civlog.service.server.limits.request_charges import amounts_of
from civlog.service.wire.errors import error_of
from civlog.service.wire.methods import method_for
from civlog.v1 import analysis_pb2 as apb
from civlog.v1 import referee_pb2 as pb
from civlog.v1 import tournament_pb2 as tp
from tests.support import OPERATOR, RULESET, Server, bearer

_NAMES = (f"198.51.100.{n}" for n in itertools.count(1))
"""Only ever names in a header. Nothing is sent there."""


def game(**fields):
    return pb.CreateGameRequest(ruleset=RULESET, players=2, **{"claim_all": True, **fields})


def tournament(people=0, bots=0, **terms):
    entrants = [tp.NewEntrant(name=f"P{n}") for n in range(people)]
    entrants += [tp.NewEntrant(name=f"B{n}", bot="heuristic") for n in range(bots)]
    terms = tp.TournamentTerms(name="Cup", ruleset=RULESET, **terms)
    return tp.CreateTournamentRequest(terms=terms, entrants=entrants)


def caller(server, address=None):
    """Behind the server's proxy, at an address of its own."""
    forwarded = [("x-forwarded-for", address or next(_NAMES))]

    def call(request, token=""):
        method = method_for(request)
        kind = server.channel.unary_stream if method.streams else server.channel.unary_unary
        send = kind(method.path, type(request).SerializeToString, method.response.FromString)
        try:
            reply = send(request, 60, forwarded + bearer(token))
            return list(reply)[-1] if method.streams else reply
        except grpc.RpcError as failure:
            raise error_of(failure, server.address) from None

    return call


def accepted(call, requests):
    def attempt(request):
        try:
            return bool(call(request))
        except LimitReached:
            return False

    with ThreadPoolExecutor(16) as threads:
        return sum(threads.map(attempt, requests))


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    """A day's quotas are 6 games, 1 of bots, 1 tournament, 2 players, 100 changes and 40 kB."""
    store = tmp_path_factory.mktemp("quotas") / "games.db"
    with Server(store, "--proxy=127.0.0.1", "--quota=0.002") as server:
        yield server


def test_by_default_a_stranger_founds_fifty_tournaments_and_the_owner_any_number(tmp_path):
    with Server(tmp_path / "games.db") as server:
        assert accepted(caller(server), [tournament()] * 60) == 50
        for _ in range(60):
            server.client.call(tournament(), tp.CreateTournamentResponse, "")


def test_neither_a_burst_nor_a_new_token_gains_a_game_and_play_goes_on(small):
    call, first = caller(small), game(claim_all=False, claim_seats=[1], idempotency_key="k" * 16)
    for _ in range(10):
        with pytest.raises(InvalidInput):
            call(game(options={"nonsense": "1"}))
    made = call(first)
    assert accepted(call, [game()] * 30) == 5
    player, at = call(pb.RegisterPlayerRequest(name="Nile")).token, made.game.game
    said = "quota of games and branches, which is 6 a day; try again in 4 h"
    for request in (
        game(),
        pb.BranchGameRequest(game=at),
        apb.WhatIfRequest(game=at, save_line=True),
    ):
        with pytest.raises(LimitReached, match=said):
            call(request, player)
    assert call(first).seats == made.seats, "a retry gets its reply"
    assert call(game(), OPERATOR).game.version == caller(small)(game()).game.version == 1

    guest = call(pb.ClaimSeatRequest(invitation=made.seats[1].invitation))
    seat = made.game.prompts[0].seat
    token = {1: made.seats[0].token, 2: guest.token}[seat]
    action = call(pb.ListActionsRequest(game=at), token).choices[0].actions[0]
    assert call(pb.SubmitActionRequest(game=at, seat=seat, action=action), token).version == 2
    assert call(pb.SubmitRulingRequest(game=at, seat=seat, ruling="resign"), token).game.result


def test_bots_games_have_a_quota_by_every_route(small):
    call, bots = caller(small), {1: "heuristic", 2: "heuristic"}
    made = call(game(on_timeout="move", clock="1h"))
    plain, cup = call(game(bots={2: "heuristic"})), call(tournament(bots=2))
    for request, token in (
        (game(bots=bots), ""),
        (pb.BranchGameRequest(game=made.game.game, bots=bots), ""),
        (
            pb.SubmitRulingRequest(game=plain.game.game, seat=1, ruling=" Bot random"),
            plain.seats[0].token,
        ),
        (tp.PairRoundRequest(tournament=cup.tournament.tournament), cup.organiser_token),
    ):
        with pytest.raises(LimitReached, match="games that bots can play alone"):
            call(request, token)


def test_a_rounds_tables_count_as_games(small):
    call = caller(small)
    cup = call(tournament(people=8))
    pairing = tp.PairRoundRequest(tournament=cup.tournament.tournament)
    assert len(call(pairing, cup.organiser_token).round.tables) == 4
    assert accepted(call, [game()] * 5) == 2
    swap = tp.SwapEntrantsRequest(tournament=pairing.tournament, first="P0", second="P1")
    with pytest.raises(LimitReached, match="games and branches"):
        call(swap, cup.organiser_token)


def test_text_and_small_changes_have_quotas(small):
    call = caller(small)
    made = call(game(with_arbiter=True))
    at, token = made.game.game, made.seats[0].token
    for n in range(19):
        call(pb.AddNoteRequest(game=at, text=f"{n:02}" * 1000), token)
    for request in (pb.AddNoteRequest(game=at, text="x" * 2000), game(scenario="#" * 2000)):
        with pytest.raises(LimitReached, match="bytes of scenarios"):
            call(request, token)
    with pytest.raises(VersionOutOfRange):
        call(pb.GetStateRequest(game=at, viewer="1", version=9), made.arbiter_token)
    for _ in range(100 - 19 - 1):
        token = call(pb.RenewTokenRequest(), token).token
    for request, whose in (
        (pb.RenewTokenRequest(), token),
        (pb.SetPassesRequest(game=at, seat=1), token),
        (pb.GetStateRequest(game=at, viewer="1"), made.arbiter_token),
    ):
        with pytest.raises(LimitReached, match="small changes"):
            call(request, whose)
    assert call(pb.GetStateRequest(game=at, viewer="1"), token).version == 1


@pytest.mark.both_databases
def test_what_bots_play_counts_against_the_games_maker(location):
    with Server(location, "--proxy=127.0.0.1", "--quota=0.00003") as server:
        call = caller(server)
        call(game(bots={1: "heuristic", 2: "heuristic"}))
        # A day's quota is 30 events. The refusal names the quota that lifts last.
        deadline, refusal = time.monotonic() + 60, ""
        while "events in the games that it made" not in refusal:
            assert time.monotonic() < deadline, refusal
            time.sleep(0.2)
            with pytest.raises(LimitReached) as caught:
                call(game())
            refusal = str(caught.value)


def test_many_addresses_meet_the_quota_of_all_which_spares_an_event(tmp_path):
    with Server(tmp_path / "games.db", "--proxy=127.0.0.1", "--quota=0.0005") as server:
        organiser = caller(server)
        cup = organiser(tournament(people=2))
        assert sum(accepted(caller(server), [game()] * 2) for _ in range(12)) == 20
        with pytest.raises(LimitReached, match="all callers have used their quota of games"):
            organiser(game())
        pairing = tp.PairRoundRequest(tournament=cup.tournament.tournament)
        assert organiser(pairing, cup.organiser_token).round.tables[0].game


def test_a_quota_lifts_when_its_message_says(monkeypatch):
    clock, quotas, request = [0.0], Quotas(None), tournament()
    monkeypatch.setattr(token_buckets.time, "monotonic", lambda: clock[0])

    def found():
        with quotas.paying(request, "", "a stranger", +amounts_of(request, "")):
            pass

    for _ in range(50):
        found()
    for minutes, said in ((0, "29 min"), (28, "4[89] s")):  # A day over 50 is 28.8 minutes.
        clock[0] = 60 * minutes
        with pytest.raises(LimitReached, match=f"try again in {said}"):
            found()
    clock[0] = 60 * 29
    found()


def test_a_caller_is_whom_a_named_proxy_says_and_never_loopback():
    peer = Proxies([read_network("127.0.0.1"), read_network("10.0.0.0/8")]).peer
    assert peer("ipv4:127.0.0.1:5", "192.0.2.9, 192.0.2.1, 10.1.1.1") == "192.0.2.1"
    assert peer("192.0.2.1", "192.0.2.9") == peer("ipv6:%5B::ffff:192.0.2.1%5D:5") == "192.0.2.1"
    assert peer("2001:db8::1") == peer("2001:db8::2") != peer("2001:db8:0:1::1")
    for forwarded in ("", "::1", "127.0.0.1", "localhost"):
        assert not is_loopback(peer("127.0.0.1", forwarded))
    assert not is_loopback(Proxies(is_public=True).peer("127.0.0.1"))
    assert is_loopback(Proxies().peer("ipv6:%5B::1%5D:5"))


@pytest.mark.parametrize("creators", ["players", "operator"])
def test_a_closed_server_still_seats_its_guests(tmp_path, creators):
    with Server(tmp_path / "games.db", f"--creators={creators}") as server:
        call = caller(server)
        made, cup = call(game(claim_all=False), OPERATOR), call(tournament(people=2), OPERATOR)
        member, at = call(pb.RegisterPlayerRequest(name="Nile"), OPERATOR).token, made.game.game
        line = apb.WhatIfRequest(game=at, save_line=True)
        creations = game(), tournament(), pb.BranchGameRequest(game=at)
        for request in (*creations, line, pb.RegisterPlayerRequest(name="Po")):
            with pytest.raises(Forbidden, match="on this server"):
                call(request)
        with pytest.raises((BadToken, Forbidden)):
            call(game(), f"player_{uuid.uuid4().hex}_{uuid.uuid4().hex}")
        for request in creations:
            if creators == "players":
                call(request, member)
            else:
                with pytest.raises(Forbidden, match="the operator's token"):
                    call(request, member)

        seat = call(pb.ClaimSeatRequest(invitation=made.seats[0].invitation)).token
        with pytest.raises(Forbidden):
            call(game(), seat)
        assert call(pb.SubmitRulingRequest(game=at, seat=1, ruling="resign"), seat).game.result
        assert call(tp.JoinTournamentRequest(invitation=cup.entrants[0].invitation)).token
        pairing = tp.PairRoundRequest(tournament=cup.tournament.tournament)
        assert call(pairing, cup.organiser_token).round.tables[0].game
