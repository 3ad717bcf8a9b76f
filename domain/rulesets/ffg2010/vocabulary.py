"""The counters, zones, attributes and faces that an arbiter's correction may name."""

from civlog.domain.declarations.options import MAX_TURNS
from civlog.domain.rulesets.ffg2010 import zones
from civlog.domain.rulesets.ffg2010.cards.pending import DEPTH, Stopped
from civlog.domain.rulesets.ffg2010.grid import Square, block, squares
from civlog.domain.rulesets.ffg2010.options import DEALS, LOOT
from civlog.domain.rulesets.ffg2010.scenario.turn import PHASES
from civlog.domain.rulesets.ffg2010.steps import battlefield, city_actions, groups
from civlog.domain.rulesets.ffg2010.steps.culture import DEALING
from civlog.domain.rulesets.ffg2010.steps.research import NOTHING
from civlog.domain.rulesets.ffg2010.world import FIRST_PLAYER, LOCKED, World
from civlog.domain.table import BATTLES, PHASE, TURN
from civlog.domain.trading.offers import offer_counters
from civlog.domain.vocabulary import FLAG, NUMBER, POSITIVE, Kind, Values, Vocabulary


def vocabulary(game: World) -> Vocabulary:
    corners = [*(corner for corner, _ in game.layout.homes), *game.layout.neutral]
    board = [square for corner in corners for square in squares(block(corner))]
    counters = _turn(game, board) | _battle(game, board) | _sheets(game, board)
    return Vocabulary(counters | offer_counters(game), _kinds(game, corners, board))


def _turn(game: World, board: list[Square]) -> dict[str, Values]:
    counters: dict[str, Values] = {
        TURN: NUMBER,
        PHASE: PHASES,
        FIRST_PLAYER: game.seats,
        MAX_TURNS: POSITIVE,
        LOOT: ["faq"],
        DEALS: ["off"],
        DEALING: FLAG,
        LOCKED: board,
        DEPTH: POSITIVE,
        groups.GROUP: game.table.kinds["figure"],
        groups.POINTS: POSITIVE,
    }
    for level in range(1, game.number(DEPTH) + 1):
        pending = f"{DEPTH}/{level}"
        counters[pending] = None
        counters[f"{pending}/targets"] = game.seats
        counters[f"{pending}/outcome"] = [outcome.value for outcome in Stopped]
    for square in board:
        counters[city_actions.boost_counter(square)] = POSITIVE
        counters[city_actions.boosters_counter(square)] = [*game.box.techs, *game.box.events]
    return counters


def _battle(game: World, board: list[Square]) -> dict[str, Values]:
    return {
        BATTLES: NUMBER,
        battlefield.SQUARE: board,
        battlefield.TARGET: ["village", "figures", "city", "capital"],
        battlefield.FRONTS_OPENED: NUMBER,
        battlefield.ABILITIES_USED: None,
        battlefield.ATTACK_BONUS: NUMBER,
        battlefield.WOUNDS_LEFT: NUMBER,
        **dict.fromkeys(battlefield.SEAT_OF.values(), game.seats),
        **dict.fromkeys(battlefield.BONUS_OF.values(), NUMBER),
    }


def _sheets(game: World, board: list[Square]) -> dict[str, Values]:
    box, counters = game.box, dict[str, Values]()
    for own in (zones.OF_SEAT[seat] for seat in game.seats):
        counters |= {
            own.nation: box.nations,
            own.government: box.governments,
            own.new_governments: box.governments,
            own.trade: range(box.basics.max_trade + 1),
            own.culture: NUMBER,
            own.track: range(box.track.length + 1),
            own.coins: NUMBER,
            own.research: [*box.techs, NOTHING],
            own.used: None,
            own.acted: board,
        }
    return counters


def _kinds(game: World, corners: list[Square], board: list[Square]) -> dict[str, Kind]:
    box, seats = game.box, [zones.OF_SEAT[seat] for seat in game.seats]
    supplies, reserves = [own.supply for own in seats], [own.reserve for own in seats]
    spent = [zones.IN_PLAY, zones.OUT_OF_GAME]
    tokens = [*(own.tokens for own in seats), *spent]
    put_down: dict[str, Values] = {"for": None}
    kinds = {
        "resource": Kind([zones.MARKET, *tokens], put_down),
        "building": Kind([zones.STOCK, *board], faces=box.buildings),
        "person": Kind([zones.deck("person"), *reserves, *board, *spent], {"placed": NUMBER}),
        "wonder": Kind(
            {zones.deck(f"wonder-{wonder.age}") for wonder in box.wonders.values()}
            | {zones.WONDER_MARKET, zones.OUT_OF_GAME, *reserves, *board},
            {"obsolete": FLAG, "coins": POSITIVE, "placed": NUMBER},
        ),
        "tile": Kind(
            [zones.deck("tile"), *map(zones.slot, corners)],
            {"turned": range(4), **dict.fromkeys(board, box.terrain)},
        ),
        "city": Kind([*supplies, *board], {"seat": game.seats, "walls": FLAG, "gathers": board}),
        "figure": Kind([zones.ATTACKERS, *supplies, *board], {"seat": game.seats, "moved": NUMBER}),
        "tech": Kind(
            [zone for own in seats for zone in (own.unlearned, own.pyramid)], {"coins": POSITIVE}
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
    seats, sides = [zones.OF_SEAT[seat] for seat in game.seats], battlefield.OTHER
    piles = [pile(name) for name in game.box.units for pile in (zones.deck, zones.discards)]
    held = [zone for own in seats for zone in (own.forces, own.battle_hand)]
    fronts = [f"front-{n}" for n in range(1, game.number(battlefield.FRONTS_OPENED) + 2)]
    return Kind(
        [*piles, *held, zones.FRONTS, *map(zones.fallen, sides)],
        {"side": sides, "front": fronts, "wounds": POSITIVE},
    )
