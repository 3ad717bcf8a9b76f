"""The files that release 0.1.0 wrote, and what it said of them."""

import gzip
import json
from pathlib import Path

from tests.support import FIXTURES

FOLDER = FIXTURES / "release-0.1.0"
FACTS = json.loads((FOLDER / "facts.json").read_text())
GAMES, TOURNAMENTS = FACTS["games"], FACTS["tournaments"]


def contents(name):
    return gzip.decompress((FOLDER / f"{name}.gz").read_bytes())


def unpack(name):
    """Writes the file into the current folder, and returns its name."""
    Path(name).write_bytes(contents(name))
    return name
