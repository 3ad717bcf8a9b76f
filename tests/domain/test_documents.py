import tomllib

import pytest

from civlog.domain.documents.lines import Lines
from civlog.domain.documents.reading import MAX_DOCUMENT_LENGTH, read_document
from civlog.domain.documents.writing import write_document
from civlog.domain.errors import InvalidInput
from civlog.domain.text import decoded

AWKWARD = '''\
note = """
[not.a.table]
"""
when = 1979-05-27T07:32:00.5Z  # = [
[a."b.c"]
list = [
    1.5, "]#",  # ]
    { deep = [2] },
]
[[row]]
[[row]]
x.y = 1
[row.cell]
z = 2
'''


@pytest.mark.parametrize(
    ("path", "line"),
    [
        (("when",), 4),
        (("a", "b.c", "list"), 6),
        (("a", "b.c", "list", 1), 7),
        (("a", "b.c", "list", 2, "deep", 0), 8),
        (("a", "b.c", "absent"), 5),
        (("row", 1), 11),
        (("row", 1, "x", "y"), 12),
        (("row", 1, "cell", "z"), 14),
        (("not",), None),
    ],
)
def test_each_key_and_item_is_found_on_its_line(path, line):
    assert Lines(AWKWARD).of(path) == line


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("a = 1\nb = rome", "line 2: 'b = rome' is not TOML: invalid value; words go in quotes"),
        ("a = 1\r\nb = [1,\r\n", "line 2: 'b = [1,' is not TOML"),
        ("a = 1\na = 2\n", "line 2"),
        ("\na = " + "[" * 5000, "line 2: this is nested too deeply"),
        ("a." * 40_000 + "a = 1", "line 1: this is nested too deeply"),
        ("a = " + "9" * 5000, "too many digits"),
        ('a = "' + '\\"' * 40_000, "line 1"),
        ("#" * (MAX_DOCUMENT_LENGTH + 1), "at most 100,000 characters"),
        ('{"a": "\ud800"}', "not TOML"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_what_is_not_a_document_is_refused(text, complaint):
    with pytest.raises(InvalidInput) as refusal:
        read_document(text, "file")
    assert complaint in str(refusal.value)


@pytest.mark.parametrize("value", ["true", "2.5", "nan", "-1", '"x"', "[1, 2]", "0x" + "f" * 5000])
def test_only_a_whole_number_in_range_is_a_number(value):
    with pytest.raises(InvalidInput, match=r"line 2 \(n\): this takes a whole number from 0 to 9"):
        read_document(f"\nn = {value}", "file")["n"].number(0, 9)


def test_two_spellings_of_one_key_are_refused():
    with pytest.raises(InvalidInput, match=r"line 2 .* given twice"):
        read_document("to_move = 1\nTo Move = 2", "file")["to_move"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_decoded_however_it_was_saved(encoding):
    assert decoded("a = \u201cb\u201d".encode(encoding)) == "a = \u201cb\u201d"


def test_written_values_read_back_and_fit_the_page():
    values = {"t": {"u": {"v": {"w": [[1, "x"]]}}}, "e": {}, "long": ['a "word"'] * 40, "a/b": True}
    text = write_document(values)
    assert tomllib.loads(text) == values
    assert max(map(len, text.splitlines())) <= 100
