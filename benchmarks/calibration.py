"""How well the review's chances foretell the winners of bots' games.

python -m benchmarks.calibration [--ruleset ID]... [--games 200] [--workers N] [--fit]

With --fit it plays other games, whose seeds no test uses, and prints a ruleset's `certainty`.
"""

import argparse
import math
import sys
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import Final, NamedTuple

from benchmarks.common import chosen_rulesets, game_options
from civlog.domain.engine.randomness import KeyedLuck
from civlog.domain.engine.registry import load_ruleset
from civlog.domain.engine.runner import Engine
from civlog.domain.ruleset import Certainty
from civlog.domain.table import Table
from civlog.replay.analysis.position import turn_of
from civlog.replay.analysis.win_probability import chances, shares
from civlog.replay.bots.playout import play_on
from civlog.replay.parallel.processes import in_order

TARGET: Final = 0.07
BINS: Final = 10
POINTS: Final = 20
"""Of each game, evenly spaced, and none after its end."""
_STRIDE: Final = 4


class Point(NamedTuple):
    turn: int
    strengths: list[float]
    chances: list[float]
    won: list[float]


def points_of(match: tuple[str, int, str]) -> list[Point]:
    name, players, seed = match
    ruleset, table = load_ruleset(name), Table()
    engine = Engine(ruleset, table, KeyedLuck(seed))
    engine.start(players, {})
    moves = enumerate(play_on(engine, seed))
    tables = [table.copy() for number, _ in moves if number % _STRIDE == 0 and not table.result]
    chosen = [tables[(2 * n + 1) * len(tables) // (2 * POINTS)] for n in range(POINTS)]
    won = chances(ruleset, table)
    return [Point(turn_of(t), ruleset.estimate(t), chances(ruleset, t), won) for t in chosen]


def scores(points: Sequence[Point]) -> tuple[float, float, float, float]:
    """The mean and the worst gap over the bins, the Brier score, and that of equal chances."""
    guesses = [pair for point in points for pair in zip(point.chances, point.won, strict=True)]
    bins = defaultdict(list)
    for chance, won in guesses:
        bins[min(int(chance * BINS), BINS - 1)].append(chance - won)
    return (
        sum(abs(sum(gaps)) for gaps in bins.values()) / len(guesses),
        max(abs(fmean(gaps)) for gaps in bins.values()),
        fmean((chance - won) ** 2 for chance, won in guesses),
        fmean((1 / len(point.won) - won) ** 2 for point in points for won in point.won),
    )


def _log_loss(points: Sequence[Point], certainty: Certainty) -> float:
    loss = 0.0
    for turn, strengths, _, won in points:
        weight = certainty.weight(turn, len(won))
        guessed = shares([weight * strength for strength in strengths])
        loss -= sum(w * math.log(max(g, 1e-12)) for w, g in zip(won, guessed, strict=True) if w)
    return loss


def fit(points: Sequence[Point]) -> Certainty:
    """The likeliest, by a compass search about the middle turn."""
    middle = math.exp(fmean(math.log(max(point.turn, 1)) for point in points))

    def certainty(at: list[float]) -> Certainty:
        return Certainty(math.exp(at[0]) / middle ** at[1], at[1], at[2])

    best, least, step = [0.0, 0.0, 0.0], math.inf, 1.0
    while step > 0.01:
        near = [
            [x + way * (i == j) for j, x in enumerate(best)]
            for i in range(3)
            for way in (-step, step)
        ]
        loss, at = min((_log_loss(points, certainty(at)), at) for at in near)
        best, least, step = (at, loss, step) if loss < least else (best, least, step / 2)
    return certainty(best)


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure the calibration of the review's chances.")
    parser.add_argument("--fit", action="store_true", help="fit each ruleset's certainty instead")
    asked, met = game_options(parser, games=200), True
    for ruleset in chosen_rulesets(asked):
        sizes = range(ruleset.min_players, ruleset.max_players + 1)
        use = "fit" if asked.fit else "test"
        matches = [(ruleset.id, sizes[n % len(sizes)], f"{use}/{n}") for n in range(asked.games)]
        points = [point for game in in_order(points_of, matches, asked.workers) for point in game]
        if asked.fit:
            print(f"{ruleset.id}: {fit(points)}", flush=True)
            continue
        gap, worst, brier, constant = scores(points)
        met &= (good := gap <= TARGET and brier < constant)
        print(
            f"{ruleset.id}, {asked.games} games: off by {gap:.3f} on average (worst bin "
            f"{worst:.3f}), Brier {brier:.3f} against {constant:.3f}:",
            "met" if good else "MISSED",
            flush=True,
        )
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
