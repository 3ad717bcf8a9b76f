"""A game's standing passes: a stream beside the game, so that no record or log carries them."""

from uuid import NAMESPACE_URL, UUID, uuid5

from msgspec import Struct

from civlog.domain.events import Actor


class SeatPasses(Struct, frozen=True):
    names: tuple[str, ...] = ()
    set_by: Actor = "player"


class Passes(Struct, frozen=True):
    """Each event holds every seat's, so that an action need only read the last."""

    originator_id: UUID
    originator_version: int = 0
    seats: dict[int, SeatPasses] = {}

    @staticmethod
    def id_for(game: str) -> UUID:
        return uuid5(NAMESPACE_URL, f"civlog:passes:{game}")

    def of(self, seat: int) -> SeatPasses:
        return self.seats.get(seat, SeatPasses())

    def replacing(self, seat: int, own: SeatPasses) -> "Passes":
        return Passes(self.originator_id, self.originator_version + 1, self.seats | {seat: own})
