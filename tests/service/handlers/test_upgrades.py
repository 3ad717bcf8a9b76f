"""Games of revision 1, under today's rules."""

import random

import pytest
from msgspec import structs

from civlog.domain.actions import write_action
from civlog.domain.engine.registry import load_ruleset
from civlog.domain.errors import GameOver, IllegalAction, RulesUnavailable
from civlog.domain.game.aggregate import Game
from civlog.domain.game.changes import EditAgenda
from civlog.domain.game.commands import act, engine_for
from civlog.replay.formats.record import read_record
from civlog.service.client.in_process import LocalClient
from civlog.service.wire.from_proto import view_of
from civlog.v1 import referee_pb2 as pb
from tests.quiet import audited, exported, seated
from tests.support import FIXTURES, RULESET, rehashed

HALF_PLAYED, FINISHED = (
    read_record((FIXTURES / f"{name}.civlog.jsonl").read_bytes()).events
    for name in ("half-played", "finished")
)
TODAY = load_ruleset(RULESET).revision
OLD_PART = [(1, "unverified")]


def kinds(client, game, after):
    return [event.kind for event in client.events(game, after=after)]


def branch(client, game, token=None, **fields):
    return client.call(pb.BranchGameRequest(game=game.id, **fields), pb.BranchGameResponse, token)


@pytest.mark.parametrize("events", [HALF_PLAYED, FINISHED[:-1]], ids=["half-played", "finished"])
def test_every_old_version_goes_on(events):
    old, generator = Game.begin(events[0]), random.Random(0)
    for event in [*events[1:], None]:
        game = old.copy()
        for _ in range(8):
            if game.table.prompts:
                seat, prompt = generator.choice(sorted(game.table.prompts.items()))
                action = write_action(engine_for(game).legal(seat).pick(generator))
                act(game, seat, action, actor="bot", prompt=prompt.id)
        assert [e.version for e in game.pending if e.upgrade] == [old.version + 1]
        assert game.origin.revision == TODAY
        if event:
            old.append(event)


def test_looking_at_any_old_version_works_and_stores_nothing(local):
    game = seated(local, FINISHED)
    before = exported(local, game.id)
    for version in range(1, len(FINISHED) + 1):
        state = local.state(game.id, version, "1")
        assert state.picture.boards[0].cells, version
        listed = local.call(
            pb.ListActionsRequest(game=game.id, version=version), pb.ListActionsResponse
        )
        assert listed.version == version
        assert [c.prompt for c in listed.choices if c.actions] == list(state.prompts)
    with pytest.raises(GameOver):
        local.call(
            pb.SubmitActionRequest(game=game.id, seat=1, action="done"), pb.SubmitActionResponse
        )
    assert (exported(local, game.id), game.summary.revision) == (before, 1)


def test_the_upgrade_lands_with_the_first_legal_action(local, tmp_path):
    game, version = seated(local, HALF_PLAYED), len(HALF_PLAYED)
    (prompt,) = game.summary.prompts
    with pytest.raises(IllegalAction):
        game.act(prompt.seat, "research nonsense")
    assert (game.summary.version, game.summary.revision) == (version, 1)
    assert "deals" not in game.summary.options

    request = game.first_legal(prompt=prompt.id, idempotency_key="first")
    done = game.submit(request)
    assert (done.version, done.game.revision) == (version + 2, TODAY)
    assert done.game.options["deals"] == "on"
    upgrade, action = local.events(game.id, str(prompt.seat), version)
    assert (upgrade.kind, upgrade.seat, list(upgrade.prompts)) == ("RulesUpgraded", 0, [prompt])
    assert action == done.event == game.submit(request).event

    # Version 200 is a snapshot, from which the game is opened again.
    game.submit(game.first_legal())
    with LocalClient(tmp_path / "games.db") as game.client:
        game.submit(game.first_legal())
        assert kinds(game.client, game.id, 0).count("RulesUpgraded") == 1
        assert audited(game.client, game.id) == OLD_PART


def test_a_receipt_holds_none_of_the_upgrades_changes(local):
    version = next(
        e.version
        for e in HALF_PLAYED
        if len(engine_for(old := Game.replayed(HALF_PLAYED[: e.version])).table.counters)
        > len(old.table.counters)
    )
    game = seated(local, HALF_PLAYED[:version])
    done = game.submit(game.first_legal())
    upgrade, action = local.events(game.id, str(done.event.seat), version)
    assert upgrade.changes
    assert action == done.event


def test_passes_that_answer_nothing_do_not_upgrade(local):
    game = seated(local, HALF_PLAYED)
    request = pb.SetPassesRequest(game=game.id, seat=2, set=["deals"])
    assert local.call(request, pb.SetPassesResponse).game.version == len(HALF_PLAYED)


def test_a_branch_is_upgraded_only_by_an_action(local):
    game = seated(local, FINISHED)
    assert branch(local, game, version=1).game.revision == 1
    for fields in ({"try_actions": [FINISHED[1].action]}, {"follow": True}):
        made = branch(local, game, version=1, **fields).game
        assert kinds(local, made.game, 1)[:3] == ["GameBranched", "RulesUpgraded", "CapitalPlaced"]
        assert audited(local, made.game) == OLD_PART
    assert (game.summary.version, game.summary.revision) == (len(FINISHED), 1)


def test_a_sampled_branch_starts_under_todays_rules(local):
    game = seated(local, HALF_PLAYED)
    for version in range(1, len(HALF_PLAYED) + 1, 7):
        made = branch(local, game, game.tokens[1], version=version).game
        assert (made.version, made.revision, audited(local, made.game)) == (1, TODAY, [])
        ours, theirs = local.state(made.game, 1, "1"), local.state(game.id, version, "1")
        assert view_of(ours).zones == view_of(theirs).zones
    assert game.summary.version == len(HALF_PLAYED)


def test_a_table_that_the_upgrade_cannot_read_still_replays(local):
    *rest, last = HALF_PLAYED
    junk = (*last.changes, EditAgenda(0, 0, (("manage-cities",),)))
    game = seated(local, rehashed([*rest, structs.replace(last, changes=junk)]))
    assert local.state(game.id).table.zones
    with pytest.raises(RulesUnavailable, match="replayed but not played"):
        game.act(2, "pass")
