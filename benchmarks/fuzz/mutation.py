"""Edits that keep most of a sample intact, so that a parser gets far before it meets them."""

import random
import re
from typing import Final

HOSTILE: Final = (
    *(
        "",
        " ",
        "\n",
        "\r",
        "\0",
        "a\0b",
        "\ud800",
        "\\ud800",
        "\\u0000",
        "\x85",
        "\u2028",
        "\ufeff",
    ),
    *("0", "-1", "-0", "1.5", "1e999", "nan", "1/0", "\u00b2", "\u0663", "\u0130", "\ufdfa" * 40),
    *(str(2**n + d) for n in (31, 32, 53, 63, 64) for d in (-1, 0)),
    *("9" * 5000, "0x" + "f" * 5000, "a" * 140_000, "a " * 3000, "a." * 3000, " " * 20_000),
    *("[" * 3000, "(" * 3000, "[" * 3000 + "]" * 3000, '{"a":' * 3000 + "1" + "}" * 3000),
    *('"', "'", "%s", "{", "{0}", "{seat.real}", "?", "null", "true", "[]", "{}", '""', "[[]]"),
    *("0000-00-00T00:00:00.000Z", "9999-12-31T23:59:59.999Z", "1979-05-27T07:32:00Z"),
)

_WORD: Final = re.compile(r"[\w./-]+")


def mutated(text: str, generator: random.Random, hostile: tuple[str, ...] = HOSTILE) -> str:
    for _ in range(generator.choice([1, 1, 1, 2, 3])):
        text = _edited(text, generator, hostile)
    return text


def _word_near(text: str, generator: random.Random) -> tuple[int, int]:
    at = generator.randint(0, len(text))
    found = _WORD.search(text, at)
    if found is None:
        return at, at
    start = found.start()
    while start and _WORD.match(text, start - 1, start):
        start -= 1
    return start, found.end()


def _edited(text: str, generator: random.Random, hostile: tuple[str, ...]) -> str:
    (start, end), edit = _word_near(text, generator), generator.randrange(10)
    if edit < 3:
        return text[:start] + generator.choice(hostile) + text[end:]
    if edit == 3:  # Its quotation marks too, so that the value changes its type.
        return text[: max(0, start - 1)] + generator.choice(hostile) + text[end + 1 :]
    if edit < 6:
        return text[:start] + text[slice(*_word_near(text, generator))] + text[end:]
    if edit < 8 and (numbers := list(re.finditer(r"\b[0-9]{1,9}\b", text))):
        start, end = generator.choice(numbers).span()
        number = generator.choice([-1, 0, 1, 2, 3, 5, 9, 99, 10**6, 2**32, 2**53 - 1, 2**64])
        return f"{text[:start]}{number}{text[end:]}"
    if edit == 8:
        return text[:end]
    lines = text.split("\n")
    at = generator.randrange(len(lines))
    lines[at : at + generator.randint(0, 1)] = [generator.choice(lines)] * generator.randint(0, 2)
    return "\n".join(lines)


def as_bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


def as_text(data: bytes) -> str:
    """With lone surrogates, as a command line's arguments may have."""
    try:
        return data.decode("utf-8", "surrogatepass")
    except UnicodeDecodeError:
        return data.decode("utf-8", "surrogateescape")
