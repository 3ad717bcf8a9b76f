"""What a game can be created with."""

import re
from collections.abc import Mapping
from typing import Final

from civlog.domain.component_overrides import COMPONENTS, COMPONENTS_OPTION, store_corrections
from civlog.domain.declarations.options import MAX_TURNS, Option, TurnLimit
from civlog.domain.errors import InvalidInput
from civlog.domain.rulesets.civilized_war.box import BOX
from civlog.domain.rulesets.civilized_war.state.counters import WAR
from civlog.domain.rulesets.civilized_war.world import World
from civlog.domain.text import clipped, listed

MOST_SEATS: Final = 7
_SPARES: Final = tuple(
    f"{spare}-for-{nation}" for spare in ("italy", "illyria") for nation in ("africa", "thrace")
)
_TURN_LIMIT: Final = TurnLimit(
    "End after this round, and rank by space and then score", default="30", digits=3
)

OPTIONS: Final = (
    Option(WAR, "on", "on, or off for the base game alone", ("on", "off")),
    _TURN_LIMIT.option,
    Option("spare", "none", f"With {MOST_SEATS} seats, one of: {listed(_SPARES)}"),
    COMPONENTS_OPTION,
)
OPTION_COUNTERS: Final = (WAR, MAX_TURNS, COMPONENTS)


def apply_options(game: World, options: Mapping[str, str]) -> None:
    if options[WAR].lower() not in ("on", "off"):
        raise InvalidInput(f"war is on or off; not {clipped(options[WAR])}")
    game.war = options[WAR].lower()
    game.set(MAX_TURNS, _TURN_LIMIT.read(options))
    store_corrections(game, options)


def nations_in_play(seats: int, options: Mapping[str, str]) -> list[str]:
    """In A.S.T. order."""
    names = {name for name, people in BOX.nations.items() if 0 < people.seats <= seats}
    if (swap := re.sub("[ _]+", "-", options["spare"].lower())) != "none":
        if swap not in _SPARES:
            raise InvalidInput(f"spare is none or one of {listed(_SPARES)}; not {clipped(swap)}")
        if seats < MOST_SEATS:
            raise InvalidInput(f"a spare nation's home is on the map only with {MOST_SEATS} seats")
        names ^= set(swap.split("-for-"))
    return [name for name in BOX.nations if name in names]
