"""Search bots think in other processes, so that a server's games never wait for one another's."""

from collections.abc import Callable, Collection
from concurrent.futures import Future

from civlog.domain.actions import Action
from civlog.domain.game import Game
from civlog.replay.analysis.search import Puzzle, solve
from civlog.replay.analysis.workers import Workers
from civlog.replay.bulk import cores


class Ponderer:
    """Its processes are its own, so that no bot queues behind a long analysis."""

    def __init__(self, on_answer: Callable[[], object]) -> None:
        self._on_answer = on_answer
        self._workers = Workers(cores())
        self._thoughts: dict[str, tuple[str, Future[Action]]] = {}
        self._closed = False

    def action(self, game: Game, puzzle: Puzzle) -> Action | None:
        """Nothing yet, the first time that it is asked of a position."""
        head, thought = self._thoughts.get(game.id.hex, ("", None))
        if thought and head == game.head.hash:
            return thought.result() if thought.done() and not self._closed else None
        if thought:
            thought.cancel()
        if not self._closed:
            thought = self._workers.submit(solve, puzzle)
            thought.add_done_callback(lambda _: self._closed or self._on_answer())
            self._thoughts[game.id.hex] = game.head.hash, thought
        return None

    def forget_all_but(self, games: Collection[str]) -> None:
        for game in self._thoughts.keys() - games:
            self._thoughts.pop(game)[1].cancel()

    def close(self) -> None:
        self._closed = True
        self._workers.close()
