"""The counters, zones and attributes that an arbiter's correction may name."""

from civlog.domain.declarations.counters import declared_counters
from civlog.domain.rulesets.civilized_war import cards
from civlog.domain.rulesets.civilized_war.box import STACKS
from civlog.domain.rulesets.civilized_war.state.ledgers import declared_ledgers
from civlog.domain.rulesets.civilized_war.steps.round import PHASES
from civlog.domain.rulesets.civilized_war.world import World
from civlog.domain.table import PHASE
from civlog.domain.vocabulary import Kind, Vocabulary


def vocabulary(game: World) -> Vocabulary:
    zones = [cards.DISCARDS]
    for seat, nation in game.nations.items():
        zones += nation.hand, cards.bundle(seat), cards.suffered(seat)
    for stack in STACKS:
        zones += (cards.layer(stack, depth) for depth in cards.depths(game, stack))
    nations = [game.nations[seat] for seat in game.seats]
    counters = declared_counters(game, *nations) | declared_ledgers(game, game, *nations)
    counters[PHASE] = PHASES
    return Vocabulary(counters, {cards.CARD: Kind(zones, cards.TRADER.vocabulary(game))})
