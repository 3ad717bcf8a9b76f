"""A full audit beside playing the same actions; on two cores; and its memory over many games."""

import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Final

from benchmarks.common import Comparison, rates, usual_game
from civlog.domain.game.commands import GameSettings, act, create_game
from civlog.domain.game.events import Event
from civlog.domain.game.signatures import new_private_key, public_key
from civlog.domain.ruleset import Ruleset
from civlog.replay.audit.auditor import audit
from civlog.replay.audit.check_signatures import Evidence
from civlog.replay.audit.receipts import Seal
from civlog.replay.formats.record import read_record, write_record

KEY: Final = new_private_key()
FEW, MANY = 100, 1000

# A child's peak starts at its parent's, so the audit's parent must be small.
_PEAK_OF: Final = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def sealed_record(game: str, events: Sequence[Event]) -> bytes:
    return write_record(game, events, Seal.on(KEY, game, len(events), events[-1].hash))


def run(_: Path, ruleset: Ruleset[Any]) -> Comparison:
    """Both sides work in memory, so the peer pays for no disk and no receipts."""
    game = usual_game(ruleset, ruleset.min_players + 1, "audit")
    events = game.pending
    record, evidence = sealed_record(game.id.hex, events), Evidence((public_key(KEY),))

    def audited() -> int:
        assert audit(read_record(record), evidence).ok
        return len(events)

    def played() -> int:
        again = create_game(ruleset, game.origin.players, {}, GameSettings(seed="audit"))
        for event in events[1:]:
            text = f"{event.action} x" if event.promise else event.action
            act(again, event.seat or 0, text, actor="bot")
        sealed_record(again.id.hex, again.pending)
        return len(events)

    ours, theirs = rates(audited, played)
    peer = "playing and recording the same actions"
    return Comparison(f"Audit of {ruleset.id}", "events/s", ours, peer, theirs, target=1)


def _command(folder: Path, workers: int) -> tuple[float, int]:
    """The seconds that `civlog audit FOLDER` takes, and its largest process's peak kilobytes."""
    words = ["audit", str(folder), "--json", f"--workers={workers}", f"--key={public_key(KEY)}"]
    began = time.perf_counter()
    command = [sys.executable, "-c", _PEAK_OF, sys.executable, "-m", "civlog.cli", *words]
    peak = int(subprocess.check_output(command))
    return time.perf_counter() - began, peak // (1024 if sys.platform == "darwin" else 1)


def in_bulk(folder: Path, ruleset: Ruleset[Any]) -> list[Comparison]:
    """The files are ten games over and over. The audit keeps nothing of one for the next."""
    games = [usual_game(ruleset, ruleset.min_players, f"bulk/{n}") for n in range(10)]
    for count in (FEW, MANY):
        (folder / str(count)).mkdir()
        for number in range(count):
            game, path = games[number % 10], folder / str(count) / f"{number}.civlog.jsonl"
            if number < 10:
                path.write_bytes(sealed_record(game.id.hex, game.pending))
            else:
                path.hardlink_to(path.with_name(f"{number % 10}.civlog.jsonl"))
    alone, _ = _command(folder / str(MANY), 1)
    _, few = _command(folder / str(FEW), 2)
    paired, many = _command(folder / str(MANY), 2)
    title, each = f"Audit of a folder of {ruleset.id}", sum(game.version for game in games) / 10
    one, two = MANY * each / alone, MANY * each / paired
    return [
        Comparison(f"{title}, on two cores", "events/s", two, "on one", one, target=1.7),
        Comparison(f"{title}, {MANY} games", "kB", many, f"{FEW} games", few, 1.1, at_most=True),
    ]
