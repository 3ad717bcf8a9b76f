"""The wait before set-up, in which each seat may add entropy to a seed that is already sealed."""

import re
import secrets
from typing import Any, Final

from civlog.domain.actions import Menu
from civlog.domain.agenda import Question
from civlog.domain.errors import InvalidInput
from civlog.domain.table import PHASE, Table

BEFORE_SET_UP: Final = "before-set-up"
READY: Final = "civlog.ready"
"""The question, whose one answer is `ready`."""
SET_UP: Final = "civlog.set-up"
"""The step that waits in the main lane, with each option's name and value as its arguments."""

_RANDOM_PART: Final = re.compile(r"[0-9a-f]{1,64}")


class Ready(Question[Any], frozen=True):
    name = READY

    def options(self, game: Any) -> Menu:
        return Menu().add("ready")


def is_gathering(table: Table) -> bool:
    return table.counters.get(PHASE) == BEFORE_SET_UP


def new_entropy(commitment: str) -> str:
    """It quotes the hash of version 1, which proves that the seed was sealed first."""
    return f"{commitment}-{secrets.token_hex(16)}"


def check_entropy(entropy: str, commitment: str) -> None:
    quoted, _, own = entropy.partition("-")
    if quoted != commitment or not _RANDOM_PART.fullmatch(own):
        raise InvalidInput(
            "entropy is the hash of version 1, a hyphen, and 1 to 64 hexadecimal digits"
        )
