"""Checks a record: its chain, its draws, and every action against the rules."""

import itertools
from enum import StrEnum
from typing import Any

from msgspec import Struct, structs

from civlog.domain.actions import read_action
from civlog.domain.audience import OMNISCIENT
from civlog.domain.chain import GENESIS, Head, canonical, digest
from civlog.domain.changes import fold
from civlog.domain.commands import branch_story, is_same_revision
from civlog.domain.engine import Engine, Outcome
from civlog.domain.errors import CivlogError, clipped
from civlog.domain.events import GAME_BRANCHED, GAME_CREATED, NONCE, SEED, CardDraw, Event, Origin
from civlog.domain.game import time_of
from civlog.domain.luck import KeyedLuck
from civlog.domain.registry import find_ruleset
from civlog.domain.ruleset import Ruleset
from civlog.domain.table import PLAYERS, Table
from civlog.domain.views import view
from civlog.replay.record import Record


class Fault(StrEnum):
    CHAIN = "chain"
    DRAW = "draw"
    ILLEGAL_ACTION = "illegal action"
    WRONG_EFFECT = "wrong effect"
    STORE = "store"
    UNVERIFIED = "unverified"


class Finding(Struct, frozen=True):
    version: int
    kind: Fault
    detail: str


class Verdict(Struct, frozen=True):
    game: str
    versions: int
    findings: list[Finding]
    notes: list[str]
    """What was taken on trust."""

    @property
    def ok(self) -> bool:
        return not self.findings

    @property
    def proven_fault(self) -> Finding | None:
        return next((f for f in self.findings if f.kind != Fault.UNVERIFIED), None)


class _Found(Exception):
    def __init__(self, kind: Fault, detail: str) -> None:
        self.kind, self.detail = kind, detail


def audit(record: Record) -> Verdict:
    """Stops at the first proven fault, since nothing after it means anything."""
    verdict = Verdict(record.header.game, len(record.events), [], [])
    head, table, rules = GENESIS, Table(), _Rules(verdict)
    version = 0
    try:
        for version, event in enumerate(record.events, 1):
            _check_link(head, event, version)
            head = head.after(event)
            _fold_and_check_draws(table, event, KeyedLuck(head.seed.text))
            if event.origin and event.origin.start == "position":
                _check_position(event.origin, table)
            rules.check(event, head, table)
            start = event.origin or event.fork
            if start and start.seed == "creator" and SEED in event.sealed:
                verdict.notes.append(f"the seed of version {version} was its creator's choice")
    except _Found as found:
        verdict.findings.append(Finding(version, found.kind, found.detail))
    else:
        if finding := _check_ending(record, head):
            verdict.findings.append(finding)
    return verdict


def _check_ending(record: Record, head: Head) -> Finding | None:
    header, last = record.header, len(record.events)
    if record.damage or header.events > last or not last:
        return Finding(last + 1, Fault.CHAIN, record.damage or "the record ends too soon")
    if header.events < last:
        return Finding(header.events + 1, Fault.CHAIN, "the header counts no such event")
    if (header.game, header.hash) != (head.game, head.hash):
        return Finding(last, Fault.CHAIN, "the header names another game or another last hash")
    return None


def _check_link(head: Head, event: Event, version: int) -> None:
    problem = None
    if event.version != version:
        problem = f"version {event.version} stands in its place"
    elif any(event.sealed.get(name) != digest(text) for name, text in event.opened.items()):
        problem = "a seed, key or name is not the one that was sealed"
    elif any(name in event.sealed and name not in event.opened for name in (SEED, NONCE)):
        problem = "the seed or the nonce key is left out, so no hash can be checked"
    elif event.hash != head.hash_of(event):
        problem = "the event does not match its hash"
    elif not _is_well_formed(head, event):
        problem = f"the event is not a well-formed {clipped(event.kind)} at this place"
    if problem:
        raise _Found(Fault.CHAIN, problem)


def _is_well_formed(head: Head, event: Event) -> bool:
    try:
        time_of(event)
    except ValueError:
        return False
    if NONCE in event.sealed and not (event.fork and event.fork.luck == "same"):
        return False
    seeded, unacted = SEED in event.sealed, not (event.seat or event.action or event.prompt)
    if event.version == 1:
        created = event.kind == GAME_CREATED and event.origin is not None
        return created and seeded and unacted and not event.fork
    if fork := event.fork:
        return (
            event.kind == GAME_BRANCHED
            and (fork.version, fork.hash) == (event.version - 1, head.hash)
            and seeded == (fork.luck == "fresh")
            and unacted
            and not (event.origin or event.changes or event.draws)
        )
    return event.seat is not None and not (event.origin or seeded)


def _fold_and_check_draws(table: Table, event: Event, luck: KeyedLuck) -> None:
    done = 0
    try:
        for draw in event.draws:
            fold(table, event.changes[done : draw.at])
            done = max(done, draw.at)
            due: str | int | None
            if isinstance(draw, CardDraw):
                zone = table.zones.get(draw.zone, ())
                alike = [piece for piece in zone if table.pieces[piece].kind == draw.kind]
                due = (
                    luck.top(draw.zone, table.shuffles.get(draw.zone, 0), alike) if alike else None
                )
                if due != draw.piece:
                    raise _Found(Fault.DRAW, f"{draw.zone} gives {due}, not {draw.piece}")
            else:
                due = luck.roll(draw.stream, table.rolls.get(draw.stream, 0), draw.sides)
                if due != draw.value:
                    raise _Found(Fault.DRAW, f"{draw.stream} rolls {due}, not {draw.value}")
        fold(table, event.changes[done:])
    except KeyError as error:
        raise _Found(Fault.WRONG_EFFECT, f"a change names {error} wrongly") from None


def _check_position(origin: Origin, table: Table) -> None:
    """What holds under any rules, so that no claimed revision excuses it."""
    if table.result:
        raise _Found(Fault.WRONG_EFFECT, "the given position is already finished")
    if table.counters.get(PLAYERS) != origin.players:
        raise _Found(Fault.WRONG_EFFECT, f"the given position is not for {origin.players} players")
    if not 1 <= max(table.prompts, default=0) <= origin.players:
        raise _Found(Fault.WRONG_EFFECT, "the given position must ask its seats, and no others")


class _Rules:
    """Re-runs the installed rules beside the record, for as long as the two agree."""

    def __init__(self, verdict: Verdict) -> None:
        self._verdict = verdict
        self._engine: Engine | None = None
        self._other_revision = ""

    def check(self, event: Event, head: Head, table_after: Table) -> None:
        try:
            if event.origin:
                self._start(event, event.origin, head, table_after)
            elif self._engine and event.fork:
                self._engine = self._engine_on(
                    self._engine.ruleset, table_after, head, event.version
                )
                if event.story != branch_story(event.fork.version, event.fork.luck):
                    raise _Found(Fault.WRONG_EFFECT, "the story is not that of this branch")
            elif self._engine and event.seat:
                _compare(event, self._engine.act(event.seat, read_action(event.action)))
        except _Found as found:
            self._disagree(event, found)
        except CivlogError as refusal:
            who = f"seat {event.seat}: " if event.seat else ""
            self._disagree(event, _Found(Fault.ILLEGAL_ACTION, f"{who}{refusal}"))
        except Exception as error:  # A given position may be one that no rules can play.
            self._disagree(event, _Found(Fault.WRONG_EFFECT, f"the rules fail here: {error!r}"))

    def _start(self, event: Event, origin: Origin, head: Head, table_after: Table) -> None:
        ruleset = find_ruleset(origin.ruleset)
        if ruleset is None:
            detail = (
                f"the ruleset {clipped(origin.ruleset)} is not installed, so no rule was checked"
            )
            raise _Found(Fault.UNVERIFIED, detail)
        if not is_same_revision(ruleset, origin):
            self._other_revision = (
                f"the game names other rules or components (revision {origin.revision}) "
                f"than those installed (revision {ruleset.revision})"
            )
            self._verdict.notes.append(self._other_revision)
        if origin.start == "setup":
            self._engine = self._engine_on(ruleset, Table(), head, 0)
            _compare(event, self._engine.start(origin.players, origin.options))
        else:
            self._verdict.notes.append("the game starts from a given position, taken as it is")
            self._engine = self._engine_on(ruleset, table_after, head, 1)
            for seat in table_after.prompts:
                if not self._engine.legal(seat):
                    raise _Found(Fault.WRONG_EFFECT, f"seat {seat} is asked, but has no action")
            ruleset.picture(view(table_after, OMNISCIENT))

    @staticmethod
    def _engine_on(ruleset: Ruleset[Any], table: Table, head: Head, version: int) -> Engine:
        luck = KeyedLuck(head.seed.text)
        return Engine(ruleset, table.copy(), luck, version=version, recording=True)

    def _disagree(self, event: Event, found: _Found) -> None:
        """Under other rules a difference proves nothing, and excuses nothing."""
        if not self._other_revision and found.kind != Fault.UNVERIFIED:
            raise found
        detail = f"{self._other_revision}: {found.detail}" if self._other_revision else found.detail
        self._verdict.findings.append(Finding(event.version, Fault.UNVERIFIED, detail))
        self._engine = None


def _compare(event: Event, outcome: Outcome) -> None:
    for name, due in structs.asdict(outcome).items():
        recorded = getattr(event, name)
        if recorded != due:
            if isinstance(due, tuple) and isinstance(recorded, tuple):
                pairs = itertools.zip_longest(due, recorded)
                due, recorded = next(pair for pair in pairs if pair[0] != pair[1])
            who = f"seat {event.seat}'s {clipped(event.action)}" if event.seat else "the set-up"
            raise _Found(
                Fault.DRAW if name == "draws" else Fault.WRONG_EFFECT,
                f"{who} has in its {name} {_shown(recorded)} where the rules give {_shown(due)}",
            )


def _shown(value: object) -> str:
    return "nothing" if value is None else canonical(value).decode()[:200]
