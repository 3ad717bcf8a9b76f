"""What a guest is told before taking a seat: each way in which someone may know its secrets."""

from collections.abc import Iterator

from civlog.service.persistence.projections import Listing
from civlog.service.persistence.seat_assignments import NO_SEAT, SeatAssignments
from civlog.service.persistence.tournaments import load
from civlog.service.persistence.unit_of_work import UnitOfWork
from civlog.v1 import referee_pb2 as pb


def cautions(uow: UnitOfWork, listing: Listing, seating: SeatAssignments) -> list[pb.Caution]:
    return [pb.Caution(kind=kind, text=text) for kind, text in _found(uow, listing, seating)]


def _found(
    uow: UnitOfWork, listing: Listing, seating: SeatAssignments
) -> Iterator[tuple[str, str]]:
    fork, seed = listing.fork, (listing.fork or listing.origin).seed
    tournament = load(uow.store, listing.tournament) if listing.tournament else None
    foresight = "so they may know every hand and foresee every draw."
    if seed == "creator":
        yield "seed", f"The game's creator chose its seed, {foresight}"
    if tournament and tournament.book.founded.seed_chosen:
        yield "seed", f"The tournament's organiser chose its master seed, {foresight}"
    if seed == "outside":
        yield "outside-luck", "Some of the game's draws were chosen, or came from a real table."
    if listing.origin.start == "position":
        yield "position", "The game starts from a given position, whose maker may know every hand."
    if fork:
        yield "branch", "The game is a branch, so whoever saw all of its parent knows every hand."
    if fork and fork.luck == "same":
        yield "same-luck", "It has its parent's luck, so the parent's record foretells its draws."
    if listing.conduct.bots and not tournament:
        yield "bot", "Whoever gave a seat to a bot can still see its hand, and take it back."
    if seating.is_taken(NO_SEAT):
        yield (
            "arbiter",
            (
                "The game's creator was given an arbiter's token, which can look at every hand and "
                "overrule the seats. Each look is logged."
            ),
        )
    if tournament:
        yield "arbiter", "The tournament's organiser can look at every hand. Each look is logged."
    elif not seating.request:  # Every game that was made here has the request that made it.
        yield "imported", f"The game was imported. Others may hold its record, {foresight}"
    elif _is_made_by_operator(uow, listing):
        yield "operator", "The server's operator made the game, and can see every hand unlogged."


def _is_made_by_operator(uow: UnitOfWork, listing: Listing) -> bool:
    before = listing.fork.version if listing.fork else 0
    return uow.history(listing.game, before, before + 1)[0].actor == "operator"
