"""Standing passes: their RPCs, and the answers that they give."""

import re
import time
import uuid
from collections.abc import Iterable, Iterator
from typing import Any, Final

from civlog.domain.actions import Action
from civlog.domain.arbitration.state import Conduct
from civlog.domain.engine.runner import Engine
from civlog.domain.errors import GameOver, InvalidInput
from civlog.domain.game.aggregate import Game
from civlog.domain.game.commands import engine_for, record, rules_of
from civlog.domain.game.events import Event
from civlog.domain.ruleset import Ruleset
from civlog.domain.text import clipped, listed
from civlog.service.auth.caller import Caller
from civlog.service.handlers.keys import seal_if_over
from civlog.service.persistence.projections import Listing
from civlog.service.persistence.side_streams import Passes, SeatPasses
from civlog.service.persistence.store import Store
from civlog.service.play.downtime import with_downtime_returned
from civlog.service.wire import to_proto
from civlog.v1 import referee_pb2 as pb

MAX_ANSWERS: Final = 1000
"""In one commit, should a ruleset's passes be able to answer one another for ever."""

_LOOK_BACK: Final = 32
_MARGIN: Final = 100
"""Milliseconds. An answer that came too late would fail the command that it rides with."""
_UUID: Final = re.compile(r"[0-9a-f]{8}(-?)(?:[0-9a-f]{4}\1){3}[0-9a-f]{12}", re.IGNORECASE)


def get_passes(caller: Caller, request: pb.GetPassesRequest) -> pb.GetPassesResponse:
    listing = caller.find(request.game)
    caller.require_seat(listing, request.seat)
    names = caller.store.passes(listing.game).of(request.seat).names
    return pb.GetPassesResponse(passes=names, game=to_proto.summary(listing))


def set_passes(caller: Caller, request: pb.SetPassesRequest) -> pb.SetPassesResponse:
    store, seat, listing = caller.store, request.seat, caller.find(request.game)
    caller.require_seat(listing, seat)
    if listing.result:
        raise GameOver("the game is over, so nothing is left to pass on")
    game, old = with_downtime_returned(store, store.get(listing)), store.passes(listing.game)
    rules = rules_of(game)
    added, cleared = _known(rules, request.set), _known(rules, request.clear)
    if both := added & cleared:
        raise InvalidInput(f"a pass can't be both set and cleared: {listed(sorted(both))}")
    if added and seat in game.conduct.keys:
        raise InvalidInput(f"seat {seat} signs its actions, so the referee can't answer for it")
    wanted = {*old.of(seat).names, *added} - cleared
    names = tuple(each.name for each in rules.passes if each.name in wanted)
    changed = names != old.of(seat).names
    new = old.replacing(seat, SeatPasses(names, caller.actor)) if changed else old
    answer_prompts(store, game, new)
    if changed or game.pending:
        # An action that lands meanwhile may open a prompt that these passes should answer.
        unmoved = [(game.id, listing.version), (old.originator_id, old.originator_version)]
        store.commit(game, seal_if_over(store, game), new if changed else None, unmoved=unmoved)
    return pb.SetPassesResponse(passes=names, game=to_proto.summary(Listing.of(game)))


def _known(rules: Ruleset[Any], given: Iterable[str]) -> set[str]:
    known = [each.name for each in rules.passes]
    names = {name.strip().lower().replace("_", "-") for name in given}
    if unknown := names.difference(known):
        raise InvalidInput(
            f"{rules.id} has no standing pass {clipped(min(unknown))}; it has {listed(known)}"
        )
    return names


def commit_play(store: Store, game: Game) -> None:
    """Store a game's new events, the answers that passes give to them, and its seal if it ends."""
    passes = store.passes(game.id.hex)
    answer_prompts(store, game, passes)
    unmoved = [(passes.originator_id, passes.originator_version)]
    store.commit(game, seal_if_over(store, game), unmoved=unmoved)


def answer_prompts(store: Store, game: Game, passes: Passes) -> None:
    """Append an answer to each prompt that a pass covers, as its seat would have sent it."""
    if not any(passes.of(seat).names for seat in game.table.prompts):
        return
    engine = engine_for(game)
    for _ in range(MAX_ANSWERS):
        answer = next(_answers(engine, game.conduct, passes), None)
        if answer is None:
            return
        seat, action = answer
        last = next(
            (e for e in _latest_first(store, game) if e.seat == seat and e.actor != "clock"), None
        )
        actor = last.actor if last else passes.of(seat).set_by
        # Times are in milliseconds, and no answer from outside shares one with its question.
        time.sleep(0.001)
        record(game, seat, engine.act(seat, action), actor, _key_like(last.command if last else ""))


def _answers(engine: Engine, conduct: Conduct, passes: Passes) -> Iterator[tuple[int, Action]]:
    deadlines = conduct.deadlines(engine.table.prompts)
    for seat, prompt in sorted(engine.table.prompts.items()):
        too_late = seat in deadlines and deadlines[seat] < time.time() * 1000 + _MARGIN
        if too_late or conduct.paused or seat in conduct.keys or conduct.is_unattended(seat):
            continue
        for each in engine.ruleset.passes:
            if each.question == prompt.question and each.name in passes.of(seat).names:
                yield from ((seat, words) for words in engine.legal(seat) if words[0] == each.verb)


def _latest_first(store: Store, game: Game) -> Iterator[Event]:
    """A branch's seats are its own, so what it shares with its parent is left out."""
    pending, shared = game.pending, game.fork.version if game.fork else 0
    yield from reversed(pending)
    for until in range(game.version - len(pending), shared, -_LOOK_BACK):
        yield from reversed(store.history(game.id.hex, max(shared, until - _LOOK_BACK), until))


def _key_like(key: str) -> str:
    """A record shows keys. Only a UUID can be imitated with no risk of taking the seat's next."""
    found = _UUID.fullmatch(key)
    if found is None:
        return ""
    fresh = str(uuid.uuid4()).replace("-", found[1])
    return fresh.upper() if key.isupper() else fresh
