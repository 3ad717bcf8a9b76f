"""The cards that a viewer has seen and then lost sight of, and where each may now lie.

It is worked out from the viewer's successive views alone, so it can hold no secret.
"""

from collections import Counter
from collections.abc import Iterable

from civlog.domain.game.changes import fold
from civlog.domain.game.events import Event
from civlog.domain.table import Table
from civlog.domain.views import View, view
from civlog.domain.visibility.audience import OMNISCIENT, Viewer
from civlog.domain.visibility.determinization import Remembered
from civlog.replay.history.timeline import touched_zones

_Faces = Counter[tuple[str, str]]
"""By zone and face. A hidden piece's face is empty."""


class Memory:
    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self._table = Table()
        self._cards: dict[str, list[Remembered]] = {}

    @property
    def cards(self) -> tuple[Remembered, ...]:
        return tuple(card for kind in sorted(self._cards) for card in self._cards[kind])

    def follow(self, event: Event) -> None:
        if self._viewer == OMNISCIENT:
            return
        table = self._table
        zones = touched_zones(table, event.changes)
        before = _covered(view(table, self._viewer, zones, ()))
        after = _covered(view(fold(table, event.changes), self._viewer, zones, ()))
        for kind in before.keys() | after.keys():
            old, new = before.get(kind, _Faces()), after.get(kind, _Faces())
            if old != new:
                self._cards[kind] = self._moved(kind, old, new)

    def _moved(self, kind: str, old: _Faces, new: _Faces) -> list[Remembered]:
        """As if the lost cards were turned down, backs moved, and the found ones turned up."""
        lost = sorted(place for place in (old - new).elements() if place[1])
        found = []
        for zone, face in sorted(place for place in (new - old).elements() if place[1]):
            if carried := next((place for place in lost if place[1] == face), None):
                lost.remove(carried)
            else:
                found.append((zone, face))
        had, has = _backs(old, lost), _backs(new, found)
        cards = self._cards.get(kind, []) + [Remembered(kind, f, {zone: 1.0}) for zone, f in lost]
        cards = [_spread(card, had, has) for card in cards]
        for zone, face in found:
            cards = _without_one(cards, zone, face)
        emptied = {zone for zone in had | has if not new[zone, ""]}
        return [kept for card in cards if (kept := _outside(card, emptied)).odds]


def remembered(events: Iterable[Event], viewer: Viewer) -> tuple[Remembered, ...]:
    memory = Memory(viewer)
    for event in events:
        memory.follow(event)
    return memory.cards


def _covered(shown: View) -> dict[str, _Faces]:
    kinds: dict[str, _Faces] = {}
    for zone, pieces in shown.zones.items():
        for piece in pieces:
            if not piece.label:
                kinds.setdefault(piece.kind, _Faces())[zone, piece.face] += 1
    return kinds


def _backs(faces: _Faces, turned: list[tuple[str, str]]) -> Counter[str]:
    hidden = Counter({zone: count for (zone, face), count in faces.items() if not face})
    return hidden + Counter(zone for zone, _ in turned)


def _spread(card: Remembered, had: Counter[str], has: Counter[str]) -> Remembered:
    """Any back is as likely as another to have left a zone, for any zone that gained one."""
    left, arrived = had - has, has - had
    odds, moving = card.odds.copy(), 0.0
    for zone in sorted(left.keys() & odds):
        share = odds[zone] * left[zone] / had[zone]
        odds[zone] -= share
        moving += share
    for zone in sorted(arrived) if moving else ():
        odds[zone] = odds.get(zone, 0) + moving * arrived[zone] / arrived.total()
    return Remembered(card.kind, card.face, odds)


def _without_one(cards: list[Remembered], zone: str, face: str) -> list[Remembered]:
    """Of several copies that could have turned up there, the others may be wherever any was."""
    copies = [card for card in cards if card.face == face and card.odds.get(zone)]
    if not copies:
        return cards
    zones = sorted({place for card in copies for place in card.odds})
    odds = {place: sum(card.odds.get(place, 0) for card in copies) for place in zones}
    others = [card for card in cards if card not in copies]
    return others + [Remembered(copies[0].kind, face, odds)] * (len(copies) - 1)


def _outside(card: Remembered, zones: set[str]) -> Remembered:
    odds = {zone: odd for zone, odd in card.odds.items() if odd > 1e-9 and zone not in zones}
    total = sum(odds.values())
    return Remembered(card.kind, card.face, {zone: odd / total for zone, odd in odds.items()})
