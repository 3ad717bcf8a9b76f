"""Forgeries that keep to the rules of the game, and go round a check instead."""

import pytest
from msgspec.structs import replace

from civlog.domain.errors import BadSignature, IllegalAction
from civlog.domain.game.aggregate import Game
from civlog.domain.game.changes import Create, SetCounter
from civlog.domain.game.commands import GameSettings, act, create_branch, engine_for, record
from civlog.domain.game.events import DieRoll, Signed
from civlog.domain.game.signatures import public_key
from civlog.replay.audit.auditor import audit
from civlog.replay.audit.check_signatures import Evidence
from civlog.replay.audit.html_report import report
from civlog.replay.formats.record import read_record, write_record
from tests.disputed import REFEREE_KEY, STRANGER, disputed, request, signature
from tests.programs import verified
from tests.support import game_id, rehashed


@pytest.fixture
def game():
    """Seat 1 signs, and is asked."""
    events = disputed().events
    mine = next(e for e in events if e.version > 4 and e.seat == 1 and e.action)
    return Game.replayed(events[: mine.version - 1])


def written(events):
    return write_record(game_id(events), rehashed(events))


def proven(data):
    fault = audit(read_record(data)).proven_fault
    return fault and (fault.version, fault.kind)


def first_move(game):
    return " ".join(engine_for(game).legal(1)[0])


def test_a_branch_can_not_pass_for_its_parent_to_shed_its_keys_and_luck(game, tmp_path):
    for name, fault in [(game.id.hex, (game.version + 1, "chain")), ("e" * 32, None)]:
        branch = create_branch(game, True, GameSettings(game=name))
        act(branch, 1, first_move(branch), actor="player")
        data = written(game.pending + branch.pending)
        assert proven(data) == fault
        assert ("ancestor's id" in verified(data, tmp_path)) == bool(fault)
    assert any("is a branch of" in note for note in audit(read_record(data)).notes)


def test_the_audit_tells_of_the_arbiters_bot_in_a_seat_that_signs(game):
    request(game, None, "bot 1 random")
    engine = engine_for(game)
    move = record(game, 1, engine.act(1, engine.legal(1)[0]), "bot")
    (note,) = (n for n in audit(read_record(written(game.pending))).notes if "signs, but" in n)
    assert note.endswith(f"1 of its moves, the first at version {move.version}")


def test_a_signature_has_one_spelling(game):
    text = first_move(game)
    for respelt in (str.upper, lambda digits: f"{digits[:2]} {digits[2:]}"):
        with pytest.raises(BadSignature):
            act(game, 1, text, actor="player", signature=respelt(signature(game, 1, text)))


def test_both_verifiers_refuse_these(game, tmp_path):
    before, text, pause = game.pending, first_move(game), signature(game, 1, "pause")
    resigned = request(game.copy(), 1, "resign")
    move = act(game, 1, text, actor="player", signature=signature(game, 1, text))
    other = next(e for e in disputed().events if e.version > 4 and e.seat == 2 and e.action)
    reroll = replace(other, kind="SeatReady", entropy=f"{before[0].hash}-1")
    for history in [
        [*before, replace(move, actor="clock", signed=None)],
        [*before, replace(resigned, signed=Signed(pause, "pause"))],
        [*before, replace(move, draws=(DieRoll(10_000, "dice", 6, 6),))],
        [*before, replace(move, prompt="1.1")],
        [*disputed().events[: other.version - 1], reroll],
    ]:
        data = written(history)
        assert proven(data)[0] == len(history)
        assert verified(data, tmp_path).startswith(f"version {len(history)}: ")


def test_a_claimed_revision_excuses_no_breach_of_the_kernels_rules():
    first, *rest = disputed().events
    old = replace(first, origin=replace(first.origin, revision=999))
    ready = next(event for event in rest if event.action)
    ready = replace(ready, version=2, entropy="", signed=None)
    resign = replace(disputed().events[-1], version=3)
    for changed, kind in [
        (replace(ready, prompt="9.1"), "illegal action"),
        (replace(ready, changes=(SetCounter("players", "many"),)), "wrong effect"),
    ]:
        assert proven(written([old, changed, resign])) == (2, kind)


def test_a_takeback_past_a_new_piece_is_refused_and_is_no_crash(game):
    target = game.version
    request(game, None, "pause")
    made = (Create("ghost", "ghost", "ghost", "box", False, {}),)
    game.append(replace(game.pending[-1], version=game.version + 1, changes=made))
    with pytest.raises(IllegalAction, match="pieces were made"):
        request(game, None, f"takeback {target}")


def test_a_blank_ruling_does_not_crash_the_page(game):
    blank = replace(request(game.copy(), None, "pause"), ruling=" ", audience=())
    found = read_record(written([*game.pending, blank]))
    assert report("", audit(found), found).outcome == "FAILED"


def test_a_home_made_receipt_does_not_accuse_the_pinned_referee():
    case = disputed()
    false = replace(case.receipts[0], hash="0" * 64).signed(STRANGER, public_key(STRANGER))
    found = read_record(case.record())
    (finding,) = audit(found, Evidence((REFEREE_KEY,), (false,))).findings
    assert finding.kind == "signature"
    (finding,) = audit(found, Evidence((), (false,))).findings
    assert f"unpinned key {false.key}" in finding.detail


def test_a_takeback_in_a_branch_is_sound(game):
    branch = create_branch(game, False, GameSettings())
    act(branch, 1, first_move(branch), actor="player")
    whole = Game.replayed(game.pending + branch.pending)
    request(whole, None, f"takeback {game.version + 1}")
    assert whole.table.where == game.table.where
    assert proven(written(whole.pending)) is None
