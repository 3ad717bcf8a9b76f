import pytest
from msgspec import structs

from civlog.domain.game.aggregate import Game
from civlog.domain.game.changes import ClosePrompt, SetCounter
from civlog.domain.game.commands import act, rules_of
from civlog.domain.game.events import Upgrade
from civlog.replay.audit.auditor import audit
from civlog.replay.bots.registry import seat_bots
from civlog.replay.bots.selfplay import play_out
from civlog.replay.formats.record import read_record, write_record
from tests.quiet import quiet
from tests.support import FIXTURES, game_id, rehashed

OLD_PART = (1, "unverified")
UPGRADE = 198
GIFT = SetCounter("gift", 1)


@pytest.fixture(scope="module")
def events():
    game = Game.replayed(read_record((FIXTURES / "half-played.civlog.jsonl").read_bytes()).events)
    return play_out(game, seat_bots(rules_of(game), ["random"], 3, "on"), until=220).pending


def findings(events):
    verdict = audit(read_record(write_record(game_id(events), rehashed(events))))
    return [(finding.version, finding.kind) for finding in verdict.findings]


def edited(events, version, **fields):
    return [structs.replace(e, **fields) if e.version == version else e for e in events]


def gifted(events, version):
    return edited(events, version, changes=(*events[version - 1].changes, GIFT))


def naming(events, **fields):
    return edited(events, UPGRADE, upgrade=structs.replace(events[UPGRADE - 1].upgrade, **fields))


def test_the_rules_are_checked_in_full_from_the_upgrade_on(events):
    assert findings(events) == [OLD_PART]
    for version in (UPGRADE, UPGRADE + 1, 220):
        assert findings(gifted(events, version)) == [OLD_PART, (version, "wrong effect")]


@pytest.mark.parametrize(
    "fields",
    [{"revision": 0}, {"revision": 1}, {"options": {}}, {"options": {"max_turns": "1"}}],
    ids=str,
)
def test_a_downgrade_or_other_options_are_proven_faults(events, fields):
    assert findings(naming(events, **fields)) == [OLD_PART, (UPGRADE, "wrong effect")]


@pytest.mark.parametrize("fields", [{"revision": 99}, {"components": "0" * 64}], ids=str)
def test_made_up_rules_excuse_nothing(events, fields):
    made_up = naming(events, **fields)
    assert findings(gifted(made_up, 210)) == [OLD_PART, (UPGRADE, "unverified")]
    silenced = edited(made_up, UPGRADE, changes=(ClosePrompt(2),))
    assert findings(silenced) == [OLD_PART, (UPGRADE, "wrong effect")]


@pytest.mark.parametrize(
    "fields", [{"upgrade": None}, {"kind": "Nothing"}, {"seat": 2}, {"audience": (1,)}], ids=str
)
def test_an_upgrade_has_one_shape(events, fields):
    assert findings(edited(events, UPGRADE, **fields)) == [OLD_PART, (UPGRADE, "chain")]


def test_a_game_of_todays_rules_cannot_be_upgraded(events):
    def after(honest, revision):
        upgrade = Upgrade(revision, honest[0].origin.components)
        fields = {"version": len(honest) + 1, "upgrade": upgrade, "changes": (GIFT,)}
        (found,) = findings([*honest, structs.replace(events[UPGRADE - 1], **fields)])
        assert found[0] == len(honest) + 1
        return found[1]

    live, today = quiet(until="deal"), quiet()[0].origin.revision
    assert after(live, today) == "wrong effect"
    assert after(live, today + 1) == "unverified"
    assert after(quiet(), today + 1) == "wrong effect"


def test_claiming_an_old_revision_to_gain_its_upgrade_is_not_ok():
    honest = quiet(until="deal")
    game = Game.replayed(edited(honest, 1, origin=structs.replace(honest[0].origin, revision=1)))
    assert findings(game.pending) == []
    act(game, 1, "done", actor="player")
    assert findings(game.pending) == [(len(honest) + 1, "unverified")]
