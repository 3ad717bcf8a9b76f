import pytest

from civlog.domain.engine.failure_messages import failure_message


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (KeyError("z99"), "they look for 'z99'"),
        (KeyError((3, 4)), "is missing"),
        (IndexError("list index out of range"), "out of its range"),
        (StopIteration(), "is missing"),
        (TypeError("unsupported operand"), "a value that they can't use"),
        (RuntimeError("the agenda ran out"), "the agenda ran out"),
    ],
)
def test_a_failure_of_the_rules_is_told_in_plain_words(error, words):
    assert words in failure_message(error)
    assert "Error" not in failure_message(error)
