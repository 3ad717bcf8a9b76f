"""What rests on draws that no one noted, and for which a score sheet's reader chose stand-ins.

A stand-in has its effects. So once a game holds a guess, the places that the rules work out are
known only as far as the last event says that the sheet settles them.
"""

from collections.abc import Sequence
from typing import Final

from msgspec import structs

from civlog.domain.game.events import CardDraw, DieRoll, Event
from civlog.domain.table import Known, Table

SCENARIO_GUESS: Final = DieRoll(0, "scenario", 1, 1, "guessed")
"""Stands for all that a sheet's scenario leaves to chance, since a position has no draws."""


def has_guess(event: Event) -> bool:
    return any(draw.source == "guessed" for draw in event.draws)


def note_guesses(table: Table, event: Event) -> None:
    """To follow the fold of the event's changes."""
    for draw in event.draws:
        name = draw.piece if isinstance(draw, CardDraw) else draw.stream
        if draw.source == "guessed" or (draw.source == "given" and name in table.guessed):
            table.guessed[name] = draw.source == "guessed"
    if table.result and table.guessed:
        table.result = structs.replace(table.result, known=_known_despite_guesses(event))


def known_result(events: Sequence[Event]) -> Known:
    """Of a finished game."""
    return _known_despite_guesses(events[-1]) if any(map(has_guess, events)) else "places"


def _known_despite_guesses(last: Event) -> Known:
    """A ruling that ends a game gives every place itself."""
    return "places" if last.ruling else last.settled or "nothing"


def known_places(ranks: Sequence[int], known: Known) -> tuple[int, ...]:
    """With 0 for a place that is unknown."""
    shown = {"places": ranks, "winners": (1,), "nothing": ()}[known]
    return tuple(rank if rank in shown else 0 for rank in ranks)


def agrees(ranks: Sequence[int], places: Sequence[int]) -> bool:
    """Whether `ranks` could be the whole of these known places."""
    if all(places):
        return tuple(ranks) == tuple(places)
    return not any(places) or [rank == 1 for rank in ranks] == [place == 1 for place in places]
