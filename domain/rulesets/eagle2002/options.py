"""What a game can be created with."""

from collections.abc import Mapping
from typing import Final

from civlog.domain.errors import InvalidInput
from civlog.domain.ruleset import Option
from civlog.domain.rulesets.eagle2002.world import (
    COMPONENTS,
    DEALS,
    LENGTH,
    MAX_TURNS,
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

OPTIONS: Final = (
    Option(RULES, "standard", "The set of rules: standard or advanced", CHOICES[RULES]),
    Option(LENGTH, "long", "Of an advanced game: long, medium or short", CHOICES[LENGTH]),
    Option(BLANKS, "all", "Blank markers: all, or fewer by two for each seat", CHOICES[BLANKS]),
    Option(DEALS, "on", "Whether seats may deal in the trade phase: on or off"),
    Option("max_turns", "off", "End after this many turns, and score with no bonus"),
    Option(COMPONENTS, "standard", "A TOML file of corrections to the components", is_file=True),
)
OPTION_COUNTERS: Final = (*CHOICES, MAX_TURNS, COMPONENTS)


def apply_options(game: World, options: Mapping[str, str]) -> None:
    for name, choices in CHOICES.items():
        value = options[name].lower()
        if value not in choices:
            raise InvalidInput(f"{name} is one of {listed(choices)}; not {clipped(options[name])}")
        game.set(name, None if value == choices[0] else value)
    game.set(MAX_TURNS, _turn_limit(options["max_turns"]))
    game.set(COMPONENTS, None if options[COMPONENTS] == "standard" else options[COMPONENTS])
    game.read_options()


def _turn_limit(text: str) -> int | None:
    if text.lower() == "off":
        return None
    if not (text.isascii() and text.isdigit() and len(text) < 5 and int(text)):
        raise InvalidInput(f"max_turns is 1 to 9999, or off; not {clipped(text)}")
    return int(text)
