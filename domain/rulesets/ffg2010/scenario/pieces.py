"""A piece as a phrase, such as `colossus c2 obsolete`, and taking it out of the box."""

import re
from collections.abc import Iterable
from typing import Any, Final

from civlog.domain.documents.entry import Entry
from civlog.domain.rulesets.ffg2010.board.grid import BIT, Area, Limit, Square, area, broken_limit
from civlog.domain.rulesets.ffg2010.box import event_back
from civlog.domain.rulesets.ffg2010.state import zones
from civlog.domain.rulesets.ffg2010.state.attributes import TurnMark
from civlog.domain.rulesets.ffg2010.state.tokens import name_of
from civlog.domain.rulesets.ffg2010.world import World
from civlog.domain.text import clipped
from civlog.domain.visibility.audience import NOBODY, audience_of

Marks = dict[str, Entry]
Sources = dict[str, tuple[str, str]]
"""For each name, the zone that it comes from and its face. With no face, it is drawn by lot."""

SEEN: Final = "seen [SEATS]"
_LIKE_A_SQUARE: Final = re.compile(r"[a-z][0-9]+")
_FILLERS: Final = ("on", "at", "by", "in", "turn", "and")


def filled(table: dict[str, Any]) -> dict[str, Any]:
    """Without the keys whose value is nothing."""
    return {key: value for key, value in table.items() if value}


def plain_words(entry: Entry) -> list[Entry]:
    return [entry.holding(word) for word in entry.words() if word not in _FILLERS]


def read_square(entry: Entry) -> Square:
    square = entry.text("a square, such as c3")
    if square not in BIT:
        raise entry.refusal(f"{clipped(square)} is not a square, such as c3")
    return square


def split_square(head: Entry) -> tuple[Entry, Square]:
    """The name and the square of `library c3`, in either order."""
    words = [word.text() for word in plain_words(head)]
    found = [word for word in words if _LIKE_A_SQUARE.fullmatch(word)]
    if len(found) != 1:
        raise head.refusal(f"{clipped(' '.join(words))} needs one square, such as c3")
    return head.phrase(w for w in words if w not in found), read_square(head.holding(found[0]))


def check_site(entry: Entry, square: Square, limits: Iterable[Limit]) -> None:
    if rule := broken_limit(limits, square):
        raise entry.refusal(f"{clipped(entry.text())}: {rule}")


def units(game: World, *, by_lot: bool = False) -> Sources:
    kinds = game.box.units.items()
    faces = [(kind, f"{kind}-{strength}") for kind, unit in kinds for strength in unit.cards]
    named = {face: (zones.deck(kind), face) for kind, face in faces}
    return named | {kind: (zones.deck(kind), "") for kind, _ in kinds if by_lot}


def events(game: World, *, by_lot: bool = False) -> Sources:
    named = {face: (zones.deck(event_back(face)), face) for face in game.box.events}
    return named | {event_back(face): (deck, "") for deck, face in named.values() if by_lot}


def tokens(game: World, *, by_lot: bool = False) -> Sources:
    mixes = game.box.tokens
    named = {f"{kind}-{face}": (zones.deck(kind), face) for kind in mixes for face in mixes[kind]}
    return named | {kind: (zones.deck(kind), "") for kind in mixes if by_lot}


def people(game: World) -> Sources:
    return {name: (zones.deck("person"), name) for name in game.box.people}


def wonders(game: World) -> Sources:
    return {name: (zones.deck(f"wonder-{w.age}"), name) for name, w in game.box.wonders.items()}


class Dealer:
    """Takes pieces from their decks. Those left to chance wait until all the named are taken."""

    def __init__(self, game: World) -> None:
        self.game = game
        self._lots: list[tuple[Entry, str, str, Marks]] = []

    def _promised(self, kind: str) -> Area:
        return area(to for _, deck, to, _ in self._lots if deck == zones.deck(kind) and to in BIT)

    @property
    def villages(self) -> Area:
        """Those still to be drawn included."""
        return self.game.villages | self._promised("village")

    @property
    def tokens(self) -> Area:
        return self.villages | self.game.huts | self._promised("hut")

    def take(self, entry: Entry, source: str, face: str, to: str) -> str:
        game = self.game
        piece = game.find(source, face)
        if piece is None:
            raise entry.refusal(f"the box has no {face} left for this{self._copies(source, face)}")
        game.move(piece, to)
        return piece

    def _copies(self, source: str, face: str) -> str:
        game, owner = self.game, source.rpartition("/")[2]
        if source.startswith("supply/"):
            stem = f"{face}-{owner}"
        else:
            stem = f"{owner}-{face}" if owner in game.box.tokens else face
        return f": it holds {sum(p.partition('.')[0] == stem for p in game.table.pieces)}"

    def deal(self, name: Entry, sources: Sources, what: str, to: str, marks: Marks) -> str | None:
        """The piece, unless it is to be drawn by lot."""
        source, face = sources[name.name(sources, what)]
        if not face:
            self.draw_later(name, source, to, marks)
            return None
        piece = self.take(name, source, face, to)
        self._show(piece, marks)
        return piece

    def draw_later(self, entry: Entry, deck: str, to: str, marks: Marks) -> None:
        self._lots.append((entry, deck, to, marks))

    def draw_the_rest(self) -> None:
        game = self.game
        # A hand is choosier than the map: it can't hold a village's great person.
        for entry, deck, to, marks in sorted(self._lots, key=lambda lot: lot[2] in BIT):
            left = [p for p in game.pieces_in(deck) if to in BIT or game.face(p) != "great-person"]
            if not left:
                raise entry.refusal(f"the {deck.rpartition('/')[2]} deck has nothing left to draw")
            piece = game.luck.top(deck, 0, left)
            game.move(piece, to)
            self._show(piece, marks)

    def _show(self, piece: str, marks: Marks) -> None:
        game = self.game
        if "seen" in marks and piece in game.table.seen:
            named = [word for word in plain_words(marks["seen"]) if word.text() != "all"]
            game.reveal(piece, tuple(seat.number(1, len(game.seats)) for seat in named) or "all")

    def stamp(self, piece: str, marks: Marks, mark: TurnMark) -> None:
        """`moved` is this turn, and `moved 3` is turn 3."""
        if mark.name in marks:
            game, entry = self.game, marks[mark.name]
            turn = entry.phrase(word.text() for word in plain_words(entry))
            mark.set(game, piece, turn.number(0, game.turn, default=game.turn))


def write_piece(game: World, piece: str) -> str:
    """Its name, its square if it has one, and its marks."""
    zone = game.table.where[piece]
    return " ".join([name_of(game, piece), *[zone] * (zone in BIT), *write_marks(game, piece)])


def write_marks(game: World, piece: str) -> list[str]:
    table = game.table
    attributes = table.pieces[piece].attrs
    marks: list[str] = [flag for flag in ("walls", "obsolete") if flag in attributes]
    if front := attributes.get("front"):
        marks.append(str(front))
    marks += [f"{n} {attributes[n]}" for n in ("coins", "wounds", "gathers") if n in attributes]
    for mark in ("moved", "placed"):
        if (turn := attributes.get(mark)) is not None:
            marks.append(mark if turn == game.turn else f"{mark} in turn {turn}")
    sight = table.zone_sight.get(table.where[piece], NOBODY)
    if sight and (others := table.seen.get(piece, NOBODY) & ~sight):
        seats = audience_of(others)
        marks.append("seen" if seats == "all" else f"seen by {' '.join(map(str, seats))}")
    return marks


def write_zone(game: World, zone: str) -> list[str]:
    return sorted(write_piece(game, piece) for piece in game.pieces_in(zone))
