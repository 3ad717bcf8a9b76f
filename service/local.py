"""A client that calls the referee in this process, on a local store."""

import secrets
import time
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, suppress
from typing import Final

from google.protobuf.message import Message

from civlog.domain.errors import CivlogError
from civlog.service.api import method_for
from civlog.service.client import Client, Reply
from civlog.service.feed import Feed
from civlog.service.handlers import Job
from civlog.service.projections import Listing
from civlog.service.referee import Referee
from civlog.service.steward import attend
from civlog.service.store import Location, Store, store_errors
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


class LocalClient(Client):
    """Whoever can open the store is its operator, unless they choose to show a seat's token."""

    def __init__(self, path: Location, token: str = "") -> None:
        operator = secrets.token_hex(32)
        self.referee = Referee(Store(path), operator)
        self.token = token or operator
        self._moved: list[Listing] = []
        self.referee.store.on_commit = self._moved.extend

    def call(self, request: Message, reply: type[Reply], token: str | None = None) -> Reply:
        token = self.token if token is None else token
        with _as_civlog_errors():
            self._call_time()
            answer = self.referee.handle(method_for(request).name, request, token)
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
                replies = self.referee.start(method_for(request).name, request, token)
            with closing(replies):
                for answer in replies:
                    assert isinstance(answer, reply)
                    yield answer

    def _watch(self, request: pb.WatchEventsRequest, token: str) -> Job:
        place = request.game, request.after, request.viewer
        feed = self.referee.run(token, lambda caller: Feed(caller, *place))
        while not feed.is_at_end:
            self._call_time()
            events = self.referee.run(token, feed.read)
            yield from (pb.WatchEventsResponse(event=event) for event in events)
            if not events:
                time.sleep(_POLL_SECONDS)

    def _call_time(self) -> None:
        """With no server to watch the clocks, each command looks at them first."""
        store = self.referee.store
        with suppress(CivlogError), store_errors(store.location):
            for game in store.recorder.due():
                with suppress(CivlogError):  # One game's trouble mustn't stop the others' clocks.
                    attend(store, game, bots=False)

    def rouse_bots(self, game: str) -> None:
        self._moved += filter(None, [self.referee.store.listing(game)])
        self._move_bots()

    def _move_bots(self) -> None:
        store = self.referee.store
        while self._moved:
            listing = self._moved.pop()
            # The command is stored, so a game that bots can't go on with mustn't fail it.
            with suppress(CivlogError), store_errors(store.location):
                if listing.due == 0:
                    attend(store, listing.game)

    def close(self) -> None:
        self.referee.store.close()
