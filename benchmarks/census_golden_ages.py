"""The cards of golden-ages, and how to tell from a record that each was reached."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Final

from benchmarks.census import VICTORIES, Census, Sighting
from civlog.domain.game.changes import Move
from civlog.domain.game.events import Event
from civlog.domain.rulesets.golden_ages.box import BOX
from civlog.domain.rulesets.golden_ages.counts import has_most
from civlog.domain.rulesets.golden_ages.state import names
from civlog.domain.rulesets.golden_ages.world import World
from civlog.domain.table import Table

TECHS: Final = "Technologies developed"
CIVILIZATIONS: Final = "Civilizations adopted"
BUILDINGS: Final = "Buildings built"
WONDERS: Final = "Wonders built"
ACTIVATED: Final = "Cards activated"
JUDGEMENTS: Final = "Judgements chosen"
FUTURES: Final = "Future technologies met"
TILES: Final = "Tiles laid"


class GoldenAgesCensus(Census):
    def catalogue(self) -> Mapping[str, Sequence[str]]:
        return {
            VICTORIES: ("points", "cities"),
            TECHS: [name for name, tech in BOX.techs.items() if tech.level > 1],
            CIVILIZATIONS: list(BOX.civilizations),
            BUILDINGS: list(BOX.buildings),
            WONDERS: list(BOX.wonders),
            ACTIVATED: [name for name, card in BOX.cards.items() if card.use.does],
            JUDGEMENTS: list(BOX.judgements),
            FUTURES: list(BOX.futures),
            TILES: list(BOX.tiles),
        }

    def sightings(self, events: Sequence[Event], end: Table) -> Iterator[Sighting]:
        game = World(end)
        headings = {names.MAP: TILES, names.CHOSEN_JUDGEMENT: JUDGEMENTS}
        for player in game.players:
            own = player.names
            headings |= {own.civilization: CIVILIZATIONS, own.buildings: BUILDINGS}
            headings[own.wonders] = WONDERS
            yield from ((TECHS, tech) for tech in player.developed)
            future = game.face(player.held(names.FUTURE) or "")
            if has_most(player, BOX.futures[future]):
                yield FUTURES, future
        for event in events:
            if event.kind == "CardActivated":
                yield ACTIVATED, event.action.split()[1]
            for change in event.changes:
                if isinstance(change, Move) and change.zone in headings:
                    yield headings[change.zone], game.face(change.piece)


CENSUS: Final = GoldenAgesCensus()
