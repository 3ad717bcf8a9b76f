"""Compares the options of one decision, by playing each out with the same run of luck."""

import random
import time
from collections import Counter
from collections.abc import Generator, Sequence
from contextlib import closing
from typing import Final, Literal

from msgspec import Struct

from civlog.domain.actions import Action
from civlog.domain.engine import Engine
from civlog.domain.luck import KeyedLuck
from civlog.replay.analysis import intervals
from civlog.replay.analysis.chances import chances
from civlog.replay.analysis.intervals import Interval
from civlog.replay.analysis.playout import Habit
from civlog.replay.analysis.position import Position
from civlog.replay.analysis.rollouts import Ending, Rollout, roll_out
from civlog.replay.analysis.workers import Workers

MOST_GLANCED_AT: Final = 300
SHORTLIST: Final = 6
SCREENING_ROLLOUTS: Final = 4
FIRST_LOOK: Final = 16
"""Whether to stop is asked after this many rollouts, and then each time that they double."""
Z_TO_STOP: Final = 3.0
"""Stricter than the intervals, since it is asked several times."""

Stop = Literal["clear", "time", "rollouts"]


class Progress(Struct, frozen=True):
    stage: str
    done: int
    total: int


class Inquiry(Struct, frozen=True, kw_only=True):
    position: Position
    seat: int
    given: tuple[Action, ...]
    """Legal actions. The first is the baseline."""
    to_find: int
    """How many more to look for."""
    rollouts: int
    horizon: int
    seed: str
    seconds: float
    early_stop: bool = True

    def rollout(self, action: Action, number: int, stage: str = "test") -> Rollout:
        seed = f"{self.seed}/{stage}/{number}"
        return Rollout(self.position, self.seat, action, seed, self.horizon)


class Option(Struct, frozen=True):
    action: Action
    win: Interval
    difference: Interval | None
    victories: dict[str, float]
    defeats: dict[str, float]
    estimated: float


class Comparison(Struct, frozen=True):
    options: list[Option]
    """Best first."""
    baseline: Action
    rollouts: int
    stopped: Stop
    typical: Rollout
    """The best option's median one."""


def compare(inquiry: Inquiry, workers: Workers) -> Generator[Progress, None, Comparison]:
    """Results are taken in a fixed order, so the number of workers changes nothing."""
    began, actions = time.monotonic(), list(inquiry.given)
    if inquiry.to_find:
        actions += yield from _best_few(inquiry, workers, began + inquiry.seconds / 3)
    endings: dict[Action, list[Ending]] = {action: [] for action in actions}
    tasks = (inquiry.rollout(action, n) for n in range(inquiry.rollouts) for action in actions)
    stopped: Stop = "rollouts"
    with closing(workers.in_order(roll_out, tasks)) as results:
        for done in range(1, inquiry.rollouts + 1):
            for action in actions:
                yield Progress("playing out", done - 1, inquiry.rollouts)
                endings[action].append(next(results))
            if done == inquiry.rollouts:
                break
            if inquiry.early_stop and _is_look(done) and _has_clear_leader(endings):
                stopped = "clear"
                break
            if done > 1 and time.monotonic() > began + inquiry.seconds:
                stopped = "time"
                break
    baseline = endings[actions[0]]
    options = [_option(action, own, baseline) for action, own in endings.items()]
    options.sort(key=lambda option: -option.win.value)
    wins = _wins(endings[options[0].action])
    median = sorted(range(len(wins)), key=wins.__getitem__)[len(wins) // 2]
    typical = inquiry.rollout(options[0].action, median)
    return Comparison(options, actions[0], len(wins), stopped, typical)


def _wins(endings: Sequence[Ending]) -> list[float]:
    return [ending.win for ending in endings]


def _is_look(done: int) -> bool:
    return done % FIRST_LOOK == 0 and (done // FIRST_LOOK).bit_count() == 1


def _has_clear_leader(endings: dict[Action, list[Ending]]) -> bool:
    leader, *rest = sorted(map(_wins, endings.values()), key=sum, reverse=True)
    return bool(rest) and all(intervals.difference(leader, w, Z_TO_STOP).low > 0 for w in rest)


def _option(action: Action, endings: list[Ending], baseline: list[Ending]) -> Option:
    wins, count = _wins(endings), len(endings)
    kinds = Counter(ending.victory for ending in endings)
    won = {kind: sum(e.win for e in endings if e.victory == kind) for kind in sorted(kinds) if kind}
    return Option(
        action,
        intervals.chance(wins),
        None if endings is baseline else intervals.difference(wins, _wins(baseline)),
        {kind: share / count for kind, share in won.items() if share},
        {kind: (kinds[kind] - share) / count for kind, share in won.items() if share < kinds[kind]},
        kinds[""] / count,
    )


def _best_few(
    inquiry: Inquiry, workers: Workers, deadline: float
) -> Generator[Progress, None, list[Action]]:
    """Chosen on luck of their own, so that choosing doesn't flatter them in the comparison."""
    yield Progress("finding options", 0, SCREENING_ROLLOUTS)
    (listed,) = workers.in_order(shortlist, [inquiry])
    totals = dict.fromkeys(listed, 0.0)
    rounds = range(SCREENING_ROLLOUTS if len(listed) > inquiry.to_find else 0)
    tasks = (inquiry.rollout(action, n, "screen") for n in rounds for action in listed)
    with closing(workers.in_order(roll_out, tasks)) as results:
        for done in rounds:
            for action in listed:
                yield Progress("finding options", done, SCREENING_ROLLOUTS)
                totals[action] += next(results).win
            if time.monotonic() > deadline:
                break
    return sorted(listed, key=lambda action: -totals[action])[: inquiry.to_find]


def shortlist(inquiry: Inquiry) -> list[Action]:
    """What the bots would play, then what looks best one action on: first the best of each verb."""
    position, seat, seed = inquiry.position, inquiry.seat, f"{inquiry.seed}/glance"
    ruleset, table = position.ruleset, position.imagined(seed)
    engine = Engine(ruleset, table)
    habits = [
        engine.spell(seat, Habit(ruleset, seat, f"{seed}/{n}").choose(engine)) for n in range(4)
    ]
    actions = list(engine.legal(seat))
    if len(actions) > MOST_GLANCED_AT:
        actions = random.Random(seed).sample(actions, MOST_GLANCED_AT)

    def glance(action: Action) -> float:
        trial = Engine(ruleset, table.copy(), KeyedLuck(seed))
        trial.act(seat, action)
        return chances(ruleset, trial.table, position.out)[seat - 1]

    ranked = sorted((a for a in actions if a not in inquiry.given), key=glance, reverse=True)
    best_of_verb = {action[0]: action for action in reversed(ranked)}
    varied = [action for action in ranked if best_of_verb[action[0]] == action]
    listed = dict.fromkeys([*ranked[:1], *habits, *varied[:3], *ranked])
    return [action for action in listed if action not in inquiry.given][:SHORTLIST]
