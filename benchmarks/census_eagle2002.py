"""The cards of eagle2002, and how to tell from a record that each was reached."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Final

from benchmarks.census import VICTORIES, Census, Sighting
from civlog.domain.game.changes import SetCounter
from civlog.domain.game.events import Event
from civlog.domain.rulesets.eagle2002.box import BOX
from civlog.domain.rulesets.eagle2002.world import DISCARDS, World
from civlog.domain.table import Table

TECHS: Final = "Techs gained"
WONDERS: Final = "Wonders gained"
IMPROVEMENTS: Final = "Improvements"
FIGURES: Final = "Figures bought"
MARKERS: Final = "Markers turned up"


class Eagle2002Census(Census):
    variants = (
        {"rules": "standard"},
        {"rules": "advanced", "length": "long"},
        {"rules": "advanced", "length": "medium", "blanks": "fewer"},
        {"rules": "advanced", "length": "short"},
    )

    def catalogue(self) -> Mapping[str, Sequence[str]]:
        endings = "technology short medium diplomatic military space conquest"
        return {
            VICTORIES: endings.split(),
            TECHS: list(BOX.techs),
            WONDERS: [*BOX.wonders, *BOX.milestones],
            IMPROVEMENTS: list(BOX.improvements),
            FIGURES: list(BOX.figures),
            MARKERS: list(BOX.markers),
        }

    def sightings(self, events: Sequence[Event], end: Table) -> Iterator[Sighting]:
        game, improvements = World(end), set[str]()
        for event in events:
            if event.kind == "UnitBought":
                yield FIGURES, event.action.split()[1]
            for change in event.changes:
                if isinstance(change, SetCounter) and change.name.startswith("improvements/"):
                    improvements.update(str(change.value or "").split())
        yield from ((IMPROVEMENTS, name) for name in sorted(improvements))
        yield from ((TECHS, name) for name in BOX.techs if name in game.cards.known)
        yield from ((WONDERS, name) for held in game.cards.wonders.values() for name in held)
        faces = [*game.grounds.values(), *map(game.face, game.pieces_in(DISCARDS))]
        yield from ((MARKERS, face) for face in faces)


CENSUS = Eagle2002Census()
