"""A game's review: the estimate reads every event, and rollouts look into the few that matter."""

import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from itertools import pairwise
from typing import Final

from msgspec import Struct, structs

from civlog.domain.actions import read_action, write_action
from civlog.domain.arbitration.state import CORRECTED, TAKEN_BACK
from civlog.domain.engine.lobby import is_gathering
from civlog.domain.engine.runner import Engine
from civlog.domain.game.aggregate import Game
from civlog.domain.game.events import Event
from civlog.domain.views import view_event
from civlog.domain.visibility.audience import Viewer
from civlog.replay.analysis.card_tracking import Memory
from civlog.replay.analysis.evaluation import Frame, Reading, read_frames
from civlog.replay.analysis.intervals import ERROR, Interval
from civlog.replay.analysis.position import Position
from civlog.replay.analysis.stand_ins import GuessTracker, guesses_in
from civlog.replay.analysis.whatif import Comparison, Progress, WhatIfQuery, compare
from civlog.replay.history.branch import standing_changes
from civlog.replay.parallel.workers import Workers

FRAMES_A_TASK: Final = 48
LEAST_STAKE: Final = 0.01
STORY_LINES: Final = 3


class ReviewSettings(Struct, frozen=True, kw_only=True):
    viewer: Viewer
    turning_points: int
    rollouts: int
    budget: float
    """The actions to play out, over all turning points."""
    seed: str
    seconds: float


class TurningPoint(Struct, frozen=True):
    version: int
    turn: int
    seat: int
    action: str
    story: str
    before: float
    after: float
    later: float
    """The seat's chance when it next had a choice, or before a ruling moved it, or at the end."""
    luck: float
    compared: bool = False
    better: str = ""
    gain: Interval | None = None
    guessed: bool = False
    """The decision rests on guessed draws, so no other move is compared with it."""


class Account(Struct, frozen=True):
    """start + luck + decisions + rivals + rulings = end."""

    seat: int
    start: float
    luck: float
    decisions: float
    rivals: float
    rulings: float
    end: float


class Review(Struct, frozen=True):
    readings: list[Reading]
    turning_points: list[TurningPoint]
    accounts: list[Account]
    rulings: list[int]
    """The versions of those that moved the chances."""
    guessed_from: int
    """The version at which a stand-in first had an effect, or 0."""
    has_guesses: bool


def review(
    events: Sequence[Event], terms: ReviewSettings, workers: Workers
) -> Generator[Progress, None, Review]:
    """The game must have been set up."""
    deadline, readings = time.monotonic() + terms.seconds, list[Reading]()
    with closing(workers.polled(read_frames, _stretches(events, terms))) as stretches:
        for stretch in stretches:
            if stretch:
                readings += stretch[1:] if readings else stretch
            yield Progress("charting", readings[-1].version if readings else 0, len(events))
    points, candidates = [], _candidates(readings, events, terms)
    choices = sum(is_choice for _, is_choice in candidates)
    for done, (point, is_choice) in enumerate(candidates):
        seconds = deadline - time.monotonic()
        if is_choice and seconds > 0 and (query := _inquiry(point, events, terms, choices)):
            progress = Progress("looking into turning points", done, len(candidates))
            query = structs.replace(query, seconds=seconds)
            if query.position.rests_on_guesses(point.seat):
                point = structs.replace(point, guessed=True)
            else:
                point = yield from _looked_into(point, query, workers, progress)
        points.append(point)
    seats = range(1, len(readings[0].win) + 1)
    rulings = _rulings(readings, events)
    accounts = [_account(readings, seat, rulings) for seat in seats]
    guesses = guesses_in(events, terms.viewer)
    has_guesses = bool(guesses.effect_at or guesses.hidden)
    return Review(readings, points, accounts, rulings, guesses.effect_at, has_guesses)


def _rulings(readings: Sequence[Reading], events: Sequence[Event]) -> list[int]:
    return [
        reading.version
        for earlier, reading in pairwise(readings)
        if events[reading.version - 1].ruling and reading.win != earlier.win
    ]


def _frames(events: Sequence[Event], terms: ReviewSettings) -> Iterator[Frame]:
    standing = {event.version for event in standing_changes(events)}
    game, memory = Game.begin(events[0]), Memory(terms.viewer)
    tracker = GuessTracker(terms.viewer)
    for event in events:
        if event.version > 1:
            game.append(event)
        memory.follow(event)
        tracker.follow(event)
        is_change = event.action or event.kind == CORRECTED
        undone = event.kind == TAKEN_BACK or (is_change and event.version not in standing)
        is_guessed_win = game.table.result and game.table.result.known == "nothing"
        if not (undone or is_guessed_win or is_gathering(game.table)):
            position = Position.of(game, terms.viewer, memory.cards)
            position = structs.replace(position, guesses=tracker.guesses)
            seat = (event.seat or 0) if event.action else 0
            action = read_action(event.action) if view_event(event, terms.viewer).action else ()
            yield Frame(event.version, position, seat, action, terms.seed)


def _stretches(events: Sequence[Event], terms: ReviewSettings) -> Iterator[list[Frame]]:
    """Each begins with the last frame of the one before."""
    stretch: list[Frame] = []
    for frame in _frames(events, terms):
        if len(stretch) == FRAMES_A_TASK:
            yield stretch
            stretch = stretch[-1:]
        stretch.append(frame)
    yield stretch


def _account(readings: Sequence[Reading], seat: int, rulings: Sequence[int]) -> Account:
    at, luck, own, others, ruled = seat - 1, 0.0, 0.0, 0.0, 0.0
    for earlier, reading in pairwise(readings):
        luck += reading.luck[at]
        rest = reading.win[at] - earlier.win[at] - reading.luck[at]
        if reading.version in rulings:
            ruled += rest
        elif reading.seat == seat:
            own += rest
        else:
            others += rest
    return Account(seat, readings[0].win[at], luck, own, others, ruled, readings[-1].win[at])


def _candidates(
    readings: Sequence[Reading], events: Sequence[Event], terms: ReviewSettings
) -> list[tuple[TurningPoint, bool]]:
    """Where a seat's chance fell before it could choose again, it passed over what looked better,
    or luck struck. A seat's turn gives at most one."""
    staked, later = [], readings[-1].win.copy()
    rulings = _rulings(readings, events)
    for earlier, reading in reversed(list(pairwise(readings))):
        if reading.version in rulings:
            later = earlier.win.copy()
        if not (seat := reading.seat):
            continue
        told, at = view_event(events[reading.version - 1], terms.viewer), seat - 1
        before, after, luck = earlier.win[at], reading.win[at], reading.luck[at]
        story = ". ".join(line.text for line in told.story[:STORY_LINES])
        place = reading.version, earlier.turn, seat, told.action, story
        point = TurningPoint(*place, before, after, later[at] if reading.is_choice else after, luck)
        stake = max(before - point.later, reading.regret, abs(luck))
        if reading.is_choice:
            later[at] = before
        if stake >= LEAST_STAKE and told.action:
            staked.append((stake, point, reading.is_choice))
    chosen: dict[tuple[int, int], tuple[TurningPoint, bool]] = {}
    for _, point, is_choice in sorted(staked, key=lambda each: -each[0]):
        if len(chosen) < terms.turning_points:
            chosen.setdefault((point.seat, point.turn), (point, is_choice))
    return sorted(chosen.values(), key=lambda each: each[0].version)


def _inquiry(
    point: TurningPoint, events: Sequence[Event], terms: ReviewSettings, choices: int
) -> WhatIfQuery | None:
    """The move is judged by what its seat knew. The review's choices share its error and budget."""
    earlier, seat = events[: point.version - 1], point.seat
    position = Position.of(Game.replayed(earlier), seat).after(earlier)
    played = read_action(point.action)
    menu = Engine(position.ruleset, position.table.copy()).legal(seat)
    if played not in menu and not menu.form_of(played):
        return None
    return WhatIfQuery(
        position=position,
        seat=seat,
        given=(played,),
        to_find=1,
        rollouts=terms.rollouts,
        budget=terms.budget / choices,
        error=ERROR / choices,
        seed=f"{terms.seed}/{point.version}",
        seconds=terms.seconds,
    )


def _looked_into(
    point: TurningPoint, query: WhatIfQuery, workers: Workers, progress: Progress
) -> Generator[Progress, None, TurningPoint]:
    with closing(compare(query, workers)) as comparing:
        try:
            while next(comparing):
                yield progress
        except StopIteration as finished:
            comparison: Comparison = finished.value
    if not comparison.rollouts:
        return point
    best = comparison.options[0]
    if best.difference is None:
        return structs.replace(point, compared=True)
    return structs.replace(
        point, compared=True, better=write_action(best.action), gain=best.difference
    )
