"""Small streams beside the games, for what no record should carry in its chain."""

from functools import lru_cache
from typing import ClassVar, Final, Literal
from uuid import NAMESPACE_URL, UUID, uuid5

from msgspec import Struct

from civlog.domain.game.events import Actor
from civlog.replay.audit.receipts import Seal, Succession


@lru_cache(maxsize=4096)
def stream_id(sort: str, subject: str) -> UUID:
    return uuid5(NAMESPACE_URL, f"civlog:{sort}:{subject}")


class SideEvent(Struct, frozen=True):
    TOPIC: ClassVar[str]
    STREAM: ClassVar[str]

    originator_id: UUID
    originator_version: int

    @classmethod
    def id_for(cls, subject: str) -> UUID:
        return stream_id(cls.STREAM, subject)


class SeatPasses(Struct, frozen=True):
    names: tuple[str, ...] = ()
    set_by: Actor = "player"


class Passes(SideEvent, frozen=True):
    """Each entry holds every seat's, so that an action need only read the last."""

    TOPIC, STREAM = "civlog.passes.set", "passes"

    seats: dict[int, SeatPasses] = {}

    def of(self, seat: int) -> SeatPasses:
        return self.seats.get(seat, SeatPasses())

    def replacing(self, seat: int, own: SeatPasses) -> "Passes":
        return Passes(self.originator_id, self.originator_version + 1, self.seats | {seat: own})


class Note(SideEvent, frozen=True):
    TOPIC, STREAM = "civlog.note.added", "notes"

    kind: Literal["comment", "look"]
    version: int
    time: str
    author: str
    text: str


class Sealed(SideEvent, frozen=True):
    """Made with a game's last event, so that no later edit of the store is ever vouched for."""

    TOPIC, STREAM = "civlog.seal.made", "seal"

    seal: Seal


class SheetAccess(SideEvent, frozen=True):
    """Who may see a score sheet's game and its branches. The latest entry counts."""

    TOPIC, STREAM = "civlog.sheet.access.set", "sheet-access"

    private: bool
    tournament: str
    """Whose sheet it is. A private one that is no tournament's is for the operator alone."""


class KeyMade(SideEvent, frozen=True):
    TOPIC, STREAM = "civlog.key.made", "keys"

    private_key: str
    key: str
    time: str
    succession: Succession | None = None


SIDE_EVENTS: Final = {entry.TOPIC: entry for entry in (Passes, Note, Sealed, SheetAccess, KeyMade)}
