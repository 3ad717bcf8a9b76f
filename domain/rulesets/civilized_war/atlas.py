"""The part of the map that a number of seats plays on, and its borders."""

from functools import cache
from typing import Final

from civlog.domain.rulesets.civilized_war.box import BOX

Borders = dict[str, tuple[str, ...]]

ABBREVIATIONS: Final = {name[:3]: name for name in BOX.areas}


def _both_ways(listed: Borders) -> Borders:
    return {
        area: tuple(sorted([*own, *(other for other in listed if area in listed[other])]))
        for area, own in listed.items()
    }


class Atlas:
    def __init__(self, seats: int) -> None:
        rows = {name: row for name, row in sorted(BOX.areas.items()) if row.seats <= seats}
        self.areas = tuple(rows)
        self.lands = tuple(name for name, row in rows.items() if not row.sea)
        self.by_land = _both_ways({name: row.land for name, row in rows.items()})
        self.by_water = _both_ways({name: row.water for name, row in rows.items()})
        self.coasts = frozenset(name for name in self.lands if self.by_water[name])
        self._voyages: dict[tuple[str, int, bool], dict[str, int]] = {}

    def voyages(self, port: str, borders: int, open_sea: bool) -> dict[str, int]:
        """The other coasts within so many water borders, each with its distance."""
        key = port, borders, open_sea
        if key not in self._voyages:
            distances, frontier = {port: 0}, [port]
            for distance in range(1, borders + 1):
                beyond = {there for here in frontier for there in self.by_water[here]}
                frontier = [a for a in beyond - distances.keys() if open_sea or a in self.coasts]
                distances |= dict.fromkeys(frontier, distance)
            self._voyages[key] = {
                area: n for area, n in sorted(distances.items()) if n and area in self.coasts
            }
        return self._voyages[key]


@cache
def atlas_for(seats: int) -> Atlas:
    return Atlas(seats)
