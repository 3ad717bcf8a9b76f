"""The Python client, against real servers."""

import asyncio
import doctest
import inspect
import re
import secrets
from concurrent.futures import Future, ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from civlog.domain import errors
from civlog.domain.engine.registry import installed_rulesets
from civlog.replay.audit.auditor import audit
from civlog.replay.audit.check_signatures import Evidence
from civlog.replay.formats.record import read_record
from civlog.service import sdk
from civlog.service.client.grpc_client import RemoteClient
from civlog.service.client.receipts import ReceiptFolder
from civlog.service.sdk import Referee, connect, connect_async, retry
from civlog.v1 import referee_pb2 as pb
from tests.support import OPERATOR, ROOT, RULESET, Server


@pytest.fixture
def referee(server):
    with connect(server.address) as connected:
        yield connected


def manual(server):
    return (
        (ROOT / "docs/guides/python.md")
        .read_text("utf-8")
        .replace("127.0.0.1:50051", server.address)
    )


def test_the_manuals_programs(server, capsys):
    bot, asynchronous = re.findall(r"```python\n(.*?)```", manual(server), re.DOTALL)
    assert len(bot.splitlines()) <= 20
    exec(bot, {})
    assert re.fullmatch(r"\S+ victory for seat [12]\n", capsys.readouterr().out)
    exec(asynchronous, {})
    assert capsys.readouterr().out.endswith("SeatResigned\nwinners: [1]\n")


def test_the_manuals_tour(server):
    tour = doctest.DocTestParser().get_doctest(manual(server), {}, "tour", None, 0)
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(tour)
    assert outcome.attempted
    assert not outcome.failed


@pytest.mark.parametrize("name", ["Referee", "Game", "Seat"])
def test_both_flavours_have_one_vocabulary(name):
    def words(kind):
        public = (word for word in dir(kind) if not word.startswith("_"))
        return {word: list(inspect.signature(getattr(kind, word)).parameters) for word in public}

    assert words(getattr(sdk, name)) == words(getattr(sdk, f"Async{name}"))


@pytest.mark.parametrize("rules", installed_rulesets(), ids=lambda rules: rules.id)
def test_a_signed_game_with_entropy_passes_its_audit_against_the_kept_receipts(referee, rules):
    players = rules.min_players
    bots = dict.fromkeys(range(2, players + 1), "random")
    game = referee.new_game(rules.id, players, wait=True, bots=bots)
    seat = game.seat(1)
    seat.sign_with(secrets.token_hex(32))
    for _ in range(4):
        turn = seat.wait()
        seat.act(turn.actions[0], turn)
    seat.resign()
    assert [bool(receipt.entropy) for receipt in seat.receipts] == [0, 1, 0, 0, 0, 0]
    assert ReceiptFolder().of(game.id) == seat.receipts
    assert seat.wait() is None
    evidence = Evidence(receipts=tuple(seat.receipts), finished=True)
    assert audit(read_record(game.record()), evidence).findings == []


def asked_and_other(game):
    asked = game.summary().prompts[0].seat
    return game.seat(asked), game.seat(3 - asked)


def test_refusals_are_exceptions(referee, server):
    game = referee.new_game(RULESET, 2)
    seat, other = asked_and_other(game)
    turn = seat.turn()
    assert other.turn() is None
    with pytest.raises(errors.NotYourTurn):
        other.act("pass")
    with pytest.raises(errors.Forbidden):
        other.view(viewer=seat.number)
    with pytest.raises(errors.IllegalAction, match="dance"):
        seat.play(lambda turn: "dance")
    seat.act(turn.actions[0], turn)
    with pytest.raises(errors.StalePrompt):
        seat.act(turn.actions[0], turn)
    for bad in (lambda: game.view(-1), referee.seat, lambda: seat.sign_with("key")):
        with pytest.raises(errors.InvalidInput):
            bad()

    async def missing():
        async with connect_async(server.address) as awaited:
            await awaited.game("f" * 32)

    with pytest.raises(errors.NotFound):
        asyncio.run(missing())


def test_a_signature_outlives_a_rivals_proposal(referee):
    seat, other = asked_and_other(referee.new_game(RULESET, 2))
    seat.sign_with(secrets.token_hex(32))
    turn = seat.turn()
    other.request("pause")
    assert seat.act(turn.actions[0], turn).action == turn.actions[0]


def test_a_bot_that_the_games_end_overtakes_reports_the_result(referee):
    seat, other = asked_and_other(referee.new_game(RULESET, 2))

    def choose(turn):
        other.resign()
        return turn.actions[0]

    assert seat.play(choose).winners == [seat.number]


class Tampering(RemoteClient):
    """A real connection, whose replies a test may spoil or lose."""

    def __init__(self, address, tamper):
        super().__init__(address)
        self.tamper = tamper

    def call(self, request, reply, token=None):
        answer = super().call(request, reply, token)
        self.tamper(answer)
        return answer


def test_a_command_whose_reply_is_lost_applies_once(server):
    lost = []

    def lose_the_first(reply):
        kind = type(reply).__name__
        if kind.startswith(("Create", "Claim", "Submit", "Renew")) and kind not in lost:
            lost.append(kind)
            raise errors.Unavailable("lost")

    with Referee(Tampering(server.address, lose_the_first)) as referee:
        name = secrets.token_hex()
        game = referee.new_game(RULESET, 2, name=name, wait=True, invite=[2])
        seat = referee.join(game.invitations[2])
        seat.act("ready")
        seat.request("pause")
        assert len(lost) == 4
        assert [g.version for g in referee.games() if g.name == name] == [3]
        referee.token = seat.token
        with pytest.raises(errors.Unavailable):
            referee.call(pb.RenewTokenRequest(), pb.RenewTokenResponse)


def test_a_false_receipt_is_refused(server):
    def spoil(reply):
        if isinstance(reply, pb.SubmitActionResponse):
            reply.receipt.action = "resign"

    with Referee(Tampering(server.address, spoil)) as referee:
        seat = referee.new_game(RULESET, 2, wait=True).seat(1)
        with pytest.raises(errors.BadSignature):
            seat.act("ready")
        assert seat.receipts == []


def test_calls_and_streams_outlive_a_killed_server(tmp_path):
    async def watch(address, game):
        async with connect_async(address) as referee:
            events = (await referee.game(game)).watch()
            seen = [await anext(events)]
            begun.set_result(None)
            return [event.version for event in seen + [event async for event in events]]

    begun, store = Future(), tmp_path / "games.db"
    with Server(store) as first, connect(first.address) as referee, ThreadPoolExecutor() as pool:
        game = referee.new_game(RULESET, 2, wait=True)
        events = game.seat(1).watch()
        assert next(events).version == 1
        awaited = pool.submit(asyncio.run, watch(first.address, game.id))
        begun.result(60)
        game.seat(1).act("ready")
        first.process.kill()
        first.process.wait()
        with connect(first.address, patience=0) as hasty, pytest.raises(errors.Unavailable):
            hasty.games()
        acted = pool.submit(game.seat(2).act, "ready")
        with Server(store, f"--port={first.address.rpartition(':')[2]}"):
            assert acted.result(60).version == 3
            game.seat(2).resign()
            assert list(events) == game.log(after=1, viewer=1)
            assert awaited.result(60) == [1, 2, 3, 4]


def test_a_stream_waits_out_a_rate_limit(tmp_path):
    async def watched(address, game):
        async with connect_async(address) as referee:
            return [event.version async for event in (await referee.game(game)).watch()]

    with Server(tmp_path / "games.db", "--rate=2") as server:
        with connect(server.address, OPERATOR) as unlimited:
            game = unlimited.new_game(RULESET, 2)
            game.seat(1, OPERATOR).resign()
        with connect(server.address, patience=0) as hasty, pytest.raises(errors.LimitReached):
            [hasty.games() for _ in range(1000)]
        with connect(server.address) as referee:
            assert [event.version for event in referee.game(game.id).watch()] == [1, 2]
        assert asyncio.run(watched(server.address, game.id)) == [1, 2]


def test_an_outage_uses_up_none_of_the_wait_for_a_rate_limit(monkeypatch):
    clock = SimpleNamespace(monotonic=iter([0, 30, 32, 34]).__next__)
    monkeypatch.setattr(retry, "time", clock)
    attempts = retry.Attempts(pb.GetGameRequest(), patience=60)
    for error in (errors.Unavailable, errors.LimitReached, errors.LimitReached):
        assert attempts.pause_after(error("not now")) > 0
    with pytest.raises(errors.LimitReached):
        attempts.pause_after(errors.LimitReached("not now"))


def test_a_new_authors_slips_are_explained(referee):
    game = referee.new_game("ffg2010", 2)
    seat, _ = asked_and_other(game)
    with pytest.raises(errors.InvalidInput, match="no seat 3"):
        game.seat(3).turn()
    with pytest.raises(errors.InvalidInput, match="not None"):
        seat.play(lambda turn: None)
    assert seat.passes(set="offers") == ["offers"]
    assert seat.passes(clear="offers") == []
