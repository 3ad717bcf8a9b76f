"""A cheap reading of each event of a game: the chances after it, its luck, and a second opinion."""

import random
from collections.abc import Sequence
from statistics import fmean
from typing import Final

from msgspec import Struct, structs

from civlog.domain.actions import Action
from civlog.domain.audience import OMNISCIENT
from civlog.domain.engine import Engine
from civlog.domain.errors import IllegalAction
from civlog.domain.luck import FastLuck
from civlog.domain.table import Table
from civlog.replay.analysis.chances import chances
from civlog.replay.analysis.playout import Habit
from civlog.replay.analysis.position import Position, turn_of

VIEWER_SAMPLES: Final = 3
LUCK_SAMPLES: Final = 6


class Frame(Struct, frozen=True):
    """An event as the viewer knows it, and the position after it."""

    version: int
    position: Position
    seat: int
    """0 unless it is a seat's action."""
    action: Action
    """Empty if it is hidden."""
    seed: str


class Reading(Struct, frozen=True):
    version: int
    turn: int
    seat: int
    win: list[float]
    luck: list[float]
    """The change in each seat's chance, less what the action could be expected to change it by."""
    is_choice: bool = False
    """Whether the viewer can see that the seat had other options."""
    regret: float = 0
    """How much better the bot's own action looks, one action on."""


class _NotedLuck(FastLuck):
    used = False

    def roll(self, stream: str, number: int, sides: int) -> int:
        self.used = True
        return super().roll(stream, number, sides)

    def top(self, zone: str, shuffle: int, pieces: Sequence[str]) -> str:
        self.used = True
        return super().top(zone, shuffle, pieces)


def read_frames(frames: Sequence[Frame]) -> list[Reading]:
    """The first is there for the second's sake, and is read without its luck."""
    readings: list[Reading] = []
    before: list[Table] = []
    for earlier, frame in zip([frames[0], *frames], frames, strict=False):
        position = frame.position
        count = 1 if position.viewer == OMNISCIENT else VIEWER_SAMPLES
        tables = [position.imagined(f"{frame.seed}/{n}") for n in range(count)]
        win = _mean([chances(position.ruleset, table, position.out) for table in tables])
        reading = Reading(frame.version, turn_of(tables[0]), frame.seat, win, [0.0] * len(win))
        if before and frame.action:
            change = [now - then for now, then in zip(win, readings[-1].win, strict=True)]
            reading = _judged(reading, change, frame, earlier.position, before[0])
        readings.append(reading)
        before = tables
    return readings


def _mean(rows: Sequence[Sequence[float]]) -> list[float]:
    return [fmean(column) for column in zip(*rows, strict=True)]


def _after(position: Position, table: Table, seat: int, action: Action, seed: str) -> Engine | None:
    """None if a sampled table doesn't allow what another seat did."""
    engine = Engine(position.ruleset, table.copy(), _NotedLuck(random.Random(seed)))
    try:
        engine.act(seat, action)
    except IllegalAction:
        return None
    return engine


def _judged(
    reading: Reading, change: list[float], frame: Frame, before: Position, table: Table
) -> Reading:
    seat, seed, ruleset = frame.seat, f"{frame.seed}/{frame.version}", before.ruleset
    played = _after(before, table, seat, frame.action, seed)
    if played is None:
        return reading
    if _was_chancy(table, played, seat) and (expected := _expected(before, frame, seed)):
        luck = [actual - mean for actual, mean in zip(change, expected, strict=True)]
        reading = structs.replace(reading, luck=luck)
    engine = Engine(ruleset, table)
    if before.viewer not in (OMNISCIENT, seat) or len(engine.legal(seat)) < 2:
        return reading
    regret, habit = 0.0, Habit(ruleset, seat, seed).choose(engine)
    if habit != frame.action and (other := _after(before, table, seat, habit, seed)):
        own, others = (chances(ruleset, e.table, before.out)[seat - 1] for e in (played, other))
        regret = others - own
    return structs.replace(reading, is_choice=True, regret=regret)


def _was_chancy(table: Table, played: Engine, seat: int) -> bool:
    """Whether the action drew, rolled, or showed its seat something new."""
    luck, knew = played.game.luck, table.seen
    if isinstance(luck, _NotedLuck) and luck.used:
        return True
    return any((mask & ~knew.get(name, 0)) >> seat & 1 for name, mask in played.table.seen.items())


def _expected(before: Position, frame: Frame, seed: str) -> list[float]:
    if before.viewer == OMNISCIENT:
        before = structs.replace(before, viewer=frame.seat)
    changes = []
    for number in range(LUCK_SAMPLES):
        table = before.imagined(f"{seed}/{number}")
        then = chances(before.ruleset, table, before.out)
        if played := _after(before, table, frame.seat, frame.action, f"{seed}/{number}"):
            now = chances(before.ruleset, played.table, before.out)
            changes.append([new - old for new, old in zip(now, then, strict=True)])
    return _mean(changes)
