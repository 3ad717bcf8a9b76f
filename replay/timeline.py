"""Steps through a history as one viewer may know it. Needs no ruleset."""

from collections.abc import Iterable

from msgspec import Struct

from civlog.domain.audience import Viewer
from civlog.domain.changes import Change, SetCounter, SetCounterSight, fold
from civlog.domain.events import Actor, Event
from civlog.domain.table import BATTLES, PHASE, TURN, Prompt, Result, Table
from civlog.domain.views import EventView, view, view_event
from civlog.replay.diff import Difference, differences


class Moment(Struct, frozen=True):
    """An event as a viewer may know it, and where it left the game."""

    version: int
    time: str
    hash: str
    seat: int | None
    actor: Actor
    told: EventView
    changes: list[Difference]
    turn: int
    phase: str
    battles: int
    prompts: dict[int, Prompt]
    result: Result | None
    flagged: bool = False


def touched_zones(table: Table, changes: Iterable[Change]) -> set[str]:
    zones = set()
    for change in changes:
        zones.add(getattr(change, "zone", ""))
        zones.add(table.where.get(getattr(change, "piece", ""), ""))
    return zones


def step(table: Table, event: Event, viewer: Viewer) -> Moment:
    """Fold `event` into `table`, and say what `viewer` saw happen."""
    zones = touched_zones(table, event.changes)
    counters = {TURN, PHASE, BATTLES}
    counters.update(c.name for c in event.changes if isinstance(c, SetCounter | SetCounterSight))
    before = view(table, viewer, zones, counters)
    after = view(fold(table, event.changes), viewer, zones, counters)
    return Moment(
        version=event.version,
        time=event.time,
        hash=event.hash,
        seat=event.seat,
        actor=event.actor,
        told=view_event(event, viewer),
        changes=differences(before, after),
        turn=after.turn,
        phase=after.phase,
        battles=after.number(BATTLES),
        prompts=after.prompts,
        result=after.result,
        flagged=event.flagged,
    )
