import pytest
from msgspec import structs

from civlog.domain.errors import Conflict, Forbidden, IllegalAction, InvalidInput, NotFound
from civlog.domain.game.aggregate import Game
from civlog.domain.game.commands import GameSettings, create_branch
from civlog.domain.game.hash_chain import Head
from civlog.domain.views import view
from civlog.domain.visibility.audience import OMNISCIENT
from civlog.replay.bots.selfplay import play_out
from civlog.replay.formats.record import read_record, write_record
from civlog.service.client.bot_runner import play_through
from civlog.service.client.in_process import LocalClient
from civlog.service.wire.from_proto import view_of
from civlog.v1 import referee_pb2 as pb
from tests.programs import verified
from tests.quiet import QuietBot, quiet
from tests.support import Seated, game_id, rehashed

PUBLIC = ""
BOTS = dict.fromkeys((1, 2), QuietBot())


def whole():
    return quiet(2, turns=20)


def imported(client, events):
    request = pb.ImportGameRequest(record=write_record(game_id(events), events), claim_seats=[1, 2])
    return Seated(client, client.call(request, pb.ImportGameResponse))


def branch(client, game, token=None, **fields):
    request = pb.BranchGameRequest(game=game, claim_seats=[1, 2], **fields)
    return client.call(request, pb.BranchGameResponse, token)


def export(client, game, token=None):
    return client.call(pb.ExportGameRequest(game=game), pb.ExportGameResponse, token).record


def diff(client, *moments):
    before, after = (pb.Moment(game=game, version=version) for game, version in moments)
    return client.call(
        pb.DiffGamesRequest(before=before, after=after), pb.DiffGamesResponse
    ).changes


@pytest.fixture
def finished(local):
    return imported(local, whole())


@pytest.fixture
def live(local):
    return imported(local, whole()[:110])


def test_a_branch_shares_its_parents_past_and_copies_none_of_it(local, finished):
    before = export(local, finished.id)
    made = Seated(local, branch(local, finished.id, version=130))
    made.submit(made.first_legal())
    assert export(local, finished.id) == before
    assert export(local, made.id).splitlines()[1:131] == before.splitlines()[1:131]
    assert local.dispatcher.store.recorder.first_version(made.id) == 131
    for version in (1, 99, 100, 130):
        assert not diff(local, (finished.id, version), (made.id, version))
    assert not diff(local, (finished.id, 130), (made.id, 131))
    assert diff(local, (finished.id, 130), (made.id, 132))
    assert [event.version for event in local.events(made.id)] == list(range(1, 133))


def test_with_the_same_luck_the_same_actions_reach_the_same_ending(local, finished):
    made = branch(local, finished.id, version=10, follow=True)
    assert (made.followed, made.stopped_at) == (len(whole()) - 10, 0)
    assert not diff(local, (finished.id, None), (made.game.game, None))


def test_following_stops_at_an_illegal_action_and_says_where(local):
    events = quiet(2)
    version = len(quiet(2, until="deal"))
    game, tried = imported(local, events), ["1: offer 2 get trade"]
    made = branch(local, game.id, version=version, try_actions=tried, follow=True)
    assert (made.followed, made.stopped_at) == (0, version + 2)
    assert "'done' is not legal" in made.stop_reason


def test_following_keeps_to_the_branchs_own_line_when_the_parent_was_taken_back(local):
    def take_back(version):
        request = pb.SubmitRulingRequest(game=game.id, ruling=f"takeback {version}")
        local.call(request, pb.SubmitRulingResponse)

    def followed(version):
        made = branch(local, game.id, version=version, follow=True)
        return made.followed, made.stopped_at

    game = imported(local, quiet(2)[:5])
    take_back(2)
    for event in quiet(2)[2:4]:
        game.act(event.seat, event.action)
    # Versions 3 to 5 were undone at 6, and 7 and 8 go on from 2.
    assert [followed(version) for version in (1, 2, 3, 5, 6)] == [
        (3, 0),
        (2, 0),
        (2, 6),
        (0, 6),
        (2, 0),
    ]
    take_back(4)
    assert followed(3) == (1, 0)


def test_with_fresh_luck_the_same_actions_draw_other_cards(local, finished):
    made = branch(local, finished.id, version=10, follow=True, seed="other")
    ours = read_record(export(local, made.game.game)).events[11:]
    pairs = list(zip(ours, whole()[10:], strict=False))
    assert all(one.action == other.action for one, other in pairs)
    assert any(one.draws != other.draws for one, other in pairs)


def test_a_tried_action_stands_in_for_its_seats_next_one(local):
    game, version = imported(local, quiet(2)), len(quiet(2, until="research"))
    tried = ["2: research pottery"]
    made = branch(local, game.id, version=version, try_actions=tried, follow=True)
    played = list(local.events(made.game.game, after=version + 1))[:3]
    assert [(e.seat, e.action) for e in played[:2]] == [(2, "research pottery"), (1, "pass")]
    assert played[2].action == quiet(2)[version + 2].action


def test_a_refused_branch_leaves_nothing(local, finished):
    with pytest.raises(IllegalAction):
        branch(local, finished.id, version=1, try_actions=[whole()[1].action, "nonsense"])
    with pytest.raises(InvalidInput, match="over"):
        branch(local, finished.id)
    with pytest.raises(InvalidInput, match="same luck takes none"):
        branch(local, finished.id, version=1, luck=pb.LUCK_SAME, seed="x")
    assert len(list(local.games())) == 1


def test_branches_of_branches_open_without_snapshots_and_stand_alone(local, finished, tmp_path):
    first = branch(local, finished.id, version=50, try_actions=[whole()[50].action]).game.game
    second = branch(local, first, version=52, luck=pb.LUCK_FRESH).game.game
    early = branch(local, second, version=20).game.game
    tree = local.call(pb.GetTreeRequest(game=finished.id), pb.GetTreeResponse).games
    assert [(node.game, node.branched_at) for node in tree] == [
        (finished.id, 0),
        (first, 50),
        (second, 52),
        (early, 20),
    ]
    with LocalClient(tmp_path / "games.db") as reopened, LocalClient(tmp_path / "new.db") as empty:
        for game, version in ((second, 51), (early, 20)):
            expected = view(Game.replayed(whole()[:version]).table, OMNISCIENT)
            record = export(reopened, game)
            empty.call(pb.ImportGameRequest(record=record), pb.ImportGameResponse)
            assert view_of(reopened.state(game)).zones == expected.zones
            assert view_of(empty.state(game)).zones == expected.zones
            assert export(empty, game) == record


def test_a_seats_branch_of_a_live_game_is_a_new_root_from_its_view(local, live):
    made = branch(local, live.id, live.tokens[1])
    assert (made.sampled, made.game.parent, made.game.version) == (True, "", 1)
    assert view_of(local.state(made.game.game, viewer="1")).zones == (
        view_of(local.state(live.id, viewer="1")).zones
    )
    record = export(local, made.game.game)
    assert live.id.encode() not in record
    assert whole()[0].opened["seed"].salt.encode() not in record
    sampled = Seated(local, made)
    sampled.submit(sampled.first_legal())
    assert local.call(pb.AuditGameRequest(game=sampled.id), pb.AuditGameResponse).ok


def test_a_true_branch_keeps_a_live_games_secrets_even_once_it_is_over(local, live):
    made = Seated(local, branch(local, live.id))
    *_, last = play_through(local, made.summary, made.tokens, BOTS)
    assert last.HasField("result")
    for token in (PUBLIC, live.tokens[1]):
        with pytest.raises(NotFound):
            local.call(pb.GetStateRequest(game=made.id), pb.GetStateResponse, token)
        listed = local.call(pb.ListGamesRequest(), pb.ListGamesResponse, token).games
        tree = local.call(pb.GetTreeRequest(game=live.id), pb.GetTreeResponse, token).games
        assert [game.game for game in listed] == [game.game for game in tree] == [live.id]
    with pytest.raises(Forbidden):
        export(local, made.id, made.tokens[1])

    imported(local, whole())
    assert export(local, made.id, PUBLIC)


def test_a_diff_of_an_open_game_and_a_live_one_hides_on_both_sides(local, finished):
    made = branch(local, finished.id, version=110)
    moments = {
        "before": pb.Moment(game=finished.id, version=110),
        "after": pb.Moment(game=made.game.game),
    }
    found = local.call(pb.DiffGamesRequest(**moments), pb.DiffGamesResponse, made.seats[1].token)
    assert (found.viewer, list(found.changes)) == ("2", [])


def listed(client, token=PUBLIC):
    page = client.call(pb.ListGamesRequest(), pb.ListGamesResponse, token)
    return [game.game for game in page.games]


def branched(events, version, *, to_the_end=False):
    """The whole history of a same-luck branch that no store has seen."""
    game = create_branch(Game.replayed(events[:version], game_id(events)), False, GameSettings())
    if to_the_end:
        play_out(game, BOTS)
    return [*events[:version], *game.pending]


def test_a_seats_sampled_branch_and_its_branches_are_private_while_the_game_is_live(
    local, live, tmp_path
):
    sampled = Seated(local, branch(local, live.id, live.tokens[1]))
    again = Seated(local, branch(local, sampled.id, sampled.tokens[1]))
    true = Seated(local, branch(local, sampled.id))
    *_, last = play_through(local, sampled.summary, sampled.tokens, BOTS)
    assert last.HasField("result")
    with LocalClient(tmp_path / "games.db") as reopened:
        for token in (PUBLIC, live.tokens[2]):
            assert listed(reopened, token) == [live.id]
            for game in (sampled, again, true):
                with pytest.raises(NotFound):
                    branch(reopened, game.id, token, version=1)
    with pytest.raises(Forbidden):
        export(local, sampled.id, sampled.tokens[2])

    imported(local, whole())
    assert listed(local) == [live.id, sampled.id, again.id, true.id]
    assert export(local, sampled.id, PUBLIC)


def test_a_spectators_sampled_branch_holds_no_secret_and_is_public(local, live):
    made = branch(local, live.id, PUBLIC)
    assert listed(local) == [live.id, made.game.game]


def test_sampled_branches_count_towards_the_depth(local, live, monkeypatch):
    monkeypatch.setattr("civlog.service.handlers.games.MAX_BRANCH_DEPTH", 2)
    for _ in range(2):
        live = Seated(local, branch(local, live.id, live.tokens[1]))
    with pytest.raises(InvalidInput, match="deep"):
        branch(local, live.id, live.tokens[1])


@pytest.mark.parametrize("live_one", ["root", "branch"])
def test_an_imported_branch_is_private_though_its_parent_is_missing(local, live_one):
    first = branched(whole(), 50)
    last = branched(branched(first, 51), 52, to_the_end=True)
    imported(local, whole()[:110] if live_one == "root" else whole())
    public = [game_id(whole())]
    if live_one == "branch":
        public.append(imported(local, first).id)
    hidden = imported(local, last)
    assert hidden.summary.HasField("result")
    branch(local, hidden.id, version=60)
    assert listed(local) == public


@pytest.mark.parametrize("branch_first", [False, True])
@pytest.mark.parametrize("stored", [20, 40])
def test_a_branch_and_its_parent_must_agree_on_what_they_share(local, stored, branch_first):
    events = list(whole()[:40])
    other = rehashed([*events[:9], structs.replace(events[9], actor="bot"), *events[10:]])
    one, two = events[:stored], branched(other, 30)
    imported(local, two if branch_first else one)
    with pytest.raises(Conflict, match="different history"):
        imported(local, one if branch_first else two)
    assert len(list(local.games())) == 1


def test_a_finished_parents_seed_confirms_no_guess_at_a_move_on_its_branch(local, finished):
    seed = read_record(export(local, finished.id, PUBLIC)).events[0].opened["seed"]
    secret = next(event for event in whole() if event.audience != "all")
    made = Seated(local, branch(local, finished.id, PUBLIC, version=secret.version - 1))
    made.act(secret.seat, secret.action)
    record = export(local, made.id)
    fork, move = read_record(record).events[-2:]
    assert Head(made.id, seed, fork.hash).hash_of(move) != move.hash
    assert Head(made.id, fork.opened["nonce"], fork.hash).hash_of(move) == move.hash


def test_each_branch_says_its_luck_and_reads_by_the_manual(local, finished, tmp_path):
    assert finished.summary.luck == pb.LUCK_UNSPECIFIED
    game = finished.id
    for version, luck in ((95, pb.LUCK_SAME), (101, pb.LUCK_SAME), (103, pb.LUCK_FRESH)):
        made = branch(local, game, version=version, luck=luck)
        assert made.game.luck == luck
        game = made.game.game
        for _ in range(6):
            # Reopened, so that the chain goes on from the stored events and snapshots.
            with LocalClient(tmp_path / "games.db") as reopened:
                seated = Seated(reopened, made)
                seated.submit(seated.first_legal())
        assert verified(export(local, game), tmp_path)["pieces"]
        assert local.call(pb.AuditGameRequest(game=game), pb.AuditGameResponse).ok
