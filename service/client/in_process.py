"""A client that calls the referee in this process, on a local store."""

import secrets
import time
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from typing import Final

from google.protobuf.message import Message

from civlog.domain.errors import CivlogError
from civlog.domain.game.aggregate import now_in_milliseconds
from civlog.service.application.costs import writes
from civlog.service.application.dispatcher import Dispatcher
from civlog.service.application.routes import Job
from civlog.service.client.base import Client, Reply
from civlog.service.handlers.event_cursor import EventCursor
from civlog.service.persistence.projections import Listing
from civlog.service.persistence.store import Location, Store, store_errors
from civlog.service.persistence.uptime import Uptime, update_uptime
from civlog.service.play.automatic_moves import choose_bot_moves, keep_time, play_bot_moves
from civlog.service.play.downtime import has_had_server
from civlog.service.wire.methods import method_for
from civlog.v1 import referee_pb2 as pb

_POLL_SECONDS: Final = 0.1


@contextmanager
def _as_civlog_errors() -> Iterator[None]:
    try:
        yield
    except CivlogError:
        raise
    except Exception as error:
        raise CivlogError(f"the referee failed: {error!r}") from error


def _from_now_on(now: int, uptime: Uptime) -> Uptime:
    """A store with no heartbeat may have been served until now, by a release that left none."""
    return uptime if uptime.served_until else Uptime(served_until=now - 1)


class LocalClient(Client):
    """Whoever can open the store is its operator, unless they choose to show a seat's token."""

    def __init__(self, path: Location, token: str = "") -> None:
        operator = secrets.token_hex(32)
        self.dispatcher = Dispatcher(Store(path), operator)
        self.token = token or operator
        self._moved: list[Listing] = []
        self._at_play = False
        self.dispatcher.store.on_commit = self._moved.extend

    def call(self, request: Message, reply: type[Reply], token: str | None = None) -> Reply:
        token = self.token if token is None else token
        rpc = method_for(request).name
        with _as_civlog_errors():
            if writes(rpc):
                self._call_time()
            answer = self.dispatcher.handle(rpc, request, token)
            self._move_bots()
        assert isinstance(answer, reply)
        return answer

    def stream(
        self, request: Message, reply: type[Reply], token: str | None = None
    ) -> Generator[Reply, None, None]:
        token = self.token if token is None else token
        with _as_civlog_errors():
            if isinstance(request, pb.WatchEventsRequest):
                replies = self._watch(request, token)
            else:
                replies = self.dispatcher.start(method_for(request).name, request, token)
            with closing(replies):
                for answer in replies:
                    assert isinstance(answer, reply)
                    yield answer

    def _watch(self, request: pb.WatchEventsRequest, token: str) -> Job:
        place = request.game, request.after, request.viewer
        cursor = self.dispatcher.run(token, lambda caller: EventCursor(caller, *place))
        while not cursor.is_at_end:
            if self._at_play:
                self._call_time()
            events = self.dispatcher.run(token, cursor.read)
            yield from (pb.WatchEventsResponse(event=event) for event in events)
            if not events:
                time.sleep(_POLL_SECONDS)

    def _call_time(self) -> None:
        """Each command that writes first keeps the clocks of the games that have no server."""
        store, now = self.dispatcher.store, now_in_milliseconds()
        with suppress(CivlogError), store_errors(store.location):
            if (uptime := store.uptime()).served_until is None:
                uptime = update_uptime(store.recorder, partial(_from_now_on, now))
            for listing in filter(None, map(store.listing, store.recorder.dues(now))):
                with suppress(CivlogError):  # One game's trouble mustn't stop the others' clocks.
                    if listing.conduct.clock and not has_had_server(store.get(listing), uptime):
                        keep_time(store, listing.game)

    def resume_bots(self, game: str) -> None:
        self._at_play = True
        self._call_time()
        self._moved += filter(None, [self.dispatcher.store.listing(game)])
        self._move_bots()

    def _move_bots(self) -> None:
        store = self.dispatcher.store
        while self._moved:
            listing = self._moved.pop()
            # The command is stored, so a game that bots can't go on with mustn't fail it.
            with suppress(CivlogError), store_errors(store.location):
                if listing.due == 0:
                    play_bot_moves(store, choose_bot_moves(store, listing.game))

    def close(self) -> None:
        self.dispatcher.store.close()
