"""The counters, zones, attributes and faces that an arbiter's correction may name."""

from civlog.domain.declarations.options import MAX_TURNS
from civlog.domain.rulesets.eagle2002 import world
from civlog.domain.rulesets.eagle2002.atlas import REGIONS, SPACES
from civlog.domain.rulesets.eagle2002.box import ERAS, FIGURES, RESOURCES, SIZES
from civlog.domain.rulesets.eagle2002.forces import COUNTERS, Unit, write_stack
from civlog.domain.rulesets.eagle2002.options import CHOICES
from civlog.domain.rulesets.eagle2002.scenario.clock import endings
from civlog.domain.rulesets.eagle2002.steps import battle, encounters, market, production, trading
from civlog.domain.rulesets.eagle2002.steps.setup import SET_UP
from civlog.domain.rulesets.eagle2002.steps.turn import PHASES
from civlog.domain.rulesets.eagle2002.world import World
from civlog.domain.table import BATTLES, PHASE, TURN
from civlog.domain.trading.offers import offer_counters
from civlog.domain.vocabulary import FLAG, NUMBER, POSITIVE, Kind, Values, Vocabulary


def vocabulary(game: World) -> Vocabulary:
    hands = [world.hand(seat) for seat in game.seats]
    markers = [world.SPARE_MARKERS, world.DISCARDS, *world.FACE_DOWN.values(), *REGIONS]
    owners: dict[str, Values] = {"seat": game.seats, "lent": game.seats}
    kinds = {
        "settlement": Kind([world.SUPPLY, *REGIONS], owners, SIZES),
        "marker": Kind(markers),
        "tech": Kind([world.SUPPLY, world.BANK, *hands]),
        "wonder": Kind([world.SUPPLY, world.BANK, *hands]),
    }
    return Vocabulary(_shared(game) | _of_seats(game) | offer_counters(game), kinds)


def _shared(game: World) -> dict[str, Values]:
    return {
        **{option: choices[1:] for option, choices in CHOICES.items()},
        MAX_TURNS: POSITIVE,
        TURN: NUMBER,
        PHASE: [SET_UP, *PHASES],
        BATTLES: NUMBER,
        world.ERA: range(1, len(ERAS) + 1),
        world.FIRST_PLAYER: game.seats,
        world.ERA_ENDS: FLAG,
        world.ENDING: endings(game),
        world.GROWN: REGIONS,
        world.BOMBED: FLAG,
        **dict.fromkeys(world.LOOKED.values(), game.seats),
        battle.BATTLE: SPACES,
        **dict.fromkeys((*battle.SIDES.values(), battle.PICKED), game.seats),
        battle.SHOWN: None,
        encounters.INTERCEPTED: None,
        encounters.FOUGHT: SPACES,
        market.PLACED: REGIONS,
        production.CRITICAL: RESOURCES,
        production.CLAIMS: None,
        trading.OFFERED: game.seats,
    }


def _of_seats(game: World) -> dict[str, Values]:
    counters = dict[str, Values]()
    for seat in game.seats:
        forces = game.forces(seat)
        ships = [forces.next_ship, *(u.ship for s in forces.stacks.values() for u in s.fleets)]
        units = {
            str(write_stack([Unit(name, ship, spent)]))
            for name, figure in FIGURES.items()
            for ship in {0, *ships}
            for spent in range(figure.moves + 1)
        }
        counters |= dict.fromkeys(COUNTERS[seat].values(), units)
        counters[f"gold/{seat}"] = counters[f"score/{seat}"] = NUMBER
        counters[f"improvements/{seat}"] = game.box.improvements
        counters[battle.pick_counter(seat)] = None
    return counters
