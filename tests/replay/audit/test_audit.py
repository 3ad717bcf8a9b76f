import json
import random

import pytest
from msgspec import structs

from civlog.domain.game.aggregate import Game
from civlog.domain.game.changes import SetCounter
from civlog.domain.game.commands import (
    GameSettings,
    act,
    create_branch,
    create_from_position,
    rules_of,
)
from civlog.domain.game.events import CardDraw, DieRoll, Line
from civlog.domain.game.hash_chain import salted
from civlog.domain.table import Prompt, Result
from civlog.replay.audit.auditor import audit
from civlog.replay.bots.registry import seat_bots
from civlog.replay.bots.selfplay import play_out
from civlog.replay.formats.record import read_record, write_record
from tests.quiet import quiet
from tests.support import game_id, history, rehashed


@pytest.fixture(scope="module")
def events():
    return list(history(bots="random", until=120))


@pytest.fixture
def lines(events):
    """Line n is version n, since line 0 is the header."""
    return write_record(game_id(events), events).splitlines()


def findings(lines):
    return [(f.version, f.kind) for f in audit(read_record(b"\n".join(lines))).findings]


def forged(events, version, **fields):
    events = list(events)
    events[version - 1] = structs.replace(events[version - 1], **fields)
    return write_record(game_id(events), rehashed(events)).splitlines()


def test_an_honest_game_passes(lines):
    assert findings(lines) == []


def test_a_dropped_line_fails_at_its_version(lines):
    for version in range(1, len(lines)):
        assert findings(lines[:version] + lines[version + 1 :]) == [(version, "chain")]


def test_reordered_lines_fail_at_the_first(lines):
    for version in range(1, len(lines) - 1, 3):
        swapped = [*lines[:version], lines[version + 1], lines[version], *lines[version + 2 :]]
        assert findings(swapped) == [(version, "chain")]


def test_any_changed_character_fails_at_its_version(lines):
    generator = random.Random(0)
    for version in [*range(1, len(lines)), *[1] * 20]:
        line = bytearray(lines[version])
        at = generator.randrange(len(line))
        line[at] = ord("7") if line[at] != ord("7") else ord("8")
        changed = [*lines[:version], bytes(line), *lines[version + 1 :]]
        assert findings(changed) == [(version, "chain")], line[max(0, at - 30) : at + 30]


def test_a_line_doubled_or_added_fails(lines):
    assert findings([*lines[:8], lines[7], *lines[8:]]) == [(8, "chain")]
    assert findings([*lines, b"{}"]) == [(121, "chain")]


@pytest.mark.parametrize(
    ("field", "value", "version"),
    [("events", 100, 101), ("game", "0" * 32, 120), ("hash", "", 120)],
)
def test_the_header_must_agree(lines, field, value, version):
    header = json.dumps(json.loads(lines[0]) | {field: value}).encode()
    assert findings([header, *lines[1:]]) == [(version, "chain")]


def test_a_forger_who_rehashes_is_caught_by_the_rules(events):
    honest = events[49]
    gift = (*honest.changes, SetCounter("trade/1", 27))
    assert findings(forged(events, 50, changes=gift)) == [(50, "wrong effect")]
    assert findings(forged(events, 50, story=(Line("All is well"),))) == [(50, "wrong effect")]
    assert findings(forged(events, 50, kind="NothingHappened")) == [(50, "wrong effect")]
    assert findings(forged(events, 50, action="capital a1")) == [(50, "illegal action")]
    assert findings(forged(events, 2, seat=3 - events[1].seat)) == [(2, "illegal action")]
    assert findings(forged(events, 1, changes=events[0].changes[:-1]))[0] == (1, "wrong effect")


def test_a_stacked_deck_a_loaded_die_and_a_hidden_draw_are_caught(events):
    event = next(e for e in quiet()[1:] if e.draws and isinstance(e.draws[0], CardDraw))
    stacked = (structs.replace(event.draws[0], piece="another"), *event.draws[1:])
    assert findings(forged(quiet(), event.version, draws=stacked)) == [(event.version, "draw")]
    assert findings(forged(quiet(), event.version, draws=())) == [(event.version, "draw")]
    loaded = tuple(
        structs.replace(draw, value=draw.value % draw.sides + 1)
        if isinstance(draw, DieRoll)
        else draw
        for draw in events[0].draws
    )
    assert findings(forged(events, 1, draws=loaded)) == [(1, "draw")]


def test_the_seed_cannot_be_swapped_in_mid_game(events):
    assert findings(forged(events, 30, opened={"seed": salted("luckier")})) == [(30, "chain")]


def test_another_revision_neither_condemns_nor_excuses(events):
    old = structs.replace(events[0], origin=structs.replace(events[0].origin, revision=0))
    assert findings(forged([old, *events[1:]], 1)) == []
    gift = (*events[49].changes, SetCounter("gift", 1))
    assert findings(forged([old, *events[1:]], 50, changes=gift)) == [(50, "unverified")]


def test_a_name_may_be_left_out_but_not_changed(events):
    named = forged(events, 1, opened=events[0].opened | {"name": salted("Final")})
    first = json.loads(named[1])
    first["opened"]["name"]["text"] = "Friendly"
    assert findings([named[0], json.dumps(first).encode(), *named[2:]]) == [(1, "chain")]
    del first["opened"]["name"]
    assert findings([named[0], json.dumps(first).encode(), *named[2:]]) == []


def test_an_event_seals_a_promise_exactly_when_its_action_ends_with_one():
    game = Game.replayed(quiet(until="deal"))
    offer = act(game, 1, "offer 2 promise Peace", actor="player")
    done, events = act(game, 3, "done", actor="player"), game.pending
    record = write_record(game.id.hex, events)
    assert findings(record.splitlines()) == []
    assert findings(record.replace(b"Peace", b"War").splitlines()) == [(offer.version, "chain")]
    assert findings(forged(events, offer.version, opened={})) == [(offer.version, "chain")]
    assert findings(forged(events, done.version, opened=offer.opened)) == [(done.version, "chain")]


@pytest.mark.parametrize("fresh", [False, True])
def test_a_branch_audits_from_its_own_record(events, fresh):
    branch = create_branch(Game.replayed(events[:40]), fresh, GameSettings())
    play_out(branch, seat_bots(rules_of(branch), ["random"], 2, "x"), until=200)
    whole = [*events[:40], *branch.pending]
    assert findings(write_record(branch.id.hex, whole).splitlines()) == []
    assert findings(forged(whole, 41, changes=(SetCounter("trade/1", 27),))) == [(41, "chain")]


@pytest.mark.parametrize(
    ("once", "twice"),
    [
        (b'{"action":', b'{"action":"capital a1","action":'),
        (b'{"action":', b'{"\\u0061ction":"capital a1","action":'),
        (b'"template":', b'"template":"All is well","template":'),
    ],
)
def test_a_key_given_twice_fails(lines, once, twice):
    assert findings([*lines[:2], lines[2].replace(once, twice), *lines[3:]]) == [(2, "chain")]


def test_only_a_branch_with_the_same_luck_has_a_nonce_key_and_it_must_be_opened(events):
    same, fresh = (
        [*events[:40], *create_branch(Game.replayed(events[:40]), luck, GameSettings()).pending]
        for luck in (False, True)
    )
    key = {"nonce": salted("key")}
    assert findings(forged(events, 30, opened=key)) == [(30, "chain")]
    assert findings(forged(fresh, 41, opened=fresh[40].opened | key)) == [(41, "chain")]
    left_out = [*same[:40], structs.replace(same[40], opened={})]
    assert findings(write_record(game_id(same), left_out).splitlines()) == [(41, "chain")]
    assert findings(forged(same, 41, opened={})) == [], "a branch that never had one stays valid"


@pytest.mark.parametrize(
    ("fields", "sound"),
    [
        ({}, True),
        ({"result": Result("military", (1, 2))}, False),
        ({"prompts": {}}, False),
        ({"prompts": {5: Prompt("1.5", "research")}}, False),
        ({"agenda": {}}, False),
        ({"agenda": {0: (("no-such-step",),)}}, False),
        ({"counters": {}}, False),
    ],
)
def test_a_given_position_must_be_one_that_can_be_played(events, fields, sound):
    game = Game.replayed(events[:40])
    root = create_from_position(game.origin, structs.replace(game.table, **fields), GameSettings())
    lines = write_record(root.id.hex, root.pending).splitlines()
    assert findings(lines) == ([] if sound else [(1, "wrong effect")])
