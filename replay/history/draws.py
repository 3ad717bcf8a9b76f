"""An event's dice and cards as a person reads them, and luck in which some are chosen."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from civlog.domain.engine.randomness import KeyedLuck, Luck
from civlog.domain.errors import InvalidInput
from civlog.domain.game.aggregate import Game
from civlog.domain.game.changes import fold
from civlog.domain.game.events import DieRoll, Event
from civlog.domain.table import Table
from civlog.domain.text import clipped


class ShownDraw(Struct, frozen=True):
    number: int
    origin: str
    result: str
    source: str
    sides: int = 0
    faces: tuple[str, ...] = ()


def shown_draws(before: Table, event: Event) -> Iterator[ShownDraw]:
    """They tell what the decks hold, so they are only for those who may see all."""
    table, done = before.copy(), 0
    for number, draw in enumerate(event.draws, 1):
        if isinstance(draw, DieRoll):
            yield ShownDraw(number, draw.stream, str(draw.value), draw.source, draw.sides)
            continue
        fold(table, event.changes[done : draw.at])
        done = max(done, draw.at)
        deck = (table.pieces[piece] for piece in table.zones[draw.zone])
        faces = tuple(sorted({piece.face for piece in deck if piece.kind == draw.kind}))
        yield ShownDraw(number, draw.zone, table.pieces[draw.piece].face, draw.source, 0, faces)


class ChosenLuck(Luck):
    """For a game's next action: its own luck, but for these results, by the draws' numbers."""

    def __init__(self, game: Game, results: Mapping[int, str]) -> None:
        self._seeded = KeyedLuck(game.head.luck_key)
        self._pieces = game.table.pieces
        self._results = {number: "-".join(text.lower().split()) for number, text in results.items()}
        self._count = 0

    def _next(self) -> str | None:
        self._count += 1
        self.source = "given" if self._count in self._results else "seed"
        return self._results.get(self._count)

    def roll(self, stream: str, number: int, sides: int) -> int:
        if (chosen := self._next()) is None:
            return self._seeded.roll(stream, number, sides)
        if not (chosen.isdecimal() and len(chosen) < 12 and 1 <= int(chosen) <= sides):
            raise InvalidInput(f"draw {self._count} is a die, 1 to {sides}; not {clipped(chosen)}")
        return int(chosen)

    def top(self, zone: str, shuffle: int, pieces: Sequence[str]) -> str:
        if (chosen := self._next()) is not None:
            # A piece that this very action made is known only by its id.
            faces = {p: self._pieces[p].face if p in self._pieces else p for p in pieces}
            pieces = [p for p in pieces if "-".join(faces[p].lower().split()) == chosen]
            if not pieces:
                held = ", ".join(sorted(set(faces.values())))
                raise InvalidInput(
                    f"draw {self._count} can't be {clipped(chosen)}: {zone} holds {held}"
                )
        return self._seeded.top(zone, shuffle, pieces)

    def check_all_used(self) -> None:
        if unused := sorted(n for n in self._results if not 1 <= n <= self._count):
            has = f"draws 1 to {self._count}" if self._count else "no draws"
            raise InvalidInput(f"there is no draw {unused[0]}: the branch's first action has {has}")
