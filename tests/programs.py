"""Programs that tests use and pip can't install. `.ci/run` installs them, so CI never skips."""

import json
import os
import shutil
import subprocess

import pytest

from tests.support import ROOT


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
    return found


def run_verifier(record, folder, *key):
    path = folder / "verified.civlog.jsonl"
    path.write_bytes(record)
    command = [program("node"), ROOT / "examples" / "verify.mjs", path, *key]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)


def verified(record, folder, *key):
    """What the JavaScript verifier prints, or its complaint."""
    done = run_verifier(record, folder, *key)
    return done.stderr.strip() if done.returncode else json.loads(done.stdout)
