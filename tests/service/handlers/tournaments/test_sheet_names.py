"""A sheet's players are matched to a table's entrants by name, or the sheet is refused."""

import io

import pytest
from msgspec import structs

from civlog.domain import errors
from civlog.domain.tournament.aggregate import Tournament
from civlog.domain.tournament.events import Recorded
from civlog.replay.tournament.audit import audit_tournament
from civlog.v1 import referee_pb2 as pb
from tests.service.handlers.tournaments.office import Office, call
from tests.sheets import OPENING, bots_game, named, without_glory

TERMS = {"ruleset": "golden-ages", "options": {}, "cardboard": True}


def seated(local, *names):
    office = Office(local, names, table_size=len(names), **TERMS)
    office("PairRound", tables=[{"entrants": names}], reason="so")
    return office


def imported(local, sheet):
    return call(local, "ImportGame", None, record=sheet.encode()).game.game


def places(office, sheet, **fields):
    game = imported(office.client, sheet)
    (table,) = office("EnterResult", table=1, game=game, **fields).round.tables
    assert audited(office).findings == []
    return [seat.rank for seat in table.seats]


def audited(office):
    return audit_tournament("", io.BytesIO(office.export()), workers=1).verdict


@pytest.mark.parametrize(
    "names",
    [
        ("Zoë Ray", "Ann Lee"),
        ("zoe", "ANN"),
        ("Ray", "Lee Ann"),
        ("Z. Ray", "Ann L"),
    ],
)
def test_the_point_goes_to_the_sheets_winner_whichever_way_round_they_sat(local, names):
    assert places(seated(local, "Ann Lee", "Zoë Ray"), named(*names)) == [2, 1]
    assert places(seated(local, "Zoë Ray", "Ann Lee"), named(*names)) == [1, 2]


def test_three_who_sat_in_another_order_keep_their_places(local):
    sheet, (bob, cy, ann) = bots_game("golden-ages", 3, 8)
    sheet = sheet.replace("Players: 3", "Players: Bob, Cy, Ann")
    assert places(seated(local, "Ann", "Bob", "Cy"), sheet) == [ann, bob, cy]


def test_a_whole_name_is_not_taken_for_a_short_one(local):
    assert places(seated(local, "Ann Lee", "Ann"), named("Ann", "Ann Lee")) == [2, 1]


@pytest.mark.parametrize(
    "sheet",
    [OPENING, named("Ann", "Lee"), named("Cy", "Di"), named("A", "Wu"), named("An", "Wu")],
    ids=["nameless", "ambiguous", "strangers", "initial", "misspelt"],
)
def test_a_sheet_that_does_not_say_who_sat_where_needs_the_organisers_word(local, sheet):
    office = seated(local, "Ann Lee", "Ann Wu")
    with pytest.raises(errors.InvalidInput, match="has Ann Lee, Ann Wu; say who sat"):
        places(office, sheet)
    assert not office("GetTournament").rounds[0].tables[0].result
    order = ["Ann Wu", "Ann Lee"] if "Wu" not in sheet else ["Ann Lee", "Ann Wu"]
    assert places(office, sheet, seats=order) == ([1, 2] if "Wu" in sheet else [2, 1])
    assert any("only the organiser says" in note for note in audited(office).notes)


def test_neither_seats_nor_places_overrule_the_sheets_names(local):
    office = seated(local, "Ann", "Bob")
    with pytest.raises(errors.InvalidInput, match="has 'Bob' in seat 1"):
        places(office, named("Bob", "Ann"), seats=["Ann", "Bob"])
    with pytest.raises(errors.InvalidInput, match="ends with the places 2 1"):
        office("EnterResult", table=1, game=imported(local, named("Bob", "Ann")), places=[1, 2])


def test_sheets_that_differ_only_in_their_names_are_two_games(local):
    one, two, again = (imported(local, named(*names)) for names in ("AB", "BA", (" A", "B ")))
    assert one == again != two


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("Ann Lee and Zoë", ["Ann Lee", "Zoë"]),
        ("Ann & Al, Bob & Bea", ["Ann & Al", "Bob & Bea"]),
        ("Ann vs Bob & Bea", ["Ann", "Bob & Bea"]),
        ('"Ann #x, <b>Bob"', ["Ann #x", "<b>Bob"]),
    ],
)
def test_names_are_kept_through_a_sheet_and_a_record(local, server, line, names):
    game = imported(local, named(line))
    for format in (pb.EXPORT_FORMAT_SHEET, pb.EXPORT_FORMAT_RECORD):
        data = call(local, "ExportGame", "", game=game, format=format).record
        copy = call(server.client, "ImportGame", None, record=data).game.game
        assert [
            each.name for each in call(server.client, "GetGame", None, game=copy).holders
        ] == names


def test_the_audit_finds_a_sheet_that_was_scored_the_wrong_way_round(local, monkeypatch):
    office, add = seated(local, "Ann", "Bob"), Tournament.add

    def in_the_sheets_order(tournament, fact, *rest):
        wrong = {"seats": ()} if isinstance(fact, Recorded) else {"ranks": (1, 2)}
        add(tournament, structs.replace(fact, **wrong), *rest)

    monkeypatch.setattr(Tournament, "add", in_the_sheets_order)
    office("EnterResult", table=1, game=imported(local, named("Bob", "Ann")))
    (finding,) = audited(office).findings
    assert (finding.kind, "seats its players otherwise" in finding.detail) == ("wrong effect", True)


def test_places_that_rest_on_a_guess_come_from_the_organiser(local):
    sheet, ranks = bots_game("golden-ages", 3, 8)
    sheet = without_glory(sheet).replace("Players: 3", "Players: Ann, Bob, Cy")
    won = f"{sheet}\nWinner: {ranks.index(1) + 1}"
    office = seated(local, "Ann", "Bob", "Cy")
    for each in (sheet, won):
        with pytest.raises(errors.IllegalAction, match="on guessed draws; give the table's places"):
            places(office, each)
    game = imported(local, won)
    with pytest.raises(errors.InvalidInput, match=r"ends with the places \? \? 1"):
        office("EnterResult", table=1, game=game, places=[1, 2, 3])
    office("EnterResult", table=1, game=game, places=ranks)
    assert places(office, won) == ranks
    assert any("only the organiser vouches" in note for note in audited(office).notes)
