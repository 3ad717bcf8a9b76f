"""Text for a CSV file that a spreadsheet may open."""

import re


def as_text(text: str) -> str:
    """A spreadsheet would run `=1+1`, and make a number of `007`."""
    is_plain = text[:1].isalpha() and text.lower() not in ("true", "false")
    # Where the separator is a semicolon, a spreadsheet starts a new cell after one.
    return re.sub(r";(?=[\s\"]*[-=+@])", ";'", text if is_plain else f"'{text}")
