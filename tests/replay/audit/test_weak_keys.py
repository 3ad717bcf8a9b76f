"""A key under which anyone can sign is refused wherever a key is taken, and proves nothing."""

import json
from pathlib import Path

import pytest

from civlog.domain.errors import BadSignature, BrokenRecord, IllegalAction
from civlog.domain.game.signatures import is_signed, public_key, sign
from civlog.replay.audit.auditor import audit
from civlog.replay.audit.check_signatures import Evidence
from civlog.replay.audit.receipts import Receipt, Seal, Succession, same_referee
from civlog.replay.formats.record import read_record, write_record
from civlog.service.client.receipts import checked_receipt
from civlog.service.persistence.side_streams import Sealed
from civlog.service.persistence.store import Store
from civlog.service.sdk import connect
from civlog.v1 import referee_pb2 as pb
from tests.cli.conftest import civlog  # noqa: F401
from tests.programs import run_verifier, verified
from tests.release import GAMES, contents, unpack
from tests.support import Seated

IDENTITY = "01" + "00" * 31
ANYTHING = IDENTITY + "00" * 32
"""Under the identity, R = identity and S = 0 is a signature of every statement."""
PRIVATE = "7a" * 32
FIELD = 2**255 - 19


def encoded(y, x_is_odd=False):
    return (y | x_is_odd << 255).to_bytes(32, "little").hex()


def plus_the_point_of_order_two(key):
    """(x, y) becomes (-x, -y)."""
    number = int.from_bytes(bytes.fromhex(key), "little")
    return encoded(FIELD - number % 2**255, not number >> 255)


WEAK = {
    "order 1": IDENTITY,
    "order 2": encoded(FIELD - 1),
    "order 4": encoded(0),
    "order 4, negated": encoded(0, True),
    "order 8": "26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05",
    "order 8, another": "c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a",
    "y beyond the field": encoded(FIELD + 1),
    "x is minus zero": encoded(1, True),
    "off the curve": encoded(2),
    "mixed order": plus_the_point_of_order_two(public_key(PRIVATE)),
}


def finished(seal=None):
    record = read_record(contents("ffg2010-finished.civlog.jsonl"))
    return write_record(record.header.game, record.events, seal)


@pytest.mark.parametrize("key", WEAK.values(), ids=WEAK)
def test_a_seat_cannot_register_one(local, key):
    game = Seated.new(local)
    request = pb.SubmitRulingRequest(game=game.id, seat=1, ruling=f"key {key}")
    with pytest.raises(IllegalAction, match="weak"):
        local.call(request, pb.SubmitRulingResponse, game.tokens[1])
    assert game.summary.version == 1


def test_nor_can_it_through_the_sdk(server):
    with connect(server.address) as referee, pytest.raises(IllegalAction, match="weak"):
        referee.new_game("golden-ages", 2).seat(1).request(f"key {IDENTITY}")


@pytest.mark.parametrize("key", WEAK.values(), ids=WEAK)
def test_one_cannot_be_pinned(civlog, tmp_path, key):  # noqa: F811
    Path("game.civlog.jsonl").write_bytes(record := finished(Seal(key, ANYTHING)))
    assert "weak" in civlog(f"audit game.civlog.jsonl --key {key}", code=1).stderr
    assert "weak" in verified(record, tmp_path, key)


def test_no_statement_is_signed_under_one():
    assert not is_signed(IDENTITY, ANYTHING, ("anything",))


def test_a_seal_by_one_fails_the_audit_and_the_import(local, tmp_path):
    record = finished(Seal(IDENTITY, ANYTHING))
    (finding,) = audit(read_record(record)).findings
    assert (finding.kind, "weak" in finding.detail) == ("signature", True)
    assert "signature" in verified(record, tmp_path)
    with pytest.raises(BrokenRecord, match="weak"):
        local.call(pb.ImportGameRequest(record=record), pb.ImportGameResponse)


def test_a_succession_through_one_joins_no_stranger_to_a_referee(tmp_path):
    referee, stranger = public_key(PRIVATE), public_key(theirs := "3c" * 32)
    links = (
        Succession(referee, IDENTITY, sign(PRIVATE, ("succession", referee, IDENTITY)), ANYTHING),
        Succession(IDENTITY, stranger, ANYTHING, sign(theirs, ("succession", IDENTITY, stranger))),
    )
    assert same_referee([referee], links) == {referee}
    header = read_record(finished()).header
    seal = Seal.on(theirs, header.game, header.events, header.hash)
    record = finished(Seal(seal.key, seal.signature, links))
    assert "a stranger's seal" in verified(record, tmp_path, referee)


def test_a_receipt_by_one_accuses_no_one():
    record = read_record(finished())
    forged = Receipt(record.header.game, 2, "00" * 32, 1, "1.1", "done", "", IDENTITY, ANYTHING)
    (finding,) = audit(record, Evidence(receipts=(forged,))).findings
    assert finding.kind == "signature"


def test_a_client_refuses_a_receipt_by_one(local):
    game = Seated.new(local)
    reply = game.submit(request := game.first_legal())
    reply.receipt.key, reply.receipt.signature = IDENTITY, ANYTHING
    with pytest.raises(BadSignature):
        checked_receipt(request, reply)


def test_a_stored_game_with_a_seats_weak_key_goes_on_and_its_audit_says_so(civlog, tmp_path):  # noqa: F811
    unpack("civlog.db")
    facts = GAMES["weak-key"]
    game = facts["game"]
    civlog(f"arbiter replace {game} 1")
    civlog(f"seat sign {game} 1 new.key")
    (verdict,) = civlog.json(f"audit {game}")
    weak, sound = (note for note in verdict["notes"] if "signs, with key" in note)
    assert verdict["ok"]
    assert "prove nothing" in weak
    assert "prove nothing" not in sound
    checked = run_verifier(contents("weak-key.civlog.jsonl"), tmp_path)
    assert (checked.returncode, "prove nothing" in checked.stderr) == (0, True)


def test_a_weak_seal_in_a_store_counts_as_none_and_the_audit_says_so(civlog):  # noqa: F811
    Path("game.civlog.jsonl").write_bytes(finished())
    game = civlog.json("import game.civlog.jsonl")["game"]
    with Store(Path("civlog.db")) as store:  # As an import by release 0.1.0 left it.
        store.save(Sealed(Sealed.id_for(game), 1, Seal(IDENTITY, ANYTHING)))
    (verdict,) = civlog.json(f"audit {game}")
    assert verdict["ok"]
    assert any("proves nothing" in note for note in verdict["notes"])
    assert "seal" not in json.loads(civlog(f"export {game} -o -").stdout.partition("\n")[0])
    civlog("store backup copy.db")
