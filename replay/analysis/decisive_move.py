"""Looks for one decision of a finished game that bots would have ended otherwise."""

import random
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Final

from msgspec import Struct

from civlog.domain.actions import write_action
from civlog.domain.game.aggregate import Game
from civlog.domain.game.commands import GameSettings, act, create_branch, engine_for
from civlog.domain.game.events import Event
from civlog.domain.ruleset import Bot
from civlog.domain.table import Result
from civlog.replay.bots.selfplay import play_out

MAX_TRIES: Final = 100


class Alternative(Struct, frozen=True):
    event: Event
    seat: int
    action: str
    """To play in place of the event's."""


def _alternatives(events: Sequence[Event], result: Result) -> Iterator[tuple[Game, Alternative]]:
    """The winners' decisions, shuffled. The first third's come first, as they matter most."""
    generator = random.Random(0)
    decisions = [e for e in events if e.action and e.seat in result.winners]
    generator.shuffle(decisions)
    decisions.sort(key=lambda event: event.version > len(events) // 3)
    for event in decisions:
        before = Game.replayed(events[: event.version - 1])
        seat = event.seat or 0
        others = [a for a in map(write_action, engine_for(before).legal(seat)) if a != event.action]
        if others:
            yield before, Alternative(event, seat, generator.choice(others))


def turning_point(
    events: Sequence[Event], new_bots: Callable[[], Mapping[int, Bot]], seconds: float
) -> Alternative | None:
    """One that changes the winner; failing that, the kind of victory; failing that, any."""
    result, deadline = Game.replayed(events).table.result, time.monotonic() + seconds
    if result is None:
        return None
    same, other_victory = None, None
    for before, alternative in islice(_alternatives(events, result), MAX_TRIES):
        branch = create_branch(before, False, GameSettings())
        act(branch, alternative.seat, alternative.action, actor="bot")
        if ending := play_out(branch, new_bots(), until=3 * len(events)).table.result:
            if ending.winners != result.winners:
                return alternative
            if ending.victory != result.victory:
                other_victory = other_victory or alternative
            same = same or alternative
        if same and time.monotonic() > deadline:
            break
    return other_victory or same
