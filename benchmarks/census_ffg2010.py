"""The cards of ffg2010, and how to tell from a record that each was reached."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Final

from benchmarks.census import VICTORIES, Census, Sighting
from civlog.domain.game.changes import SetCounter, fold
from civlog.domain.game.events import Event
from civlog.domain.rulesets.ffg2010.board.grid import BIT
from civlog.domain.rulesets.ffg2010.box import BOX
from civlog.domain.rulesets.ffg2010.cards.offering import Chance, split_payment
from civlog.domain.rulesets.ffg2010.cards.payment import read_token
from civlog.domain.rulesets.ffg2010.cards.pending import top
from civlog.domain.rulesets.ffg2010.cards.playing import MayUseCards
from civlog.domain.rulesets.ffg2010.ruleset import RULESET
from civlog.domain.rulesets.ffg2010.world import World
from civlog.domain.table import Table

TECHS: Final = "Techs learned"
ABILITIES: Final = "Abilities used"
EVENTS: Final = "Events played"
WONDERS: Final = "Wonders built"
GOVERNMENTS: Final = "Governments"
NATIONS: Final = "Nations"


class Ffg2010Census(Census):
    variants = ({"loot": "rulebook"}, {"loot": "faq"})
    time_limit = MappingProxyType({"max_turns": "30"})

    def catalogue(self) -> Mapping[str, Sequence[str]]:
        return {
            VICTORIES: ("culture", "tech", "economic", "military", "time"),
            TECHS: list(BOX.techs),
            ABILITIES: [
                _ability_name(tech, ability.effect)
                for tech, abilities in BOX.abilities.items()
                for ability in abilities
            ],
            EVENTS: list(BOX.events),
            WONDERS: list(BOX.wonders),
            GOVERNMENTS: list(BOX.governments),
            NATIONS: list(BOX.nations),
        }

    def sightings(self, events: Sequence[Event], end: Table) -> Iterator[Sighting]:
        game, built = World(Table()), set[str]()
        for event in events:
            yield from _cards_played(game, event)
            fold(game.table, event.changes)
            yield from _governments_taken(event)
            # From the map, since a wonder that is declared may yet be cancelled.
            built.update(w for w in BOX.wonders if game.table.where[w] in BIT)
        yield from ((WONDERS, wonder) for wonder in sorted(built))
        for player in map(game.player, game.seats):
            yield NATIONS, player.nation_name
            learned = sorted(player.science.known - {player.nation.tech})
            yield from ((TECHS, tech) for tech in learned)


def _ability_name(tech: str, effect: str) -> str:
    return tech if len(BOX.abilities[tech]) == 1 else f"{tech}/{effect}"


def _cards_played(before: World, event: Event) -> Iterator[Sighting]:
    match event.action.split():
        case ("event", card, *_):
            yield EVENTS, card
        case ("use", tech, *words) if event.seat:
            aim, paid = split_payment((*words,))
            question = RULESET.steps_by_name[before.table.prompts[event.seat].question]
            assert issubclass(question, MayUseCards)
            player = before.player(event.seat)
            chance = Chance(player, question.moment, top(before), question.before_play)
            yield ABILITIES, _ability_name(tech, chance.ability_for(tech, aim).name)
            yield from ((EVENTS, name) for name, _ in map(read_token, paid) if name in BOX.events)


def _governments_taken(event: Event) -> Iterator[Sighting]:
    for change in event.changes:
        if isinstance(change, SetCounter) and change.name.startswith("government/"):
            yield GOVERNMENTS, str(change.value)


CENSUS = Ffg2010Census()
