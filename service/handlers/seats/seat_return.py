"""Hands back a seat that was taken by mistake, if its holder has learned nothing from it."""

from typing import Final

from civlog.domain.errors import Forbidden
from civlog.domain.table import Table
from civlog.domain.visibility.audience import SPECTATOR
from civlog.replay.history.timeline import step
from civlog.service.auth.caller import Caller
from civlog.service.persistence.projections import Listing
from civlog.service.persistence.seat_assignments import SeatAssignments
from civlog.service.persistence.side_streams import SeatPasses
from civlog.service.persistence.unit_of_work import UnitOfWork
from civlog.v1 import referee_pb2 as pb

MAX_RETURNABLE_VERSION: Final = 100
"""Of the game and of its seating. It bounds the check's cost, and what claims can store."""


def is_returnable(uow: UnitOfWork, listing: Listing, seating: SeatAssignments, seat: int) -> bool:
    """Whether an invited seat has done nothing, and has seen only what a spectator has."""
    if listing.result or max(listing.version, seating.version) > MAX_RETURNABLE_VERSION:
        return False
    if not seating.invitation_to(seat):
        return False
    own, public = Table(), Table()
    return all(
        event.seat != seat and step(own, event, seat) == step(public, event, SPECTATOR)
        for event in uow.history(listing.game, 0, listing.version)
    )


def return_seat(caller: Caller, request: pb.ReturnSeatRequest) -> pb.ReturnSeatResponse:
    uow, seat, listing = caller.uow, request.seat, caller.find(request.game)
    caller.require_seat(listing, seat)
    seating = caller.uow.seating(listing.game)
    if not (seating and seating.is_taken(seat) and seating.invitation_to(seat)):
        raise Forbidden(f"seat {seat} was not taken by invitation, so it can't be handed back")
    if not is_returnable(uow, listing, seating, seat):
        raise Forbidden(
            f"seat {seat} can't be handed back: it has played, it has been shown a secret, "
            "or the game is under way"
        )
    seating.vacate(seat, seating.invitation_to(seat))
    passes = uow.passes(listing.game).replacing(seat, SeatPasses())
    # An event that lands meanwhile could show the seat a secret.
    uow.require_unchanged(listing)
    uow.add(seating, passes)
    return pb.ReturnSeatResponse()
