"""Holds what the clients were told against what the store kept."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Final, NamedTuple

from benchmarks.faults.crowd import KEY_PREFIX
from benchmarks.faults.ledger import Ledger
from civlog.domain.arbitration.state import TIMED_OUT
from civlog.domain.game.events import Event
from civlog.service.application.backup import audit_stored
from civlog.service.persistence.mapper import decode_event
from civlog.service.persistence.store import Location, Store


class Kept(NamedTuple):
    histories: dict[str, list[Event]]
    findings: dict[str, list[str]]
    """Of each game's audit."""

    @classmethod
    def read(cls, location: Location) -> "Kept":
        """From the rows themselves, with no server's memory in between."""
        kept = cls({}, {})
        with Store(location) as store:
            for game in store.recorder.game_streams():
                lines = store.repository.lines(game, 0, store.recorder.last_version(game))
                kept.histories[game] = list(map(decode_event, lines))
                verdict = audit_stored(store, game)
                kept.findings[game] = [finding.detail for finding in verdict.findings]
        return kept

    def keyed(self) -> list[tuple[str, str, Event]]:
        events = ((game, event) for game, history in self.histories.items() for event in history)
        return [(g, e.command, e) for g, e in events if e.command.startswith(KEY_PREFIX)]


def _lost(ledger: Ledger, kept: Kept) -> Iterator[str]:
    stored = {(game, key, event.version, event.hash) for game, key, event in kept.keyed()}
    yield from (f"{told}" for told in ledger.acknowledged if told[:4] not in stored)
    yield from (f"the game {game}" for game in ledger.games if game not in kept.histories)


def _doubled(ledger: Ledger, kept: Kept) -> Iterator[str]:
    stored = Counter(key for _, key, _ in kept.keyed())
    fresh = Counter(told.key for told in ledger.acknowledged if not told.repeated)
    yield from (f"the action {key}" for key, times in (stored | fresh).items() if times > 1)
    yield from (f"the game {game}" for game in kept.histories.keys() - set(ledger.games))


def _refused_yet_kept(ledger: Ledger, kept: Kept) -> Iterator[str]:
    stored = {(game, key) for game, key, _ in kept.keyed()}
    yield from (f"the action {key}" for _, key in stored.intersection(ledger.refused))


def _forked(ledger: Ledger, kept: Kept) -> Iterator[str]:
    heard = {(told.game, told.version, told.hash) for told in ledger.acknowledged}
    heard |= {(game, *seen) for game, stream in ledger.streams.items() for seen in stream}
    heard |= {(game, e.version, e.hash) for game, events in kept.histories.items() for e in events}
    hashes = Counter((game, version) for game, version, _ in heard)
    yield from (f"game {game} at {at}" for (game, at), times in hashes.items() if times > 1)


def _gaps(ledger: Ledger, kept: Kept) -> Iterator[str]:
    for game, events in kept.histories.items():
        whole = list(range(1, len(events) + 1))
        if [event.version for event in events] != whole:
            yield f"the stored events of {game}"
        if [version for version, _ in ledger.streams.get(game, ())] != whole:
            yield f"the watcher of {game}"


def _misfired(ledger: Ledger, kept: Kept) -> Iterator[str]:
    for game, events in kept.histories.items():
        answers = Counter(event.prompt for event in events if event.prompt)
        yield from (f"prompt {p} of {game} has {n} answers" for p, n in answers.items() if n > 1)
        timeouts = sum(event.kind == TIMED_OUT for event in events)
        if game in ledger.abandoned and timeouts != 1:
            yield f"{game} has {timeouts} time-outs"


def _lost_on_time(ledger: Ledger, kept: Kept) -> Iterator[str]:
    """Outside the abandoned games, clients answer each prompt as soon as a server lets them."""
    for game, events in kept.histories.items():
        if game not in ledger.abandoned:
            yield from (f"{e.ruling} in {game}" for e in events if e.kind == TIMED_OUT)


def _unsound(ledger: Ledger, kept: Kept) -> Iterator[str]:
    yield from (f"{game}: {detail}" for game, found in kept.findings.items() for detail in found)


CHECKS: Final[dict[str, Callable[[Ledger, Kept], Iterator[str]]]] = {
    "lost": _lost,
    "doubled": _doubled,
    "refused yet kept": _refused_yet_kept,
    "forked": _forked,
    "gap": _gaps,
    "misfired": _misfired,
    "lost on time": _lost_on_time,
    "audit": _unsound,
    "surprise": lambda ledger, kept: iter(ledger.surprises),
}


def problems(ledger: Ledger, kept: Kept) -> dict[str, list[str]]:
    """By the check that found them."""
    return {name: found for name, check in CHECKS.items() if (found := list(check(ledger, kept)))}
