"""The start of a record or a tournament's export, which tells how the whole file was saved."""

from typing import Final

from civlog.domain.text import encoding_of

SAMPLE_BYTES: Final = 128


def header_encoding(start: bytes) -> str:
    """A header is ASCII, so neither what players wrote nor damage further on affects the answer."""
    return encoding_of(start[:SAMPLE_BYTES])


def header_text(start: bytes) -> str:
    """`start` may end within a character."""
    return start.decode(header_encoding(start), "replace").removeprefix("\ufeff")
