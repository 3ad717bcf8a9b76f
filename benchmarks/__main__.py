"""Speed and memory, each beside its peer in the same run.

python -m benchmarks [--ruleset ID]... [fold|playouts|seek|memory]...
"""

import argparse
import platform
import sys
import tempfile
from pathlib import Path

from benchmarks import fold, memory, playouts, seek
from civlog.domain.registry import installed_rulesets

BENCHMARKS = {"fold": fold, "playouts": playouts, "seek": seek, "memory": memory}


def main() -> int:
    rulesets = {ruleset.id: ruleset for ruleset in installed_rulesets()}
    parser = argparse.ArgumentParser(description="Measure speed and memory beside a peer.")
    parser.add_argument("names", nargs="*", metavar="|".join(BENCHMARKS), help="default: all")
    parser.add_argument("--ruleset", action="append", choices=rulesets, help="default: all")
    asked = parser.parse_args()
    if unknown := set(asked.names) - BENCHMARKS.keys():
        parser.error(f"no benchmark {min(unknown)}")
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    met = True
    for ruleset in asked.ruleset or rulesets:
        for name in asked.names or BENCHMARKS:
            with tempfile.TemporaryDirectory() as folder:
                comparison = BENCHMARKS[name].run(Path(folder), rulesets[ruleset])
            print(comparison, flush=True)
            met &= comparison.met
    return 0 if met else 1


sys.exit(main())
