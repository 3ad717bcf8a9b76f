"""What a game can be created with."""

import re
from collections.abc import Mapping
from typing import Final

from civlog.domain.errors import InvalidInput
from civlog.domain.ruleset import Option
from civlog.domain.rulesets.civilized_war.box import BOX
from civlog.domain.rulesets.civilized_war.world import COMPONENTS, MAX_TURNS, WAR, World
from civlog.domain.text import clipped, listed

MOST_SEATS: Final = 7
_SPARES: Final = tuple(
    f"{spare}-for-{nation}" for spare in ("italy", "illyria") for nation in ("africa", "thrace")
)

OPTIONS: Final = (
    Option(WAR, "on", "on, or off for the base game alone", ("on", "off")),
    Option("max_turns", "30", "End after this round, and rank by space and then score"),
    Option("spare", "none", f"With {MOST_SEATS} seats, one of: {listed(_SPARES)}"),
    Option(COMPONENTS, "standard", "A TOML file of corrections to the components", is_file=True),
)
OPTION_COUNTERS: Final = (WAR, MAX_TURNS, COMPONENTS)


def apply_options(game: World, options: Mapping[str, str]) -> None:
    if options[WAR].lower() not in ("on", "off"):
        raise InvalidInput(f"war is on or off; not {clipped(options[WAR])}")
    if not re.fullmatch("[1-9][0-9]{0,2}", options["max_turns"]):
        raise InvalidInput(f"max_turns is 1 to 999; not {clipped(options['max_turns'])}")
    game.set(WAR, options[WAR].lower())
    game.set(MAX_TURNS, int(options["max_turns"]))
    game.set(COMPONENTS, None if options[COMPONENTS] == "standard" else options[COMPONENTS])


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
