"""What-if's default intervals and verdicts, held against independent play to the end.

python -m benchmarks.intervals [--ruleset ID]... [--games 3] [--workers N]

Each game gives one position. The reference has sampling error too, so an interval is contradicted
only if it lies wholly outside the reference's own 95% interval.
"""

import argparse
import math
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean, stdev
from typing import Final, NamedTuple

from benchmarks.common import chosen_rulesets, game_options, usual_game
from benchmarks.whatif import decision_in
from civlog.domain.actions import read_action
from civlog.domain.engine.randomness import FastLuck
from civlog.domain.engine.registry import load_ruleset
from civlog.domain.engine.runner import Engine
from civlog.domain.game.aggregate import Game
from civlog.replay.analysis.card_tracking import remembered
from civlog.replay.analysis.position import Position
from civlog.replay.bots.playout import play_on
from civlog.replay.parallel.processes import in_order
from civlog.service.client.in_process import LocalClient
from civlog.v1 import analysis_pb2 as apb

REFERENCE_TIMES: Final = 2
"""The reference's games for each of the what-if's rollouts."""


class Trial(NamedTuple):
    result: apb.WhatIfResult
    seconds: float
    reference: dict[str, list[float]]


def played_to_the_end(position: Position, seat: int, action: str, seed: str) -> float:
    """With seeds, a source of luck and a count of the winners that the what-if does not use."""
    table = position.imagined(seed)
    engine = Engine(position.ruleset, table, FastLuck(random.Random(seed)))
    engine.act(seat, read_action(action))
    for _ in play_on(engine, seed):
        pass
    assert table.result, "the bots did not finish a game"
    return (seat in table.result.winners) / len(table.result.winners)


def trial(match: tuple[str, int, int]) -> Trial:
    name, number, games = match
    game = usual_game(load_ruleset(name), 2 + number % 2, f"intervals/{number}")
    with tempfile.TemporaryDirectory() as folder, LocalClient(Path(folder, "db")) as client:
        request = decision_in(client, game, (number + 2) / (games + 2))
        began = time.process_time()
        result = list(client.stream(request, apb.WhatIfResponse))[-1].result
        seconds = time.process_time() - began
    earlier, seat = game.pending[: result.version], result.seat
    position = Position.of(Game.replayed(earlier), seat, remembered(earlier, seat))
    seeds = [f"reference/{n}" for n in range(REFERENCE_TIMES * result.rollouts)]
    reference = {
        option.action: [played_to_the_end(position, seat, option.action, seed) for seed in seeds]
        for option in result.options
    }
    return Trial(result, seconds, reference)


def _held(kind: str, interval: apb.ChanceInterval, values: Sequence[float]) -> Iterator[str]:
    mean, margin = fmean(values), 1.96 * stdev(values) / math.sqrt(len(values))
    yield kind
    if interval.low <= mean <= interval.high:
        yield f"{kind} that hold the reference's mean"
    if interval.high < mean - margin or mean + margin < interval.low:
        yield "contradicted"


def findings(result: apb.WhatIfResult, reference: dict[str, list[float]]) -> Iterator[str]:
    for option in result.options:
        own = reference[option.action]
        yield from _held("chances", option.win, own)
        if option.verdict:
            gains = [a - b for a, b in zip(own, reference[result.baseline], strict=True)]
            yield from _held("differences", option.difference, gains)
            if option.verdict != apb.OPTION_VERDICT_NOISE:
                yield "verdicts"
                if fmean(gains) * option.difference.value <= 0:
                    yield "verdicts with the wrong sign"


def main() -> int:
    parser = argparse.ArgumentParser(description="Hold what-if against play to the end.")
    asked, positions, failed = game_options(parser, games=3), 0, 0
    for ruleset in chosen_rulesets(asked):
        matches = [(ruleset.id, number, asked.games) for number in range(asked.games)]
        total = Counter[str]()
        for result, seconds, reference in in_order(trial, matches, asked.workers):
            place = f"{ruleset.id}, version {result.version}"
            print(f"{place}: {result.rollouts} rollouts in {seconds:.0f} s")
            for option in result.options:
                win, mean = option.win, fmean(reference[option.action])
                print(f"  {win.low:.1%} to {win.high:.1%}, against {mean:.1%}: {option.action}")
            total += (found := Counter(findings(result, reference)))
            positions += 1
            failed += bool(found["contradicted"] or found["verdicts with the wrong sign"])
            sys.stdout.flush()
        print(f"{ruleset.id}:", ", ".join(f"{n} {what}" for what, n in sorted(total.items())))
    print(f"{failed} of {positions} positions have a contradicted interval or a wrong verdict")
    return 0 if failed <= math.ceil(0.05 * positions) else 1


if __name__ == "__main__":
    sys.exit(main())
