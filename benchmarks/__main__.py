"""Speed and memory, each beside its peer in the same run: python -m benchmarks"""

import platform
import sys
import tempfile
from pathlib import Path

from benchmarks import fold, memory, playouts, seek


def main() -> int:
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    met = True
    for benchmark in (fold, playouts, seek, memory):
        with tempfile.TemporaryDirectory() as folder:
            comparison = benchmark.run(Path(folder))
        print(comparison, flush=True)
        met &= comparison.met
    return 0 if met else 1


sys.exit(main())
