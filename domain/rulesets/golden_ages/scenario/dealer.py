"""Takes the pieces that a position names out of the box, each only once."""

from collections.abc import Mapping
from typing import Final

from civlog.domain.documents.entry import Entry
from civlog.domain.rulesets.golden_ages.box import Card
from civlog.domain.rulesets.golden_ages.scenario.clock import Clock
from civlog.domain.rulesets.golden_ages.state import names
from civlog.domain.rulesets.golden_ages.world import World
from civlog.domain.visibility.audience import audience_of

ANY: Final = "any"


class Dealer:
    def __init__(self, game: World, clock: Clock) -> None:
        self.game = game
        self.clock = clock
        self._unnamed_glory: list[tuple[Entry, str, list[int]]] = []

    def place(self, entry: Entry, face: str, zone: str) -> str:
        game = self.game
        for source in game.table.zones:
            in_box = source.startswith(names.deck("")) or source == names.LATER_WONDERS
            if in_box and (piece := game.find(source, face)):
                game.move(piece, zone)
                return piece
        raise entry.refusal(f"a game of {len(game.seats)} players has no other {face}")

    def place_card(
        self, entry: Entry, cards: Mapping[str, Card], what: str, eras: range, zone: str
    ) -> str:
        face = entry.name(cards, what)
        if cards[face].era not in eras:
            raise entry.refusal(f"{face} is of era {cards[face].era}, so it can't be here now")
        return self.place(entry, face, zone)

    def draw(self, entry: Entry, kind: str, zone: str) -> str:
        if not self.game.pieces_in(names.deck(kind)):
            raise entry.refusal(f"no {kind} is left to draw")
        return self.game.draw(names.deck(kind), zone)

    def place_glory(self, entry: Entry, zone: str) -> None:
        """A phrase such as `4`, `any` or `3 seen by 2`."""
        head, marks = entry.marked("seen by")
        words = [word for word in marks["seen"].words() if word != "by"] if marks else []
        seats = [entry.holding(word).number(1, len(self.game.seats)) for word in words]
        face = head.name([*self.game.box.glory, ANY], "glory tile")
        if face == ANY:
            self._unnamed_glory.append((entry, zone, seats))
        else:
            self.game.reveal(self.place(entry, face, zone), tuple(seats))

    def draw_unnamed_glory(self) -> None:
        for entry, zone, seats in self._unnamed_glory:
            self.game.reveal(self.draw(entry, names.GLORY, zone), tuple(seats))
        self._unnamed_glory.clear()


def glory_phrase(game: World, tile: str, owner: int = 0) -> str:
    others = [str(seat) for seat in audience_of(game.table.seen[tile] & ~1) if seat != owner]
    return " ".join([game.face(tile), "seen by", *others]) if others else game.face(tile)
