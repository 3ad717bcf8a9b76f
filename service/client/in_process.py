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
from civlog.service.application.dispatcher import Dispatcher, Job
from civlog.service.application.routes import ROUTES
from civlog.service.client.base import Client, Reply
from civlog.service.handlers.event_cursor import DEFAULT_PAGE
from civlog.service.persistence.group_commit import Commit
from civlog.service.persistence.store import Location, Store, store_errors
from civlog.service.persistence.unit_of_work import UnitOfWork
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


def _keep_own_time(uow: UnitOfWork, game: str) -> None:
    listing = uow.listing(game)
    if listing and listing.conduct.clock and not has_had_server(uow.game(listing), uow.uptime()):
        keep_time(uow, game)


class LocalClient(Client):
    """Whoever can open the store is its operator, unless they choose to show a seat's token."""

    def __init__(self, path: Location, token: str = "") -> None:
        operator = secrets.token_hex(32)
        self.dispatcher = Dispatcher(Store(path), operator)
        self.token = token or operator
        self._bots_due: list[str] = []
        self._at_play = False
        self.dispatcher.commits.on_commit = self._note_bots

    def call(self, request: Message, reply: type[Reply], token: str | None = None) -> Reply:
        token = self.token if token is None else token
        rpc = method_for(request).name
        with _as_civlog_errors():
            if ROUTES[rpc].writes:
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
        cursor = self.dispatcher.handle("WatchEvents", request, token)
        while not cursor.is_at_end:
            if self._at_play:
                self._call_time()
            page = self.dispatcher.run(token, partial(cursor.page, count=DEFAULT_PAGE))
            yield from (pb.WatchEventsResponse(event=event) for event in cursor.advance(page))
            if not page.events:
                time.sleep(_POLL_SECONDS)

    def _call_time(self) -> None:
        """Each command that writes first keeps the clocks of the games that have no server."""
        store, now = self.dispatcher.store, now_in_milliseconds()
        with suppress(CivlogError), store_errors(store.location):
            if store.uptime().served_until is None:
                update_uptime(store.recorder, partial(_from_now_on, now))
            for game in store.recorder.dues(now):
                with suppress(CivlogError):  # One game's trouble mustn't stop the others' clocks.
                    self.dispatcher.transact(partial(_keep_own_time, game=game))

    def resume_bots(self, game: str) -> None:
        self._at_play = True
        self._call_time()
        self._bots_due.append(game)
        self._move_bots()

    def _note_bots(self, commit: Commit) -> None:
        listings = (listing for write in commit.writes for listing, _ in write.progress)
        self._bots_due += [listing.game for listing in listings if listing.due == 0]

    def _move_bots(self) -> None:
        while self._bots_due:
            game = self._bots_due.pop()
            # The command is stored, so a game that bots can't go on with mustn't fail it.
            with suppress(CivlogError):
                chosen = self.dispatcher.transact(partial(choose_bot_moves, game_id=game))
                self.dispatcher.transact(partial(play_bot_moves, chosen=chosen))

    def close(self) -> None:
        self.dispatcher.close()
