"""An organiser's slip is refused or pointed out, with the next step, and leaks nothing."""

from pathlib import Path

import pytest

from tests.sheets import named

NAMES = "'Ann Kim' 'Bob Ray' 'Carl Yu' 'Dee Dunn'"


def paired(civlog, flags="--cardboard"):
    cup = civlog.json(f"tournament new golden-ages {flags}")["tournament"]
    civlog(f"tournament enter {cup} {NAMES}")
    tables = "--table 'Ann Kim,Bob Ray' --table 'Carl Yu,Dee Dunn'"
    civlog(f"tournament pair {cup} {tables} --reason so")
    return cup


def refusal(civlog, line):
    return " ".join(civlog(line, code=1).stderr.split())


def sheet(civlog, *names):
    Path("game.sheet").write_text(named(*names))
    return civlog.json("import game.sheet")


@pytest.mark.parametrize("flags", ["--cardboard", ""])
def test_a_no_show_is_placed_below_whoever_came(civlog, flags):
    cup = paired(civlog, flags)
    for places in ("1 2", "1 1"):
        text = refusal(civlog, f"tournament result {cup} 1 {places} --absent 'Ann Kim'")
        assert "'Ann Kim' was absent, so must be placed below 'Bob Ray'" in text
    civlog(f"tournament result {cup} 1 2 1 --absent 'Ann Kim'")
    civlog(f"tournament result {cup} 2 1 1 --absent 'Carl Yu' --absent 'Dee Dunn'")


def test_neither_an_amendment_nor_a_sheet_lets_a_no_show_win(civlog):
    cup, game = paired(civlog), sheet(civlog, "Carl", "Dee")["game"]
    civlog(f"tournament result {cup} 1 1 2")
    for line in ("1 1 2 --absent 'Ann Kim' --reason so", f"2 --game {game} --absent 'Carl Yu'"):
        assert "was absent" in refusal(civlog, f"tournament result {cup} {line}")


def test_a_short_name_must_single_out_an_entrant(civlog):
    cup = civlog.json("tournament new golden-ages --cardboard")["tournament"]
    civlog(f"tournament enter {cup} {NAMES} 'Ann Lee' 'Eve Orr'")
    pair = f"tournament pair {cup} --reason so --table"
    assert "could be 'Ann Kim' or 'Ann Lee'" in refusal(civlog, f"{pair} Ann,Bob")
    assert "did you mean 'Carl Yu'?" in refusal(civlog, f"{pair} Karl,Bob")
    first = civlog.json(f"{pair} 'A. Kim,bob'")["tables"][0]
    assert [seat["name"] for seat in first["seats"]] == ["Ann Kim", "Bob Ray"]
    civlog(f"tournament result {cup} 1 2 1 --absent Ann")


def test_a_sheet_that_disagrees_is_refused_with_the_next_step(civlog):
    cup, game = paired(civlog), sheet(civlog, "Dee", "Carl")["game"]
    result = f"tournament result {cup} 2 --game {game}"
    assert "give --seats in the order of" in refusal(civlog, f"{result} --seats Carl,Dee")
    assert "2 1 (for Carl Yu, Dee Dunn); give places" in refusal(civlog, f"{result} 1 2")


def test_a_new_name_that_is_close_to_a_withdrawn_one_is_pointed_out(civlog):
    cup = paired(civlog)
    civlog(f"tournament withdraw {cup} 'Dee Dunn'")
    assert "close to 'Dee Dunn'" in civlog(f"tournament enter {cup} 'Dee Dun'").stderr
    assert civlog(f"tournament enter {cup} 'Eve Orr'").stderr == ""


def test_a_late_sheet_of_nicknames_is_private_after_the_seal(civlog):
    cup = paired(civlog, "--cardboard --private")
    for table in (1, 2):
        civlog(f"tournament result {cup} {table} 1 2")
    civlog(f"tournament finish {cup} --reason late")
    assert f"the private tournament {cup[:8]}" in sheet(civlog, "Annie", "Bobby")["notes"][-1]


@pytest.mark.parametrize("command", ["export", "standings"])
@pytest.mark.parametrize("flags", ["--private", ""])
def test_a_private_tournaments_files_are_their_owners_alone(civlog, command, flags):
    civlog(f"tournament {command} {paired(civlog, f'--cardboard {flags}')} -o out")
    Path("plain").touch()
    assert Path("out").stat().st_mode == (0o100600 if flags else Path("plain").stat().st_mode)


def test_a_private_tournaments_finished_game_is_exported_for_its_owner_alone(civlog):
    paired(civlog, "--cardboard --private")
    civlog(f"export {sheet(civlog, 'Ann', 'Bob')['game']} -o out")
    assert Path("out").stat().st_mode == 0o100600
