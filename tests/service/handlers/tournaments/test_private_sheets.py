"""A private tournament's sheets are for its entrants and its organiser, from their import on."""

import pytest

from civlog.domain import errors
from civlog.service.client.in_process import LocalClient
from civlog.v1 import analysis_pb2 as apb
from civlog.v1 import referee_pb2 as pb
from tests.release import TOURNAMENTS, contents
from tests.service.handlers.tournaments.office import Office, call
from tests.sheets import OPENING, named

TERMS = {"ruleset": "golden-ages", "options": {}, "cardboard": True}
READS = "GetGame GetState ReadEvents ReadPictures ListNotes GetTree ListDraws ExportGame AuditGame"
VARIED = named("Nile", "Volga").replace("1: develop carriage", "1: develop carriage\n( 1: resign )")


def paired(local, private=True):
    office = Office(local, ["Nile", "Volga"], private=private, **TERMS)
    office("PairRound", tables=[{"entrants": ["Nile", "Volga"]}], reason="so")
    return office


def imported(local, sheet, **fields):
    return call(local, "ImportGame", None, record=sheet.encode(), **fields)


def listed(local, token=""):
    return {game.game for game in call(local, "ListGames", token).games}


def assert_hidden(local, games, token=""):
    assert not listed(local, token) & set(games)
    for game in games:
        for rpc in (*READS.split(), "BranchGame"):
            with pytest.raises(errors.NotFound):
                call(local, rpc, token, game=game)
        for request, reply in (
            (pb.WatchEventsRequest, pb.WatchEventsResponse),
            (apb.ReviewGameRequest, apb.ReviewGameResponse),
        ):
            with pytest.raises(errors.NotFound):
                next(local.stream(request(game=game), reply, token))


@pytest.mark.both_databases
def test_a_sheet_its_branches_and_its_comments_are_never_public(local):
    office = paired(local)
    entrant = office.join("Nile").token
    stranger = call(local, "RegisterPlayer", "", name="Rhine").token
    made = imported(local, VARIED)
    game = made.game.game
    branch = call(local, "BranchGame", entrant, game=game, version=3).game.game
    games = {game, made.branches[0].game, branch}
    for _ in range(2):
        for token in ("", stranger, Office(local).token):
            assert_hidden(local, games, token)
        for token in (entrant, office.token):
            assert listed(local, token) == games
            assert "granary" in call(local, "ListNotes", token, game=game).notes[0].text
        office("EnterResult", table=1, game=game)
    assert call(local, "GetGame", entrant, game=game).private


def test_a_sampled_branch_of_an_unfinished_sheet_is_not_public(local):
    entrant = paired(local).join("Nile").token
    game = imported(local, named("Nile", "Volga").partition("2: resign")[0]).game.game
    branch = call(local, "BranchGame", entrant, game=game)
    assert branch.sampled
    assert_hidden(local, [game, branch.game.game])


@pytest.mark.parametrize(
    "sheet",
    [OPENING, named("Nile", "the other one"), named("Blue", "Mother")],
    ids=["no names", "one name", "nicknames"],
)
def test_a_sheet_that_may_be_the_tournaments_is_private_until_it_is_made_public(local, sheet):
    office = paired(local)
    made = imported(local, sheet)
    assert_hidden(local, [made.game.game])
    assert office.id[:8] in made.notes[-1]
    assert imported(local, sheet, make_public=True).game.game in listed(local)


def test_a_record_of_a_sheet_is_private_too(local, server):
    game = imported(
        server.client,
        named(
            "Nile",
            "Volga",
        )
        + "# For a record.",
    ).game.game
    record = call(server.client, "ExportGame", None, game=game).record
    paired(local)
    assert_hidden(local, [call(local, "ImportGame", None, record=record).game.game])


def test_other_peoples_sheets_and_a_public_tournaments_stay_public(local):
    assert imported(local, named("Ebro", "Po")).game.game in listed(local)
    paired(local)
    Office(local, ["Ann", "Bob"], **TERMS)
    assert imported(local, named("Ann", "Bob")).game.game in listed(local)
    office = paired(local, private=False)
    game = imported(local, VARIED, tournament=office.id).game.game
    office("EnterResult", table=1, game=game)
    assert game in listed(local)


def test_a_sheet_that_fits_two_tournaments_is_shown_to_neither(local):
    one, two = paired(local), paired(local)
    game = imported(local, VARIED).game.game
    for office in (one, two):
        assert_hidden(local, [game], office.token)
    imported(local, VARIED, tournament=two.id)
    two("EnterResult", table=1, game=game)
    assert_hidden(local, [game], one.token)


def test_a_sheet_that_was_imported_before_its_tournament_turns_private_with_its_result(local):
    game = imported(local, VARIED).game.game
    paired(local)("EnterResult", table=1, game=game)
    assert_hidden(local, [game])


def test_a_private_tournament_does_not_hide_a_public_ones_sheet(local):
    game = imported(local, VARIED).game.game
    paired(local, private=False)("EnterResult", table=1, game=game)
    with pytest.raises(errors.IllegalAction, match="another tournament's"):
        paired(local)("EnterResult", table=1, game=game)
    assert game in listed(local)


def test_a_sheet_that_the_release_recorded_is_private(tmp_path):
    (tmp_path / "old.db").write_bytes(contents("civlog.db"))
    club = TOURNAMENTS["cardboard"]
    with LocalClient(tmp_path / "old.db") as local:
        shown = call(local, "GetTournament", club["organiser"], tournament=club["id"])
        game = shown.rounds[0].tables[0].game
        assert_hidden(local, [game])
        for token in (club["organiser"], *club["players"].values()):
            assert game in listed(local, token)
