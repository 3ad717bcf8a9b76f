"""Steps through a history as one viewer may know it. Needs no ruleset."""

from collections.abc import Iterable

from msgspec import Struct, structs

from civlog.domain.game.changes import Change, SetCounter, SetCounterSight, fold
from civlog.domain.game.events import Actor, Event
from civlog.domain.game.guesses import note_guesses
from civlog.domain.table import BATTLES, PHASE, TURN, Prompt, Result, Table
from civlog.domain.views import EventView, view, view_event
from civlog.domain.visibility.audience import Viewer
from civlog.replay.history.diff import Difference, differences
from civlog.replay.history.guesses import covered_guesses, guesses_shown, story_with_guesses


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
    guesses: tuple[str, ...] = ()
    """The stand-ins for unnoted draws that the event showed to the viewer."""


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
    before, covered = view(table, viewer, zones, counters), covered_guesses(table, viewer)
    note_guesses(fold(table, event.changes), event)
    after, told = view(table, viewer, zones, counters), view_event(event, viewer)
    guesses = guesses_shown(table, event, viewer, covered) if table.guessed else []
    if table.guessed:
        known = table.result.known if table.result else "places"
        told = structs.replace(told, story=story_with_guesses(told.story, guesses, known))
    return Moment(
        version=event.version,
        time=event.time,
        hash=event.hash,
        seat=event.seat,
        actor=event.actor,
        told=told,
        changes=differences(before, after),
        turn=after.turn,
        phase=after.phase,
        battles=after.number(BATTLES),
        prompts=after.prompts,
        result=after.result,
        flagged=event.flagged,
        guesses=tuple(guesses),
    )
