"""What turns the table of an earlier revision into one of today's."""

from types import MappingProxyType
from typing import Final

from civlog.domain.declarations.values import Words
from civlog.domain.game.changes import EditAgenda
from civlog.domain.rulesets.ffg2010.state import zones
from civlog.domain.rulesets.ffg2010.steps.cities.city_actions import idle_cities, spend_action
from civlog.domain.rulesets.ffg2010.steps.cities.management import ManageCities
from civlog.domain.rulesets.ffg2010.world import World
from civlog.domain.table import MAIN_LANE
from civlog.domain.trading.offers import keep_terms_private


def _from_revision_1(game: World) -> None:
    """It had no cards in play and no deals, and kept the idle cities in their step."""
    game.open_zone(zones.IN_PLAY)
    keep_terms_private(game)
    old = game.table.agenda.get(MAIN_LANE, ())
    steps = list(old)
    for index, (name, *arguments) in enumerate(old):
        if name == ManageCities.name:
            seat, idle, *split = arguments
            player = game.player(int(seat))
            for city in idle_cities(player):
                if city not in Words().decode(idle):
                    spend_action(player, city)
            steps[index] = (name, seat, *split)
    if steps != list(old):
        game.apply(EditAgenda(MAIN_LANE, 0, tuple(steps)))


UPGRADES: Final = MappingProxyType({1: _from_revision_1})
