"""The `card` marker, which says whose effect a test holds or, with `limit=True`, whose limit.

Three governments share a tech's name, so every government is marked like `government:republic`.
"""

import importlib
import inspect
from pathlib import Path

import pytest

HERE = Path(__file__).parent


def each_card(names, rows, *, limit=False):
    """Like `parametrize`, and marks each row with the card in its first column."""
    rows = [(row,) for row in rows.split()] if isinstance(rows, str) else rows
    cases = [pytest.param(*row, marks=pytest.mark.card(row[0], limit=limit)) for row in rows]
    return pytest.mark.parametrize(names.split(), cases)


def _marks_in(holder):
    for name, member in vars(holder).items():
        if name.startswith(("test_", "Test")):
            for mark in getattr(member, "pytestmark", ()):
                yield mark
                for case in mark.args[1] if mark.name == "parametrize" else ():
                    yield from getattr(case, "marks", ())
            if inspect.isclass(member):
                yield from _marks_in(member)


def marked_cards(*, limit):
    """From all of the ruleset's tests, whichever of them are being run."""
    cards = set()
    for path in HERE.rglob("test_*.py"):
        parts = path.relative_to(HERE).with_suffix("").parts
        for mark in _marks_in(importlib.import_module(".".join([__package__, *parts]))):
            if mark.name == "card" and mark.kwargs.get("limit", False) == limit:
                cards.update(mark.args)
    return cards
