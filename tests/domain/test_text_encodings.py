"""A file reads alike in each accepted encoding, however short it is."""

import pytest

from civlog.domain.text import decoded

UNICODE = ["utf-8", "utf-8-sig", "utf-16"]
WESTERN = ["7", "José", "Müller", "Ömer", "Zoë\r\nÉÀ", "Œuvre\nAnn\nÉÀ", "a = “b”"]
MIXED = ["李雷", "😀", "name,bot\nИван\nJoão\nÉloïse\n", "محمد\nΕλένη\nBob\nÉÀ"]  # noqa: RUF001


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
@pytest.mark.parametrize("text", ["", *WESTERN])
def test_a_few_western_letters_are_not_taken_for_another_script(text, encoding):
    assert decoded(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("text", MIXED)
def test_names_in_any_script_come_back_exactly(text, encoding):
    assert decoded(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["0123abcd" * 8, "name\nJosé\nИван\n", "next\r\n"])  # noqa: RUF001
def test_utf_16_needs_no_byte_order_mark(text, encoding):
    assert decoded(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_one_accent_at_the_end_of_a_long_file_is_kept(encoding):
    text = "1: pass\n" * 20_000 + "# José"
    assert decoded(text.encode(encoding)) == text
