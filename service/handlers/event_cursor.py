"""A reader's place in one game's log."""

from typing import Final

from civlog.domain.errors import VersionOutOfRange
from civlog.domain.table import Table
from civlog.replay.history.timeline import step
from civlog.service.application.permissions import check_permission
from civlog.service.auth.caller import Caller, viewer_name
from civlog.service.wire import to_proto
from civlog.v1 import table_pb2 as tb

DEFAULT_PAGE: Final = 500
MAX_PAGE: Final = 1000


class EventCursor:
    def __init__(self, caller: Caller, game: str, after: int, viewer: str) -> None:
        check_permission("WatchEvents", caller.role)
        self._store = caller.store
        self.listing = caller.find(game)
        self.viewer = caller.viewer(self.listing, viewer)
        if after > self.listing.version:
            raise VersionOutOfRange(
                f"there is no version {after}: the game has 1 to {self.listing.version}"
            )
        self._version = after
        self.is_delayed = caller.shown_until(self.listing) is not None
        self._table = self._store.get(self.listing, after).table.copy() if after else Table()

    @property
    def is_at_end(self) -> bool:
        return self._version == self.listing.version and self.listing.result is not None

    @property
    def backlog(self) -> int:
        """The events that it knows of and has not read."""
        return self.listing.version - self._version

    def read(self, caller: Caller, count: int = DEFAULT_PAGE) -> list[tb.Event]:
        """The next events, or none if there are none yet. The caller's rights are checked anew."""
        game = self.listing.game
        self.listing = caller.find(game)
        caller.viewer(self.listing, viewer_name(self.viewer))
        until = min(self._version + count, self.listing.version)
        events = self._store.history(game, self._version, until) if until > self._version else []
        self._version = max(self._version, until)
        return [to_proto.event(step(self._table, event, self.viewer)) for event in events]
