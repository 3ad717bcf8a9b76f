"""The guide's examples of declarations are lines of The Golden Ages."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[3]


def test_the_guide_quotes_the_declarations_as_they_are():
    guide = next((ROOT / "docs").rglob("adding-a-game.md")).read_text("utf-8")
    files = (ROOT / "domain" / "rulesets" / "golden_ages").rglob("*.py")
    source = " ".join(word for file in files for word in file.read_text("utf-8").split())
    quotes = re.findall(r"```py\n(.*?)```", guide, re.DOTALL)
    assert quotes
    assert [quote for quote in quotes if " ".join(quote.split()) not in source] == []
