"""Tasks for workers that show, through files, when they run and when they have stopped."""

import os
import time
from pathlib import Path

PATIENCE = 120


def spin(mark):
    """Its mark exists for as long as it runs, which is far longer than any test waits."""
    try:
        mark.touch()
        end = time.monotonic() + 3 * PATIENCE
        while time.monotonic() < end:
            try:
                time.sleep(0.01)
            except Exception:
                continue
    finally:
        mark.unlink()


def endless(_):
    """In place of a rollout. Its mark is in the folder that the environment names."""
    spin(Path(os.environ["BUSY_FOLDER"], str(os.getpid())))


def wait_for_file(path):
    path.with_suffix(".waiting").touch()
    until(path.exists)
    return "finished"


def priority(_):
    return os.nice(0)


def until(condition):
    end = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.05)
    return found
