"""The only writer. It stores many commands in one transaction, with one wait for the disk."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Final, NamedTuple
from uuid import UUID

from civlog.domain.game.aggregate import Game
from civlog.service.persistence.cache import Cache
from civlog.service.persistence.store import Store
from civlog.service.persistence.write import Write, WriteConflict

MOST_AT_ONCE: Final = 100


class Commit(NamedTuple):
    """One transaction, once it is durable."""

    writes: list[Write]
    before: dict[str, Game]
    """Games of those writes as this process knew them until then."""


class _Waiting(NamedTuple):
    write: Write
    stored: Future[None]


class GroupCommit:
    """It adds no delay: a batch is whatever arrived while the last one was being written."""

    def __init__(self, store: Store, cache: Cache) -> None:
        self.on_commit: Callable[[Commit], object] = lambda commit: None
        """Called on the writer's thread, before any of the commands is answered."""
        self._store = store
        self._cache = cache
        self._waiting: deque[_Waiting] = deque()
        self._thread = ThreadPoolExecutor(1, "writer")

    def commit(self, write: Write) -> None:
        """Returns once it is durable. Raises `WriteConflict` if what it expects has changed."""
        self._waiting.append(waiting := _Waiting(write, Future()))
        self._thread.submit(self._write_waiting)
        waiting.stored.result()

    def close(self) -> None:
        self._thread.shutdown()

    def _write_waiting(self) -> None:
        while batch := self._next_batch():
            self._write(batch)

    def _next_batch(self) -> list[_Waiting]:
        """A batch is checked as a whole, so no write in it may change what another one read."""
        batch, later = list[_Waiting](), list[_Waiting]()
        read: dict[UUID, object] = {}
        written: set[UUID] = set()
        while self._waiting and len(batch) < MOST_AT_ONCE:
            waiting = self._waiting.popleft()
            expected, writes = waiting.write.expected, waiting.write.versions.keys()
            reads = expected.versions | {UUID(game): at for game, at in expected.heads.items()}
            disagrees = any(read.get(stream, at) != at for stream, at in reads.items())
            if disagrees or not written.isdisjoint(reads.keys() | writes) or writes & read.keys():
                later.append(waiting)
            else:
                batch.append(waiting)
                read |= reads
                written |= writes
        self._waiting.extendleft(reversed(later))
        return batch

    def _write(self, batch: list[_Waiting]) -> None:
        try:
            self._save([waiting.write for waiting in batch])
        except Exception as failure:
            if isinstance(failure, WriteConflict) and (half := len(batch) // 2):
                # One conflict rolls the whole batch back, so halve it until that one is alone.
                self._write(batch[:half])
                self._write(batch[half:])
            else:
                for waiting in batch:
                    waiting.stored.set_exception(failure)
        else:
            for waiting in batch:
                waiting.stored.set_result(None)

    def _save(self, writes: list[Write]) -> None:
        self._store.save(*writes)
        known = (self._cache.game(listing.game) for w in writes for listing, _ in w.progress)
        before = {opened.listing.game: opened.game for opened in known if opened}
        for write in writes:
            self._cache.keep_written(write)
        self.on_commit(Commit(writes, before))
