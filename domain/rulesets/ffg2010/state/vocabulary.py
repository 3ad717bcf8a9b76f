"""The counters, zones, attributes and faces that an arbiter's correction may name."""

from typing import Any

from civlog.domain.declarations.attributes import Attribute
from civlog.domain.declarations.counters import declared_counters
from civlog.domain.rulesets.ffg2010.cards.pending import Level
from civlog.domain.rulesets.ffg2010.state import zones
from civlog.domain.rulesets.ffg2010.state.attributes import (
    COINS,
    FRONT,
    GATHERS,
    MOVED,
    OBSOLETE,
    OWNER,
    PLACED,
    PUT_DOWN_FOR,
    SIDE,
    TURNED,
    WALLED,
    WOUNDS,
)
from civlog.domain.rulesets.ffg2010.steps.combat.battlefield import OTHER, SideCounters
from civlog.domain.rulesets.ffg2010.world import World
from civlog.domain.trading.offers import offer_counters
from civlog.domain.vocabulary import Kind, Values, Vocabulary


def vocabulary(game: World) -> Vocabulary:
    counters = declared_counters(
        game,
        *map(game.player, game.seats),
        *(SideCounters(game, role) for role in OTHER),
        *(Level(game, level) for level in range(1, game.pending_depth + 1)),
    )
    return Vocabulary(counters | offer_counters(game), _kinds(game))


def _attributes(game: World, *attributes: Attribute[Any]) -> dict[str, Values]:
    return {attribute.name: attribute.type.allowed(game) for attribute in attributes}


def _kinds(game: World) -> dict[str, Kind]:
    board = game.board
    box, seats = game.box, [zones.OF_SEAT[seat] for seat in game.seats]
    supplies, reserves = [own.supply for own in seats], [own.reserve for own in seats]
    spent = [zones.IN_PLAY, zones.OUT_OF_GAME]
    tokens = [*(own.tokens for own in seats), *spent]
    put_down = _attributes(game, PUT_DOWN_FOR)
    kinds = {
        "resource": Kind([zones.MARKET, *tokens], put_down),
        "building": Kind([zones.STOCK, *board], faces=box.buildings),
        "person": Kind(
            [zones.deck("person"), *reserves, *board, *spent], _attributes(game, PLACED)
        ),
        "wonder": Kind(
            {zones.deck(f"wonder-{wonder.age}") for wonder in box.wonders.values()}
            | {zones.WONDER_MARKET, zones.OUT_OF_GAME, *reserves, *board},
            _attributes(game, OBSOLETE, COINS, PLACED),
        ),
        "tile": Kind(
            [zones.deck("tile"), *map(zones.slot, game.corners)],
            _attributes(game, TURNED) | dict.fromkeys(board, box.terrain),
        ),
        "city": Kind([*supplies, *board], _attributes(game, OWNER, WALLED, GATHERS)),
        "figure": Kind([zones.ATTACKERS, *supplies, *board], _attributes(game, OWNER, MOVED)),
        "tech": Kind(
            [zone for own in seats for zone in (own.unlearned, own.pyramid)],
            _attributes(game, COINS),
        ),
        "unit": _units(game),
    }
    for kind in box.tokens:
        kinds[kind] = Kind([zones.deck(kind), *tokens, *board], put_down)
    for kind in box.events_by_back:
        piles = [zones.deck(kind), zones.discards(kind)]
        kinds[kind] = Kind([*piles, *(own.events for own in seats), *spent], put_down)
    return kinds


def _units(game: World) -> Kind:
    seats = [zones.OF_SEAT[seat] for seat in game.seats]
    piles = [pile(name) for name in game.box.units for pile in (zones.deck, zones.discards)]
    held = [zone for own in seats for zone in (own.forces, own.battle_hand)]
    return Kind(
        [*piles, *held, zones.FRONTS, *map(zones.fallen, OTHER)],
        _attributes(game, SIDE, FRONT, WOUNDS),
    )
