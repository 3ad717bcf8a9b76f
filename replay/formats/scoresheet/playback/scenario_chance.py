"""Tells whether a sheet's scenario leaves anything to chance."""

from collections.abc import Callable, Sequence

from civlog.domain.engine.randomness import Luck
from civlog.domain.errors import CivlogError
from civlog.domain.scenario.reading import Scenario
from civlog.domain.views import view
from civlog.domain.visibility.audience import OMNISCIENT


class _Extreme(Luck):
    """Always the first possibility, or always the last."""

    def __init__(self, index: int) -> None:
        self._index = index

    def roll(self, stream: str, number: int, sides: int) -> int:
        return range(1, sides + 1)[self._index]

    def top(self, zone: str, shuffle: int, pieces: Sequence[str]) -> str:
        return pieces[self._index]


def leaves_to_chance(read: Callable[[Luck], Scenario], scenario: Scenario) -> bool:
    """A draw whose result the scenario then overrides doesn't count, so tables are compared."""
    shown = view(scenario.table, OMNISCIENT)
    try:
        return any(view(read(_Extreme(end)).table, OMNISCIENT) != shown for end in (0, -1))
    except CivlogError:
        return True
