"""Standing passes: private, prompt, and no different in the log from a person's answer."""

import re
import uuid

import pytest
from msgspec import structs

from civlog.domain.errors import BadToken, Forbidden, GameOver, InvalidInput
from civlog.replay.formats.record import read_record
from civlog.service.client.bot_runner import play_through
from civlog.service.client.in_process import LocalClient
from civlog.v1 import referee_pb2 as pb
from tests.quiet import QuietBot, audited, dealing, exported, quiet, seated
from tests.support import OPERATOR, RULESET, Seated

pytestmark = pytest.mark.both_databases


@pytest.fixture
def game(server):
    return dealing(server.client)


def change(game, seat, *names, clear=(), token=None):
    request = pb.SetPassesRequest(game=game.id, seat=seat, set=names, clear=clear)
    token = game.tokens[seat] if token is None else token
    return game.client.call(request, pb.SetPassesResponse, token)


def passes(game, seat, token=None):
    request = pb.GetPassesRequest(game=game.id, seat=seat)
    return game.client.call(request, pb.GetPassesResponse, token).passes


def waiting(summary):
    return [prompt.seat for prompt in summary.prompts]


def stored(game):
    return read_record(exported(game.client, game.id)).events


def test_the_ruleset_lists_its_passes(server):
    described = server.stub.DescribeRuleset(pb.DescribeRulesetRequest(ruleset=RULESET))
    offers = next(each for each in described.passes if each.name == "offers")
    assert (offers.question, offers.verb, bool(offers.help)) == ("deal", "decline", True)


def test_passes_are_kept_outside_the_game(server, game):
    before = game.summary, exported(server.client, game.id)
    assert change(game, 2, " City_Actions", "events").passes == ["events", "city-actions"]
    assert change(game, 2, "moves", clear=["events", "deals"]).passes == ["city-actions", "moves"]
    assert (game.summary, exported(server.client, game.id)) == before
    with LocalClient(server.store) as game.client:
        assert (passes(game, 2), passes(game, 1)) == (["city-actions", "moves"], [])


def test_bad_names_change_nothing(game):
    with pytest.raises(InvalidInput, match="no standing pass 'naps'; it has events"):
        change(game, 1, "moves", "naps")
    with pytest.raises(InvalidInput, match="both set and cleared"):
        change(game, 1, "moves", clear=["moves"])
    assert passes(game, 1) == []


def test_setting_a_pass_answers_the_open_prompt(game):
    version = game.summary.version
    now = change(game, 2, "deals").game
    assert (now.version, waiting(now), now) == (version + 1, [1, 3], game.summary)
    assert change(game, 2, "deals").game == now


def test_an_action_and_the_answers_to_it_land_together_and_the_reply_says_so(game):
    change(game, 2, "deals", "offers")
    done = game.act(1, "offer 2 get trade", idempotency_key="k")
    assert (waiting(done.event), waiting(done.game)) == ([1, 2, 3], [1, 3])
    later = [(e.seat, e.action) for e in stored(game)[done.version :]]
    assert later == [(2, "decline offer-1"), (2, "done")]
    assert done.game == game.summary
    game.act(3, "done")
    again = game.act(1, "offer 2 get trade", idempotency_key="k")
    assert (again.event, again.game) == (done.event, game.summary)
    assert audited(game.client, game.id) == []


def test_a_seat_is_asked_when_its_pass_is_not_legal_or_was_cleared(game):
    change(game, 2, "deals", "offers")
    change(game, 2, clear=["offers"])
    done = game.act(1, "offer 2 get trade")
    assert (done.game.version, waiting(done.game)) == (done.version, [1, 2, 3])


@pytest.mark.parametrize(
    ("manner", "key"),
    [
        ({}, ""),
        ({"by_bot": True, "idempotency_key": uuid.UUID(int=1).hex}, "[0-9a-f]{32}"),
        ({"idempotency_key": str(uuid.UUID(int=1))}, "[0-9a-f-]{36}"),
        ({"idempotency_key": "7"}, ""),
    ],
)
def test_an_answer_is_stored_as_the_seat_would_have_sent_it(server, manner, key):
    by_hand, by_pass = dealing(server.client), dealing(server.client)
    for game in (by_hand, by_pass):
        game.act(2, "done", **manner)
    change(by_pass, 2, "offers", token=OPERATOR)
    for game in (by_hand, by_pass):
        game.act(1, "offer 2 get trade")
    by_hand.act(2, "decline offer-1", by_bot=manner.get("by_bot"))
    *_, offer, answer = stored(by_pass)
    own = stored(by_hand)[-1]
    assert structs.replace(answer, time=own.time, hash=own.hash, command="") == own
    assert answer.time > offer.time
    assert re.fullmatch(key, answer.command)
    assert answer.command != manner.get("idempotency_key")


def test_bots_play_on_past_passes_which_stay_private_after_the_end(server, game):
    for seat in (1, 2):
        change(game, seat, "deals")
    bots = dict.fromkeys(game.tokens, QuietBot())
    played = list(play_through(server.client, game.summary, game.tokens, bots))
    assert {event.seat for event in played if event.kind == "DealingEnded"} == {3}
    assert game.summary.version == len(quiet())
    assert audited(server.client, game.id) == []
    assert passes(game, 1, game.tokens[1]) == ["deals"]
    for token, refusal in (("", BadToken), (game.tokens[3], Forbidden)):
        with pytest.raises(refusal):
            passes(game, 1, token)
        with pytest.raises(refusal):
            change(game, 1, clear=["deals"], token=token)
    with pytest.raises(GameOver):
        change(game, 1, "moves")


def test_a_branch_starts_with_no_passes(server, game):
    change(game, 2, "offers")
    request = pb.BranchGameRequest(game=game.id, claim_seats=[1, 2, 3])
    branch = Seated(server.client, server.client.call(request, pb.BranchGameResponse))
    done = branch.act(1, "offer 2 get trade")
    assert (passes(branch, 2), done.game.version) == ([], done.version)


@pytest.fixture
def racing(local, location, monkeypatch):
    """A game, and a way to land another process's command just before its next commit."""
    game, store = seated(local, quiet(until="deal")), local.dispatcher.store

    def overtake(command):
        def commit(*arguments, **named):
            monkeypatch.undo()
            with LocalClient(location) as game.client:
                command()
            game.client = local
            store.save(*arguments, **named)

        monkeypatch.setattr(store, "save", commit)

    return game, overtake


def offer(game):
    game.act(1, "offer 2 get trade")


def test_a_pass_that_overtakes_an_action_answers_it(racing):
    game, overtake = racing
    overtake(lambda: change(game, 2, "offers"))
    offer(game)
    assert stored(game)[-1].kind == "OfferDeclined"


def test_an_action_that_overtakes_a_pass_is_answered(racing):
    game, overtake = racing
    overtake(lambda: offer(game))
    change(game, 2, "offers")
    assert stored(game)[-1].kind == "OfferDeclined"


def test_a_pass_that_was_cleared_in_time_answers_nothing(racing):
    game, overtake = racing
    change(game, 2, "offers")
    overtake(lambda: change(game, 2, clear=["offers"]))
    offer(game)
    assert stored(game)[-1].kind == "OfferMade"


def test_two_seats_that_set_passes_at_once_both_keep_them(racing):
    game, overtake = racing
    overtake(lambda: change(game, 1, "moves"))
    change(game, 2, "events")
    assert (passes(game, 1), passes(game, 2)) == (["moves"], ["events"])
