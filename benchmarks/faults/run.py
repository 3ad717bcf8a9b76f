"""One run: play goes on while faults strike in turn, and then the store is read."""

import random
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Final, NamedTuple

from benchmarks.faults.checks import Kept
from benchmarks.faults.crowd import Crowd, Stalled
from benchmarks.faults.ledger import Ledger
from benchmarks.faults.mishaps import Mishaps
from benchmarks.faults.rig import Rig
from tests.postgres import Postgres

_KILLS_FOR_EACH_CUT: Final = 4
_KILLS_FOR_EACH_OUTAGE: Final = 10


class Run(NamedTuple):
    ledger: Ledger
    kept: Kept
    store: str
    struck: Counter[str]
    recoveries: list[float]
    """Seconds from the end of each fault until both servers had acknowledged an action."""


def _plan(rig: Rig, kills: int) -> list[str]:
    cuts, outages = ["cut_request", "cut_acknowledgement"], ["fill_disk"] * rig.can_fill_disk
    if rig.postgres:
        cuts += ["cut_transaction", "cut_commit"]
        outages += ["crash_database"]
    return [
        *["kill_both"] * (kills // 3),
        *["kill"] * (kills - 2 * (kills // 3)),
        *cuts * max(1, kills // _KILLS_FOR_EACH_CUT),
        *outages * max(1, kills // _KILLS_FOR_EACH_OUTAGE),
    ]


def _recover(crowd: Crowd) -> float:
    began, before = time.monotonic(), crowd.served.copy()
    crowd.wait("both servers to serve", lambda: all(map(int.__gt__, crowd.served, before)))
    return time.monotonic() - began


def fault_run(
    folder: Path,
    postgres: Postgres | None,
    kills: int,
    seed: int = 0,
    go_on: Callable[[int, int], bool] = lambda done, total: True,
) -> Run:
    """The seed fixes the order of the faults; where each one lands is left to the race."""
    generator, struck, recoveries = random.Random(seed), Counter[str](), []
    with Rig(folder, postgres) as rig, Crowd(rig.clients, seed) as crowd:
        mishaps, plan = Mishaps(rig, crowd, generator), _plan(rig, kills)
        generator.shuffle(plan)
        try:
            _recover(crowd)
            for number, name in enumerate(plan):
                if not go_on(number, len(plan)):
                    break
                if number % 4 == 0:
                    crowd.abandon_a_game()
                getattr(mishaps, name)()
                struck[name] += 1
                recoveries.append(_recover(crowd))
            crowd.finish()
        except Stalled as stall:
            crowd.ledger.surprises.append(f"after {struck.total()} faults, {stall}")
    return Run(crowd.ledger, Kept.read(rig.store), rig.store, struck, recoveries)
