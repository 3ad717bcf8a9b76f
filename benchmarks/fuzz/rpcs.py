"""Sends any RPC, as anyone, to a server's dispatcher on a store with real games."""

import asyncio
import json
import random
import re
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import aclosing, suppress
from typing import Any, Final, Self

from google.protobuf.message import Message

from benchmarks.fuzz import samples
from benchmarks.fuzz.mutation import mutated
from benchmarks.fuzz.oracle import refused_at_worst
from benchmarks.fuzz.requests import Filler
from civlog.domain.engine.lobby import new_entropy
from civlog.domain.engine.registry import installed_rulesets
from civlog.service.background.capacity import Capacity
from civlog.service.client.in_process import LocalClient
from civlog.service.persistence.store import Location
from civlog.service.server.async_dispatcher import AsyncDispatcher
from civlog.service.wire.errors import status_of
from civlog.service.wire.methods import METHODS, Method, method_for
from civlog.v1 import referee_pb2 as pb
from tests.disputed import disputed
from tests.service.handlers.tournaments.office import RIVERS, Office, call

RPCS: Final = list(METHODS)
ROLES: Final = ("public", "seat", "arbiter", "operator")
_ASIDES: Final = (b'"look"', b"TableScored")
"""What is rightly stored even by a refused call: an arbiter's look, and a game's result."""


class _Inline(Executor):
    """In the caller's thread, where a hang can be interrupted."""

    def submit(self, work: Callable[..., Any], /, *arguments: Any, **_: Any) -> Future[Any]:
        done: Future[Any] = Future()
        try:
            done.set_result(work(*arguments))
        except Exception as error:
            done.set_exception(error)
        return done


class _NoCapacity(Capacity):
    """All in the fuzzer's own thread, where it can follow the code."""

    def __init__(self) -> None:
        super().__init__()
        self.processes.clear()

    def _threads(self, count: int, name: str) -> Executor:
        return _Inline()


def _imports(generator: random.Random) -> list[str]:
    """Under a revision that isn't installed, no rules check a record's tables."""
    record = generator.choice(samples.records()[:-1])
    record = record.replace(
        json.loads(record.split("\n")[0])["game"], generator.randbytes(16).hex()
    )
    foreign = re.sub(r'"revision":[0-9]+', f'"revision":{generator.choice([1, 999])}', record)
    return [record, generator.choice(samples.sheets()), *[mutated(foreign, generator)] * 4]


class Target:
    def __init__(self, location: Location) -> None:
        self.outcomes: Counter[tuple[str, str]] = Counter()
        self._client = LocalClient(location)
        self._store = self._client.dispatcher.store
        # No bot moves, so that all writes are ours.
        self._client.dispatcher.commits.on_commit = lambda commit: None
        self._async_dispatcher = AsyncDispatcher(self._client.dispatcher, _NoCapacity())
        self._loop = asyncio.Runner()
        self._call("RotateKey")  # The first key is stored by whichever call first needs it.
        self._others = [self._call("ImportGame", record=disputed().record()).game.game]
        self._games: dict[int, pb.CreateGameResponse] = {}
        self._office: Office | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._loop.close()
        self._client.close()

    def _call(self, rpc: str, **fields: Any) -> Any:
        return call(self._client, rpc, None, **fields)

    def _live_game(self, number: int) -> pb.CreateGameResponse:
        made = self._games.get(number)
        if made is None or not self._store.listing(made.game.game).prompts:
            terms = {"scenario": samples.scenarios()[number], "with_arbiter": True, "seed": "1"}
            made = self._games[number] = self._call("CreateGame", claim_seats=[1], **terms)
        return made

    def _tournament(self, generator: random.Random) -> Office:
        if self._office is None or generator.random() < 0.15:
            self._office = Office(self._client, cardboard=generator.random() < 0.7, open=True)
            if generator.random() < 0.6:
                self._office("PairRound")
        return self._office

    def _scene(self, method: Method, generator: random.Random) -> tuple[dict, dict[str, str]]:
        """Likely values for the fields, and each role's token."""
        fields = method.request.DESCRIPTOR.fields_by_name
        number = generator.randrange(len(samples.scenarios()))
        made, rulesets = self._live_game(number), installed_rulesets()
        listing = self._store.listing(made.game.game)
        game = self._store.repository.game(listing.game)
        rules = next(rules for rules in rulesets if rules.id == listing.origin.ruleset)
        actions = samples.actions(game) if any("action" in name for name in fields) else []
        passes, option = [each.name for each in rules.passes], generator.choice(rules.options)
        sense = {
            "game": [listing.game] * 4 + [generator.choice(self._others), self._others[-1]],
            "ruleset": [rules.id],
            "players": [listing.origin.players],
            "options": [option.name],
            "options value": [option.default, "1", "on"],
            "scenario": [samples.scenarios()[number]],
            "seat": [0, 1, *listing.prompts, *listing.prompts],
            "prompt": [prompt.id for prompt in listing.prompts.values()],
            "ruling": [*samples.RULINGS, *samples.edits(game)],
            "viewer": ["1", "2", "all", "spectator"],
            "invitation": [made.seats[1].invitation],
            "clock": ["90m+30s", "3d/move"],
            "on_timeout": ["forfeit", "move"],
            "page_token": ["1"],
            "table_size": [2, 3, 4],
            "record": _imports(generator) if "record" in fields else [],
            **dict.fromkeys(["version", "after", "if_version"], (1, listing.version)),
            **dict.fromkeys(["action", "actions", "try_actions"], actions),
            **dict.fromkeys(["set", "clear"], passes),
            **dict.fromkeys(["bot", "bots value"], ("random", "heuristic")),
            **dict.fromkeys(["entrant", "entrants", "first", "second", "byes"], RIVERS[:4]),
        }
        tokens = {"seat": made.seats[0].token, "arbiter": made.arbiter_token}
        if "tournament" in fields:
            office = self._tournament(generator)
            sense["tournament"], tokens["arbiter"] = [office.id], office.token
            sense["invitation"] = list(office.invitations.values())
            sense["entropy"] = [new_entropy(office.commitment)]
        if method.name == "RenewToken":
            del self._games[number]
        return sense, tokens | {"public": "", "operator": self._client.token}

    def send(self, rpc: str, role: str, generator: random.Random, text: str = "") -> None:
        """Raises on a crash, a hang, or a write by a call that was refused."""
        method = METHODS[rpc]
        sense, tokens = self._scene(method, generator)
        request = Filler(generator, sense, text).fill(method.request())
        reply = self._send(request, role, tokens[role])
        if isinstance(reply, pb.ImportGameResponse | pb.CreateGameResponse | pb.BranchGameResponse):
            self._others.append(game := reply.game.game)
            # Whatever was let in must be fit to look at.
            for look in (
                pb.GetStateRequest(game=game, with_picture=True),
                pb.ReadEventsRequest(game=game, viewer="spectator"),
                pb.ReadPicturesRequest(game=game, page_size=10),
                pb.ListActionsRequest(game=game),
                *(pb.ExportGameRequest(game=game, format=f) for f in pb.ExportFormat.values()[1:]),
            ):
                self._send(look, "operator", tokens["operator"])

    def _send(self, request: Message, role: str, token: str) -> Message | None:
        method, recorder, reply = method_for(request), self._store.recorder, None
        before = recorder.max_notification_id() or 0
        try:
            with refused_at_worst() as refusals:
                reply = self._loop.run(self._answer(method, request, token))
            for refusal in refusals:
                status_of(refusal)
                written = recorder.select_notifications(before + 1, 100)
                wrong = [e.topic for e in written if not any(a in e.state for a in _ASIDES)]
                assert not wrong, f"refused with '{refusal}', yet it stored {wrong}"
        except BaseException as fault:
            fault.add_note(f"{method.name}, as the {role}: {str(request)[:1500]}")
            raise
        self.outcomes[method.name, refusals[0].reason if refusals else "OK"] += 1
        return reply

    async def _answer(self, method: Method, request: Message, token: str) -> Message | None:
        if not method.streams:
            return await self._async_dispatcher.call(method.name, request, token, "127.0.0.1")
        replies = await self._async_dispatcher.stream(method.name, request, token, "127.0.0.1")
        # A watcher may rightly wait for ever, and an analysis may rightly be long.
        async with aclosing(replies):
            with suppress(TimeoutError):
                async with asyncio.timeout(0.01):
                    return await anext(replies, None)
        return None

    def check_store(self) -> None:
        """No accepted call left a game unsound, or a projection that its events don't give."""
        recorder = self._store.recorder
        for game in recorder.game_streams():
            findings = self._call("AuditGame", game=game).findings
            assert all(found.kind == "unverified" for found in findings), (game, findings)

        def projections() -> list[object]:
            queries = ("* FROM commands", "* FROM dues", "owner, member FROM links")
            listings = {listing.game: listing for _, listing in recorder.page(0, 10**9)}
            return [listings, *(set(map(tuple, recorder.rows(f"SELECT {q}"))) for q in queries)]

        kept = projections()
        self._store.rebuild_projections()
        assert kept == projections(), "the projections differ from those that the events give"
