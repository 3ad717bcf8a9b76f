"""Tells a viewer which draws were guesses, and what that leaves of a result."""

from collections.abc import Iterator, Sequence
from typing import Final

from msgspec import structs

from civlog.domain.game.changes import Finish
from civlog.domain.game.events import CardDraw, Event, Line
from civlog.domain.game.guesses import SCENARIO_GUESS, known_result
from civlog.domain.table import Known, Table
from civlog.domain.visibility.audience import (
    EVERYONE,
    OMNISCIENT,
    SPECTATOR,
    Viewer,
    includes,
    mask_of,
)

UNKNOWN: Final[dict[Known, str]] = {
    "winners": "the places below the winner's are unknown, as they rest on guessed draws",
    "nothing": "the result is unknown, as it rests on guessed draws",
}
_TO_SETTLE: Final[dict[Known, str]] = {"winners": "Places", "nothing": "Winner:' or 'Places"}


def result_remarks(events: Sequence[Event]) -> Iterator[str]:
    if not any(isinstance(change, Finish) for change in events[-1].changes):
        return
    if (known := known_result(events)) != "places":
        yield f"{UNKNOWN[known]}; note those draws on the sheet, or add '{_TO_SETTLE[known]}:'"
    elif events[-1].settled:
        yield "the sheet settles the places, but the scores may rest on guessed draws"


def covered_guesses(table: Table, viewer: Viewer) -> set[str]:
    """Stand-ins that the viewer can't see; for one who sees all, that the public can't."""
    eyes = SPECTATOR if viewer == OMNISCIENT else viewer
    stand_ins = (name for name, is_guess in table.guessed.items() if is_guess)
    return {name for name in stand_ins if not includes(table.seen.get(name, EVERYONE), eyes)}


def guesses_shown(table: Table, event: Event, viewer: Viewer, covered: set[str]) -> list[str]:
    """`table` is as the event left it, and `covered` are the `covered_guesses` before it.

    Whether a piece is a guess depends on the sheet's secret lines, so only those who see the piece
    are told.
    """
    still_covered = covered_guesses(table, viewer)
    pieces = {piece for piece in covered - still_covered if table.guessed[piece]}
    others = list[str]()
    for draw in (draw for draw in event.draws if draw.source == "guessed"):
        if isinstance(draw, CardDraw):
            is_shown = table.guessed[draw.piece] and draw.piece not in still_covered
            pieces |= {draw.piece} if is_shown or viewer == OMNISCIENT else set()
        elif draw == SCENARIO_GUESS:
            others.append("what the scenario leaves to chance")
        elif viewer == OMNISCIENT:
            others.append(f"{draw.stream} die {draw.value}")
        elif includes(mask_of(event.audience), viewer):
            others = ["dice"]
    return sorted(f"{table.pieces[p].kind} {table.pieces[p].face}" for p in pieces) + others


def story_with_guesses(
    story: Sequence[Line], guesses: Sequence[str], known: Known
) -> tuple[Line, ...]:
    """The rules' own last words name a winner, so each of them is qualified."""
    lines = list(story)
    if known != "places":
        lines = [structs.replace(x, template=f"If the guesses hold: {x.template}") for x in lines]
    if guesses:
        lines.append(Line("Guessed, as no one noted it: {what}", {"what": ", ".join(guesses)}))
    if known != "places":
        lines.append(Line(UNKNOWN[known].capitalize()))
    return tuple(lines)
