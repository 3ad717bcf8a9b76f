"""The boards, units and cards of civilized-war, and how to tell from a record that each was met."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Final

from benchmarks.census import VICTORIES, Census, Sighting
from civlog.domain.game.changes import SetCounter
from civlog.domain.game.events import Event
from civlog.domain.rulesets.civilized_war.box import BOX
from civlog.domain.rulesets.civilized_war.world import World
from civlog.domain.table import Table

BOARDS: Final = "Battles"
CALAMITIES: Final = "Calamities suffered"
UNITS: Final = "Units raised, by game"
ADVANCES: Final = "Civilization cards gained"
WINNERS: Final = "Winning nations"

_PIRATES: Final = "against pirates"
_BOARD: Final = World.battle_board.names[None]
_PIRACY: Final = World.against_pirates.names[None]
_CALAMITY: Final = World.calamity.names[None]


class CivilizedWarCensus(Census):
    variants = ({"war": "on"}, {"war": "on"}, {"war": "off"})

    def catalogue(self) -> Mapping[str, Sequence[str]]:
        return {
            VICTORIES: ("succession", "time"),
            BOARDS: [*BOX.boards, _PIRATES],
            CALAMITIES: list(BOX.calamities),
            UNITS: [name for name, unit in BOX.units.items() if unit.counters],
            ADVANCES: list(BOX.advances),
            WINNERS: [name for name, people in BOX.nations.items() if people.seats],
        }

    def sightings(self, events: Sequence[Event], end: Table) -> Iterator[Sighting]:
        game, units = World(end), set[str]()
        for change in (change for event in events for change in event.changes):
            match change:
                case SetCounter(name, str(value)) if name in (_BOARD, _CALAMITY):
                    yield BOARDS if name == _BOARD else CALAMITIES, value
                case SetCounter(name, int()) if name == _PIRACY:
                    yield BOARDS, _PIRATES
                case SetCounter(name, str(value)) if name.startswith("army/"):
                    units.update(value.split())
        yield from ((UNITS, name) for name in sorted(units))
        yield from ((ADVANCES, name) for n in game.nations.values() for name in sorted(n.advances))
        for seat in end.result.winners if end.result else ():
            yield WINNERS, game.nations[seat].name


CENSUS = CivilizedWarCensus()
