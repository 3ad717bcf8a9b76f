"""The manual, the tests and the code agree on the 81 steps and on the verbs."""

import functools
import importlib
import re
from pathlib import Path

from civlog.domain.rulesets.ffg2010.ruleset import RULESET

HERE = Path(__file__).parent
DOCS = HERE.parents[3] / "docs"
STEPS = range(1, 82)
MISSING = {4, 12, 13, 62, 81}


def code_by_step():
    text = (DOCS / "ffg2010-steps.md").read_text("utf-8")
    return [(int(n), code) for n, code in re.findall(r"^\| (\d+) \|.+\| (.+) \|$", text, re.M)]


def test_every_refereed_step_has_a_marked_test():
    source = "".join(path.read_text("utf-8") for path in HERE.rglob("test_*.py"))
    marks = re.findall(r"^ *@pytest\.mark\.step\((.+)\)$", source, re.M)
    assert {int(n) for mark in marks for n in mark.split(",")} == set(STEPS) - MISSING


def test_table_lists_every_step_and_says_which_are_missing():
    assert [step for step, _ in code_by_step()] == list(STEPS)
    assert {step for step, code in code_by_step() if code == "**missing**"} == MISSING


def test_table_names_only_code_that_is_defined_where_it_says():
    for step, code in code_by_step():
        for entry in code.split("; ") if step not in MISSING else ():
            path, name = re.fullmatch(r"`(\S+)\.py`: `(\S+)`", entry).groups()
            module = importlib.import_module(
                "civlog.domain.rulesets.ffg2010." + path.replace("/", ".")
            )
            outer, *inner = name.split(".")
            assert getattr(module, outer).__module__ == module.__name__, entry
            assert functools.reduce(getattr, inner, getattr(module, outer)), entry


def test_manual_shows_every_verb_and_option():
    text = (DOCS / "ffg2010.md").read_text("utf-8")
    names = [verb.usage.split()[0] for verb in RULESET.verbs] + [o.name for o in RULESET.options]
    assert [name for name in names if not re.search(rf"`{name}[ `]", text)] == []
