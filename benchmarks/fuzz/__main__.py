"""Coverage-guided fuzzing with atheris. See docs/internals/faults.md.

python -m benchmarks.fuzz [TARGET]... [--seconds S] [--jobs N]
"""

import argparse
import multiprocessing
import sys

import atheris

with atheris.instrument_imports(include=["civlog"]):
    from benchmarks.fuzz.campaign import TARGETS, campaign
    from civlog.domain.engine.registry import installed_rulesets

    installed_rulesets()


def _all_pass(targets: list[str], seconds: float) -> bool:
    """libFuzzer runs once in a process. A fork saves instrumenting the code again."""
    fork = multiprocessing.get_context("fork")
    children = [fork.Process(target=campaign, args=[target, seconds]) for target in targets]
    for child in children:
        child.start()
    for child in children:
        child.join()
    return all(child.exitcode == 0 for child in children)


def main() -> int:
    parser = argparse.ArgumentParser(description="Fuzz the parsers and the RPCs.")
    parser.add_argument("targets", nargs="*", metavar="|".join(TARGETS), help="default: all")
    parser.add_argument("--seconds", type=float, default=60, help="of CPU, for each; default: 60")
    parser.add_argument("--jobs", type=int, default=1, help="targets at once")
    asked = parser.parse_args()
    if unknown := set(asked.targets) - set(TARGETS):
        parser.error(f"no target {min(unknown)}")
    targets, jobs = asked.targets or list(TARGETS), max(1, asked.jobs)
    passed = [_all_pass(targets[n : n + jobs], asked.seconds) for n in range(0, len(targets), jobs)]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
