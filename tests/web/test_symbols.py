"""The rulesets, the client and the manual agree on the icons."""

import re

import pytest

from civlog.domain.engine.registry import installed_rulesets
from civlog.domain.game.changes import fold
from civlog.domain.table import Table
from civlog.domain.views import view
from civlog.domain.visibility.audience import OMNISCIENT
from tests.support import ROOT, history

ICONS = set(re.findall(r"^  (\w+):", (ROOT / "web/src/board/icons.tsx").read_text(), re.M))


def test_the_manual_lists_every_icon():
    listed = re.findall(
        r"^\| \w+ \| ((?:`\w+` )+)\|$", (ROOT / "docs/guides/web.md").read_text(), re.M
    )
    assert set(re.findall(r"\w+", " ".join(listed))) == ICONS


@pytest.mark.parametrize("rules", installed_rulesets(), ids=lambda rules: rules.id)
def test_a_ruleset_names_only_icons_that_the_client_has(rules):
    table, marks = Table(), set()
    for event in history(ruleset=rules.id, until=150):
        fold(table, event.changes)
        if event.version % 10 == 1:
            picture = rules.picture(view(table, OMNISCIENT))
            for cell in (cell for board in picture.boards for cell in board.cells):
                marks |= {cell.terrain, *cell.sites, *cell.yields, *cell.figures}
            for panel in picture.panels:
                marks.update(panel.stats, *(rack.cards for rack in panel.racks))
    assert {mark.icon for mark in marks} - {""} <= ICONS
    assert {mark.seat for mark in marks} == {0, 1, 2}
