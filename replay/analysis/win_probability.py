"""Each seat's chance of winning, read off a whole table without playing on."""

import math
from collections.abc import Sequence
from typing import Any

from civlog.domain.arbitration.state import last_placed
from civlog.domain.game.changes import Finish
from civlog.domain.ruleset import Certainty, Ruleset
from civlog.domain.table import Result, Table
from civlog.replay.analysis.position import turn_of


def final_result(table: Table, out: Sequence[int] = ()) -> Result | None:
    if not (table.result and out):
        return table.result
    mended = last_placed(Finish(table.result.victory, table.result.ranks), out)
    return Result(mended.victory, mended.ranks)


def chances(ruleset: Ruleset[Any], table: Table, out: Sequence[int] = ()) -> list[float]:
    """They add up to 1: a shared win is a share."""
    if result := final_result(table, out):
        return [(rank == 1) / len(result.winners) for rank in result.ranks]
    strengths = ruleset.estimate(table)
    weight = (ruleset.certainty or Certainty()).weight(turn_of(table), len(strengths))
    return shares([-math.inf if s in out else weight * x for s, x in enumerate(strengths, 1)])


def shares(log_odds: Sequence[float]) -> list[float]:
    best = max(log_odds)
    odds = [math.exp(each - best) for each in log_odds]
    total = sum(odds)
    return [each / total for each in odds]
