"""What the coverage run needs to know of a ruleset, beyond what every ruleset declares."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Final

from civlog.domain.game.events import Event
from civlog.domain.table import Table

VICTORIES: Final = "Victories"

Sighting = tuple[str, str]
"""A heading of the report, and a name under it."""


class Census:
    variants: Sequence[Mapping[str, str]] = ({},)
    """Options that the games take in turn."""
    time_limit: Mapping[str, str] = MappingProxyType({})
    """Options that end a game which random bots might never finish."""

    def catalogue(self) -> Mapping[str, Sequence[str]]:
        """Under each heading, every name that a game could reach."""
        return {}

    def sightings(self, events: Sequence[Event], end: Table) -> Iterable[Sighting]:
        """What one game reached, as often as it did."""
        return ()
