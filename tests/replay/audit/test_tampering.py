"""Seeded forgeries of every installed game, each caught at the version where it begins.

The editor changes bytes. The forger also recomputes the hashes. The operator seals the result too.
"""

import random

import pytest
from msgspec import structs

from civlog.domain.actions import write_action
from civlog.domain.engine.registry import installed_rulesets
from civlog.domain.game.aggregate import Game
from civlog.domain.game.changes import SetCounter
from civlog.domain.game.commands import engine_for
from civlog.domain.game.events import CardDraw
from civlog.domain.game.signatures import public_key
from civlog.replay.audit.auditor import audit
from civlog.replay.audit.check_signatures import Evidence
from civlog.replay.audit.receipts import Seal, Succession
from civlog.replay.formats.record import read_record, write_record
from tests.disputed import REFEREE, REFEREE_KEY, STRANGER, disputed, play, request
from tests.programs import verified
from tests.support import rehashed

RULESETS = [ruleset.id for ruleset in installed_rulesets()]
PINNED = Evidence(keys=(REFEREE_KEY,))
EACH = 26
"""Of each kind in each game."""


def with_event(case, event, **fields):
    events = list(case.events)
    events[event.version - 1] = structs.replace(event, **fields)
    return rehashed(events)


def actions(case, seat=None):
    return [e for e in case.events if e.action not in ("", "ready") and seat in (None, e.seat)]


def a_changed_byte(case, generator):
    lines = case.record().splitlines()
    version = generator.randrange(1, len(lines))
    line = bytearray(lines[version])
    at = generator.randrange(len(line))
    line[at] = ord("7") if line[at] != ord("7") else ord("8")
    return b"\n".join([*lines[:version], line, *lines[version + 1 :]]), version, "chain"


def a_lost_or_moved_line(case, generator):
    lines = case.record().splitlines()
    version = generator.randrange(1, len(lines) - 1)
    line = lines.pop(version)
    if generator.random() < 0.5:
        lines.insert(generator.randrange(version + 1, len(lines) + 1), line)
    return b"\n".join(lines), version, "chain"


def a_loaded_draw(case, generator):
    event = generator.choice([e for e in case.events if e.draws])
    draws = list(event.draws)
    at = generator.choice([n for n, d in enumerate(draws) if getattr(d, "sides", 2) > 1])
    draw = draws[at]
    if generator.random() < 0.2:
        draws[at] = structs.replace(draw, source="given")
    elif isinstance(draw, CardDraw):
        draws[at] = structs.replace(draw, piece=f"{draw.piece}+")
    else:
        draws[at] = structs.replace(draw, value=draw.value % draw.sides + 1)
    return case.record(with_event(case, event, draws=tuple(draws))), event.version, "draw"


def an_illegal_move(case, generator):
    event = generator.choice(actions(case, seat=2))
    events = with_event(case, event, action=f"{event.action} twice")
    return case.record(events), event.version, "illegal action"


def an_extra_coin(case, generator):
    event = generator.choice(case.events[1:])
    gift = SetCounter("coins/2", 1000 + generator.randrange(9))
    events = with_event(case, event, changes=(*event.changes, gift))
    return case.record(events), event.version, "wrong effect"


def a_false_revision(case, generator):
    """It changes version 1, which the seats' entropy and signatures quote."""
    first, event = case.events[0], generator.choice(actions(case))
    origin = structs.replace(first.origin, revision=generator.randrange(100, 200))
    events = with_event(case, event, changes=(*event.changes, SetCounter("coins/2", 9)))
    events = rehashed([structs.replace(first, origin=origin), *events[1:]])
    quoting = next(e for e in events if e.entropy)
    return case.record(events), quoting.version, "illegal action"


def a_move_for_the_seat_that_signs(case, generator):
    event, other = generator.sample(actions(case, seat=1), 2)
    fields = generator.choice(
        [{"signed": None}, {"signed": other.signed}, {"signed": None, "actor": "bot"}]
    )
    return case.record(with_event(case, event, **fields)), event.version, "signature"


def a_resignation_for_the_seat_that_signs(case, generator):
    version = generator.randrange(3, len(case.events))
    last = structs.replace(case.events[-1], version=version)
    game = Game.replayed(case.events[: version - 1])
    honest = request(game, 1, "resign")
    forged = rehashed([*game.pending[:-1], structs.replace(honest, signed=None, time=last.time)])
    return case.record(forged), version, "signature"


def a_cut_off_ending(case, generator):
    """The operator stops the game early, and seals a result of its own choosing."""
    game = Game.replayed(case.events[: generator.randrange(5, len(case.events) - 2)])
    ending = request(game, None, "adjudicate 2 1").version
    receipt = next(r for r in case.receipts if r.version >= ending)
    return case.record(game.pending), min(receipt.version, ending + 1), "receipt"


def a_rewritten_history(case, generator):
    """Another legal game from some version on, with even seat 1's key in the forger's hands."""
    version = generator.randrange(55, len(case.events) - 2)
    game = Game.replayed(case.events[: version - 1])
    receipt = next(r for r in case.receipts if r.version >= version)
    while game.version < receipt.version and game.table.prompts:
        play(game, generator)
    if game.table.prompts:
        request(game, 2, "resign")
    return case.record(game.pending), min(receipt.version, game.version + 1), "receipt"


def a_strangers_seal_or_none(case, generator):
    record = case.record(sealed_by=generator.choice([None, f"{generator.getrandbits(256):064x}"]))
    return record, len(case.events), "signature"


def a_record_cut_short(case, generator):
    kept = generator.randrange(1, len(case.events))
    return (
        case.record(case.events[:kept], generator.choice([None, REFEREE])),
        kept + 1,
        "unfinished",
    )


def the_forgers_own_seal_on_a_legal_change(case, generator):
    events = with_event(case, case.events[-1], command=f"{generator.getrandbits(32)}")
    seal = Seal.on(REFEREE, case.game, len(events), case.events[-1].hash)
    return write_record(case.game, events, seal), len(events), "signature"


FORGERIES = [
    a_changed_byte,
    a_lost_or_moved_line,
    a_loaded_draw,
    an_illegal_move,
    an_extra_coin,
    a_false_revision,
    a_move_for_the_seat_that_signs,
    a_resignation_for_the_seat_that_signs,
    a_cut_off_ending,
    a_rewritten_history,
    a_strangers_seal_or_none,
    a_record_cut_short,
    the_forgers_own_seal_on_a_legal_change,
]


def findings(record, evidence=PINNED):
    return [(f.version, f.kind) for f in audit(read_record(record), evidence).findings]


def test_there_are_a_thousand_forgeries():
    assert len(FORGERIES) * len(RULESETS) * EACH >= 1000


@pytest.mark.parametrize("ruleset", RULESETS)
def test_an_honest_game_raises_no_alarm(ruleset):
    case = disputed(ruleset)
    assert findings(case.record(), Evidence((REFEREE_KEY,), case.receipts, True)) == []


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("forgery", FORGERIES, ids=lambda forgery: forgery.__name__)
def test_a_forgery_is_caught_at_its_version(ruleset, forgery):
    case = disputed(ruleset)
    for seed in range(EACH):
        record, version, kind = forgery(case, random.Random(seed))
        receipts = case.receipts if kind == "receipt" else ()
        assert findings(record, Evidence((REFEREE_KEY,), receipts)) == [(version, kind)], seed


def test_a_finding_names_the_seat_and_the_rule():
    case = disputed()
    event = next(e for e in case.events if e.seat == 2 and e.action.startswith("capital"))
    record = read_record(case.record(with_event(case, event, action="capital a1")))
    (finding,) = audit(record).findings
    assert (finding.version, finding.seat) == (event.version, 2)
    assert "middle square of the home tile" in finding.detail


def test_a_signed_move_cannot_be_swapped_for_another_legal_one():
    case = disputed()
    event = next(e for e in case.events if e.seat == 1 and e.action.startswith("capital"))
    engine = engine_for(Game.replayed(case.events[: event.version - 1]))
    other = next(a for a in engine.legal(1) if write_action(a) != event.action)
    outcome = structs.asdict(engine.act(1, other))
    assert findings(case.record(with_event(case, event, **outcome))) == [
        (event.version, "signature")
    ]
    signed = structs.replace(event.signed, text=event.action)
    disguised = with_event(case, event, **outcome, signed=signed)
    assert findings(case.record(disguised)) == [(event.version, "wrong effect")]


def test_the_audit_says_what_it_could_not_check():
    case = disputed()
    notes = "\n".join(audit(read_record(case.record())).notes)
    assert f"not pinned, so it could be anyone's: {REFEREE_KEY}" in notes
    assert "no receipt" in notes
    assert "at version 32 play was taken back" in notes
    assert "no seal" in "\n".join(audit(read_record(case.record(sealed_by=None))).notes)


def test_a_players_false_receipt_is_not_held_against_the_history():
    case = disputed()
    false = structs.replace(case.receipts[3], hash="0" * 64)
    foreign = case.receipts[3].signed(STRANGER, public_key(STRANGER))
    for receipt in (false, foreign):
        assert findings(case.record(), Evidence(receipts=(receipt,))) == [
            (false.version, "signature")
        ]


def test_a_stranger_cannot_claim_to_succeed_the_referee(tmp_path):
    case = disputed()
    true = Succession.between(REFEREE, STRANGER)
    one_sided = structs.replace(true, by_old=true.by_new)
    for succession, due in ((true, []), (one_sided, [(len(case.events), "signature")])):
        seal = Seal.on(STRANGER, case.game, len(case.events), case.events[-1].hash)
        record = write_record(
            case.game, case.events, structs.replace(seal, successions=(succession,))
        )
        assert findings(record) == due
        assert isinstance(verified(record, tmp_path, REFEREE_KEY), str) == bool(due)


@pytest.mark.parametrize(
    "forgery",
    [
        a_lost_or_moved_line,
        a_loaded_draw,
        a_move_for_the_seat_that_signs,
        a_resignation_for_the_seat_that_signs,
        a_strangers_seal_or_none,
        the_forgers_own_seal_on_a_legal_change,
    ],
    ids=lambda forgery: forgery.__name__,
)
def test_the_verifier_in_javascript_catches_what_needs_no_rules(forgery, tmp_path):
    for seed in range(3):
        record, version, kind = forgery(disputed(), random.Random(seed))
        assert verified(record, tmp_path, REFEREE_KEY).startswith(f"version {version}: {kind}")
