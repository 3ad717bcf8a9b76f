"""What a game can be created with."""

from collections.abc import Mapping
from typing import Final

from civlog.domain.component_overrides import COMPONENTS, COMPONENTS_OPTION, store_corrections
from civlog.domain.declarations.options import MAX_TURNS, Option, TurnLimit
from civlog.domain.errors import InvalidInput
from civlog.domain.rulesets.eagle2002.world import (
    DEALS,
    LENGTH,
    RULES,
    World,
)
from civlog.domain.text import clipped, listed

BLANKS: Final = "blanks"

CHOICES: Final = {
    RULES: ("standard", "advanced"),
    LENGTH: ("long", "medium", "short"),
    BLANKS: ("all", "fewer"),
    DEALS: ("on", "off"),
}

_TURN_LIMIT: Final = TurnLimit("End after this many turns, and score with no bonus")

OPTIONS: Final = (
    Option(RULES, "standard", "The set of rules: standard or advanced", CHOICES[RULES]),
    Option(LENGTH, "long", "Of an advanced game: long, medium or short", CHOICES[LENGTH]),
    Option(BLANKS, "all", "Blank markers: all, or fewer by two for each seat", CHOICES[BLANKS]),
    Option(DEALS, "on", "Whether seats may deal in the trade phase: on or off"),
    _TURN_LIMIT.option,
    COMPONENTS_OPTION,
)
OPTION_COUNTERS: Final = (*CHOICES, MAX_TURNS, COMPONENTS)


def apply_options(game: World, options: Mapping[str, str]) -> None:
    for name, choices in CHOICES.items():
        value = options[name].lower()
        if value not in choices:
            raise InvalidInput(f"{name} is one of {listed(choices)}; not {clipped(options[name])}")
        game.set(name, None if value == choices[0] else value)
    game.set(MAX_TURNS, _TURN_LIMIT.read(options))
    store_corrections(game, options)
    game.read_options()
