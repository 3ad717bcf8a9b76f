"""Refusals. Each has a stable `reason`, which crosses the API unchanged."""

from typing import ClassVar


class CivlogError(Exception):
    """Something was refused; the message says why, in words for the user."""

    reason: ClassVar[str] = "INTERNAL"


class InvalidInput(CivlogError):
    reason = "INVALID_INPUT"


class BrokenRecord(InvalidInput):
    reason = "BROKEN_RECORD"


class IllegalAction(CivlogError):
    reason = "ILLEGAL_ACTION"


class NotYourTurn(IllegalAction):
    reason = "NOT_YOUR_TURN"


class GameOver(IllegalAction):
    reason = "GAME_OVER"


class StalePrompt(CivlogError):
    reason = "STALE_PROMPT"


class RulesUnavailable(CivlogError):
    """The game can be read, but this installation lacks the rules to go on with it."""

    reason = "RULES_UNAVAILABLE"


class NotFound(CivlogError):
    reason = "NOT_FOUND"


class VersionOutOfRange(CivlogError):
    reason = "VERSION_OUT_OF_RANGE"


class Conflict(CivlogError):
    reason = "CONFLICT"


class BadToken(CivlogError):
    reason = "BAD_TOKEN"


class BadSignature(CivlogError):
    reason = "BAD_SIGNATURE"


class Forbidden(CivlogError):
    reason = "FORBIDDEN"


class LimitReached(CivlogError):
    """Too many requests, streams or events. The request itself may be sound."""

    reason = "LIMIT_REACHED"


class Unavailable(CivlogError):
    """The store or the server can't be reached, or can't be used."""

    reason = "UNAVAILABLE"


def clipped(text: str, limit: int = 60) -> str:
    """Someone's input, quoted and made safe and short enough for a message."""
    return repr(text if len(text) <= limit else text[:limit] + "...")
