"""How long two commands take from start to end, beside the help of a bare Typer application."""

import os
import resource
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any, Final

from benchmarks.common import Comparison, usual_game
from civlog.domain.ruleset import Ruleset
from civlog.service.persistence.store import Store

ROUNDS: Final = 9
BARE: Final = """
import typer
app = typer.Typer()
app.command("one")(lambda: None)
app.command("other")(lambda: None)
app()
"""
# An installed package has its bytecode. In a clone, the first round writes it.
_WITH_BYTECODE: Final = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}


def _milliseconds(words: list[str]) -> float:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    subprocess.run(
        [sys.executable, *words], check=True, stdout=subprocess.DEVNULL, env=_WITH_BYTECODE
    )
    return (spent() - before) * 1000


def run(folder: Path, ruleset: Ruleset[Any]) -> list[Comparison]:
    game = usual_game(ruleset, 3, "startup")
    with Store(folder / "civlog.db") as store:
        store.save(game)
    show = ["-m", "civlog.cli", "show", game.id.hex, f"--store={folder / 'civlog.db'}"]
    commands = ["-c", BARE, "--help"], ["-m", "civlog.cli", "--help"], show
    rounds = [list(map(_milliseconds, commands)) for _ in range(ROUNDS)]
    bare, helping, showing = map(statistics.median, zip(*rounds, strict=True))
    return [
        Comparison(
            f"civlog {name}", "ms", ours, "a bare Typer application", bare, most, at_most=True
        )
        for name, ours, most in (("--help", helping, 2), ("show", showing, 4))
    ]
