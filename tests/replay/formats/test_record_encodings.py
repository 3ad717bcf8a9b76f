"""A record is hashed, so what players wrote in it never decides how it is decoded."""

import pytest
from msgspec import structs

from civlog.replay.formats.record import looks_like_record, read_record, write_record
from tests.release import contents

WORDS = "Ã© ÉÈÊË 李雷 😀 ”" * 200


@pytest.fixture(scope="module")
def events():
    first, *rest = read_record(contents("ffg2010-half.civlog.jsonl")).events[:4]
    return [first, *(structs.replace(event, action=WORDS) for event in rest)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_any_words_come_back_exactly(events, encoding):
    data = write_record(events[0].origin.game, events).decode().encode(encoding)
    assert looks_like_record(data)
    assert read_record(data).events == events


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_within_a_character_keeps_its_whole_lines(events, encoding):
    text = write_record(events[0].origin.game, events).decode()
    record = read_record(text[: text.rindex("李") + 1].encode(encoding)[:-1])
    assert record.events == events[:-1]
    assert record.damage.startswith("line 5 is no event")
