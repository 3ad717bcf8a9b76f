"""Tells the stand-ins that later lines settle from those that stay unknown."""

from collections import Counter
from typing import Final

from civlog.replay.formats.scoresheet.playback.interpreter import Draft, Interpreter
from civlog.replay.formats.scoresheet.playback.recorded_draws import Place, Unknown
from civlog.replay.formats.scoresheet.playback.search import (
    alternatives,
    named_later,
    redraft,
    unknowns_of,
)

HORIZON: Final = 20
"""Another face is possible if it lasts this many lines, and past any that changed the stand-in."""
MAX_EFFORT: Final = 10_000
"""Actions replayed for a whole sheet. What is not tested by then stays unknown."""


class Settling:
    def __init__(self) -> None:
        self._spent = 0

    def settled(self, drafter: Interpreter, draft: Draft, needed: dict[Place, int]) -> set[Place]:
        settled, unknowns = named_later(draft), unknowns_of(draft)
        rivals = [unknown for unknown in unknowns if unknown.place not in settled]
        dice = Counter(unknown.place[:2] for unknown in unknowns if unknown.is_die)
        stand_ins: set[str] = set()
        for unknown in rivals:
            # Dice may count as a sum, and a piece drawn twice is no surer than it was at first.
            hopeless = dice[unknown.place[:2]] > 1 if unknown.is_die else unknown.value in stand_ins
            until = max(unknown.place[0] + HORIZON, needed.get(unknown.place, 0))
            if hopeless or unknown.suggested or self._open(drafter, draft, unknown, rivals, until):
                stand_ins |= set() if unknown.is_die else {unknown.value}
            else:
                settled.add(unknown.place)
        return settled

    def _open(
        self,
        drafter: Interpreter,
        draft: Draft,
        unknown: Unknown,
        rivals: list[Unknown],
        until: int,
    ) -> bool:
        if self._spent > MAX_EFFORT:
            return True
        faces = set()
        for face, change in alternatives(unknown, rivals):
            # Two stand-ins that could change places are both unknown, so each swap is tried.
            if face not in faces or len(change) > 1:
                faces.add(face)
                began = drafter.effort
                failure = redraft(drafter, draft, change, until).failure
                self._spent += drafter.effort - began
                # A `Winner` line says who won, and not by which cards.
                if failure is None or failure.of_result or self._spent > MAX_EFFORT:
                    return True
        return False
