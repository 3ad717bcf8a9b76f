"""Clients that race each other through both servers, and retry whatever went unanswered."""

import random
import threading
import time
import uuid
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Final, Self, TypeVar

from google.protobuf.message import Message

from benchmarks.faults.ledger import Ledger, Told
from civlog.domain.errors import GameOver, IllegalAction, StalePrompt, Unavailable
from civlog.service.client.base import Client
from civlog.service.wire.methods import method_for
from civlog.v1 import referee_pb2 as pb

PATIENCE_SECONDS: Final = 180
KEY_PREFIX: Final = "racing-move-"
LONGEST_GAME: Final = 250
"""Past two snapshots."""
CLOCK_SECONDS: Final = 3
"""For each move of the game in which a time-out loses."""

_PAUSE_SECONDS: Final = 0.15
_BOT: Final = 3
_TABLES: Final[Sequence[tuple[dict[str, Any], tuple[int, ...]]]] = (
    ({"ruleset": "ffg2010"}, (1, 2)),
    ({"ruleset": "golden-ages"}, (1, 2)),
    ({"ruleset": "ffg2010", "clock": "1s/move", "on_timeout": "move"}, (1,)),
    ({"ruleset": "golden-ages", "clock": f"{CLOCK_SECONDS}s/move"}, (1, 2)),
)
"""Each one's terms, and the seats that its racers play. The clock moves for any other."""

_T = TypeVar("_T")


class Stalled(Exception):
    pass


class Crowd:
    def __init__(self, clients: Sequence[Client], seed: int) -> None:
        self.ledger = Ledger()
        self.served = [0] * len(clients)
        """Acknowledgements, by server."""
        self._clients = clients
        self._random = random.Random(seed)
        self._closing, self._gone = threading.Event(), threading.Event()
        self._threads = ThreadPoolExecutor(256, "client")
        self._work: list[Any] = []

    def __enter__(self) -> Self:
        for terms, seats in _TABLES:
            self._begin(self._host, terms, seats)
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        self._gone.set()
        self._threads.shutdown(wait=False)

    def finish(self) -> None:
        """End every game, and let the watchers hear of it."""
        self._closing.set()
        self.wait("the games to end", lambda: all(work.done() for work in self._work))

    def wait(self, what: str, holds: Callable[[], object]) -> None:
        until = time.monotonic() + PATIENCE_SECONDS
        while not holds():
            if time.monotonic() > until or self.ledger.surprises or self._gone.wait(0.02):
                raise Stalled(f"waited in vain for {what}")

    def abandon_a_game(self) -> None:
        """Both servers will see its clock run out."""
        terms = {"ruleset": "ffg2010", "players": 2, "clock": "1s"}
        self._begin(lambda: self.ledger.abandoned.append(self._create(**terms).game.game))

    def _begin(self, work: Callable[..., object], *arguments: object) -> Any:
        def noting_surprises() -> None:
            try:
                work(*arguments)
            except Exception as error:
                self.ledger.surprises.append(f"{type(error).__name__}: {error}")

        self._work.append(begun := self._threads.submit(noting_surprises))
        return begun

    def _retrying(self, side: int, work: Callable[[int], _T]) -> _T:
        """On either server, since a client can't know which one is down."""
        until = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < until and not self._gone.is_set():
            try:
                return work(side)
            except Unavailable as outage:
                self.ledger.outages.append(str(outage))
                side = self._random.randrange(len(self._clients))
                time.sleep(_PAUSE_SECONDS / 3)
        raise Stalled("no server answered")

    def _call(self, side: int, request: Message, token: str | None = None) -> Any:
        def send(side: int) -> Message:
            reply = self._clients[side].call(request, method_for(request).response, token)
            self.served[side] += isinstance(reply, pb.SubmitActionResponse)
            return reply

        return self._retrying(side, send)

    def _create(self, **terms: Any) -> pb.CreateGameResponse:
        request = pb.CreateGameRequest(claim_all=True, idempotency_key=uuid.uuid4().hex, **terms)
        made: pb.CreateGameResponse = self._call(self._random.randrange(2), request)
        self.ledger.games.append(made.game.game)
        self._begin(self._watch, made.game.game)
        return made

    def _watch(self, game: str) -> None:
        seen = self.ledger.streams[game] = []

        def resume(side: int) -> bool:
            request = pb.WatchEventsRequest(game=game, after=seen[-1][0] if seen else 0)
            try:
                for reply in self._clients[side].stream(request, pb.WatchEventsResponse):
                    seen.append((reply.event.version, reply.event.hash))
            except Unavailable:
                if not seen or seen[-1][0] == request.after:
                    raise
                return False  # It got somewhere, so its patience starts anew.
            return True

        while not self._retrying(self._random.randrange(2), resume):
            pass

    def _host(self, terms: dict[str, Any], seats: tuple[int, ...]) -> None:
        while not self._closing.is_set():
            made = self._create(players=3, bots={_BOT: "random"}, **terms)
            for racer in [self._begin(self._race, side, made, seats) for side in range(2)]:
                racer.result()
            self._end(made.game.game)

    def _end(self, game: str) -> None:
        def bot_has_moved() -> bool:
            summary = self._call(0, pb.GetGameRequest(game=game)).game
            return all(prompt.seat != _BOT for prompt in summary.prompts)

        self.wait("a bot to move", bot_has_moved)
        ruling = pb.SubmitRulingRequest(game=game, ruling="adjudicate 1 1 1", idempotency_key="end")
        with suppress(GameOver):
            self._call(1, ruling)

    def _race(self, side: int, made: pb.CreateGameResponse, seats: tuple[int, ...]) -> None:
        game, generator = made.game.game, self._random
        # Both racers wake on the same beat, and so answer the same prompt.
        while not self._closing.wait(_PAUSE_SECONDS - time.time() % _PAUSE_SECONDS):
            menu = self._call(side, pb.ListActionsRequest(game=game))
            if not menu.choices or menu.version > LONGEST_GAME:
                return
            if own := [c for c in menu.choices if c.prompt.seat in seats and c.actions]:
                choice = generator.choice(own)
                request = pb.SubmitActionRequest(
                    game=game,
                    seat=choice.prompt.seat,
                    action=generator.choice(choice.actions),
                    # Without a prompt, only the key keeps a retry from answering the next one.
                    prompt=generator.choice(["", choice.prompt.id]),
                    idempotency_key=KEY_PREFIX + uuid.uuid4().hex,
                )
                token = made.seats[request.seat - 1].token
                twin = generator.random() < 0.2 and self._begin(self._act, 1 - side, request, token)
                self._act(side, request, token)
                if twin:
                    twin.result()

    def _act(self, side: int, request: pb.SubmitActionRequest, token: str) -> None:
        named = request.game, request.idempotency_key
        try:
            reply = self._call(side, request, token)
        except StalePrompt:
            self.ledger.refused.append(named)
        except IllegalAction:
            pass  # Without a prompt, a twin that is still on its way may yet be legal.
        else:
            self.ledger.acknowledged.append(Told(*named, reply.version, reply.hash, reply.repeated))
