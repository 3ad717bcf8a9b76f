import gzip
import json

import pytest

from civlog.domain.errors import BrokenRecord
from civlog.replay.audit.auditor import audit
from civlog.replay.formats.record import MAX_RECORD_BYTES, read_record, write_record
from tests.support import game_id, history


@pytest.fixture(scope="module")
def text():
    events = history(until=12)
    return write_record(game_id(events), events).decode()


def respaced(text):
    lines = (dict(reversed(json.loads(line).items())) for line in text.splitlines())
    return "\n".join(map(json.dumps, lines)).encode()


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-le"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: ("\n" + text.replace("\n", " \n\n  ")).encode(),
        lambda text: text.rstrip().encode(),
        respaced,
    ],
)
def test_a_record_reads_alike_however_it_was_saved(text, saved):
    record = read_record(saved(text))
    assert record.events == list(history(until=12))
    assert audit(record).ok


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n", "not a civlog record"),
        (b'{"some": "json"}', "not a civlog record"),
        (b'{"format": "civlog.tournament", "format_version": 1}', "a tournament's export"),
        (b'{"x":' + b"[" * 100_000, "not a civlog record"),
        (gzip.compress(b"{}"), "compressed"),
        (b'{"format": "civlog.record", "format_version": 2, "new": 1}', "upgrade civlog"),
        (b'{"format": "civlog.record", "format_version": 1}', "header is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_record_is_refused_with_its_cause(data, cause):
    with pytest.raises(BrokenRecord, match=cause):
        read_record(data)


def test_a_file_past_the_limit_is_refused():
    with pytest.raises(BrokenRecord, match="at most 60 MiB"):
        read_record(bytes(MAX_RECORD_BYTES + 1))


@pytest.mark.parametrize("value", ["1.5", str(2**53), '"\\ud800"', "[" * 5000])
def test_a_value_outside_the_format_is_damage_with_a_line_number(text, value):
    lines = text.splitlines()
    lines[3] = lines[3].replace('"changes":[', f'"changes":[["count","x",{value}],')
    record = read_record("\n".join(lines).encode())
    assert len(record.events) == 2
    assert record.damage.startswith("line 4 is no event")


def test_a_header_with_a_key_given_twice_is_refused(text):
    with pytest.raises(BrokenRecord, match="'events' is given twice"):
        read_record(text.replace('"events":', '"events":3,"events":', 1).encode())


def test_a_sheet_with_a_nul_is_told_where():
    with pytest.raises(BrokenRecord, match="line 2 holds a NUL"):
        read_record(b"ruleset: ffg2010\r\nplayers: \x002\r\n")
