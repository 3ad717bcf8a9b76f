"""`examples/verify.mjs` passes a sound export, and catches a forger who holds the referee's key."""

import json
from functools import cache

import pytest

from civlog.domain.arbitration.commands import rule
from civlog.domain.engine.registry import load_ruleset
from civlog.domain.game.aggregate import stamp_of
from civlog.domain.game.commands import GameSettings, create_game
from civlog.domain.game.events import Clock, Opening
from civlog.domain.game.signatures import new_private_key, public_key
from civlog.domain.tournament import events as facts
from civlog.replay.formats.record import read_record, write_record
from tests.programs import run_verifier, verified
from tests.release import FACTS, TOURNAMENTS, contents
from tests.replay.tournament.test_audit import KEY, Published
from tests.service.handlers.tournaments.office import Office
from tests.service.handlers.tournaments.test_sheet_names import imported, seated
from tests.sheets import bots_game, without_glory

REFEREE = FACTS["keys"][0]


@cache
def cup():
    """It has a pairing by hand, a swap, a duplicate round, a final and an amendment."""
    return Published(contents("cup.civlog.jsonl"), None)


@pytest.mark.parametrize("name", TOURNAMENTS)
def test_a_sound_export_passes_and_what_was_not_checked_is_said(tmp_path, name):
    checked = run_verifier(contents(f"{name}.civlog.jsonl"), tmp_path)
    assert checked.returncode == 0, checked.stderr
    ranks = [[row["rank"], row["name"]] for row in json.loads(checked.stdout)["standings"]]
    assert ranks == [row[:2] for row in TOURNAMENTS[name]["standings"]]
    assert "not checked: whether pairings" in checked.stderr
    assert ("not checked: the lots and the seeds" in checked.stderr) == (name != "cup")


@pytest.mark.parametrize(
    ("entrants", "terms"),
    [
        (7, {"table_size": 3, "rounds": 2, "final_size": 3}),
        (7, {"table_size": 4, "format": "TOURNAMENT_FORMAT_KNOCKOUT"}),
        (5, {"format": "TOURNAMENT_FORMAT_ROUND_ROBIN"}),
    ],
)
def test_it_agrees_with_the_referee_after_every_round(local, tmp_path, entrants, terms):
    office = Office(local, [f"Player {n}" for n in range(entrants)], cardboard=True, **terms)
    office("WithdrawEntrant", entrant="Player 1")
    office("EnterTournament", entrants=[{"name": "Player 1"}])
    for number in range(2 + ("final_size" in terms)):
        for table in office("PairRound").round.tables:
            places = [1 + (seat * table.table + number) % 2 for seat in range(len(table.seats))]
            office("EnterResult", table=table.table, places=places)
        due = [{"rank": row.rank, "name": row.name} for row in office("GetStandings").standings]
        assert verified(office.export(), tmp_path)["standings"] == due


def test_only_the_referees_key_fits_and_only_a_finished_export(tmp_path):
    assert verified(cup().data, tmp_path, REFEREE)["records"] == 5
    assert "a stranger's seal" in verified(cup().data, tmp_path, public_key(new_private_key()))
    assert "no seal" in verified(contents("swiss.civlog.jsonl"), tmp_path, REFEREE)


def edited(old, new):
    assert old in cup().data
    return cup().data.replace(old, new, 1)


def with_records(*order):
    return b"".join([*cup().front, *(cup().records[n] for n in order)])


def without_seal():
    header, rest = cup().data.split(b"\n", 1)
    return header.split(b',"seal"')[0] + b"}\n" + rest


def with_another_ending():
    last = read_record(cup().records[-1])
    return with_records(0, 1, 2, 3) + write_record(last.header.game, last.events[:-1])


EDITS = {
    "a name": (lambda: edited(b'"Nile"', b'"Nil"'), "version 2: chain"),
    "a lost event": (lambda: edited(cup().front[3], b""), "version 3: chain"),
    "the seal's removal": (without_seal, "signature"),
    "points": (lambda: edited(b'"points":1.0', b'"points":2.0'), "another points"),
    "a rank": (lambda: edited(b'"rank":2', b'"rank":1'), "another rank"),
    "a move": (lambda: edited(b'"capital o7"', b'"capital o6"'), "table 2: version 4: chain"),
    "a lost record": (lambda: with_records(0, 1, 2, 3), "ends too soon"),
    "an extra record": (lambda: with_records(0, 1, 2, 3, 4, 0), "a record of no table"),
    "records out of order": (lambda: with_records(0, 1, 2, 4, 3), "not the record that was scored"),
    "a shortened record": (with_another_ending, "not the record that was scored"),
}


@pytest.mark.parametrize(("edit", "told"), EDITS.values(), ids=EDITS)
def test_an_edited_export_fails(tmp_path, edit, told):
    assert told in verified(edit(), tmp_path)


@pytest.mark.parametrize(
    ("sort", "fields", "told"),
    [
        (facts.Finished, {"seed": Opening("00", "another")}, "not the committed one"),
        (facts.Paired, {"lot": "00" * 32}, "round 1 has another lot"),
        (facts.Scored, {"ranks": (1, 2)}, "the result is not its record's"),
        (facts.Scored, {"ending": None}, "without its record"),
        (facts.Joined, {"entropy": ""}, "another lot"),
    ],
)
def test_a_forgery_with_good_hashes_and_a_good_seal_fails(tmp_path, sort, fields, told):
    assert told in verified(cup().forged(sort, **fields), tmp_path)


def test_a_forgery_that_changes_nothing_passes_but_for_its_key(tmp_path):
    same = cup().forged(facts.Paired)
    assert verified(same, tmp_path)["finished"]
    assert "a stranger's seal" in verified(same, tmp_path, public_key(KEY))


def test_a_game_that_was_dealt_from_another_seed_fails(local, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "civlog.service.handlers.tournaments.games.table_seed", lambda *_: "ab" * 32
    )
    office = Office(local, ["Ann", "Bob"], rounds=1)
    office("PairRound")
    office("EnterResult", table=1, places=[1, 2], reason="Agreed")
    office("FinishTournament")
    assert "its seed is not the master seed's" in verified(office.export(), tmp_path)


def test_a_sheet_is_held_against_its_table_in_the_order_that_they_sat(local, tmp_path):
    office, (sheet, _) = seated(local, "Ann", "Bob", "Cy"), bots_game("golden-ages", 3, 8)
    game = imported(local, sheet.replace("Players: 3", "Players: Bob, Cy, Ann"))
    office("EnterResult", table=1, game=game)
    office("FinishTournament", reason="One round will do")
    assert verified(office.export(), tmp_path)["records"] == 1
    forged = Published(office.export(), None).forged(facts.Recorded, seats=())
    assert "the result is not its record's" in verified(forged, tmp_path)


def test_a_result_that_rests_on_a_guess_is_the_organisers_word(local, tmp_path):
    office, (sheet, _) = seated(local, "Ann", "Bob", "Cy"), bots_game("golden-ages", 3, 8)
    game = imported(local, without_glory(sheet).replace("Players: 3", "Players: Ann, Bob, Cy"))
    office("EnterResult", table=1, places=[1, 1, 1])
    office("EnterResult", table=1, game=game)
    checked = run_verifier(office.export(), tmp_path)
    assert (checked.returncode, "rests on guessed draws" in checked.stderr) == (0, True)


def test_downtime_is_a_ruling_like_any_other(tmp_path):
    game = create_game(load_ruleset("golden-ages"), 2, {}, GameSettings(clock=Clock(60)))
    time = stamp_of(game.conduct.as_of + 9000)
    rule(game, None, "downtime 8000", actor="clock", history=tuple, time=time)
    assert verified(write_record(game.id.hex, game.pending), tmp_path)["result"] is None
