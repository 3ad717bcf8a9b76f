"""A sheet reads alike however it was saved, and what can't be read is refused by its line."""

import contextlib
import csv
import io
import re
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from civlog.domain.errors import InvalidInput
from civlog.replay.formats.scoresheet.importer import play_sheet
from civlog.replay.formats.scoresheet.lines import is_sheet
from civlog.replay.formats.scoresheet.parser import read_sheet
from civlog.replay.formats.scoresheet.playback import search
from tests.sheets import CLUB_NIGHT, OPENING, play, refusal

HEADERS = "Ruleset: golden-ages\nPlayers: 2\n"


def separated(separator):
    return re.sub(r"(?m)^(\w+): ", rf"\1{separator}", OPENING).encode()


VARIANTS = {
    "bom": OPENING.encode("utf-8-sig"),
    "utf-16": OPENING.encode("utf-16"),
    "utf-16 with no mark": OPENING.encode("utf-16-be"),
    "crlf": OPENING.replace("\n", "\r\n").encode(),
    "cr": OPENING.replace("\n", "\r").encode(),
    "upper case": OPENING.upper().encode(),
    "blank lines": OPENING.replace("\n", "\n \n;;\n").encode(),
    "title": f"2nd round, caf\xe9 table\n=====\n{OPENING}".encode("cp1252"),
    "a title like a header": f"Ruleset trial\nPlayers night\n{OPENING}".encode(),
    "a title with a time": f"7:30 on Friday\n{OPENING}".encode(),
    "tags": OPENING.replace(HEADERS, '[Ruleset "golden-ages"]\n[Players 2]\n').encode(),
    "code fence": f"```\n{OPENING}```\n".encode(),
    "dashes": OPENING.replace("-", "\u2013").encode(),
    "no-break spaces": OPENING.replace(" ", "\xa0").encode(),
    "seats spelt out": re.sub(r"(?m)^(\d):", r"Seat \1.", OPENING).encode(),
    "numbered moves": re.sub(r"(?m)^(\d):", r"12. \1:", OPENING).encode(),
    "a table's number": OPENING.replace(HEADERS, f"{HEADERS}Table: 4\n").encode(),
    "cells": re.sub(r"(?m)^(\w+): ([^#\n]*)", r'"\1","\2",', OPENING).encode(),
    "semicolons": separated(";"),
    "commas": separated(","),
    "tabs": separated("\t"),
    "spaces": separated(" "),
}


@pytest.mark.parametrize("data", VARIANTS.values(), ids=VARIANTS)
def test_the_way_it_was_saved_makes_no_difference(data):
    assert is_sheet(data)
    assert play_sheet(read_sheet(data))[0].game.table == play(OPENING).game.table


def test_a_resignation_may_be_written_as_in_chess():
    played = play("Ruleset: golden-ages\nPlayers: Ann, Bob\n1. Bob: resigns")
    assert played.game.table.result.winners == [1]


def test_a_name_stands_for_its_seat_in_an_option():
    sheet = read_sheet(b"Ruleset: ffg2010\nPlayers: Ann, Bob\nFirst player: bob")
    assert sheet.start.options["first_player"] == "2"


def test_a_colon_within_an_action_does_not_make_the_seat_a_number():
    move = read_sheet(b"Ruleset: eagle2002\nPlayers: 3\n2. pick 3:tank").moves[1]
    assert (move.seat, move.action) == (2, ("pick", "3:tank"))


WORDY = """Ruleset: ffg2010
# Noted by Cy, late
Name: "Club, night #2"
Players: 2
Max turns: 7
Scenario:
| ruleset = "ffg2010"
| players = 2
arbiter: pause because "tea; and a \\"cake\\", too"  # The "best", they say
"""


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize(("splits", "padding"), [(0, 0), (1, 0), (0, 2), (1, 2)])
def test_a_spreadsheet_keeps_free_text_and_scenarios(separator, quoting, splits, padding):
    saved = io.StringIO()
    rows = [line.split(": ", splits) + [""] * padding for line in WORDY.splitlines()]
    csv.writer(saved, delimiter=separator, quoting=quoting).writerows(rows)
    assert is_sheet(saved.getvalue().encode())
    played = play(saved.getvalue())
    assert (played.game.name, played.game.origin.options["max_turns"]) == ("Club, night #2", "7")
    assert played.events[-1].reason == 'tea; and a "cake", too'
    assert played.comments == [(1, "Noted by Cy, late"), (2, 'The "best", they say')]


@pytest.mark.parametrize(
    "header",
    ["Max turns 7", "Max turns,7,,", "MAX TURNS\t7", "Max\xa0turns:\xa07", '"Max turns";"7";""'],
)
def test_an_option_of_two_words_needs_no_colon(header):
    start = read_sheet(f"Ruleset: ffg2010\nPlayers: 2\n{header}".encode()).start
    assert start.options["max_turns"] == "7"


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("Players: Ann and Bob", ["Ann", "Bob"]),
        ("Players: Ann Lee & Bob", ["Ann Lee", "Bob"]),
        ("Players: Ann vs. Bob", ["Ann", "Bob"]),
        ("Players: Ann, Bob and Cy", ["Ann", "Bob", "Cy"]),
        ("Players: Ann, Bob, and Cy", ["Ann", "Bob", "Cy"]),
        ("Players: Ann & Al, Bob & Bea", ["Ann & Al", "Bob & Bea"]),
        ('Players: "Ann", "Bob"', ["Ann", "Bob"]),
        ('"Players","Ann","Bob",""', ["Ann", "Bob"]),
        ("Players: Ann, Zoe\u0308", ["Ann", "Zoe\u0308"]),
        ("Players: Ann, Zoe\u0308", ["Ann", "Zo\xeb"]),
    ],
)
def test_players_as_people_list_them(header, names):
    lines = [f"{name}: resign" for name in names]
    sheet = read_sheet("\n".join(["Ruleset: ffg2010", header, *lines]).encode())
    assert sheet.start.players == len(names)
    assert [move.seat for move in sheet.moves if move.ruling] == [1, 2, 3][: len(names)]


@pytest.mark.parametrize("name", ["Game #3", '"Big" night', "Final [A]"])
def test_a_name_is_kept_whole(name):
    assert play(f"{HEADERS}Name: {name}  # Or so.").game.name == name


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Players: 2\n1: done", "no header 'Ruleset: ID'"),
        ("Ruleset: chess", "line 1: no ruleset 'chess'"),
        ("Ruleset: ffg2010", "line 1: .*'Players: 2'"),
        ("Ruleset: ffg2010\nPlayers: 9", "line 2: ffg2010 is for 2 to 4 players"),
        ("Ruleset: ffg2010\nPlayers: Ann, ann", "line 2: .*names in seat order"),
        ("Ruleset: ffg2010\nPlayers: 2\nNation: rome", "line 3: .*did you mean nations"),
        ("Ruleset: ffg2010\nMax turns: soon\nPlayers: 2", "line 2: max_turns is 1 to 9999"),
        ("Ruleset: ffg2010\nPlayers: 2\nScenario:\n| turn = 2\n\n| phase = 3", "scenario, line 6"),
        ("Nation: rome\nRuleset: ffg2010", "line 1: .*did you mean nations"),
        ('ruleset = "ffg2010"\nplayers = 2', "this is a scenario"),
        ("1: keep\n" + HEADERS, "line 1: the headers come first"),
        (HEADERS + "Players: 3", "line 3: line 2 gave the players already"),
        (HEADERS + "3: keep", "line 3: '3' is no seat"),
        (HEADERS + "1: keep\nadopt", "line 4: 'adopt' is no seat"),
        (HEADERS + "1: keep [tile-1", "line 3: the square brackets"),
        (HEADERS + "1: keep\n( 1: adopt\n\n1: stay", "line 4: .*never closed"),
        (HEADERS + "1: keep )", r"line 3: this \) closes no variation"),
        (HEADERS + "( 1: keep )", "line 3: .*right after the action"),
        (HEADERS + '1: offer promise "peace', "line 3: a quotation mark"),
        (HEADERS + "1: keep\nSet-up [1]", "line 4: the set-up comes before"),
        (HEADERS + "1: keep\nWinner: 1\n2: keep", "line 5: line 4 named the winner"),
    ],
)
def test_a_slip_is_refused_by_its_line(text, message):
    assert re.search(message, refusal(text))


@pytest.mark.parametrize(
    ("play_lines", "message"),
    [
        ("x" * 2**22, "4 MiB"),
        ("\n" * 50_001, "50,000 lines"),
        ("1: " + "a " * 6000, "10,000 characters"),
        ("1: keep [" + "? " * 501 + "]", "500 cards and dice"),
        (("1: keep [" + "? " * 500 + "]\n") * 4000, "50,000 cards and dice"),
        ('"' + " " * 200_000 + "!", "is no header"),
        ('"a""b",c,' * 100_000 + '"', "is no header"),
        ("1: keep\n" + "(1: keep\n" * 11, "10 deep"),
        ("1: keep\n" + "(1: keep)\n" * 101, "100 variations"),
        ("1: keep\n" + "# hm\n" * 5001, "5,000 comments"),
    ],
    ids=lambda value: value[:16],
)
def test_a_sheet_past_a_limit_is_refused_at_once(play_lines, message):
    began = time.process_time()
    assert message in refusal(HEADERS + play_lines)
    assert time.process_time() - began < 2


WORDS = sorted({*CLUB_NIGHT.split(), *OPENING.split(), *'[]()#"?:;,|\n\\', "promise", "because"})
WORDS += ["arbiter:", "takeback", "correct", "pause", "Scenario:", "Start: ready", "\xb2", "9" * 30]
NOISE = st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=8).map(" ".join)


@settings(max_examples=150)
@given(
    sheet=st.sampled_from([OPENING, CLUB_NIGHT]),
    edits=st.lists(st.tuples(st.integers(0, 700), st.integers(0, 30), NOISE), max_size=3),
    tail=st.binary(max_size=3),
)
def test_no_text_crashes_or_hangs_the_reader(sheet, edits, tail):
    for at, length, noise in edits:
        sheet = sheet[:at] + noise + sheet[at + length :]
    began = time.process_time()
    with pytest.MonkeyPatch.context() as patch, contextlib.suppress(InvalidInput):
        patch.setattr(search, "MAX_TRIES", 3)
        lines = play_sheet(read_sheet(sheet.encode() + tail))
        assert lines[0].game.seed_source == "outside"
    assert time.process_time() - began < 2
