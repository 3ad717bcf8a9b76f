"""The stored form is the one that the manual specifies, and what was stored in it stays usable."""

import gzip
import json
import re

import msgspec
import pytest
import rfc8785
from hypothesis import given
from hypothesis import strategies as st

from civlog.domain.engine.randomness import KeyedLuck
from civlog.domain.engine.registry import installed_rulesets, load_ruleset
from civlog.domain.game.aggregate import Game
from civlog.domain.game.events import Event, Opening
from civlog.domain.game.hash_chain import Head, canonical, digest, nonce
from civlog.domain.visibility.audience import audience_of
from civlog.replay.audit.auditor import audit
from civlog.replay.bots.registry import seat_bots
from civlog.replay.formats.record import read_record
from civlog.service.client.bot_runner import play_through
from civlog.service.client.in_process import LocalClient
from civlog.v1 import referee_pb2 as pb
from tests.disputed import disputed
from tests.domain.engine.test_randomness import order
from tests.programs import verified
from tests.quiet import audited, exported
from tests.support import FIXTURES, ROOT, Seated

MANUAL = (ROOT / "docs/reference/format.md").read_text("utf-8")
VECTORS = json.loads(re.search(r"```json\n(.*?)```", MANUAL, re.DOTALL)[1])
STORE = json.loads((FIXTURES / "store.json").read_text())


def test_the_vectors_of_the_chain():
    seed = Opening(**VECTORS["seed"])
    event = msgspec.convert(VECTORS["event"], Event)
    assert digest(seed) == VECTORS["seal"]
    assert nonce(seed, VECTORS["game"], 7).hex() == VECTORS["nonce of version 7"]
    assert Head(VECTORS["game"], seed, VECTORS["previous"]).hash_of(event) == VECTORS["hash"]


def test_the_vectors_of_the_draws():
    luck = KeyedLuck(VECTORS["seed"]["text"])
    rolls = [luck.roll("dice", number, 6) for number in range(10)]
    assert rolls == VECTORS["rolls 0 to 9 of stream dice, six sides"]
    for shuffle in (0, 1):
        assert order(luck, "abcde", shuffle) == VECTORS[f"order of zone deck at shuffle {shuffle}"]


@given(
    st.recursive(
        st.none() | st.booleans() | st.integers(-(2**53) + 1, 2**53 - 1) | st.text(),
        lambda inner: (
            st.lists(inner) | st.dictionaries(st.text(st.characters(codec="ascii")), inner)
        ),
        max_leaves=12,
    )
)
def test_our_json_is_rfc_8785(value):
    assert canonical(value) == rfc8785.dumps(value)


@pytest.fixture
def old_store(tmp_path):
    path = tmp_path / "old.db"
    path.write_bytes(gzip.decompress((FIXTURES / "store.db.gz").read_bytes()))
    with LocalClient(path) as client:
        yield client


def assert_folds_alike(record, folder):
    theirs, table = verified(record, folder), Game.replayed(read_record(record).events).table
    pieces = {
        name: {"kind": p.kind, "face": p.face, "zone": table.where[name], "attrs": p.attrs}
        | ({"seen": audience_of(table.seen[name])} if name in table.seen else {})
        for name, p in table.pieces.items()
    }
    ours = {
        "pieces": pieces,
        "sight": {zone: audience_of(mask) for zone, mask in table.zone_sight.items()},
        "counters": table.counters,
        "private": {name: audience_of(mask) for name, mask in table.counter_sight.items()},
        "shuffles": table.shuffles,
        "rolls": table.rolls,
        "agenda": table.agenda,
        "prompts": {seat: (p.id, p.question) for seat, p in table.prompts.items()},
        "result": table.result,
    }
    assert theirs == json.loads(msgspec.json.encode(ours))


def test_a_verifier_written_from_the_manual_checks_and_folds_as_we_do(old_store, tmp_path):
    records = [path.read_bytes() for path in sorted(FIXTURES.glob("*.civlog.jsonl"))]
    records += [disputed(ruleset.id).record() for ruleset in installed_rulesets()]
    for record in [*records, exported(old_store, STORE["branch"])]:
        assert_folds_alike(record, tmp_path)


def test_the_finished_fixture_opens_and_its_chain_and_draws_hold():
    record = read_record((FIXTURES / "finished.civlog.jsonl").read_bytes())
    result = Game.replayed(record.events).table.result
    assert (result.victory, result.winners) == ("military", [2])
    assert [(f.version, f.kind) for f in audit(record).findings] == [(1, "unverified")]


def play_to_the_end(client, game, tokens, folder):
    rules, old = load_ruleset("ffg2010"), client.game(game)
    *_, last = play_through(client, old, tokens, seat_bots(rules, ["random"], 3, "on"))
    assert last.result.winners
    assert next(client.events(game, after=old.version)).kind == "RulesUpgraded"
    assert audited(client, game) == [(1, "unverified")]
    assert (old.revision, client.game(game).revision) == (1, rules.revision)
    assert_folds_alike(exported(client, game), folder)


def test_the_half_played_fixture_goes_on(local, tmp_path):
    record = (FIXTURES / "half-played.civlog.jsonl").read_bytes()
    request = pb.ImportGameRequest(record=record, claim_seats=[1, 2, 3])
    game = Seated(local, local.call(request, pb.ImportGameResponse))
    assert [(p.seat, p.question) for p in game.summary.prompts] == [(2, "research")]
    play_to_the_end(local, game.id, game.tokens, tmp_path)
    assert exported(local, game.id).splitlines()[1:198] == record.splitlines()[1:]


def test_the_store_fixture_goes_on_with_its_seats_and_keys(old_store, tmp_path):
    game, branch = old_store.games()
    assert (game.name, branch.name, branch.parent) == ("Half-played", "Other luck", STORE["game"])
    assert exported(old_store, game.game) == (FIXTURES / "half-played.civlog.jsonl").read_bytes()
    (last,) = old_store.events(game.game, after=196)
    retry = pb.SubmitActionRequest(
        game=game.game, seat=last.seat, action=last.action, idempotency_key="action-197"
    )
    tokens = {int(seat): token for seat, token in STORE["tokens"].items()}
    assert old_store.call(retry, pb.SubmitActionResponse, tokens[last.seat]).repeated
    play_to_the_end(old_store, game.game, tokens, tmp_path)
