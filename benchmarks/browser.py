"""Stepping through a game of the most seats in Chromium, as if an arrow key were held down."""

import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final

from benchmarks.chromium import chromium
from benchmarks.common import Comparison
from benchmarks.served import running
from civlog.domain.ruleset import Ruleset

CIVLOG: Final = (sys.executable, "-m", "civlog.cli")
STEPS: Final = 300
FRAME_MICROSECONDS: Final = 1e6 / 60

# Thirty keys a second. A step stalls if its picture has not come by the next key.
_HOLD_KEY: Final = """async ([first, steps]) => {
  let stalls = 0;
  for (let version = first + 1; version <= first + steps; version++) {
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
    await new Promise((next) => setTimeout(() => requestAnimationFrame(next), 25));
    stalls += document.querySelector("main").dataset.version !== String(version);
  }
  return stalls;
}"""


def played(store: Path, ruleset: str, players: int, seed: str = "1") -> tuple[str, int]:
    """A game of bots in the store, and its last version."""
    flags = f"--players={players}", f"--seed={seed}", "--bots=heuristic", f"--store={store}"
    (game,) = json.loads(subprocess.check_output([*CIVLOG, "selfplay", ruleset, *flags, "--json"]))
    return game["game"], game["version"]


@contextmanager
def site(store: Path) -> Iterator[str]:
    flags = "--json", "--port=0", "--web-port=0", f"--store={store}", "--token="
    with running(*CIVLOG, "serve", *flags) as (line, _):
        yield json.loads(line)["web"]


def run(folder: Path, ruleset: Ruleset[Any]) -> Comparison:
    store = folder / "games.db"
    game, last = played(store, ruleset.id, ruleset.max_players)
    steps = min(STEPS, last - 1)
    with site(store) as url, chromium() as browser:
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.set_default_timeout(300_000)
        tools = page.context.new_cdp_session(page)
        # Processor time, so that a busy machine doesn't count.
        tools.send("Performance.enable", {"timeDomain": "threadTicks"})

        def busy() -> float:
            metrics = tools.send("Performance.getMetrics")["metrics"]
            return float(next(each["value"] for each in metrics if each["name"] == "TaskDuration"))

        page.goto(f"{url}#/game/{game}?at={last - steps}", wait_until="networkidle")
        page.wait_for_selector(f'main[data-version="{last - steps}"]')
        asked: list[str] = []
        page.on("request", lambda request: asked.append(request.url))
        opening = busy()
        stalls = page.evaluate(_HOLD_KEY, [last - steps, steps])
        spent = busy() - opening
    return Comparison(
        f"{ruleset.id}: a step in the browser, over the last {steps} of {last:,} versions",
        "µs",
        spent / steps * 1e6,
        "a frame at 60 Hz",
        FRAME_MICROSECONDS,
        target=1,
        at_most=True,
        remark=f"{len(asked)} requests; {stalls} steps waited for a picture; "
        f"opening took {opening:.1f} s of the page's processor time.",
    )
