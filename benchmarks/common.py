"""What the benchmarks share: games to measure, fair timing, and the report."""

import argparse
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Final

from civlog.domain.engine.registry import installed_rulesets
from civlog.domain.game.aggregate import Game
from civlog.domain.game.commands import GameSettings, create_game
from civlog.domain.ruleset import Ruleset
from civlog.replay.bots.registry import seat_bots
from civlog.replay.bots.selfplay import play_out
from civlog.replay.parallel.processes import cores

ROUNDS: Final = 5


@dataclass
class Comparison:
    title: str
    unit: str
    ours: float
    peer_name: str
    peer: float
    target: float
    at_most: bool = False
    remark: str = ""

    @property
    def met(self) -> bool:
        ratio = self.ours / self.peer
        return ratio <= self.target if self.at_most else ratio >= self.target

    def __str__(self) -> str:
        bound = "at most" if self.at_most else "at least"
        return (
            f"\n{self.title}\n"
            f"  {self.ours:>12,.0f} {self.unit}  civlog\n"
            f"  {self.peer:>12,.0f} {self.unit}  {self.peer_name}\n"
            f"  ratio {self.ours / self.peer:.2f}, target {bound} {self.target:g}: "
            f"{'met' if self.met else 'MISSED'}. {self.remark}"
        )


def game_options(parser: argparse.ArgumentParser, games: int) -> argparse.Namespace:
    """Adds those of a benchmark that plays many games, and parses."""
    names = [ruleset.id for ruleset in installed_rulesets()]
    parser.add_argument("--ruleset", action="append", choices=names, help="default: all")
    parser.add_argument("--games", type=int, default=games, help=f"default: {games}")
    parser.add_argument("--workers", type=int, default=cores(), help="default: one a core")
    asked = parser.parse_args()
    if min(asked.games, asked.workers) < 1:
        parser.error("--games and --workers must be at least 1")
    return asked


def chosen_rulesets(asked: argparse.Namespace) -> list[Ruleset[Any]]:
    return [each for each in installed_rulesets() if each.id in (asked.ruleset or [each.id])]


def usual_game(ruleset: Ruleset[Any], players: int, seed: str) -> Game:
    game = create_game(ruleset, players, {}, GameSettings(seed=seed))
    return play_out(game, seat_bots(ruleset, ["heuristic"], players, seed))


def rates(*workloads: Callable[[], int]) -> list[float]:
    """Items a second of processor time: medians of rounds taken in turn, to share out noise."""
    measured: list[list[float]] = [[] for _ in workloads]
    for _ in range(ROUNDS):
        for workload, samples in zip(workloads, measured, strict=True):
            began = time.process_time()
            samples.append(workload() / (time.process_time() - began))
    return list(map(statistics.median, measured))
