"""An action is a verb and its arguments, with one canonical line of text."""

import re
import unicodedata
from typing import Final

from civlog.domain.errors import InvalidInput
from civlog.domain.text import DASHES, ZERO_WIDTH_SPACES, replacing

Action = tuple[str, ...]

MAX_ACTION_LENGTH: Final = 500
MAX_PROMISE_LENGTH: Final = 200

PROMISE: Final = "promise"
"""The word that ends an action. What follows it is free text, which no rule ever reads."""

# What word processors and chat programs make of a typed line.
_TYPOGRAPHY: Final = replacing(DASHES + "_", "-") | replacing(ZERO_WIDTH_SPACES + ",", " ")
_PROMISED: Final = re.compile(rf"(?<![\w-]){PROMISE}(?![\w-]):?", re.IGNORECASE)
_QUOTED: Final = re.compile("[\"'\u201c\u201e\u2018\u00ab](.*)[\"'\u201d\u201c\u2019\u00bb]")


def plain_text(text: str) -> str:
    """In lower case, with one kind of dash, and with a space for each comma."""
    return unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY).lower()


def _split(line: str) -> tuple[str, str | None]:
    too_long = InvalidInput(f"an action has at most {MAX_ACTION_LENGTH} characters")
    if len(line) > 2 * (MAX_ACTION_LENGTH + MAX_PROMISE_LENGTH):
        raise too_long
    words, *promise = _PROMISED.split(line, maxsplit=1)
    words = plain_text(words)
    if len(words) > MAX_ACTION_LENGTH:
        raise too_long
    return words, promise[0] if promise else None


def read_action(line: str) -> Action:
    """Forgiving about case, spacing, commas and kinds of dash."""
    text, promise = _split(line)
    words = tuple(text.split()) if promise is None else (*text.split(), PROMISE)
    if not words:
        raise InvalidInput("the action is empty")
    return words


def read_promise(line: str) -> str:
    """The free text at the end of an action, if it has any. Quotation marks are optional."""
    promise = _split(line)[1]
    if promise is None:
        return ""
    text = " ".join(promise.split())
    if quoted := _QUOTED.fullmatch(text):
        text = quoted[1].strip()
    if not 0 < len(text) <= MAX_PROMISE_LENGTH:
        raise InvalidInput(f"after '{PROMISE}', write 1 to {MAX_PROMISE_LENGTH} characters")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
        raise InvalidInput("a promise can't hold control characters")
    return text


def write_action(action: Action, promise: str = "") -> str:
    return f'{" ".join(action)} "{promise}"' if promise else " ".join(action)
