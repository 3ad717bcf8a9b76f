"""No `-o` replaces a file that holds something else, short of `--force`."""

import os
from pathlib import Path

import pytest

from civlog.cli.io.output_files import write_file
from civlog.domain.errors import InvalidInput
from tests.release import GAMES, TOURNAMENTS, contents, unpack

HALF, OTHER = GAMES["ffg2010-half"]["game"], GAMES["eagle2002-half"]["game"]
BRANCH, FINISHED = GAMES["ffg2010-branch"]["game"], GAMES["ffg2010-finished"]["game"]
SWISS, CLUB = TOURNAMENTS["swiss"]["id"], TOURNAMENTS["cardboard"]["id"]
# Each command that writes a file, the file, and two things that it may be about.
COMMANDS = {
    "record": ("export {} -o", "out.civlog.jsonl", HALF, OTHER),
    "sheet": ("export {} -o", "out.sheet", HALF, OTHER),
    "scenario": ("export {} -o", "out.toml", HALF, OTHER),
    "receipts": ("receipts {} -o", "out.jsonl", HALF, OTHER),
    "review": ("review {} --turning-points 0 --workers 1 -o", "out.html", HALF, OTHER),
    "audit": ("audit {} --page", "out.html", HALF, OTHER),
    "games": ("dataset games {} -o", "out.csv", HALF, OTHER),
    "seats": ("dataset seats {} -o", "out.csv", HALF, OTHER),
    "events": ("dataset events {} -o", "out.csv", HALF, OTHER),
    "parquet": ("dataset events {} -o", "out.parquet", HALF, OTHER),
    "tournament": ("tournament export {} -o", "out.civlog.jsonl", CLUB, SWISS),
    "standings": ("tournament standings {} --csv", "out.csv", CLUB, SWISS),
}


@pytest.fixture(autouse=True)
def _store(civlog, monkeypatch):
    unpack("civlog.db")
    monkeypatch.setenv("CIVLOG_RECEIPTS", "kept")
    Path("kept").mkdir()
    for game, ruleset in ((HALF, "ffg2010"), (OTHER, "eagle2002")):
        Path(f"kept/{game}.jsonl").write_bytes(contents(f"{ruleset}-half.receipts.jsonl"))


def assert_refused(civlog, line, name):
    before = Path(name).read_bytes()
    told = civlog(f"{line} {name}", code=1).stderr
    assert f"{name} holds something else" in told
    assert Path(name).read_bytes() == before
    assert not list(Path().glob(".*draft"))


def go_on(civlog):
    first = civlog.json(f"actions {HALF}")["actions"][0]
    civlog(f"act {HALF} {first['seat']} {first['action']}")
    civlog(f"comment {HALF} Afterthought --at 5")
    civlog(f"tournament result {CLUB} 2 1 2")


@pytest.mark.parametrize("sort", COMMANDS)
def test_a_file_about_something_else_is_replaced_only_by_force(civlog, sort):
    line, name, one, other = COMMANDS[sort]
    civlog(f"{line.format(one)} {name}")
    before = Path(name).read_bytes()
    assert_refused(civlog, line.format(other), name)
    civlog(f"{line.format(other)} {name} --force")
    assert Path(name).read_bytes() != before


@pytest.mark.parametrize("sort", COMMANDS)
def test_a_strangers_file_is_kept(civlog, sort):
    line, name, one, _ = COMMANDS[sort]
    for data in (b"My notes", b'"game","score"\r\n"chess",1\r\n', b"PAR1\xff\x00"):
        Path(name).write_bytes(data)
        assert_refused(civlog, line.format(one), name)


@pytest.mark.parametrize("sort", COMMANDS)
def test_the_same_thing_is_written_again_and_over_an_empty_file(civlog, sort):
    line, name, one, _ = COMMANDS[sort]
    Path(name).touch()
    for _ in range(2):
        civlog(f"{line.format(one)} {name}")
    assert Path(name).stat().st_size


@pytest.mark.parametrize("sort", sorted(COMMANDS.keys() - {"scenario", "seats"}))
def test_a_later_state_replaces_an_earlier_one(civlog, sort):
    line, name, one, _ = COMMANDS[sort]
    civlog(f"{line.format(one)} {name}")
    before = Path(name).read_bytes()
    go_on(civlog)
    civlog(f"{line.format(one)} {name}")
    assert Path(name).read_bytes() != before


@pytest.mark.parametrize(
    "sort", ["record", "sheet", "receipts", "events", "tournament", "standings"]
)
def test_an_earlier_state_does_not_replace_a_later_one(civlog, sort):
    line, name, one, _ = COMMANDS[sort]
    go_on(civlog)
    civlog(f"{line.format(one)} {name}")
    unpack("civlog.db")
    Path(f"kept/{HALF}.jsonl").write_bytes(contents("ffg2010-half.receipts.jsonl"))
    assert_refused(civlog, line.format(one), name)


@pytest.mark.parametrize(
    "sort", ["record", "sheet", "scenario", "games", "tournament", "standings"]
)
def test_what_a_person_added_to_an_export_is_kept(civlog, sort):
    line, name, one, _ = COMMANDS[sort]
    civlog(f"{line.format(one)} {name}")
    with open(name, "a") as file:
        file.write("# Ask Ann about this.\n")
    assert_refused(civlog, line.format(one), name)


def test_a_typed_sheet_is_not_replaced_by_the_export_of_its_own_game(civlog):
    game = GAMES["ffg2010-typed"]["game"]
    assert_refused(civlog, f"export {game} -o", unpack("ffg2010-typed.sheet"))


def test_a_branch_does_not_replace_the_start_of_its_parents_record(civlog):
    civlog(f"export {HALF} --at 10 -o start.civlog.jsonl")
    assert_refused(civlog, f"export {BRANCH} -o", "start.civlog.jsonl")


def test_a_sealed_record_is_not_replaced_by_one_without_its_seal(civlog):
    header, events = contents("ffg2010-finished.civlog.jsonl").split(b"\n", 1)
    Path("bare.civlog.jsonl").write_bytes(header.split(b',"seal"')[0] + b"}\n" + events)
    civlog("import bare.civlog.jsonl --store other.db")
    sealed = unpack("ffg2010-finished.civlog.jsonl")
    assert_refused(civlog, f"export {FINISHED} --store other.db -o", sealed)


def test_a_page_that_shows_a_fault_is_not_replaced_by_one_that_does_not(civlog):
    record = unpack("ffg2010-half.civlog.jsonl")
    civlog(f"audit {record} --finished --page audit.html", code=1)
    assert_refused(civlog, f"audit {record} --page", "audit.html")


def test_a_data_set_grows_with_the_store_and_follows_a_game_to_its_end(civlog):
    civlog("dataset seats -o seats.csv")
    civlog(f"arbiter adjudicate {HALF} 1 2 3")
    civlog("new golden-ages --players 2")
    civlog("dataset seats -o seats.csv")
    assert_refused(civlog, "dataset games -o", "seats.csv")
    assert_refused(civlog, "dataset seats --finished -o", "seats.csv")


def test_not_even_force_replaces_a_store(civlog):
    assert "is a database" in civlog(f"export {HALF} -o civlog.db --force", code=1).stderr
    assert civlog.json(f"show {HALF}")["game"] == HALF


def test_a_write_that_fails_half_way_leaves_the_old_file():
    def parts():
        yield b"new"
        raise InvalidInput("the server went away")

    Path("out").write_bytes(b"old")
    before = os.listdir()
    with pytest.raises(InvalidInput):
        write_file("out", parts(), force=True)
    assert (Path("out").read_bytes(), os.listdir()) == (b"old", before)


def test_a_file_that_appears_during_the_write_is_kept():
    def parts():
        yield b"mine"
        Path("out").write_bytes(b"theirs")

    with pytest.raises(InvalidInput, match="holds something else"):
        write_file("out", parts())
    assert Path("out").read_bytes() == b"theirs"


def test_a_page_whose_finding_may_quote_a_secret_is_for_its_owner_alone(civlog):
    civlog(f"audit {HALF} --finished --page audit.html", code=1)
    assert Path("audit.html").stat().st_mode & 0o777 == 0o600
