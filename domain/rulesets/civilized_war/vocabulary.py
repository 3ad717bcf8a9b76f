"""The counters, zones and attributes that an arbiter's correction may name."""

from collections.abc import Iterable

from civlog.domain.declarations.options import MAX_TURNS
from civlog.domain.rulesets.civilized_war import cards, world
from civlog.domain.rulesets.civilized_war.battle import declaring, field, retreat
from civlog.domain.rulesets.civilized_war.battle.grid import GRIDS, SIDES
from civlog.domain.rulesets.civilized_war.calamities import civil_war, losses
from civlog.domain.rulesets.civilized_war.steps import (
    acquiring,
    building,
    cities,
    expansion,
    halving,
    marching,
    movement,
    tax,
    trade,
    upkeep,
    voyages,
)
from civlog.domain.rulesets.civilized_war.steps.round import CENSUS, PHASES
from civlog.domain.rulesets.civilized_war.world import World
from civlog.domain.table import BATTLES, PHASE, TURN
from civlog.domain.vocabulary import FLAG, NUMBER, POSITIVE, Kind, Values, Vocabulary

Counters = dict[str, Values]


def vocabulary(game: World) -> Vocabulary:
    zones = [cards.DISCARDS]
    for seat, nation in game.nations.items():
        zones += nation.hand, cards.bundle(seat), cards.suffered(seat)
    for stack in cards.STACKS:
        top, bottom = game.number(f"top-layer/{stack}"), game.number(f"bottom-layer/{stack}")
        zones += (cards.layer(stack, depth) for depth in range(top, bottom + 1))
    counters = _of_seats(game) | _round(game) | _trade(game) | _battle(game) | _calamity(game)
    return Vocabulary(counters, {cards.CARD: Kind(zones, {cards.TRADER: game.seats})})


def _family(name: str, keys: Iterable[object], values: Values) -> Counters:
    return {f"{name}/{key}": values for key in keys}


def _of_seats(game: World) -> Counters:
    box, atlas = game.box, game.atlas
    roads = {":".join(sorted((one, other))) for one in atlas.lands for other in atlas.by_land[one]}
    counters = {
        **_family("nation", game.seats, box.nations),
        **_family("advances", game.seats, box.advances),
        **_family("roads", game.seats, roads),
        **_family("city", atlas.lands, game.seats),
        **_family("fort", atlas.lands, game.seats),
    }
    for name in ("stock", "treasury", "space"):
        counters |= _family(name, game.seats, NUMBER)
    for seat in game.seats:
        counters |= _family(f"army/{seat}", atlas.lands, box.units)
        for name in ("tokens", "ships", "sailed", "retreated"):
            counters |= _family(f"{name}/{seat}", atlas.lands, POSITIVE)
    return counters


def _round(game: World) -> Counters:
    lands = game.atlas.lands
    counters: Counters = {
        TURN: NUMBER,
        PHASE: PHASES,
        world.WAR: ["on", "off"],
        MAX_TURNS: POSITIVE,
        **dict.fromkeys((CENSUS, declaring.ARMY_ORDER), game.seats),
        **dict.fromkeys((world.FOUNDED, cities.FORBIDDEN, halving.HALVED, voyages.PORT), lands),
        **_family(tax.UNPAID, game.seats, POSITIVE),
        **_family(marching.MARCHED, lands, game.box.units),
        upkeep.LEVIED: NUMBER,
        voyages.BORDERS_LEFT: NUMBER,
        voyages.CARGO: None,
    }
    for name in (expansion.GROWTH, upkeep.KEPT, building.BILLS, movement.MOVED):
        counters |= _family(name, lands, POSITIVE)
    return counters


def _trade(game: World) -> Counters:
    counters: Counters = {
        trade.TRADE_PASS: NUMBER,
        trade.DEALT: FLAG,
        trade.PARTIES: game.seats,
        acquiring.CHOSEN: game.box.advances,
        **_family(acquiring.LAID_DOWN, game.box.commodities, POSITIVE),
        **_family("top-layer", cards.STACKS, POSITIVE),
        **_family("bottom-layer", cards.STACKS, POSITIVE),
        **_family("buried", cards.CALAMITIES, NUMBER),
    }
    for seat in game.seats:
        counters[trade.named(seat)] = counters[trade.picked(seat)] = cards.STACK_OF
        counters[trade.stated_worth(seat)] = NUMBER
    return counters


def _battle(game: World) -> Counters:
    spaces = {space for grid in GRIDS.values() for space in grid.spaces}
    return {
        BATTLES: NUMBER,
        field.AREA: game.atlas.lands,
        field.BOARD: GRIDS,
        field.BATTLE_TURN: NUMBER,
        field.CHARGING: spaces,
        field.PIRACY: FLAG,
        field.IN_PORT: NUMBER,
        retreat.RAIDED: game.atlas.lands,
        **dict.fromkeys(field.SIDE_SEATS, None),
        **_family("battle/wall", spaces, POSITIVE),
        **_family("battle/at", spaces, None),
        **_family("battle/reserve", SIDES, None),
    }


def _calamity(game: World) -> Counters:
    return {
        losses.CALAMITY: cards.CALAMITIES,
        losses.VICTIM: game.seats,
        losses.TRADED_BY: game.seats,
        losses.PLAIN: None,
        losses.SPARED: game.atlas.lands,
        losses.STRUCK: game.atlas.lands,
        **_family(losses.OWED, game.seats, POSITIVE),
        **_family(civil_war.FACTION, game.atlas.lands, POSITIVE),
    }
