"""A server's log and metrics. Neither ever holds a token, an action, or an error's own words."""

import json
import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache
from typing import Final

from prometheus_client import Counter, Gauge, Histogram

from civlog.domain.errors import CivlogError
from civlog.domain.game.aggregate import stamp

_SECONDS: Final = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10)

CALLS: Final = Histogram(
    "civlog_call_seconds", "Calls, by RPC and outcome", ["rpc", "outcome"], buckets=_SECONDS
)
STREAMS: Final = Gauge("civlog_open_streams", "Watchers and long jobs")
COMMITS: Final = Counter("civlog_game_commits", "Commits to a game by this server")
BATCHES: Final = Histogram(
    "civlog_batch_size", "Actions in one transaction", buckets=(1, 2, 5, 10, 20, 50, 100)
)

_calls: Final = logging.getLogger("civlog.calls")
_outcome: Final = cache(CALLS.labels)


def note_call(rpc: str, outcome: str, seconds: float, peer: str) -> None:
    _outcome(rpc, outcome).observe(seconds)
    level = logging.WARNING if outcome in ("INTERNAL", "UNAVAILABLE") else logging.DEBUG
    if _calls.isEnabledFor(level):
        fields = {"rpc": rpc, "outcome": outcome, "ms": round(seconds * 1000, 1), "peer": peer}
        _calls.log(level, "call", extra={"fields": fields})


@contextmanager
def failures_logged() -> Iterator[None]:
    """An unforeseen error's words may quote a secret, so the caller gets others."""
    try:
        yield
    except CivlogError:
        raise
    except Exception:
        logging.getLogger(__name__).exception("a call failed")
        raise CivlogError("the server failed; its log says where") from None


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": stamp(datetime.fromtimestamp(record.created, UTC)),
            "level": record.levelname.lower(),
            "message": record.getMessage(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info and (error := record.exc_info[1]):
            # An exception's text may quote a hidden card, so only its place is given.
            frames = traceback.extract_tb(error.__traceback__)
            line["error"] = type(error).__name__
            line["stack"] = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
        return json.dumps(line)


def log_to_stderr(*, every_call: bool) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(handlers=[handler], force=True)
    _calls.setLevel(logging.DEBUG if every_call else logging.WARNING)
