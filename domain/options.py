"""The values that a game is created with: how large they may be, and which are public."""

from collections.abc import Mapping
from typing import Final

from civlog.domain.errors import InvalidInput
from civlog.domain.events import Origin
from civlog.domain.registry import find_ruleset

MAX_OPTION_BYTES: Final = 256 * 2**10
WITHHELD: Final = "(file)"


def check_sizes(options: Mapping[str, str]) -> None:
    for name, value in options.items():
        if len(value.encode()) > MAX_OPTION_BYTES:
            raise InvalidInput(f"the option {name} has at most {MAX_OPTION_BYTES // 2**10} KiB")


def public_options(origin: Origin) -> dict[str, str]:
    """A file may say what lies face down. Without its ruleset, several lines count as a file."""
    ruleset = find_ruleset(origin.ruleset)
    known = {option.name: option for option in ruleset.options} if ruleset else {}

    def is_from_file(name: str, value: str) -> bool:
        option = known.get(name)
        return option.is_file and value != option.default if option else "\n" in value

    return {n: WITHHELD if is_from_file(n, value) else value for n, value in origin.options.items()}
