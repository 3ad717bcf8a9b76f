"""Speed and memory, each beside its peer in the same run.

python -m benchmarks [--ruleset ID]... [NAME]...
"""

import argparse
import platform
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from benchmarks import (
    audit,
    browser,
    commits,
    contention,
    fold,
    growth,
    memory,
    playouts,
    seek,
    startup,
    throughput,
    watchers,
    whatif,
)
from benchmarks.common import Comparison
from civlog.domain.engine.registry import installed_rulesets
from civlog.domain.ruleset import Ruleset

Benchmark = Callable[[Path, Ruleset[Any]], Comparison | list[Comparison]]

OF_EACH_RULESET: dict[str, Benchmark] = {
    "fold": fold.run,
    "playouts": playouts.run,
    "copy": playouts.copying,
    "whatif": whatif.twenty_seconds,
    "seek": seek.run,
    "memory": memory.run,
    "audit": audit.run,
    "browser": browser.run,
}
OF_THE_FIRST: dict[str, Benchmark] = {
    "bulk-audit": audit.in_bulk,
    "workers": whatif.two_workers,
    "throughput": throughput.run,
    "contention": contention.run,
    "commits": commits.run,
    "watchers": watchers.run,
    "growth": growth.run,
    "startup": startup.run,
}
BENCHMARKS = OF_EACH_RULESET | OF_THE_FIRST


def main() -> int:
    rulesets = {ruleset.id: ruleset for ruleset in installed_rulesets()}
    parser = argparse.ArgumentParser(description="Measure speed and memory beside a peer.")
    parser.add_argument("names", nargs="*", metavar="|".join(BENCHMARKS), help="default: all")
    parser.add_argument("--ruleset", action="append", choices=rulesets, help="default: all")
    asked = parser.parse_args()
    if unknown := set(asked.names) - BENCHMARKS.keys():
        parser.error(f"no benchmark {min(unknown)}")
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    met, chosen = True, asked.ruleset or list(rulesets)
    for name in asked.names or BENCHMARKS:
        for ruleset in chosen if name in OF_EACH_RULESET else chosen[:1]:
            with tempfile.TemporaryDirectory() as folder:
                found = BENCHMARKS[name](Path(folder), rulesets[ruleset])
            for comparison in found if isinstance(found, list) else [found]:
                print(comparison, flush=True)
                met &= comparison.met
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
