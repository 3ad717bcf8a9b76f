from pathlib import Path

from civlog.domain.engine.randomness import KeyedLuck
from civlog.domain.scenario import read_scenario

ROOT = Path(__file__).parents[5]
EXAMPLES = {
    path.stem: path.read_text("utf-8") for path in sorted(ROOT.glob("examples/ffg2010/*.toml"))
}


def read(text, seed="test", **header):
    return read_scenario(text, KeyedLuck(seed), **header)
