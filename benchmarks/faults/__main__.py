"""The long fault run. See docs/internals/faults.md.

python -m benchmarks.faults [--kills N] [--seed S] [--database sqlite|postgresql]
"""

import argparse
import os
import shutil
import signal
import statistics
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from benchmarks.faults.checks import CHECKS, problems
from benchmarks.faults.disk import small_disk
from benchmarks.faults.run import Run, fault_run
from civlog.domain.arbitration.state import DOWNTIME_RETURNED
from tests.postgres import PG_CTL, Postgres

DATABASES = ("sqlite", "postgresql")

_stopping = threading.Event()


def _go_on(done: int, total: int) -> bool:
    if done % 10 == 0:
        print(f"  {done} of {total} faults", file=sys.stderr, flush=True)
    return not _stopping.is_set()


def _run(database: str, kills: int, seed: int) -> Run:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="civlog-faults-")))
        if not stack.enter_context(small_disk(folder)):
            print("  no tmpfs can be mounted: SQLite gets a file-size limit, PostgreSQL no limit")
        postgres = None
        if database == "postgresql":
            if (pg_ctl := next(filter(None, map(shutil.which, PG_CTL)), None)) is None:
                sys.exit("PostgreSQL is not installed; give --database sqlite")
            postgres = stack.enter_context(Postgres(pg_ctl))
        return fault_run(folder, postgres, kills, seed, _go_on)


def _report(run: Run) -> bool:
    ledger, waits = run.ledger, run.recoveries or [0]
    events = [event for history in run.kept.histories.values() for event in history]
    actors = Counter(event.actor for event in events)
    fresh = {told.key for told in ledger.acknowledged if not told.repeated}
    keys = {told.key for told in ledger.acknowledged}
    figures = {
        **dict(sorted(run.struck.items())),
        "games": len(run.kept.histories),
        "events": actors.total(),
        "events by bots": actors["bot"],
        "events by clocks": actors["clock"],
        "of which downtime given back": sum(e.kind == DOWNTIME_RETURNED for e in events),
        "actions acknowledged": len(keys),
        "of which only on a retry": len(keys - fresh),
        "races lost": len(set(ledger.refused)),
        "calls retried": len(ledger.outages),
    }
    for name, figure in figures.items():
        print(f"  {figure:>8,}  {name.replace('_', ' ')}")
    print(f"  recovery: median {statistics.median(waits):.1f} s, longest {max(waits):.1f} s")
    found = problems(ledger, run.kept)
    for name in CHECKS:
        print(f"  {len(found.get(name, ())):>8,}  {name}", *found.get(name, ())[:5], sep="\n\t")
    return not found


def main() -> int:
    parser = argparse.ArgumentParser(description="Play through kills, cuts and a full disk.")
    parser.add_argument("--kills", type=int, default=100, help="on each database; default: 100")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--database", action="append", choices=DATABASES, help="default: both")
    asked, sound = parser.parse_args(), True
    # The servers are started while channels are open, and never use this process's gRPC.
    os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
    # Ends the run early, with its checks, and leaves no server or mount behind.
    signal.signal(signal.SIGTERM, lambda *_: _stopping.set())
    for database in asked.database or DATABASES:
        print(database, flush=True)
        began = time.monotonic()
        sound &= _report(_run(database, asked.kills, asked.seed))
        print(f"  in {time.monotonic() - began:.0f} s", flush=True)
    return 0 if sound else 1


if __name__ == "__main__":
    sys.exit(main())
