"""Time controls as people write them: `90m+30s` is a bank, `3d/move` a limit for each move."""

import re
from typing import Final

from civlog.domain.errors import InvalidInput
from civlog.domain.game.events import MAX_SECONDS, Clock
from civlog.domain.text import clipped

_UNITS: Final = {"d": 86400, "h": 3600, "m": 60, "s": 1}
_PART: Final = r"([0-9]{1,8})(d(?:ays?)?|h(?:ours?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?)"


def read_duration(text: str) -> int:
    """Seconds, of `45s`, `1h30m` or `2 days`."""
    tidy = "".join(text.lower().split())
    if tidy == "0":
        return 0
    if not re.fullmatch(f"(?:{_PART}){{1,4}}", tidy):
        raise InvalidInput(f"a time is like 45s, 90m, 1h30m or 3d; not {clipped(text)}")
    seconds = sum(int(count) * _UNITS[unit[0]] for count, unit in re.findall(_PART, tidy))
    if seconds > MAX_SECONDS:
        raise InvalidInput(f"a time is at most {write_duration(MAX_SECONDS)}")
    return seconds


def write_duration(seconds: int) -> str:
    parts = []
    for unit, length in _UNITS.items():
        count, seconds = divmod(seconds, length)
        parts.append(f"{count}{unit}" if count else "")
    return "".join(parts) or "0s"


def read_clock(text: str, on_timeout: str = "") -> Clock | None:
    result = on_timeout.strip().lower() or "forfeit"
    if result not in ("forfeit", "move"):
        raise InvalidInput(f"a time-out ends in forfeit or move, not {clipped(on_timeout)}")
    if not text.strip():
        if on_timeout:
            raise InvalidInput("a time-out needs a clock")
        return None
    limit, per_move = re.subn(r"(/|\sper\s|\sa\s)\s*move\s*$", "", text.lower())
    bank, plus, increment = limit.partition("+")
    if per_move and plus:
        raise InvalidInput("a clock is a bank such as 90m+30s, or a limit such as 3d/move")
    if not (seconds := read_duration(bank)):
        raise InvalidInput("a clock needs at least a second")
    gain = read_duration(increment) if plus else 0
    return Clock(seconds, gain, bool(per_move), "move" if result == "move" else "forfeit")


def write_clock(clock: Clock) -> str:
    increment = f"+{write_duration(clock.increment)}" if clock.increment else ""
    return write_duration(clock.seconds) + ("/move" if clock.per_move else increment)
