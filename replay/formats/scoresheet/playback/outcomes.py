"""Plays a finished sheet with every choice of stand-ins, to see whether its result can differ."""

from collections.abc import Iterator
from math import prod
from typing import Final

from civlog.domain.game.events import Settled
from civlog.replay.formats.scoresheet.playback.interpreter import Draft, Interpreter
from civlog.replay.formats.scoresheet.playback.recorded_draws import Place
from civlog.replay.formats.scoresheet.playback.search import unknowns_of

MAX_EFFORT: Final = 20_000
"""Actions replayed. With more choices than that allows, nothing is proved."""


def proved(drafter: Interpreter, draft: Draft, settled: set[Place]) -> Settled:
    """How much of the result is the same with every choice that keeps the sheet legal."""
    unknowns = [unknown for unknown in unknowns_of(draft) if unknown.place not in settled]
    if not (unknowns and (result := draft.result)):
        return ""
    choices = prod(len(set(unknown.faces.values())) for unknown in unknowns)
    if choices * (len(draft.steps) - unknowns[-1].place[0]) > MAX_EFFORT:
        return ""
    until = drafter.effort + MAX_EFFORT
    known: Settled = "places"
    for other in _other_drafts(drafter, draft, settled):
        if drafter.effort > until:
            return ""
        if other.failure is None:
            if other.result is None or other.result.winners != result.winners:
                return ""
            if other.result.ranks != result.ranks:
                known = "winners"
                if drafter.moves[-1].winners:
                    break
    return known


def _other_drafts(drafter: Interpreter, first: Draft, settled: set[Place]) -> Iterator[Draft]:
    """Each one differs from an earlier one in a single draw, after which it draws afresh."""
    waiting = [(first, 0)]
    while waiting:
        draft, start = waiting.pop()
        unknowns = unknowns_of(draft)
        named = {each.place: each.value for each in unknowns_of(first) if each.place in settled}
        for index, unknown in enumerate(unknowns[start:], start):
            kept = named | {each.place: each.value for each in unknowns[:index]}
            values = {face: value for value, face in unknown.faces.items()}
            del values[unknown.faces[unknown.value]]
            for value in () if unknown.place in settled else values.values():
                steps = draft.steps[: unknown.place[0] + 1]
                other = drafter.draft(kept | {unknown.place: value}, steps)
                waiting.append((other, index + 1))
                yield other
