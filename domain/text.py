"""Words and names, as a message quotes them."""

from collections.abc import Iterable


def clipped(text: str, limit: int = 60) -> str:
    """Someone's input, quoted and made safe and short enough for a message."""
    return repr(text if len(text) <= limit else text[:limit] + "...")


def listed(words: Iterable[str]) -> str:
    return ", ".join(words) or "none"
